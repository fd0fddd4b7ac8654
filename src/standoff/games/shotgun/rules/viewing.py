# Hot: mypyc may compile this module, so it must define no Struct.
"""Builds a view up from what its viewer may know."""

from standoff.engine.records import Viewer
from standoff.games.shotgun.model.data import LIVE
from standoff.games.shotgun.model.magazine import live_odds
from standoff.games.shotgun.model.position import STEPS
from standoff.games.shotgun.model.state import Shotgun
from standoff.games.shotgun.model.view import ShotgunView


def view_of(game: Shotgun, viewer: Viewer) -> ShotgunView:
    magazine = game.magazine
    shells = magazine.known_to(viewer)
    live_left = magazine.shells[magazine.spent :].count(LIVE)
    return ShotgunView(
        seat=viewer,
        names=game.names,
        waiting=game.waiting,
        decisions=game.decisions,
        steps=STEPS.records(game.steps),
        result=game.result,
        rules=game.rules,
        turn=game.steps[0].seat if game.steps else None,
        turns=game.turns,
        overtime=game.overtime,
        direction=game.direction,
        health=game.health.copy(),
        cuffs=game.cuffs.copy(),
        hands=[
            tuple(hand) if seat == viewer else game.memory.recall(viewer, seat)
            for seat, hand in enumerate(game.hands)
        ],
        hand_sizes=[len(hand) for hand in game.hands],
        deck_size=len(game.deck),
        discards=tuple(game.discards),
        live_left=live_left,
        blanks_left=len(shells) - live_left,
        spent=magazine.shells[: magazine.spent],
        shells=shells,
        peeks=tuple([peek.seen_by(viewer) for peek in magazine.peeks]),
        inverted=magazine.inverted,
        sawn=game.sawn,
        live_odds=live_odds(shells, live_left, magazine.inverted),
    )

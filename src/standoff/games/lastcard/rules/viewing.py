# Hot: mypyc may compile this module, so it must define no Struct.
"""Builds a view up from what its viewer may know."""

from standoff.engine.records import Viewer
from standoff.games.lastcard.model.data import PLACE
from standoff.games.lastcard.model.position import STEPS
from standoff.games.lastcard.model.score import wins
from standoff.games.lastcard.model.state import LastCard
from standoff.games.lastcard.model.view import LastCardView, PlayerView


def view_of(game: LastCard, viewer: Viewer) -> LastCardView:
    players = []
    for seat, won in enumerate(wins(game.past_rounds, len(game.names))):
        hand = game.hands[seat]
        shown = seat == viewer or game.result is not None
        known = sorted(hand if shown else game.memory.recall(viewer, seat), key=PLACE.__getitem__)
        players.append(PlayerView(tuple(known), len(hand), len(game.piles[seat]), won))
    return LastCardView(
        seat=viewer,
        names=game.names,
        waiting=game.waiting,
        decisions=game.decisions,
        steps=STEPS.records(game.steps),
        result=game.result,
        rules=game.rules,
        players=players,
        stock_size=len(game.stock),
        discards=tuple(game.discards),
        named=game.named,
        clockwise=game.clockwise,
        passes=game.passes,
        turns=game.turns,
        catchers=game.catchers,
        past_rounds=game.past_rounds,
    )

# Hot: mypyc may compile this module, so it must define no Struct.
"""Builds a view from a state, and samples a state that is consistent with a view."""

from itertools import islice

from standoff.engine.chance import Chance, in_any_order
from standoff.engine.model import Viewer
from standoff.engine.piles import unseen
from standoff.games.shotgun.model.data import BLANK, LIVE
from standoff.games.shotgun.model.house_rules import full_deck
from standoff.games.shotgun.model.magazine import Magazine, Peek, live_odds
from standoff.games.shotgun.model.position import Position
from standoff.games.shotgun.model.state import Shotgun
from standoff.games.shotgun.model.view import ShotgunView
from standoff.games.shotgun.rules.saving import STEPS


def view_of(game: Shotgun, viewer: Viewer) -> ShotgunView:
    magazine = game.magazine
    shells = magazine.known_to(viewer)
    live_left = magazine.shells[magazine.spent :].count(LIVE)
    return ShotgunView(
        *STEPS.view_fields(game, viewer),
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


def imagine(view: ShotgunView, chance: Chance) -> Shotgun:
    seen = [item for pile in (view.discards, *view.hands) for item in pile]
    items = iter(unseen(full_deck(view.rules, len(view.names)), seen, "imagined items", chance))
    hands = [
        [*known, *islice(items, size - len(known))]
        for known, size in zip(view.hands, view.hand_sizes, strict=True)
    ]
    position = Position(
        magazine=_imagine_magazine(view, chance),
        health=view.health,
        cuffs=view.cuffs,
        hands=hands,
        deck=list(items),
        discards=list(view.discards),
        sawn=view.sawn,
        direction=1 if view.direction > 0 else -1,
        turns=view.turns,
        overtime=view.overtime,
    )
    game = Shotgun(view.rules, view.names, chance, position)
    for seat, known in enumerate(view.hands):
        game.memory.learn(view.seat, seat, list(known))
    return game


def _imagine_magazine(view: ShotgunView, chance: Chance) -> Magazine:
    live = [LIVE] * (view.live_left - view.shells.count(LIVE))
    blanks = [BLANK] * (view.blanks_left - view.shells.count(BLANK))
    spare = iter(in_any_order(live + blanks, "imagined shells", chance))
    shells = (*view.spent, *(shell or next(spare) for shell in view.shells))
    peeks = list(view.peeks)
    for number, peek in enumerate(peeks):
        if peek.index is None:
            first = peek.spent + 1
            index = first + chance.below("imagined calls", number, len(shells) - first)
            peeks[number] = Peek(peek.seat, peek.spent, index)
    return Magazine(shells, len(view.spent), view.inverted, tuple(peeks))

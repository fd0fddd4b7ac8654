# Hot: mypyc may compile this module, so it must define no Struct.
"""Builds a view from a state, and samples a state that is consistent with a view."""

from itertools import islice

from standoff.engine.chance import Chance, in_any_order
from standoff.engine.model import Viewer
from standoff.engine.piles import unseen
from standoff.games.shotgun.model.catalog import catalog_of
from standoff.games.shotgun.model.magazine import Magazine, Peek
from standoff.games.shotgun.model.pieces import BLANK, LIVE
from standoff.games.shotgun.model.position import Position
from standoff.games.shotgun.model.shells import known_to, live_odds
from standoff.games.shotgun.model.state import Shotgun
from standoff.games.shotgun.model.view import ShotgunView
from standoff.games.shotgun.rules.saving import STEPS


def view_of(game: Shotgun, viewer: Viewer) -> ShotgunView:
    magazine = game.magazine
    shells = known_to(magazine, viewer)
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
            tuple(hand) if seat == viewer else game.recall(viewer, seat)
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
        shown=magazine.shown,
        inverted=magazine.inverted,
        sawn=game.sawn,
        boost=game.boost,
        plays=game.plays,
        in_effect=game.in_effect,
        live_odds=live_odds(shells, live_left, magazine.inverted),
    )


def imagine(view: ShotgunView, chance: Chance) -> Shotgun:
    seen = [item for pile in (view.discards, *view.hands) for item in pile]
    deck = catalog_of(view.rules, len(view.names)).deck
    items = iter(unseen(deck, seen, "imagined items", chance))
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
        boost=view.boost,
        plays=view.plays,
        in_effect=view.in_effect,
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
            places = peek.places(len(shells))
            index = places[chance.below("imagined calls", number, len(places))]
            peeks[number] = Peek(peek.seat, peek.spent, index, peek.among)
    return Magazine(shells, len(view.spent), view.inverted, tuple(peeks), view.shown)

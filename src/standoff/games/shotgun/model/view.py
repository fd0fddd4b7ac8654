"""What a viewer of a shotgun game knows, and the games that would fit it."""

from itertools import islice

from standoff.engine.chance import Chance, in_any_order
from standoff.engine.piles import unseen
from standoff.engine.records import Seat, View
from standoff.games.shotgun.model.data import BLANK, LIVE, Cuffs, Item, Shell
from standoff.games.shotgun.model.house_rules import Rules, pack
from standoff.games.shotgun.model.magazine import Magazine, Peek
from standoff.games.shotgun.model.position import Position, restore
from standoff.games.shotgun.model.state import Shotgun


class ShotgunView(View, frozen=True, kw_only=True):
    rules: Rules
    turn: Seat | None
    turns: int
    overtime: bool
    """Whether the items have been put away."""
    direction: int
    health: list[int]
    cuffs: list[Cuffs]
    hands: list[tuple[Item, ...]]
    """The cards that the viewer knows. Another player's hand may hold more."""
    hand_sizes: list[int]
    deck_size: int
    discards: tuple[Item, ...]
    live_left: int
    """As printed, like every shell here. An Inverter changes only `inverted` and `live_odds`."""
    blanks_left: int
    spent: tuple[Shell, ...]
    shells: tuple[Shell | None, ...]
    """Those left, the next first. None where the viewer cannot tell."""
    peeks: tuple[Peek, ...]
    inverted: bool
    sawn: bool
    live_odds: tuple[int, int]
    """The viewer's own odds that the next shell acts as a live one: so many, in so many."""


def imagine(view: ShotgunView, chance: Chance) -> Shotgun:
    seen = [item for pile in (view.discards, *view.hands) for item in pile]
    items = iter(unseen(pack(view.rules, len(view.names)), seen, "imagined items", chance))
    hands = tuple(
        (*known, *islice(items, size - len(known)))
        for known, size in zip(view.hands, view.hand_sizes, strict=True)
    )
    position = Position(
        magazine=_imagine_magazine(view, chance),
        health=tuple(view.health),
        cuffs=tuple(view.cuffs),
        hands=hands,
        deck=tuple(items),
        discards=view.discards,
        sawn=view.sawn,
        direction=1 if view.direction > 0 else -1,
        turns=view.turns,
        overtime=view.overtime,
    )
    game = restore(view.rules, view.names, chance, position)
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

# Hot: mypyc may compile this module, so it must define no Struct.
"""The heuristic bot. It counts shells, and plans its items and shot by a short expectimax search.

Every value is in points of the bot's own health.
"""

from __future__ import annotations

from math import sqrt
from typing import Final

from standoff.engine.model import Move, Seat
from standoff.games.shotgun.model import data
from standoff.games.shotgun.model.data import AMOUNTS, BLANK, ITEMS, LIVE, Item, Shell
from standoff.games.shotgun.model.moves import Discard, Fire, Play
from standoff.games.shotgun.model.state import Shotgun
from standoff.games.shotgun.rules.turn import Shot, Turn

_ITEM_VALUES: Final = {
    data.VEST: 0.6,
    data.CIGARETTES: 0.6,
    data.GLASS: 0.4,
    data.SAW: 0.35,
    data.GRAB: 0.35,
    data.HANDCUFFS: 0.3,
    data.MEDICINE: 0.25,
    data.INVERTER: 0.25,
    data.ADRENALINE: 0.25,
    data.PHONE: 0.15,
    data.BEER: 0.1,
    data.REMOTE: 0.03,
}
_NEW_CARD: Final = 0.3
_EXTRA_TURN: Final = 0.6
_DEATH: Final = 4.0
_KILL: Final = 1.0
_ACTIONS: Final = {name: item.actions for name, item in ITEMS.items()}
_SHOT: Final[int] = AMOUNTS.shot
_SAWN_SHOT: Final[int] = AMOUNTS.sawn_shot
# The items that change the shot, and so must be weighed in combination.
_SHOT_ITEMS: Final = frozenset([data.GLASS, data.INVERTER, data.SAW, data.BEER])
_SEARCH_DEPTH: Final = 3


class _Gun:
    """What the bot knows of the gun, after some items have been played."""

    def __init__(self, shells: list[Shell | None], live: int, inverted: bool, sawn: bool) -> None:
        self.shells: Final = shells
        self.live: Final = live
        self.inverted: Final = inverted
        self.sawn: Final = sawn
        self.printed_live: Final = _printed_live(shells, live)
        self.odds: Final = 1 - self.printed_live if inverted else self.printed_live

    def seen(self, face: Shell) -> _Gun:
        return _Gun([face, *self.shells[1:]], self.live, self.inverted, self.sawn)

    def ejected(self, face: Shell) -> _Gun:
        return _Gun(self.shells[1:], self.live - (face == LIVE), False, self.sawn)


def _printed_live(shells: list[Shell | None], live: int) -> float:
    if shells[0] is not None:
        return float(shells[0] == LIVE)
    unknown = 0
    for shell in shells:
        if shell is None:
            unknown += 1
        elif shell == LIVE:
            live -= 1
    return live / unknown


class Evaluator:
    """Scores moves for one seat in one position."""

    def __init__(self, game: Shotgun, me: Seat) -> None:
        self.game: Final = game
        self.me: Final = me
        self.hand: Final = game.hands[me]
        self.rivals: Final = game.ring.others[me]
        # A rival's loss helps every other rival just as much.
        self.share: Final = 1 / sqrt(len(self.rivals))
        # Saving a card is worth less when the next draw would push one out.
        crowded = len(self.hand) + game.rules.draws > game.rules.hand_limit
        self.card_cost: Final = 0.15 if crowded else 0.5
        magazine = game.magazine
        live = magazine.shells[magazine.spent :].count(LIVE)
        self.now: Final = _Gun(list(magazine.known_to(me)), live, magazine.inverted, game.sawn)
        self.best_hit: Final = max([self.hit(rival, _SHOT) for rival in self.rivals])
        self.best_sawn_hit: Final = max([self.hit(rival, _SAWN_SHOT) for rival in self.rivals])

    def score(self, move: Move) -> float:
        if type(move) is Fire:
            if move.target == self.me:
                return self.own_shot(self.now)
            return self.now.odds * self.hit(move.target, _damage(self.now.sawn))
        if type(move) is Discard:
            return _NEW_CARD - _ITEM_VALUES[move.item] / self.hand.count(move.item)
        if type(move) is not Play:
            return 0.0
        item, step = move.item, self.game.steps[-1]
        if isinstance(step, Shot):
            return self.defence(item, step.seat)
        if item == data.PHONE:
            # It is free, and may tell something about the next shell, so it comes first.
            return _DEATH * 9 if None in self.now.shells[1:] else -_DEATH * 9
        assert isinstance(step, Turn)
        value = self.value_after(self.now, self.hand, step.actions, item, _SEARCH_DEPTH)
        return value + self.tie_break(item, move.target)

    # Shots

    def hit(self, rival: Seat, damage: int) -> float:
        """Finish a rival off if possible, and otherwise keep the leader down."""
        game = self.game
        health, known = game.health[rival], game.memory.recall(self.me, rival)
        value = min(damage, health) + (_KILL if damage >= health else 0.02 * health)
        if known and (data.VEST in known or data.GRAB in known):
            value -= 0.3
        return self.share * (value - 0.01 * len(game.hands[rival]))

    def loss(self, damage: int) -> float:
        return _DEATH if damage >= self.game.health[self.me] else float(damage)

    def own_shot(self, gun: _Gun) -> float:
        return (1 - gun.odds) * _EXTRA_TURN - gun.odds * self.loss(_damage(gun.sawn))

    def defence(self, item: Item, shooter: Seat) -> float:
        odds, damage = self.now.odds, _damage(self.now.sawn)
        if 0 < odds < 1 and has_looked(self.game, shooter):
            odds = 0.95
        if item == data.VEST:
            gain = self.loss(damage) - self.loss(damage - AMOUNTS.vest)
        else:
            gain = self.hit(shooter, AMOUNTS.grab)
        return odds * gain - self.card_cost * _ITEM_VALUES[item]

    # Items

    def best_value(self, gun: _Gun, hand: list[Item], actions: int, depth: int) -> float:
        """The value of the rest of the turn, played well."""
        hit = self.best_sawn_hit if gun.sawn else self.best_hit
        value = max(self.own_shot(gun), gun.odds * hit)
        if depth and actions:
            for item in hand:
                if _ACTIONS[item] <= actions and (
                    item in _SHOT_ITEMS or self.side_effect_value(item) > 0
                ):
                    value = max(value, self.value_after(gun, hand, actions, item, depth))
        return value

    def value_after(
        self, now: _Gun, hand: list[Item], actions: int, item: Item, depth: int
    ) -> float:
        """The same, if it starts with this item."""
        hand = hand.copy()
        hand.remove(item)
        value = self.side_effect_value(item) - self.card_cost * _ITEM_VALUES[item]
        for then, odds in self.outcomes(now, item):
            if odds:
                value += odds * self.best_value(then, hand, actions - _ACTIONS[item], depth - 1)
        return value

    def outcomes(self, now: _Gun, item: Item) -> list[tuple[_Gun, float]]:
        """What an item may do to the shot, and how likely each result is."""
        live = now.printed_live
        if item == data.GLASS:
            return [(now.seen(LIVE), live), (now.seen(BLANK), 1 - live)]
        if item == data.INVERTER:
            return [(_Gun(now.shells, now.live, not now.inverted, now.sawn), 1.0)]
        if item == data.SAW:
            return [(_Gun(now.shells, now.live, now.inverted, True), 1.0)]
        if item != data.BEER:
            return [(now, 1.0)]
        if len(now.shells) > 1:
            return [(now.ejected(LIVE), live), (now.ejected(BLANK), 1 - live)]
        load = self.game.magazine.shells
        return [(_Gun([None] * len(load), load.count(LIVE), False, now.sawn), 1.0)]

    def side_effect_value(self, item: Item) -> float:
        """The value of an item that leaves the shot as it is."""
        game = self.game
        if item == data.CIGARETTES or item == data.MEDICINE:
            wounds: int = game.rules.health - game.health[self.me]
            if item == data.CIGARETTES:
                return float(min(wounds, AMOUNTS.cigarettes))
            return (min(wounds, AMOUNTS.medicine_heals) - self.loss(AMOUNTS.medicine_hurts)) / 2
        if item == data.HANDCUFFS and any(game.cuffs[one] == data.FREE for one in self.rivals):
            return 1.1 * self.share
        if item == data.ADRENALINE and any(game.hands[one] for one in self.rivals):
            return _NEW_CARD * (1 + self.share)
        if item == data.REMOTE:
            # Hand the shotgun to the neighbour who has less to do with it.
            next_hand = game.hands[game.ring.after(self.me, game.direction)]
            return 0.03 * (
                len(next_hand) - len(game.hands[game.ring.after(self.me, -game.direction)])
            )
        return 0.0

    def tie_break(self, item: Item, target: Seat | None) -> float:
        """A tie-break between targets, too small to decide between items."""
        if target is None:
            return 0.0
        health, size = self.game.health[target], len(self.game.hands[target])
        if item == data.HANDCUFFS:
            return 1e-4 * (health + size)
        known = self.game.memory.recall(self.me, target)
        loot = (
            sum([_ITEM_VALUES[card] for card in known]) + _NEW_CARD * (size - len(known))
        ) / size
        return 1e-4 * (health + 10 * loot)


def has_looked(game: Shotgun, seat: Seat) -> bool:
    """Whether the seat has seen the next shell through a Magnifying Glass."""
    spent = game.magazine.spent
    return any(one.seat == seat and one.index == one.spent == spent for one in game.magazine.peeks)


def _damage(sawn: bool) -> int:
    return _SAWN_SHOT if sawn else _SHOT

"""A shotgun player that counts shells, and plans its items and its shot together.

Every value is in points of the bot's own health.
"""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from standoff.engine.records import Move, Seat
from standoff.engine.ring import ring_of
from standoff.games.shotgun import data
from standoff.games.shotgun.data import AMOUNTS, BLANK, ITEMS, LIVE, Item, Shell
from standoff.games.shotgun.magazine import live_odds
from standoff.games.shotgun.moves import Discard, Fire, Play
from standoff.games.shotgun.view import ShotgunView

_WORTH = {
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
_NEW_CARD = 0.3
_EXTRA_TURN = 0.6
_DEATH = 4.0
_KILL = 1.0
# The items that change the shot, and so must be weighed in combination.
_SHOT_ITEMS = (data.GLASS, data.INVERTER, data.SAW, data.BEER)
_ITEMS_AHEAD = 3


class Heuristic:
    def __init__(self, seed: int) -> None:
        self._random = Random(seed).random

    def choose(self, view: ShotgunView, options: Sequence[Move]) -> Move:
        if len(options) == 1:
            return options[0]
        assert view.seat is not None
        judge = _Judge(view, view.seat)
        # The dice only break ties.
        return max(options, key=lambda move: judge.score(move) + self._random() * 1e-6)


class _Outlook(NamedTuple):
    """The turn as it would stand after some items."""

    hand: tuple[Item, ...]
    actions: int
    shells: tuple[Shell | None, ...]
    live: int
    inverted: bool
    sawn: bool

    def odds(self) -> float:
        live, among = live_odds(self.shells, self.live, self.inverted)
        return live / among

    def faces(self) -> list[tuple[Shell, float]]:
        """What may be printed on the next shell, and how likely each is."""
        live, among = live_odds(self.shells, self.live, inverted=False)
        faces = [(LIVE, live / among), (BLANK, 1 - live / among)]
        return [(face, chance) for face, chance in faces if chance]


class _Judge:
    def __init__(self, view: ShotgunView, me: Seat) -> None:
        self.view, self.me, self.step = view, me, view.steps[-1]
        self.ring = ring_of(tuple(seat for seat, health in enumerate(view.health) if health))
        self.rivals = self.ring.others[me]
        # A rival's loss helps every other rival just as much.
        self.share: float = len(self.rivals) ** -0.5
        hand = view.hands[me]
        # Saving a card is worth less when the next draw would push one out.
        self.thrift = 0.15 if len(hand) + view.rules.draws > view.rules.hand_limit else 0.5
        actions = int(self.step.get("actions") or 0)
        self.now = _Outlook(hand, actions, view.shells, view.live_left, view.inverted, view.sawn)
        self.best_hit = {
            sawn: max(self.hit(rival, _damage(sawn)) for rival in self.rivals)
            for sawn in (False, True)
        }
        self.side_gains = {item: self.side_gain(item) for item in hand if item not in _SHOT_ITEMS}

    def score(self, move: Move) -> float:
        match move:
            case Fire(target) if target == self.me:
                return self.own_shot(self.now)
            case Fire(target):
                return self.now.odds() * self.hit(target, _damage(self.now.sawn))
            case Play(item) if ITEMS[item].off_turn:
                return self.defence(item)
            case Play(data.PHONE):
                # It is free, and may tell something about the next shell, so it comes first.
                return _DEATH * 9 if None in self.view.shells[1:] else -_DEATH * 9
            case Play(item, target):
                return self.after(self.now, item, _ITEMS_AHEAD) + self.preference(item, target)
            case Discard(item):
                return _NEW_CARD - _WORTH[item] / self.now.hand.count(item)
        return 0.0

    # Shots

    def hit(self, rival: Seat, damage: int) -> float:
        """Finish a rival off if possible, and otherwise keep the leader down."""
        health = self.view.health[rival]
        value = min(damage, health) + (_KILL if damage >= health else 0.02 * health)
        if data.VEST in self.view.hands[rival] or data.GRAB in self.view.hands[rival]:
            value -= 0.3
        return self.share * (value - 0.01 * self.view.hand_sizes[rival])

    def loss(self, damage: int) -> float:
        return _DEATH if damage >= self.view.health[self.me] else damage

    def own_shot(self, outlook: _Outlook) -> float:
        odds = outlook.odds()
        return (1 - odds) * _EXTRA_TURN - odds * self.loss(_damage(outlook.sawn))

    def defence(self, item: Item) -> float:
        view, shooter = self.view, self.view.turn
        assert shooter is not None
        odds = self.now.odds()
        # Whoever looks at a shell and then aims away from themselves has seen a live one.
        if 0 < odds < 1 and any(
            p.seat == shooter and p.index == len(view.spent) for p in view.peeks
        ):
            odds = 0.95
        damage = _damage(view.sawn)
        if item == data.VEST:
            gain = self.loss(damage) - self.loss(damage - AMOUNTS.vest)
        else:
            gain = self.hit(shooter, AMOUNTS.grab)
        return odds * gain - self.thrift * _WORTH[item]

    # Items

    def best(self, outlook: _Outlook, ahead: int) -> float:
        """The value of the rest of the turn, played well."""
        value = max(self.own_shot(outlook), outlook.odds() * self.best_hit[outlook.sawn])
        if ahead and outlook.actions:
            for item in dict.fromkeys(outlook.hand):
                if ITEMS[item].actions <= outlook.actions and self.side_gains.get(item, 1) > 0:
                    value = max(value, self.after(outlook, item, ahead))
        return value

    def after(self, outlook: _Outlook, item: Item, ahead: int) -> float:
        """The same, if it starts with this item."""
        at = outlook.hand.index(item)
        hand = outlook.hand[:at] + outlook.hand[at + 1 :]
        spent = _Outlook(hand, outlook.actions - ITEMS[item].actions, *outlook[2:])
        value = sum(odds * self.best(then, ahead - 1) for then, odds in self.results(spent, item))
        return value + self.side_gains.get(item, 0) - self.thrift * _WORTH[item]

    def results(self, outlook: _Outlook, item: Item) -> list[tuple[_Outlook, float]]:
        """What an item may do to the shot, and how likely each result is."""
        rest = outlook.shells[1:]
        if item == data.GLASS:
            return [(outlook._replace(shells=(face, *rest)), p) for face, p in outlook.faces()]
        if item == data.INVERTER:
            return [(outlook._replace(inverted=not outlook.inverted), 1)]
        if item == data.SAW:
            return [(outlook._replace(sawn=True), 1)]
        if item != data.BEER:
            return [(outlook, 1)]
        if not rest:
            load = self.view.spent + self.view.shells
            live = self.view.spent.count(LIVE) + self.view.live_left
            return [(outlook._replace(shells=(None,) * len(load), live=live, inverted=False), 1)]
        return [
            (outlook._replace(shells=rest, live=outlook.live - (face == LIVE), inverted=False), p)
            for face, p in outlook.faces()
        ]

    def side_gain(self, item: Item) -> float:
        """The value of an item that leaves the shot as it is."""
        view = self.view
        wounds = view.rules.health - view.health[self.me]
        match item:
            case data.CIGARETTES:
                return min(wounds, AMOUNTS.cigarettes)
            case data.MEDICINE:
                return (min(wounds, AMOUNTS.medicine_heals) - self.loss(AMOUNTS.medicine_hurts)) / 2
            case data.HANDCUFFS if any(view.cuffs[rival] == data.FREE for rival in self.rivals):
                return 1.1 * self.share
            case data.ADRENALINE if any(view.hand_sizes[rival] for rival in self.rivals):
                return _NEW_CARD * (1 + self.share)
            case data.REMOTE:
                # Hand the shotgun to the neighbour who has less to do with it.
                ahead, behind = (self.ring.after(self.me, view.direction * way) for way in (1, -1))
                return 0.03 * (view.hand_sizes[ahead] - view.hand_sizes[behind])
        return 0.0

    def preference(self, item: Item, target: Seat | None) -> float:
        """Too small to decide between items: it only picks the target."""
        if target is None:
            return 0.0
        view = self.view
        if item == data.HANDCUFFS:
            return 1e-4 * (view.health[target] + view.hand_sizes[target])
        known, size = view.hands[target], view.hand_sizes[target]
        loot = (sum(_WORTH[card] for card in known) + _NEW_CARD * (size - len(known))) / size
        return 1e-4 * (view.health[target] + 10 * loot)


def _damage(sawn: bool) -> int:
    return AMOUNTS.sawn_shot if sawn else AMOUNTS.shot

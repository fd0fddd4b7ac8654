# Hot: mypyc may compile this module, so it must define no Struct.
"""Finds the traits and triggers that a figure has, and tests their conditions."""

from typing import Final

from standoff.games.gunfight.model.geometry import INCH, in_front, within
from standoff.games.gunfight.model.pieces import Figure
from standoff.games.gunfight.model.state import Gunfight
from standoff.games.gunfight.model.tables import CONDITIONS, Gift

_NONE: Final[list[Gift]] = []


class Attack:
    """A shot or a fight. Conditions go by the two figures as they were before its dice."""

    def __init__(
        self,
        attacker: Figure,
        target: Figure,
        is_shot: bool,
        blazing: bool = False,
        moved: bool = False,
    ) -> None:
        self.attacker: Final = attacker
        self.target: Final = target
        self.is_shot: Final = is_shot
        self.blazing: Final = blazing
        self.moved: Final = moved
        # For the target and for the attacker: the conditions tested so far, and those that held.
        self.tested: Final = [0, 0]
        self.held: Final = [0, 0]

    def enemy_of(self, figure: Figure) -> Figure:
        return self.target if figure.name == self.attacker.name else self.attacker


def gifts_of(game: Gunfight, figure: Figure, kind: str) -> list[Gift]:
    """Its class's, its weapon's and then its own."""
    sources = game.tables.gifts.get(kind)
    if sources is None:
        return _NONE
    shared = sources.get(figure.class_, _NONE) + sources.get(figure.weapon or "", _NONE)
    return shared + sources.get(figure.name, _NONE)


def total(game: Gunfight, figure: Figure, kind: str, attack: Attack | None = None) -> int:
    """The sum of those traits of a kind that apply. One with no amount counts 1."""
    amount = 0
    for gift in gifts_of(game, figure, kind):
        if applies(game, gift, figure, attack):
            amount += gift.amount
    return amount


def never(game: Gunfight, figure: Figure, what: str) -> bool:
    return what in game.tables.gifts and total(game, figure, what) > 0


def applies(game: Gunfight, gift: Gift, figure: Figure, attack: Attack | None) -> bool:
    if gift.within or gift.beyond:
        if attack is None:
            return False
        x, y, enemy = figure.x, figure.y, attack.enemy_of(figure)
        if gift.within and not within(x, y, enemy.x, enemy.y, gift.within * INCH):
            return False
        if gift.beyond and within(x, y, enemy.x, enemy.y, gift.beyond * INCH):
            return False
    wanted = gift.when | gift.unless
    if attack is None:
        return _those_that_hold(game, wanted, figure, None) == gift.when
    # Cover is slow to test, and a figure may have 36 traits and triggers that ask about it.
    side = int(figure.name == attack.attacker.name)
    attack.held[side] |= _those_that_hold(game, wanted & ~attack.tested[side], figure, attack)
    attack.tested[side] |= wanted
    return attack.held[side] & wanted == gift.when


def _those_that_hold(game: Gunfight, wanted: int, figure: Figure, attack: Attack | None) -> int:
    held = 0
    for place in range(wanted.bit_length()):
        if wanted >> place & 1 and _holds(game, CONDITIONS[place], figure, attack):
            held |= 1 << place
    return held


def _holds(game: Gunfight, word: str, figure: Figure, attack: Attack | None) -> bool:
    if word == "wounded":
        return len(figure.wounds) > 0
    if word == "hated":
        return figure.hated
    if word == "indoors":
        return game.ground.indoors(figure.x, figure.y) is not None
    if word == "alone":
        return all(one.name == figure.name for one in game.gang(figure.side))
    if word == "has_loot":
        return "loot" in figure.items
    return attack is not None and _holds_of_attack(game, word, figure, attack)


def _holds_of_attack(game: Gunfight, word: str, figure: Figure, attack: Attack) -> bool:
    attacker, target, enemy = attack.attacker, attack.target, attack.enemy_of(figure)
    if word in ("shooting", "hand_to_hand"):
        return attack.is_shot == (word == "shooting")
    if word == "aimed":
        return attack.is_shot and attacker.aim == target.name
    if word == "blazing":
        return attack.blazing
    if word == "moved":
        return attack.moved
    if word == "from_behind":
        return not in_front(target.x, target.y, target.facing, attacker.x, attacker.y)
    if word == "in_cover":
        limit = game.tables.distances.cover * INCH
        return game.ground.cover(figure.x, figure.y, enemy.x, enemy.y, limit) is not None
    if word == "enemy_down":
        return enemy.status != "standing"
    if word == "enemy_outranks":
        return game.rank(enemy.class_) > game.rank(figure.class_)
    return _holds(game, word.removeprefix("enemy_"), enemy, attack)


def hit_shift(game: Gunfight, victim: Figure, attack: Attack | None) -> int:
    """What is added to the second die of each hit on it. Blasts and stampedes are no attack."""
    harder = 0 if attack is None else total(game, attack.enemy_of(victim), "harder_hits", attack)
    return harder - total(game, victim, "tough", attack)

"""Exact probabilities of the game's dice, to show to players. No rule uses them."""

from functools import cache
from math import comb

from standoff.games.gunfight.model.data import Dice
from standoff.games.gunfight.rules.combat import ONES_TO_JAM
from standoff.games.gunfight.rules.paths import die_lengths
from standoff.games.gunfight.rules.shots import LONG_SHOT_DICE


def percent(chance: float) -> int:
    """Rounds to 0 or 100 only when the chance is exactly that."""
    return round(100 * chance) if chance in (0, 1) else min(99, max(1, round(100 * chance)))


@cache
def safe_rolls(count: int, falls_on: int) -> list[tuple[Dice, int]]:
    """The movement rolls with no fall, as one roll of each equivalence class and its size.

    Rolls are equivalent if they agree in their sum, their highest die, and their last die with and
    without the highest.
    """
    rolls: list[tuple[Dice, int]] = [((), 1)]
    for thrown in range(1, count + 1):
        classes: dict[tuple[int, ...], tuple[Dice, int]] = {}
        for start, ways in rolls:
            for die in range(1, 7):
                dice = (*start, die)
                ones = dice.count(1)
                but_highest = die if die <= max(start, default=6) else start[-1]
                if ones < falls_on:
                    key = (sum(dice), max(dice), die, but_highest, ones * (thrown < count))
                    classes[key] = dice, ways + classes.get(key, ((), 0))[1]
        rolls = list(classes.values())
    return rolls


@cache
def median_move(count: int, falls_on: int, slowed: bool, half_die: bool) -> int:
    """The furthest that half of all rolls go. A fall goes nowhere."""
    rolls = safe_rolls(count, falls_on)
    lengths = [(sum(die_lengths(dice, slowed, half_die)), ways) for dice, ways in rolls]
    seen = 0
    for length, ways in sorted(lengths, reverse=True):
        seen += ways
        if 2 * seen >= 6**count:
            return length
    return 0


@cache
def to_fall(count: int, falls_on: int) -> float:
    return 1 - sum(ways for _, ways in safe_rolls(count, falls_on)) / int(6**count)


@cache
def to_hit(dice: int) -> float:
    if dice == 0:
        return sum(_binomial(sixes, LONG_SHOT_DICE, 6) for sixes in (2, 3))
    return min(0.99, 1 - _binomial(0, dice, 6))  # enough dice would round it to a certainty


@cache
def to_spoil_gun(dice: int, may_jam: bool = True, may_empty: bool = True) -> float:
    """The chance that blazing away leaves the gun empty or jammed."""
    dice, chance = dice or LONG_SHOT_DICE, 0.0
    for ones in range(1, dice + 1):
        if may_jam and ones >= ONES_TO_JAM:
            return chance + 1 - sum(_binomial(fewer, dice, 6) for fewer in range(ones))
        if may_empty:
            sixes = range(min(ones, dice - ones + 1))
            chance += _binomial(ones, dice, 6) * sum(_binomial(n, dice - ones, 5) for n in sixes)
    return chance


def to_win_fight(ours: int, theirs: int) -> float:
    return _winning_rolls(ours, theirs, 6) / int(6 ** (ours + theirs))


@cache
def _winning_rolls(ours: int, theirs: int, faces: int) -> int:
    """Whoever has more of the top face wins. With as many, the other dice have one face fewer."""
    if faces == 1:
        return int(ours > theirs)
    ways = 0
    for best in range(ours + 1):
        for rival in range(min(best, theirs) + 1):
            left = ours - best, theirs - rival
            rest = (faces - 1) ** sum(left) if best > rival else _winning_rolls(*left, faces - 1)
            ways += comb(ours, best) * comb(theirs, rival) * rest
    return ways


def on_two_dice(table: tuple[str, ...], entry: str) -> float:
    return sum(6 - abs(roll - 7) for roll, one in enumerate(table, 2) if one == entry) / 36


def _binomial(count: int, dice: int, faces: int) -> float:
    """The binomial chance that exactly `count` of the dice show a given face."""
    return comb(dice, count) * (1 / faces) ** count * (1 - 1 / faces) ** (dice - count)

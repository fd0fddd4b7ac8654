"""What drawing a card does to the drawer's chance of winning, against any card of its section.

Whoever lives longest draws the most of everything, so the unit of a rate is the draw, and not the
holder. A card that is often reshuffled turns up late, when few are left and each has better odds,
so rates are adjusted for those odds by regression (an analysis of covariance).
"""

from collections.abc import Iterable, Mapping, Sequence
from math import fsum
from operator import add
from typing import Any, NamedTuple

from standoff.lab.stats.card_counts import Card
from standoff.lab.stats.intervals import Sums, bessel, critical_value, wilson_interval

LEAST_EXPECTED = 10
"""Wins, and losses, for the normal approximation to hold far out in its tails."""


class DrawSums(NamedTuple):
    """One card's totals."""

    games: int
    """In which it was drawn."""
    draws: int
    wins: int
    """Draws by a seat that went on to win."""
    odds: int
    odds_squared: int
    odds_won: int
    """These three are summed over draws, and the rest over games."""
    plays: int
    plays_squared: int
    plays_by_draws: int
    squares: tuple[int, ...]
    """A game's draws, wins and odds, times the same three: a matrix, by rows."""
    by_section: tuple[int, ...]
    """And times those three of all the cards in its section."""

    @staticmethod
    def of(card: Card) -> "DrawSums":
        return DrawSums(*card.sums(), card.squares(), card.by_section())

    def plus(self, other: "DrawSums") -> "DrawSums":
        matrices = (tuple(map(add, a, b)) for a, b in zip(self[-2:], other[-2:], strict=True))
        parts: list[Any] = [*map(add, self[:-2], other[:-2]), *matrices]
        return DrawSums(*parts)

    def drawn(self, games: int) -> Sums:
        return Sums(games, games, self.draws, games, self.squares[0], self.draws)

    def played(self, games: int) -> Sums:
        return Sums(games, games, self.plays, games, self.plays_squared, self.plays)

    def played_per_draw(self) -> Sums:
        squares = self.squares[0], self.plays_squared, self.plays_by_draws
        return Sums(self.games, self.draws, self.plays, *squares)


UNSEEN = DrawSums(0, 0, 0, 0, 0, 0, 0, 0, 0, (0,) * 9, (0,) * 9)


class CardEffect(NamedTuple):
    rate: float
    """The drawer's win rate, per draw."""
    expected: float
    """That rate for any card of the section, at the same odds."""
    trials: float
    """The effective sample size."""
    games: int

    def size(self) -> float:
        return self.rate - self.expected

    def interval(self, comparisons: int = 1) -> tuple[float, float]:
        z = critical_value(comparisons, self.games)
        low, high = wilson_interval(self.rate, self.trials, z)
        return low - self.expected, high - self.expected

    def is_testable(self) -> bool:
        return self.games * min(self.expected, 1 - self.expected) >= LEAST_EXPECTED


def card_effects(section: Mapping[str, DrawSums]) -> dict[str, CardEffect]:
    """For the cards that were drawn, if there are two or more and a drawer ever won."""
    cards = {name: sums for name, sums in section.items() if sums.draws}
    if len(cards) < 2 or not any(sums.wins for sums in cards.values()):
        return {}
    every, slope = UNSEEN, _slope(cards.values())
    for sums in cards.values():
        every = every.plus(sums)
    common, effects = _gradient(every, slope), {}
    common_variance = _quadratic(common, every.by_section, common)
    for name, sums in cards.items():
        own = _gradient(sums, slope)
        variance = bessel(sums.games) * (
            _quadratic(own, sums.squares, own)
            - 2 * _quadratic(own, sums.by_section, common)
            + common_variance
        )
        rate = sums.wins / sums.draws
        later = sums.odds / sums.draws - every.odds / every.draws
        trials: float = sums.games
        if variance > 0 and 0 < rate < 1:
            # No surer than independent draws, or a few games that agree would look certain.
            independent = sums.draws * every.draws / (every.draws - sums.draws)
            trials = min(independent, rate * (1 - rate) / variance)
        expected = min(1.0, max(0.0, every.wins / every.draws + slope * later))
        effects[name] = CardEffect(rate, expected, trials, sums.games)
    return effects


def _slope(cards: Iterable[DrawSums]) -> float:
    """Of winning on the odds, within each card, so that no card's own effect tilts it."""
    covariances, variances = [], []
    for one in cards:
        covariances.append((one.draws * one.odds_won - one.odds * one.wins) / one.draws)
        variances.append((one.draws * one.odds_squared - one.odds**2) / one.draws)
    return fsum(covariances) / fsum(variances) if any(variances) else 0.0


def _gradient(sums: DrawSums, slope: float) -> list[float]:
    """Of the adjusted rate, by draws, wins and odds: the delta method."""
    adjusted = (sums.wins - slope * sums.odds) / sums.draws
    return [part / sums.draws for part in (-adjusted, 1, -slope)]


def _quadratic(left: Sequence[float], matrix: Sequence[int], right: Sequence[float]) -> float:
    return fsum(left[at // 3] * cell * right[at % 3] for at, cell in enumerate(matrix))

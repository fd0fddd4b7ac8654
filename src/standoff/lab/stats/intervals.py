"""Ratios and their confidence intervals, from integer sums, which add up the same in any order.

The game is the sampling unit, since the seats of one game are not independent.
"""

from functools import cache
from math import ceil, exp, floor, fsum, inf, log1p, log10, pi, prod, sqrt
from statistics import NormalDist
from typing import NamedTuple

ALPHA = 0.05
POWER = 0.8
FEW_GAMES = 30


@cache
def critical_value(comparisons: int = 1, games: int | None = None) -> float:
    """Half a 95% interval's width in standard errors, with the Bonferroni correction."""
    level = 1 - ALPHA / 2 / max(1, comparisons)
    if games is None or games > 500:
        return NormalDist().inv_cdf(level)
    return _t_quantile(level, max(1, games - 1))


def _t_quantile(level: float, degrees: int) -> float:
    """The inverse of Student's t distribution, above its median, by Newton's method.

    The tail is the density times a hypergeometric series of positive terms, so no digits cancel.
    It is convex, so the steps rise from the normal quantile and never overshoot.
    """
    odd = degrees % 2
    gamma_ratio = prod((n + 1) / n for n in range(2 - odd, degrees, 2)) / (pi if odd else 2)
    t, step = NormalDist().inv_cdf(level), inf
    while step > 1e-9 * t:
        density = gamma_ratio / sqrt(degrees) * exp(-log1p(t * t / degrees) * (degrees + 1) / 2)
        terms, x = [1.0], degrees / (degrees + t * t)
        while terms[-1] > 1e-17:
            n = degrees + 2 * len(terms)
            terms.append(terms[-1] * x * (n - 1) / n)
        step = t * fsum(terms) / degrees - (1 - level) / density
        t += step
    return t


def wilson_interval(rate: float, trials: float, z: float) -> tuple[float, float]:
    centre = rate + z**2 / (2 * trials)
    half_width = z * sqrt(rate * (1 - rate) / trials + z**2 / (4 * trials**2))
    scale = 1 + z**2 / trials
    low, high = (centre - half_width) / scale, (centre + half_width) / scale
    return max(0.0, min(low, rate)), min(1.0, max(high, rate))


class Sums(NamedTuple):
    """Of `x` out of `n`, over the games in which `n` was not 0."""

    games: int
    n: int
    x: int
    nn: int
    xx: int
    nx: int

    def ratio(self) -> float:
        return self.x / self.n

    def variance(self) -> float:
        """Of the ratio, by the delta method."""
        return _covariance(self, self, CrossProducts(self.nn, self.nx, self.nx, self.xx))

    def rate_interval(self, comparisons: int = 1) -> tuple[float, float]:
        """Wilson's interval, on the effective sample size.

        Three team-mates win or lose together, so they are one trial and not three. The variance
        between games says how many independent trials the seats amount to.
        """
        rate, variance, z = self.ratio(), self.variance(), critical_value(comparisons)
        trials = min(self.n, rate * (1 - rate) / variance) if variance else self.games
        return wilson_interval(rate, trials, z)

    def mean_interval(self) -> tuple[float, float]:
        """Student's interval, for counts. One that was never seen gets the rule of three."""
        if not self.x:
            return 0.0, 3 / self.games
        half_width = critical_value(1, self.games) * sqrt(self.variance() * bessel(self.games))
        return max(0.0, self.ratio() - half_width), self.ratio() + half_width


class CrossProducts(NamedTuple):
    """Sums of one variant's numbers times another's, game by game, for their covariance."""

    nn: int
    nx: int
    xn: int
    xx: int


def _covariance(a: Sums, b: Sums, both: CrossProducts) -> float:
    top = both.xx * a.n * b.n - both.xn * a.n * b.x - both.nx * a.x * b.n + both.nn * a.x * b.x
    return top / (a.n * b.n) ** 2


def bessel(games: int) -> float:
    return games / max(1, games - 1)


class PairedDifference(NamedTuple):
    """How far a ratio moved between two variants played on the same seeds."""

    size: float
    error: float
    """The standard error."""
    games: int

    @staticmethod
    def between(base: Sums, changed: Sums, both: CrossProducts) -> "PairedDifference":
        games = min(base.games, changed.games)
        variance = base.variance() + changed.variance() - 2 * _covariance(base, changed, both)
        size = changed.ratio() - base.ratio()
        # As if one more game had gone each way, or a few games that agree would look certain.
        smoothing = (1 + size**2) * (base.games**-2 + changed.games**-2)
        error = sqrt(max(0.0, variance) * bessel(games) + smoothing)
        return PairedDifference(size, error, games)

    def interval(self, comparisons: int) -> tuple[float, float]:
        half_width = critical_value(comparisons, self.games) * self.error
        return self.size - half_width, self.size + half_width


Gaps = dict[tuple[str, str], PairedDifference]
"""By grouping and name."""


def games_needed(size: float, error: float, played: int, comparisons: int) -> int:
    """The sample size for 80% power at this effect size, from the error after `played` games."""
    margin = critical_value(comparisons) + NormalDist().inv_cdf(POWER)
    games = max(2 * played, played * (margin * error / size) ** 2)
    unit: int = 10 ** max(0, floor(log10(games)) - 1)
    return ceil(games / unit) * unit

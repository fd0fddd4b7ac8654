"""Rates and means, with 95% intervals."""

from dataclasses import dataclass
from math import sqrt
from statistics import NormalDist

Z = NormalDist().inv_cdf(0.975)


@dataclass
class WinRate:
    """Wins for each seat that something occupied, a game at a time."""

    games: int = 0
    seats: int = 0
    wins: int = 0
    seats_squared: int = 0
    wins_squared: int = 0
    seats_by_wins: int = 0

    def add(self, seats: int, wins: int, games: int = 1) -> None:
        self.games += games
        self.seats += games * seats
        self.wins += games * wins
        self.seats_squared += games * seats * seats
        self.wins_squared += games * wins * wins
        self.seats_by_wins += games * seats * wins

    def interval(self) -> tuple[float, float]:
        """Wilson's interval, on the effective sample size.

        Three Outlaws win or lose together, so they are worth one trial and not three. The spread
        between games says how many independent trials the seats amount to.
        """
        rate = self.wins / self.seats
        spread = self.wins_squared - 2 * rate * self.seats_by_wins + rate**2 * self.seats_squared
        trials: float = self.games
        if spread > 1e-9:
            trials = min(self.seats, rate * (1 - rate) * self.seats**2 / spread)
        centre = rate + Z**2 / (2 * trials)
        half = Z * sqrt(rate * (1 - rate) / trials + Z**2 / (4 * trials**2))
        scale = 1 + Z**2 / trials
        low, high = (centre - half) / scale, (centre + half) / scale
        return max(0.0, min(low, rate)), min(1.0, max(high, rate))


@dataclass
class Mean:
    count: int = 0
    total: int = 0
    squares: int = 0

    def add(self, value: int, games: int = 1) -> None:
        self.count += games
        self.total += games * value
        self.squares += games * value * value

    def interval(self) -> tuple[float, float]:
        """The normal approximation, which is too narrow below about 30 games."""
        mean = self.total / self.count
        scatter = (self.squares * self.count - self.total**2) / self.count
        half = Z * sqrt(scatter / max(1, self.count - 1) / self.count)
        return mean - half, mean + half

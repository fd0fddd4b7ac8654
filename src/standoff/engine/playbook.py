# Hot: mypyc may compile this module, so it must define no Struct.
"""A game's heuristics, beliefs and evaluation function, for bots. Every part is optional."""

from collections.abc import Callable
from math import exp
from typing import Final, Generic, TypeVar

from mypy_extensions import mypyc_attr

from standoff.engine.model import Move, Seat
from standoff.engine.state import State

S = TypeVar("S", bound=State)

Rng = Callable[[], float]
"""A bot's random number generator: numbers from 0 up to 1."""
Side = tuple[Seat, ...]
"""Seats that win together."""


@mypyc_attr(allow_interpreted_subclasses=True)
class Playbook(Generic[S]):
    """It is only ever shown imagined games, never the real one.

    `choose`, `rollout_move` and `shortlist` must still read only what the seat knows, or every
    player in a rollout would see through the cards.
    """

    def __init__(self, iterations: int, weights: dict[str, float]) -> None:
        self.iterations: Final = iterations  # the search bot's default budget
        self.weights: Final = weights

    # Moves

    def choose(self, game: S, seat: Seat, options: list[Move], rng: Rng) -> Move:
        """The heuristic bot's move."""
        return options[int(rng() * len(options))]

    def rollout_move(self, game: S, seat: Seat, options: list[Move], rng: Rng) -> Move:
        """The move in a rollout, where speed is worth more than care."""
        return self.choose(game, seat, options, rng)

    def shortlist(self, game: S, seat: Seat, options: list[Move]) -> list[Move]:
        """The moves worth weighing against the heuristic's, the most promising first."""
        return options

    # Beliefs

    def believe(self, game: S, seat: Seat, rng: Rng) -> None:
        """Redraws secrets that the seat cannot see, to fit how the others have played."""

    # Evaluation

    def should_stop_rollout(self, start: S, game: S, seat: Seat) -> bool:
        """Whether a rollout from `start` may stop here, and be judged by `chance`."""
        return False

    def sides(self, game: S) -> list[Side]:
        """The sides that can still win."""
        return [(seat,) for seat in range(len(game.names))]

    def features(self, game: S, side: Side) -> dict[str, float]:
        """A side's features for the evaluation, each of which has a weight."""
        return {}

    def chances(self, game: S, sides: list[Side]) -> list[float]:
        """The softmax of the sides' weighted features."""
        scores: list[float] = []
        for side in sides:
            score = 0.0
            for name, amount in self.features(game, side).items():
                score += amount * self.weights.get(name, 0.0)
            scores.append(score)
        top = max(scores)
        odds = [exp(score - top) for score in scores]
        total = sum(odds)
        return [one / total for one in odds]

    def chance(self, start: S, game: S, seat: Seat) -> float:
        """The probability that the seat will win a game that is not over."""
        sides = self.sides(game)
        for at, side in enumerate(sides):
            if seat in side:
                return self.chances(game, sides)[at]
        return 0.0


def best_of(options: list[Move], scores: list[float], rng: Rng, noise: float) -> Move:
    """The highest score, once each has had up to `noise` added to it."""
    best, top = 0, scores[0] + noise * rng()
    for at in range(1, len(scores)):
        score = scores[at] + noise * rng()
        if score > top:
            best, top = at, score
    return options[best]


def leading(options: list[Move], scores: list[float], count: int) -> list[Move]:
    """The `count` options with the highest scores, the highest first."""
    ranked = sorted([(-score, at) for at, score in enumerate(scores)])
    return [options[at] for _, at in ranked[:count]]

"""The bots that play their game's heuristic, `Playbook.choose`."""

from collections.abc import Sequence
from random import Random

from standoff.engine.game import AnyGame
from standoff.engine.model import Move, View
from standoff.engine.seeded import SeededChance

# A playbook reads only what the seat knows, so any game that fits the view will do.
FIXED_CHANCE = SeededChance(0)
_MISTAKE_RATE = 0.25


class HeuristicBot:
    def __init__(self, game: AnyGame, seed: int) -> None:
        self._game = game
        self._rng = Random(seed).random

    def choose(self, view: View, options: Sequence[Move]) -> Move:
        assert view.seat is not None
        world = self._game.imagined(view, FIXED_CHANCE)
        return self._game.playbook.choose(world, view.seat, list(options), self._rng)


class CarelessBot(HeuristicBot):
    """The easy level: it makes some moves at random, and the rest by the heuristic."""

    def choose(self, view: View, options: Sequence[Move]) -> Move:
        if self._rng() < _MISTAKE_RATE:
            return options[int(self._rng() * len(options))]
        return super().choose(view, options)

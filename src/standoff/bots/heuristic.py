"""The bots that play by their game's rules of thumb."""

from collections.abc import Sequence
from random import Random

from standoff.engine.game import AnyGame
from standoff.engine.records import Move, View
from standoff.engine.seeded import SeededChance

# A playbook reads only what the seat knows, so any game that fits the view will do.
ANY_SECRETS = SeededChance(0)
_SLIPS = 0.25


class HeuristicBot:
    def __init__(self, game: AnyGame, seed: int) -> None:
        self._game = game
        self._whim = Random(seed).random

    def choose(self, view: View, options: Sequence[Move]) -> Move:
        assert view.seat is not None
        world = self._game.imagined(view, ANY_SECRETS)
        return self._game.playbook.choose(world, view.seat, list(options), self._whim)


class CarelessBot(HeuristicBot):
    """Easy to beat, and better company than a bot that only ever moves at random."""

    def choose(self, view: View, options: Sequence[Move]) -> Move:
        if self._whim() < _SLIPS:
            return options[int(self._whim() * len(options))]
        return super().choose(view, options)

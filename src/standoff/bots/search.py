"""Information-set Monte Carlo tree search, for any game. See docs/bots.md."""

import time
from collections.abc import Sequence
from itertools import cycle
from random import Random

from msgspec import Struct

from standoff.bots.heuristic import ANY_SECRETS
from standoff.bots.race import Race
from standoff.bots.tree import Tree
from standoff.engine.game import AnyGame
from standoff.engine.records import Move, View
from standoff.engine.seeded import SeededChance

MOST_ITERATIONS = 100_000
"""An iteration adds one node at most, so this bounds the tree's memory."""
_WHIMS, _WHIMS_A_GAME = 4096, 251
# Enough to put a figure on a move that has no rival.
_ESTIMATE = 24


class Advice(Struct, frozen=True):
    move: Move
    chance: float
    """That the seat wins after this move, if everyone plays on as the heuristic bot would."""
    tries: int


class SearchBot:
    """It stops after `iterations` or `seconds`, whichever comes first. Only the first repeats."""

    def __init__(
        self,
        game: AnyGame,
        seed: int,
        *,
        iterations: int | None = None,
        seconds: float | None = None,
    ) -> None:
        if iterations is None:
            iterations = game.playbook.iterations if seconds is None else MOST_ITERATIONS
        self._game, self._iterations, self._seconds = game, iterations, seconds
        self._random = Random(seed).random
        # Reseeding a generator for every playout would cost as much as a short playout.
        self._whims = [self._random() for _ in range(_WHIMS)]
        self.decisions = 0
        """How many it has simulated."""

    def choose(self, view: View, options: Sequence[Move]) -> Move:
        if len(options) == 1:
            return options[0]
        return self._search(view, list(options), 0)[0].move

    def advise(self, view: View, options: Sequence[Move]) -> list[Advice]:
        """The moves that it weighed, the best first."""
        return self._search(view, list(options), _ESTIMATE)

    def _search(self, view: View, options: list[Move], least: int) -> list[Advice]:
        began, playbook, seat = time.monotonic(), self._game.playbook, view.seat
        assert seat is not None
        world = self._game.imagined(view, ANY_SECRETS)
        usual = playbook.choose(world, seat, options, self._random)
        race = Race(
            usual, [one for one in playbook.shortlist(world, seat, options) if one != usual]
        )
        tree, tried, spent = Tree(playbook, seat), 0, 0.0
        while spent < 1 and (race.running or race.usual.tries < least):
            world = self._game.imagined(view, SeededChance(int(self._random() * 2**53)))
            playbook.believe(world, seat, self._random)
            first = int(self._random() * (_WHIMS - _WHIMS_A_GAME))
            whims = self._whims[first : first + _WHIMS_A_GAME]
            chances = [tree.try_move(world, move, cycle(whims).__next__) for move in race.moves()]
            race.record(chances)
            tried += len(chances)
            spent = tried / self._iterations
            if self._seconds is not None:
                spent = max(spent, (time.monotonic() - began) / self._seconds)
            race.thin_out(spent)
        self.decisions += tree.decisions
        return [Advice(*standing) for standing in race.standings()]

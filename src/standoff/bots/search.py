# Hot: mypyc may compile this module, so it must define no Struct.
"""Information-set Monte Carlo tree search, for any game. See docs/reference/bots.md."""

import time
from collections.abc import Callable, Sequence
from functools import partial
from itertools import cycle
from random import Random
from typing import Final

from standoff.bots.advice import Advice
from standoff.bots.halving import SuccessiveHalving
from standoff.bots.heuristic import FIXED_CHANCE
from standoff.bots.tree import Tree
from standoff.engine.game import AnyGame
from standoff.engine.model import Move, View
from standoff.engine.seeded import SeededChance
from standoff.engine.state import State

MOST_ITERATIONS: Final = 100_000
"""An iteration adds one node at most, so this bounds the tree's memory."""
_RANDOM_POOL: Final = 4096
_RANDOMS_PER_GAME: Final = 251
# Enough playouts to estimate the win chance of a move that has no alternative.
_MIN_ADVICE_TRIES: Final = 24


class SearchBot:
    """Stops after `iterations` or `seconds`, whichever comes first. Only a count is repeatable."""

    def __init__(
        self,
        game: AnyGame,
        seed: int,
        *,
        iterations: int | None = None,
        seconds: float | None = None,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        if iterations is None:
            iterations = game.playbook.iterations if seconds is None else MOST_ITERATIONS
        self._game, self._iterations, self._seconds = game, iterations, seconds
        self._clock = clock
        self._random = Random(seed).random
        # Reseeding a generator for every playout would cost as much as a short playout, so
        # each takes a slice of these numbers.
        self._random_pool = [self._random() for _ in range(_RANDOM_POOL)]
        self.decisions = 0  # simulated so far

    def choose(self, view: View, options: Sequence[Move]) -> Move:
        if len(options) == 1:
            return options[0]
        return self._search(view, list(options), 0)[0].move

    def advise(self, view: View, options: Sequence[Move]) -> list[Advice]:
        """The moves that it weighed, the best first."""
        return self._search(view, list(options), _MIN_ADVICE_TRIES)

    def _search(self, view: View, options: list[Move], min_tries: int) -> list[Advice]:
        began, playbook, seat = self._clock(), self._game.playbook, view.seat
        assert seat is not None
        first: State = self._game.imagined(view, FIXED_CHANCE)
        baseline = playbook.choose(first, seat, options, self._random)
        others = [move for move in playbook.shortlist(first, seat, options) if move != baseline]
        root, tree, tried, spent = SuccessiveHalving(baseline, others), Tree(playbook, seat), 0, 0.0
        while spent < 1 and (len(root.remaining) > 0 or root.baseline.tries < min_tries):
            world: State = self._game.imagine(view, SeededChance(int(self._random() * 2**53)))
            world.resume(first.steps.copy(), first.decisions, None)
            playbook.believe(world, seat, self._random)
            start = int(self._random() * (_RANDOM_POOL - _RANDOMS_PER_GAME))
            randoms = self._random_pool[start : start + _RANDOMS_PER_GAME]
            moves = root.moves()
            chances = [tree.try_move(world, move, partial(next, cycle(randoms))) for move in moves]
            root.record(chances)
            tried += len(chances)
            spent = tried / self._iterations
            if self._seconds is not None:
                spent = max(spent, (self._clock() - began) / self._seconds)
            root.prune(spent)
        self.decisions += tree.decisions
        return [Advice(move, chance, tries) for move, chance, tries in root.ranking()]

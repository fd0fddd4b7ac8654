# Hot: mypyc may compile this module, so it must define no Struct.
"""Information-set Monte Carlo tree search, for any game. See docs/reference/bots.md."""

import time
from collections.abc import Sequence
from functools import partial
from itertools import cycle
from random import Random
from typing import Final

from standoff.bots.advice import Advice
from standoff.bots.heuristic import ANY_SECRETS
from standoff.bots.race import Race
from standoff.bots.tree import Tree
from standoff.engine.game import AnyGame
from standoff.engine.records import Move, View
from standoff.engine.seeded import SeededChance
from standoff.engine.state import State

MOST_ITERATIONS: Final = 100_000
"""An iteration adds one node at most, so this bounds the tree's memory."""
_WHIMS: Final = 4096
_WHIMS_A_GAME: Final = 251
# Enough playouts to put a figure on a move that has no rival.
_ESTIMATE: Final = 24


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
        self.decisions = 0  # simulated so far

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
        first: State = self._game.imagined(view, ANY_SECRETS)
        usual = playbook.choose(first, seat, options, self._random)
        others = [move for move in playbook.shortlist(first, seat, options) if move != usual]
        race, tree, tried, spent = Race(usual, others), Tree(playbook, seat), 0, 0.0
        while spent < 1 and (len(race.running) > 0 or race.usual.tries < least):
            world: State = self._game.imagine(view, SeededChance(int(self._random() * 2**53)))
            world.resume(first.steps.copy(), first.decisions, None)
            playbook.believe(world, seat, self._random)
            start = int(self._random() * (_WHIMS - _WHIMS_A_GAME))
            whims = self._whims[start : start + _WHIMS_A_GAME]
            moves = race.moves()
            chances = [tree.try_move(world, move, partial(next, cycle(whims))) for move in moves]
            race.record(chances)
            tried += len(chances)
            spent = tried / self._iterations
            if self._seconds is not None:
                spent = max(spent, (time.monotonic() - began) / self._seconds)
            race.thin_out(spent)
        self.decisions += tree.decisions
        return [Advice(move, chance, tries) for move, chance, tries in race.standings()]

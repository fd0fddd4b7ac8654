# Hot: mypyc may compile this module, so it must define no Struct.
"""Chooses the move at the root of the search, by successive halving.

The heuristic's move is the baseline. Every move that is left is tried in the same imagined game,
with common random numbers, so luck cancels out of their differences. The candidates are halved as
the budget runs down.
"""

from math import ceil, log2, sqrt
from typing import Final

from standoff.engine.model import Move

# Standard errors taken off a candidate's lead. The best of several noisy leads is mostly luck.
PENALTY_ERRORS: Final = 0.8
# A candidate this many standard errors behind, after this many games, is dropped.
DROP_ERRORS: Final = 3.0
DROP_MIN_TRIES: Final = 16


class Candidate:
    def __init__(self, move: Move) -> None:
        self.move: Final = move
        self.tries = 0
        # Sums, over its games, of its lead over the baseline.
        self.leads = 0.0
        self.squares = 0.0

    def record(self, lead: float) -> None:
        self.tries += 1
        self.leads += lead
        self.squares += lead * lead

    def lead(self, errors: float) -> float:
        """The mean lead, plus so many standard errors."""
        if self.tries < 2:
            return errors
        mean = self.leads / self.tries
        variance = max(0.0, self.squares / self.tries - mean * mean)
        return mean + errors * sqrt(variance / (self.tries - 1))


class SuccessiveHalving:
    def __init__(self, baseline: Move, others: list[Move]) -> None:
        self.baseline: Final = Candidate(baseline)
        self.candidates: Final = [Candidate(move) for move in others]
        self.remaining = self.candidates.copy()
        self.total = 0.0  # of the baseline's win chances
        self._rounds: Final = 1 + ceil(log2(max(1, len(others))))

    def moves(self) -> list[Move]:
        return [self.baseline.move, *[candidate.move for candidate in self.remaining]]

    def record(self, chances: list[float]) -> None:
        """Takes one game's result for each of `moves`."""
        self.baseline.tries += 1
        self.total += chances[0]
        for at, candidate in enumerate(self.remaining):
            candidate.record(chances[at + 1] - chances[0])

    def prune(self, spent: float) -> None:
        """`spent` is the share of the budget that has gone."""
        if self.baseline.tries >= DROP_MIN_TRIES:
            self.remaining = [
                candidate for candidate in self.remaining if candidate.lead(DROP_ERRORS) > 0
            ]
        places = ceil(len(self.candidates) / (1 << int(min(1.0, spent) * self._rounds)))
        if len(self.remaining) > places:
            self.remaining = sorted(self.remaining, key=_upper_bound, reverse=True)[:places]

    def ranking(self) -> list[tuple[Move, float, int]]:
        """Each move, its chance to win and its tries: the best first, the baseline in a tie."""
        base = self.total / max(1, self.baseline.tries)
        leads = [(self.baseline, 0.0)]
        for candidate in self.candidates:
            lead = candidate.lead(-PENALTY_ERRORS) if candidate.tries > 1 else 0.0
            # One that dropped out had too few tries to be believed over those that stayed in.
            leads.append((candidate, lead if candidate in self.remaining else min(0.0, lead)))
        leads.sort(key=lambda entry: -entry[1])
        return [(one.move, min(1.0, max(0.0, base + lead)), one.tries) for one, lead in leads]


def _upper_bound(candidate: Candidate) -> float:
    return candidate.lead(0.5)

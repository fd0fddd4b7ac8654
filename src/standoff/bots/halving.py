# Hot: mypyc may compile this module, so it must define no Struct.
"""The root of the search: a race between the heuristic's move and its challengers.

Every move still in the race is tried in the same imagined game, with the same luck, so that the
difference between two is theirs and not the dice's. The field is halved as the budget runs down.
"""

from math import ceil, log2, sqrt
from typing import Final

from standoff.engine.records import Move

# Standard errors taken off a challenger's lead. The best of several noisy leads is mostly luck.
DOUBT: Final = 0.8
# A challenger this many standard errors behind, after this many games, has lost.
HOPELESS: Final = 3.0
FAIR_TRIAL: Final = 16


class Runner:
    def __init__(self, move: Move) -> None:
        self.move: Final = move
        self.tries = 0
        # Sums, over its games, of its lead on the heuristic's move.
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
        spread = max(0.0, self.squares / self.tries - mean * mean)
        return mean + errors * sqrt(spread / (self.tries - 1))


class Race:
    def __init__(self, usual: Move, others: list[Move]) -> None:
        self.usual: Final = Runner(usual)
        self.challengers: Final = [Runner(move) for move in others]
        self.running = self.challengers.copy()
        self.total = 0.0  # of the heuristic move's chances
        self._heats: Final = 1 + ceil(log2(max(1, len(others))))

    def moves(self) -> list[Move]:
        return [self.usual.move, *[runner.move for runner in self.running]]

    def record(self, chances: list[float]) -> None:
        """Takes one game's result for each of `moves`."""
        self.usual.tries += 1
        self.total += chances[0]
        for at, runner in enumerate(self.running):
            runner.record(chances[at + 1] - chances[0])

    def thin_out(self, spent: float) -> None:
        """`spent` is the share of the budget that has gone."""
        if self.usual.tries >= FAIR_TRIAL:
            self.running = [runner for runner in self.running if runner.lead(HOPELESS) > 0]
        places = ceil(len(self.challengers) / (1 << int(min(1.0, spent) * self._heats)))
        if len(self.running) > places:
            self.running = sorted(self.running, key=_hope, reverse=True)[:places]

    def standings(self) -> list[tuple[Move, float, int]]:
        """Each move, its chance to win and its tries: the best first, the usual one in a tie."""
        base = self.total / max(1, self.usual.tries)
        leads = [(self.usual, 0.0)]
        for runner in self.challengers:
            lead = runner.lead(-DOUBT) if runner.tries > 1 else 0.0
            # One that dropped out had too few tries to be believed over those that stayed in.
            leads.append((runner, lead if runner in self.running else min(0.0, lead)))
        leads.sort(key=lambda entry: -entry[1])
        return [(one.move, min(1.0, max(0.0, base + lead)), one.tries) for one, lead in leads]


def _hope(runner: Runner) -> float:
    return runner.lead(0.5)

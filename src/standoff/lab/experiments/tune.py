"""Searches for the rules closest to some goals, and tries its pick on fresh seeds.

The search is successive halving: every candidate plays a few games, and the better half play twice
as many. The winner looks better than it is (selection bias), hence the fresh seeds.
"""

import re
from functools import reduce
from itertools import islice, pairwise, product
from math import ceil, hypot, sqrt
from statistics import fmean, stdev
from typing import NamedTuple

from msgspec.structs import replace

from standoff.engine.errors import SetupError
from standoff.engine.seeded import RandomStream, SeededChance
from standoff.engine.wording import quoted, unknown_name_message
from standoff.lab.errors import LabError
from standoff.lab.execution.checkpoint import Stage
from standoff.lab.execution.chunks import batch_of
from standoff.lab.execution.runner import Runner
from standoff.lab.experiments.compare import comparison_of
from standoff.lab.experiments.summary import heading
from standoff.lab.house_rules import Rules
from standoff.lab.plans import MOST_POINTS, TunePlan
from standoff.lab.reports.schema import Candidate, Trial, Tuning
from standoff.lab.reports.wording import is_share, is_win, row_name
from standoff.lab.stats.intervals import critical_value
from standoff.lab.stats.sheet import METRICS
from standoff.lab.stats.tally import Tally

Indices = tuple[int, ...]
"""A candidate, as the index of each value in its list."""

PROBE_GAMES = 20
MOST_STEPS = 3
BLOCKS = 10
LEAST_GAMES = 2 * BLOCKS

_GOAL = re.compile(r"(?P<what>[^=]+?)(\s*=\s*(?P<target>[0-9]{1,9}(\.[0-9]{1,9})?)\s*(?P<pc>%)?)?")


class Goal(NamedTuple):
    group: str
    name: str | None = None
    """With None, every row of the group should win equally often."""
    target: float = 0
    scale: float = 1

    def miss(self, tally: Tally) -> float:
        """The distance from the goal: absolute for a rate, and relative for a count."""
        rows = tally.sums.get(self.group, {})
        if self.name is not None:
            found = rows.get(self.name)
            return 1.0 if found is None else abs(found.ratio() - self.target) / self.scale
        if not rows:
            return 1.0
        # Weighted, or the noise in a row that is hardly ever seen would drown the rest.
        rates, weights = [s.ratio() for s in rows.values()], [s.n for s in rows.values()]
        mean = fmean(rates, weights)
        return sqrt(fmean([(rate - mean) ** 2 for rate in rates], weights))


def total_miss(goals: list[Goal], tally: Tally) -> float:
    """Games that hit the cap count against any goal: a game that nobody wins is perfectly even."""
    return hypot(*(goal.miss(tally) for goal in goals), tally.sums[METRICS]["unfinished"].ratio())


def parse_goal(text: str, game: str, seen: Tally) -> Goal:
    """Such as `seat`, `seat:1=40%` or `turns=20`. `seen` supplies the valid names."""
    parsed = _GOAL.fullmatch(text.strip())
    if parsed is None:
        raise SetupError(f"A goal is like seat, seat:1=25% or decisions=90, not {quoted(text)}.")
    groups = [group for group in seen.sums if is_win(group)]
    what, _, name = (part.strip() for part in parsed["what"].partition(":"))
    known = groups if name else [*groups, *seen.sums[METRICS]]
    if what not in known:
        raise SetupError(unknown_name_message("goal", what, known))
    if parsed["target"] is None:
        if name or what not in groups:
            raise SetupError(f"The goal {quoted(text)} needs a target, as in {parsed['what']}=40.")
        if len(seen.sums[what]) < 2:
            raise SetupError(f"There is only one {what} here, so there is nothing to even out.")
        return Goal(what)
    if name:
        rows = {row_name(game, what, row).casefold(): row for row in seen.sums[what]}
        if name.casefold() not in rows:
            names = sorted(row_name(game, what, row) for row in rows.values())
            raise SetupError(unknown_name_message(what, name, names))
        group, name = what, rows[name.casefold()]
    elif what in groups:
        raise SetupError(f"Say which {what}, as in {what}:NAME=40%.")
    else:
        group, name = METRICS, what
    target = float(parsed["target"])
    if not is_share(game, group, name):
        if parsed["pc"]:
            raise SetupError(f"The goal {name} is a count, so it takes no percentage.")
        return Goal(group, name, target, max(1.0, target))
    if not parsed["pc"] or target > 100:
        raise SetupError(f"The target in {quoted(text)} must be from 0% to 100%, with the sign.")
    return Goal(group, name, target / 100)


def run_tuning(plan: TunePlan, runner: Runner) -> Tuning:
    if plan.games < LEAST_GAMES:
        raise SetupError(f"Tuning needs {LEAST_GAMES} games or more, not {plan.games}.")
    search = _Search(plan, runner)
    entrants = search.first_candidates()
    runner.add_to_total(PROBE_GAMES + _cost(len(entrants), plan.games) + 2 * plan.games)
    probe = runner.play(batch_of(plan), PROBE_GAMES, "Reading the goals").tallies[0]
    if not runner.stopped:
        try:
            search.goals = [parse_goal(text, plan.game, probe) for text in plan.goals]
        except SetupError:
            runner.checkpoint.discard(batch_of(plan))  # there is no run to resume
            raise
        best = search.successive_halving(entrants)
    if not search.tallies:
        raise LabError("The run was stopped before any candidate had played.")
    if plan.size() > MOST_POINTS:
        best = search.hill_climb(best)

    pick = search.values(best)
    unchanged = plan.resolved(plan.at(pick)) == plan.resolved(plan.rules)
    trial = None if runner.stopped else _trial(plan, runner, pick, search.goals)
    warnings = []
    if plan.size() > MOST_POINTS:
        warnings.append(
            f"It tried {len(search.tallies)} of {plan.size():,} sets of rules, so a better one "
            "may remain."
        )
    if trial is not None and not unchanged:
        warnings += trial.comparison.warnings
    variants = [plan.resolved(rules) for rules in (plan.rules, plan.at(pick))]
    fields = heading(plan, runner, variants, plan.games, warnings)
    fields["warnings"] = list(dict.fromkeys(fields["warnings"]))
    return Tuning(
        **fields,
        verdict=_verdict(f'"{plan.title(pick)}"', trial, unchanged),
        goals=plan.goals,
        pick=pick,
        confirmed=trial is not None and trial.high < 0,
        trial=trial,
        candidates=search.candidates(best),
    )


def _rounds(entrants: int, games: int) -> list[tuple[int, int]]:
    """For each round, how many candidates play and how many games each adds."""
    sizes = [entrants]
    while sizes[-1] > 2:
        sizes.append(ceil(sizes[-1] / 2))
    return [(size, games >> min(3, len(sizes) - at)) for at, size in enumerate(sizes, 1)]


def _cost(entrants: int, games: int) -> int:
    return sum(size * each for size, each in _rounds(entrants, games))


class _Search:
    def __init__(self, plan: TunePlan, runner: Runner) -> None:
        self.plan, self.runner = plan, runner
        self.goals: list[Goal] = []
        self.tallies: dict[Indices, Tally] = {}
        self._next_game = 1 + PROBE_GAMES
        self._last_error = ""

    def values(self, indices: Indices) -> Rules:
        vary = self.plan.vary
        return {key: vary[key][at] for key, at in zip(vary, indices, strict=True)}

    def playable(self, indices: Indices) -> bool:
        try:
            self.plan.resolved(self.plan.at(self.values(indices)))
        except SetupError as error:
            self._last_error = str(error)
            return False
        return True

    def first_candidates(self) -> list[Indices]:
        """Every playable candidate, or a sample if there are too many."""
        sizes = [len(values) for values in self.plan.vary.values()]
        rng = RandomStream(self.plan.seed)
        if self.plan.size() <= MOST_POINTS:
            sample = list(product(*map(range, sizes)))
        else:
            sample = [tuple(rng.below(size) for size in sizes) for _ in range(20 * MOST_POINTS)]
        entrants = list(islice(filter(self.playable, dict.fromkeys(sample)), MOST_POINTS))
        if not entrants:
            raise SetupError(f"None of these sets of rules can be played. {self._last_error}")
        return entrants

    def successive_halving(self, entrants: list[Indices]) -> Indices:
        """Candidates are ranked only on games that all of them played."""
        scores = dict.fromkeys(entrants, Tally())
        for size, games in _rounds(len(entrants), self.plan.games):
            entrants = entrants[:size]
            rules = [self.plan.at(self.values(indices)) for indices in entrants]
            batch = batch_of(self.plan, rules, self._next_game)
            stage = self.runner.play(batch, games, f"Racing {size} sets of rules")
            self._next_game += games
            if not stage.games:
                break
            for indices, tally in zip(entrants, stage.tallies, strict=True):
                scores[indices] = scores[indices].plus(tally)
                self.tallies[indices] = self.tallies.get(indices, Tally()).plus(tally)
            entrants.sort(key=lambda indices: total_miss(self.goals, scores[indices]))
        return entrants[0]

    def hill_climb(self, best: Indices) -> Indices:
        """A sample may just miss the best rules, so the pick is tried against its neighbours."""
        for _ in range(MOST_STEPS):
            neighbours = [
                (*best[:axis], at, *best[axis + 1 :])
                for axis, values in enumerate(self.plan.vary.values())
                for at in (best[axis] - 1, best[axis] + 1)
                if 0 <= at < len(values)
            ]
            entrants = [best, *filter(self.playable, neighbours)]
            self.runner.add_to_total(_cost(len(entrants), self.plan.games))
            if (winner := self.successive_halving(entrants)) == best:
                break
            best = winner
        return best

    def candidates(self, best: Indices) -> list[Candidate]:
        misses = {indices: total_miss(self.goals, tally) for indices, tally in self.tallies.items()}
        return [
            Candidate(
                self.plan.label(self.values(indices)),
                self.plan.title(self.values(indices)),
                self.values(indices),
                self.tallies[indices].games,
                misses[indices],
            )
            for indices in sorted(misses, key=lambda indices: (indices != best, misses[indices]))
        ]


def _trial(plan: TunePlan, runner: Runner, pick: Rules, goals: list[Goal]) -> Trial | None:
    """The miss is no simple mean, so its interval comes from a jackknife over blocks of games."""
    fresh = replace(plan, seed=SeededChance(plan.seed).below("trial", 0, 1 << 32))
    batch = batch_of(fresh, [plan.rules, plan.at(pick)])
    edges = [plan.games * block // BLOCKS for block in range(BLOCKS + 1)]
    blocks = [
        runner.play(replace(batch, first=1 + start), end - start, "Trying the pick").tallies
        for start, end in pairwise(edges)
    ]
    if runner.stopped:
        return None

    def joined(some: list[list[Tally]]) -> list[Tally]:
        return [reduce(Tally.plus, side) for side in zip(*some, strict=True)]

    def change(sides: list[Tally]) -> float:
        return total_miss(goals, sides[1]) - total_miss(goals, sides[0])

    sides = joined(blocks)
    without = [change(joined(blocks[:at] + blocks[at + 1 :])) for at in range(BLOCKS)]
    half = critical_value(1, BLOCKS) * stdev(without) * (BLOCKS - 1) / sqrt(BLOCKS)
    before, after = (total_miss(goals, side) for side in sides)
    comparison = comparison_of(fresh, runner, Stage(batch, sides), [])
    return Trial(before, after, after - before - half, after - before + half, comparison)


def _verdict(label: str, trial: Trial | None, unchanged: bool) -> list[str]:
    if trial is None:
        return [f"The best so far is {label}. It has not been tried on fresh seeds."]
    if unchanged:
        return [
            f"Keep the rules as they are: nothing that was tried beat {label}.",
            f"On fresh seeds they miss the goal by {trial.miss_after:.1%}.",
        ]
    figures = (
        f"On fresh seeds the miss goes from {trial.miss_before:.1%} to {trial.miss_after:.1%} "
        f"({100 * trial.low:+.1f} to {100 * trial.high:+.1f} points)."
    )
    if trial.high < 0:
        return [f"Confirmed: {label} comes closer to the goal than the starting rules.", figures]
    if trial.low > 0:
        return [f"Keep the starting rules: even the best tried, {label}, does worse.", figures]
    return [f"Too close to tell whether the pick, {label}, beats the starting rules.", figures]

"""Searches for the rules closest to some goals, and tries its pick on fresh seeds.

The search is successive halving: every candidate plays a few games, and the better half play twice
as many. The winner of such a race always looks better than it is, hence the fresh seeds.
"""

from functools import reduce
from itertools import pairwise, product
from math import ceil, sqrt
from statistics import stdev

from msgspec.structs import replace

from standoff.engine.errors import SetupError
from standoff.engine.seeded import SeededChance, Stream
from standoff.lab.checkpoint import Stage
from standoff.lab.compare import comparison_of
from standoff.lab.errors import LabError
from standoff.lab.goals import Goal, read_goal, total_miss
from standoff.lab.plans import MOST_POINTS, Rules, TunePlan
from standoff.lab.playing import batch_of
from standoff.lab.reports import Candidate, Trial, Tuning
from standoff.lab.runner import Runner
from standoff.lab.statistics import critical
from standoff.lab.summary import heading
from standoff.lab.tally import Tally
from standoff.lab.wording import label_words

Place = tuple[int, ...]
"""A candidate, as the place of each value in its list."""

SCOUTING_GAMES = 20
MOST_STEPS = 3
BLOCKS = 10
LEAST_GAMES = 2 * BLOCKS


def run_tuning(plan: TunePlan, runner: Runner) -> Tuning:
    if plan.games < LEAST_GAMES:
        raise SetupError(f"Tuning needs {LEAST_GAMES} games or more, not {plan.games}.")
    search = _Search(plan, runner)
    field = search.first_field()
    runner.expect(SCOUTING_GAMES + _cost(len(field), plan.games) + 2 * plan.games)
    scouted = runner.play(batch_of(plan), SCOUTING_GAMES, "Reading the goals").tallies[0]
    if not runner.stopped:
        try:
            search.goals = [read_goal(text, plan.game, scouted) for text in plan.goals]
        except SetupError:
            runner.checkpoint.forget(batch_of(plan))  # there is no run to resume
            raise
        best = search.race(field)
    if not search.tallies:
        raise LabError("The run was stopped before any candidate had played.")
    if plan.size() > MOST_POINTS:
        best = search.climb(best)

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
    about = heading(plan, runner, plan.games, warnings)
    about["warnings"] = list(dict.fromkeys(about["warnings"]))
    return Tuning(
        **about,
        verdict=_verdict(f'"{label_words(plan.game, plan.label(pick))}"', trial, unchanged),
        goals=plan.goals,
        pick=pick,
        confirmed=trial is not None and trial.high < 0,
        trial=trial,
        candidates=search.candidates(best),
    )


def _rounds(field: int, games: int) -> list[tuple[int, int]]:
    """For each round, how many candidates play and how many games each adds."""
    sizes = [field]
    while sizes[-1] > 2:
        sizes.append(ceil(sizes[-1] / 2))
    return [(size, games >> min(3, len(sizes) - at)) for at, size in enumerate(sizes, 1)]


def _cost(field: int, games: int) -> int:
    return sum(size * each for size, each in _rounds(field, games))


class _Search:
    def __init__(self, plan: TunePlan, runner: Runner) -> None:
        self.plan, self.runner = plan, runner
        self.goals: list[Goal] = []
        self.tallies: dict[Place, Tally] = {}
        self._next_game = 1 + SCOUTING_GAMES
        self._refusal = ""

    def values(self, place: Place) -> Rules:
        vary = self.plan.vary
        return {key: vary[key][at] for key, at in zip(vary, place, strict=True)}

    def playable(self, place: Place) -> bool:
        try:
            self.plan.resolved(self.plan.at(self.values(place)))
        except SetupError as error:
            self._refusal = str(error)
            return False
        return True

    def first_field(self) -> list[Place]:
        """Every playable candidate, or a sample if there are too many."""
        sizes, luck = [len(values) for values in self.plan.vary.values()], Stream(self.plan.seed)
        if self.plan.size() <= MOST_POINTS:
            places = list(product(*map(range, sizes)))
        else:
            places = [tuple(luck.below(size) for size in sizes) for _ in range(20 * MOST_POINTS)]
        field = [place for place in dict.fromkeys(places) if self.playable(place)][:MOST_POINTS]
        if not field:
            raise SetupError(f"None of these sets of rules can be played. {self._refusal}")
        return field

    def race(self, field: list[Place]) -> Place:
        """Candidates are ranked only on games that all of them played."""
        scores = dict.fromkeys(field, Tally())
        for size, games in _rounds(len(field), self.plan.games):
            field = field[:size]
            rules = [self.plan.at(self.values(place)) for place in field]
            batch = batch_of(self.plan, rules, self._next_game)
            stage = self.runner.play(batch, games, f"Racing {size} sets of rules")
            self._next_game += games
            if not stage.games:
                break
            for place, tally in zip(field, stage.tallies, strict=True):
                scores[place] = scores[place].plus(tally)
                self.tallies[place] = self.tallies.get(place, Tally()).plus(tally)
            field.sort(key=lambda place: total_miss(self.goals, scores[place]))
        return field[0]

    def climb(self, best: Place) -> Place:
        """A sample may pass near the best rules and miss them, so the pick races its neighbours."""
        for _ in range(MOST_STEPS):
            near = [
                (*best[:axis], at, *best[axis + 1 :])
                for axis, values in enumerate(self.plan.vary.values())
                for at in (best[axis] - 1, best[axis] + 1)
                if 0 <= at < len(values)
            ]
            field = [best, *filter(self.playable, near)]
            self.runner.expect(_cost(len(field), self.plan.games))
            if (winner := self.race(field)) == best:
                break
            best = winner
        return best

    def candidates(self, best: Place) -> list[Candidate]:
        misses = {place: total_miss(self.goals, tally) for place, tally in self.tallies.items()}
        return [
            Candidate(
                self.plan.label(self.values(place)),
                self.values(place),
                self.tallies[place].games,
                misses[place],
            )
            for place in sorted(misses, key=lambda place: (place != best, misses[place]))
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
    half = critical(1, BLOCKS) * stdev(without) * (BLOCKS - 1) / sqrt(BLOCKS)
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

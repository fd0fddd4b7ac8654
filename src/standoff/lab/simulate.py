"""Plays a batch of games. Each game's luck depends only on the seed and its own number."""

import time
from collections import Counter, defaultdict
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from multiprocessing import get_context

from msgspec import Struct

from standoff.bots import find_bot
from standoff.bots.random_bot import RandomBot
from standoff.engine.errors import SetupError
from standoff.engine.house_rules import changed_rules
from standoff.engine.match import Match
from standoff.engine.names import default_names
from standoff.engine.seeded import SeededChance
from standoff.games import find_game
from standoff.lab.statistics import Mean, WinRate

_SEAT_NAMES = [str(seat) for seat in range(99)]


class Plan(Struct, frozen=True, kw_only=True):
    game: str
    players: int
    games: int
    bots: tuple[str, ...]
    """All but the last get one seat each; the last fills the rest. They rotate over the seats."""
    seed: int
    preset: str | None = None
    rules: dict[str, object] = {}


class WinRow(Struct, frozen=True):
    name: str
    games: int
    wins: int
    rate: float
    low: float
    high: float


class Metric(Struct, frozen=True):
    mean: float
    low: float
    high: float


class Report(Struct, frozen=True, kw_only=True):
    game: str
    players: int
    bots: tuple[str, ...]
    seed: int
    rules: dict[str, object]
    """The house rules that differ from the game's defaults."""
    games: int
    unfinished: int
    draws: int
    decisions: int
    seconds: float
    wins: dict[str, list[WinRow]]
    metrics: dict[str, Metric]


@dataclass
class _Tally:
    """How many games came out each way. Counting is quick, and shares add up exactly."""

    unfinished: int = 0
    draws: int = 0
    # By group, name, seats occupied and seats that won.
    wins: Counter[tuple[str, str, int, int]] = field(default_factory=Counter)
    metrics: Counter[tuple[str, int]] = field(default_factory=Counter)

    def add(self, match: Match, bots: list[str]) -> None:
        result, state = match.result, match.state
        assert result is not None
        self.unfinished += not result.finished
        self.draws += result.finished and not result.winners
        seats = _SEAT_NAMES[: len(bots)]
        for group, names in {"seat": seats, "bot": bots, **match.game.groups(state)}.items():
            winners = [names[seat] for seat in result.winners]
            for name in set(names):
                self.wins[group, name, names.count(name), winners.count(name)] += 1
        for metric in {"decisions": state.decisions, **match.game.metrics(state)}.items():
            self.metrics[metric] += 1

    def merge(self, other: "_Tally") -> None:
        self.unfinished += other.unfinished
        self.draws += other.draws
        self.wins += other.wins
        self.metrics += other.metrics

    def win_rows(self) -> dict[str, list[WinRow]]:
        rates: defaultdict[str, defaultdict[str, WinRate]] = defaultdict(
            lambda: defaultdict(WinRate)
        )
        for (group, name, seats, wins), games in self.wins.items():
            rates[group][name].add(seats, wins, games)
        return {
            group: [
                WinRow(name, rate.seats, rate.wins, rate.wins / rate.seats, *rate.interval())
                for name, rate in sorted(rows.items(), key=lambda row: row[0].zfill(3))
            ]
            for group, rows in rates.items()
        }

    def means(self) -> dict[str, Mean]:
        means: defaultdict[str, Mean] = defaultdict(Mean)
        for (name, value), games in self.metrics.items():
            means[name].add(value, games)
        return means


def simulate(plan: Plan, workers: int = 1) -> Report:
    rules = find_game(plan.game).house_rules(plan.players, plan.preset, plan.rules)
    for name in plan.bots:
        find_bot(name)
    if not 1 <= len(plan.bots) <= plan.players:
        raise SetupError(f"Name 1 to {plan.players} bots, not {len(plan.bots)}.")

    began = time.perf_counter()
    workers = min(workers, plan.games)
    if workers == 1:
        tally = _play(plan, range(plan.games))
    else:
        tally = _Tally()
        shares = [range(first, plan.games, workers) for first in range(workers)]
        with ProcessPoolExecutor(workers, mp_context=get_context("spawn")) as pool:
            for share in pool.map(partial(_play, plan), shares):
                tally.merge(share)
    seconds = time.perf_counter() - began

    means = tally.means()
    return Report(
        game=plan.game,
        players=plan.players,
        bots=plan.bots,
        seed=plan.seed,
        rules=changed_rules(rules),
        games=plan.games,
        unfinished=tally.unfinished,
        draws=tally.draws,
        decisions=means["decisions"].total,
        seconds=seconds,
        wins=tally.win_rows(),
        metrics={
            name: Metric(mean.total / mean.count, *mean.interval()) for name, mean in means.items()
        },
    )


def _play(plan: Plan, numbers: range) -> _Tally:
    game = find_game(plan.game)
    rules = game.house_rules(plan.players, plan.preset, plan.rules)
    names, seeds = default_names(plan.players), SeededChance(plan.seed)
    lineup = [*plan.bots, *[plan.bots[-1]] * (plan.players - len(plan.bots))]
    tally = _Tally()
    for number in numbers:
        seated = [lineup[(seat - number) % plan.players] for seat in range(plan.players)]
        bots = [
            find_bot(name)(game, seeds.below("bot", number * plan.players + seat, 1 << 63))
            for seat, name in enumerate(seated)
        ]
        # A view costs more than a move, so none is built for a bot that would not look.
        looks = [not isinstance(bot, RandomBot) for bot in bots]
        chance = SeededChance(seeds.below("game", number, 1 << 63))
        match = Match.begin(game, rules, names, chance, events=False)
        state = match.state
        while state.waiting:
            seat = state.waiting[0]
            view = game.view(state, seat) if looks[seat] else None
            state.play(seat, bots[seat].choose(view, state.options(seat)))
        tally.add(match, seated)
    return tally

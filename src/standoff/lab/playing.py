"""A worker's job: play some games under each set of rules, and hand back only their sums."""

import time
from collections import Counter
from typing import NamedTuple

from msgspec import Struct

from standoff.engine.house_rules import HouseRules
from standoff.engine.playout import play_out
from standoff.engine.records import Move, Seat
from standoff.engine.seeded import SeededChance
from standoff.lab.dealer import FAULTS, Dealer, OwnBots
from standoff.lab.plans import Plan, Rules
from standoff.lab.sheet import Sheet
from standoff.lab.tally import Tally, tally_of

Row = dict[str, object]


class Batch(Struct, frozen=True, kw_only=True):
    """Games from number `first` on, each played once under every one of `variants`."""

    game: str
    players: int
    bots: tuple[str, ...]
    seed: int
    variants: list[Rules]
    """As differences from the game's defaults."""
    first: int = 1


def batch_of(plan: Plan, variants: list[Rules] | None = None, first: int = 1) -> Batch:
    if variants is None:
        variants = [variant.rules for variant in plan.variants()]
    return Batch(
        game=plan.game,
        players=plan.players,
        bots=plan.bots,
        seed=plan.seed,
        variants=[plan.resolved(rules) for rules in variants],
        first=first,
    )


class Chunk(NamedTuple):
    tallies: list[Tally]
    rows: list[list[Row]]
    """If they were asked for: by game, and then by variant."""
    seconds: float


def play_chunk(batch: Batch, numbers: range, own_bots: OwnBots, with_rows: bool) -> Chunk:
    began = time.perf_counter()
    dealer = Dealer(batch.game, batch.players, batch.bots, batch.seed, own_bots)
    base, *others = recorders = [
        Recorder(dealer, dealer.game.house_rules(batch.players, None, rules), numbers, with_rows)
        for rules in batch.variants
    ]
    differing = [0] * len(others)
    for number in numbers:
        course = base.play(number)
        for at, other in enumerate(others):
            differing[at] += other.play(number) != course
    tallies = [tally_of(base.sheet, numbers.start)]
    for other, count in zip(others, differing, strict=True):
        tallies.append(tally_of(other.sheet, numbers.start, base.sheet, count))
    rows = [list(game) for game in zip(*(one.rows for one in recorders), strict=True)]
    return Chunk(tallies, rows, time.perf_counter() - began)


class Recorder:
    """Plays games under one set of rules, and writes each on a sheet."""

    def __init__(self, dealer: Dealer, rules: HouseRules, numbers: range, with_rows: bool) -> None:
        self.sheet = Sheet(len(numbers), dealer.game.measures.cards)
        self.rows: list[Row] = []
        self._dealer = dealer
        self._rules = rules
        self._first = numbers.start
        self._with_rows = with_rows
        self._seats = [str(seat) for seat in range(dealer.players)]

    def play(self, number: int) -> object:
        """Returns something that is equal for two games only if they went the same way."""
        dealer, sheet, row = self._dealer, self.sheet, number - self._first
        game, measures = dealer.game, dealer.game.measures
        bots, seed = dealer.bots(number), dealer.seed_of(number)
        state = game.start(self._rules, dealer.names, SeededChance(seed))
        state.settle()
        moves: list[Move] = []
        movers: list[Seat] = []
        try:
            play_out(game, state, bots, moves, movers)
        except FAULTS as error:
            raise dealer.fault(number, state, error) from error

        result, decisions = state.result, state.decisions
        groups = {
            "seat": self._seats,
            "bot": dealer.seated(number),
            **measures.groups(state),
            **measures.choices(dealer.players, movers, moves),
        }
        metrics = {
            "decisions": decisions,
            **measures.metrics(state),
            "draws": 1 if result.finished and not result.winners else 0,
            "unfinished": 0 if result.finished else 1,
        }
        used = measures.used(moves)
        sheet.add_wins(row, groups, result.winners)
        sheet.add_metrics(row, metrics)
        sheet.add_cards(row, used)
        if measures.eliminates:
            out = 0
            for _, when in state.exits:
                out += decisions - when
            sheet.add_ratio(row, "time_out", out, max(1, decisions) * dealer.players)

        if self._with_rows:
            exits, counts = dict(state.exits), Counter(used)
            by_seat = {
                "won": [int(seat in result.winners) for seat in range(dealer.players)],
                "out_at": [exits.get(seat, "") for seat in range(dealer.players)],
                **{group: names for group, names in groups.items() if group != "seat"},
            }
            cells: Row = {"number": number, **metrics}
            for group, values in by_seat.items():
                cells |= {f"{group}_{seat}": value for seat, value in enumerate(values, 1)}
            self.rows.append(cells | {f"used {card}": counts[card] for card in measures.cards})
        return moves, movers, result, metrics, groups

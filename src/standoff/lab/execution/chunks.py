"""A chunk is a worker's job: some games under each set of rules, returned as totals."""

import time
from typing import NamedTuple

from msgspec import Struct

from standoff.lab.execution.playing import Dealer, OwnBots, Recorder, Row
from standoff.lab.house_rules import Rules
from standoff.lab.plans import Plan
from standoff.lab.stats.tally import Tally, tally_of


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
        fingerprint = base.play(number)
        for at, other in enumerate(others):
            differing[at] += other.play(number) != fingerprint
    tallies = [tally_of(base.sheet, numbers.start)]
    for other, count in zip(others, differing, strict=True):
        tallies.append(tally_of(other.sheet, numbers.start, base.sheet, count))
    rows = [list(game) for game in zip(*(one.rows for one in recorders), strict=True)]
    return Chunk(tallies, rows, time.perf_counter() - began)

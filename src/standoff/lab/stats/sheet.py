# Hot: mypyc may compile this module, so it must define no Struct.
"""A few games' results, with a row for each game and a column for each thing measured.

Everything measured is a ratio: wins over seats, turns over games, time out over time in all.
"""

from collections.abc import Mapping, Sequence
from typing import Final

from standoff.lab.stats.card_counts import CardCounts

METRICS: Final = "metrics"
CARDS: Final = "cards"


class Column:
    """For each game, `x` out of `n`."""

    __slots__ = ("n", "x")

    def __init__(self, size: int, n: int) -> None:
        self.n: list[int] = [n] * size
        self.x: list[int] = [0] * size

    def sums(self) -> tuple[int, int, int, int, int, int]:
        games = total_n = total_x = nn = xx = nx = 0
        for n, x in zip(self.n, self.x):  # noqa: B905, as mypyc inlines only a plain zip
            if n:
                games += 1
                total_n += n
                nn += n * n
                if x:
                    total_x += x
                    xx += x * x
                    nx += n * x
        return games, total_n, total_x, nn, xx, nx

    def cross_products(self, other: "Column") -> tuple[int, int, int, int]:
        return (
            _dot(self.n, other.n),
            _dot(self.n, other.x),
            _dot(self.x, other.n),
            _dot(self.x, other.x),
        )


def _dot(left: list[int], right: list[int]) -> int:
    total = 0
    for a, b in zip(left, right):  # noqa: B905
        total += a * b
    return total


class Sheet:
    __slots__ = ("counts", "groups", "metrics", "size")

    def __init__(self, size: int, section_of: Mapping[str, str]) -> None:
        self.size = size
        self.groups: dict[str, dict[str, Column]] = {}
        self.metrics: dict[str, Column] = {}
        self.counts = CardCounts(section_of)

    def sections(self) -> dict[str, dict[str, Column]]:
        return {**self.groups, METRICS: self.metrics}

    def add_wins(
        self, row: int, groups: Mapping[str, Sequence[str]], winners: tuple[int, ...]
    ) -> None:
        for group, names in groups.items():
            columns = self.groups.get(group)
            if columns is None:
                columns = self.groups[group] = {}
            for name in names:
                column = columns.get(name)
                if column is None:
                    column = columns[name] = Column(self.size, 0)
                column.n[row] += 1
            for seat in winners:
                columns[names[seat]].x[row] += 1

    def add_metrics(self, row: int, metrics: Mapping[str, int]) -> None:
        for name, value in metrics.items():
            self.add_ratio(row, name, value, 1)

    def add_ratio(self, row: int, name: str, x: int, n: int) -> None:
        column = self.metrics.get(name)
        if column is None:
            column = self.metrics[name] = Column(self.size, 0)
        column.n[row] = n
        column.x[row] = x

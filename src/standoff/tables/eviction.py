"""Which tables leave memory when they have more there than the limit allows."""

from collections import defaultdict
from collections.abc import Collection, Iterator

from standoff.tables.cpu_quota import Meter
from standoff.tables.table import Table

LINES_A_TABLE = 100
"""What all else of a table weighs. Only its log grows."""


def weight(table: Table) -> int:
    return LINES_A_TABLE + table.worded.lines


def crowded_out(tables: Collection[Table], most: float) -> Iterator[Table]:
    """Whoever has the most loses one, so that nobody can push out another's game."""
    if (total := sum(map(weight, tables))) <= most:
        return
    own: defaultdict[Meter | None, list[Table]] = defaultdict(list)
    for table in sorted(tables, key=lambda table: (table.is_idle, weight(table))):
        own[table.payer].append(table)
    weights = {payer: sum(map(weight, theirs)) for payer, theirs in own.items()}
    while total > most:
        payer = max(weights, key=weights.__getitem__)
        table = own[payer].pop()
        weights[payer] -= weight(table)
        total -= weight(table)
        yield table

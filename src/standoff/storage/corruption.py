"""Decodes and validates a table's rows. A corrupt table is refused, and affects no other."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from standoff.engine.chance import KeyedChance
from standoff.engine.errors import MissingGameError
from standoff.engine.game import AnyGame
from standoff.engine.house_rules import HouseRules
from standoff.engine.match import Match
from standoff.engine.model import Seat
from standoff.forum.referee import check_paused
from standoff.forum.rosters import read_roster
from standoff.registry import find_game
from standoff.storage.errors import CorruptTableError, RefusedError
from standoff.storage.reads import StoredTable
from standoff.storage.rows import TableRow
from standoff.storage.snapshots import decode_snapshot

logger = logging.getLogger(__name__)


@contextmanager
def refuse_if_corrupt(table_id: str, *also_refusals: type[Exception]) -> Iterator[None]:
    """Turns any exception but a refusal into one, since corruption can raise anything."""
    try:
        yield
    except Exception as error:
        if isinstance(error, (RefusedError, *also_refusals)):
            raise
        raise corruption_error(table_id, error) from None


def corruption_error(table_id: str, error: Exception) -> RefusedError:
    if isinstance(error, RefusedError):
        return error
    if isinstance(error, MissingGameError):
        logger.error("Table %s cannot be read, since its game is missing. %s", table_id, error)
        return CorruptTableError(
            f"This table's game is not installed here, and the table is kept as it was. {error}"
        )
    # Log only the type: the message may name cards, and the server's owner may be playing.
    logger.error("Table %s cannot be read (%s).", table_id, type(error).__name__)
    return CorruptTableError()


class DecodedTable(NamedTuple):
    rules: HouseRules
    match: Match | None
    before: Match | None
    """The game before its last move."""


def decode_table(stored: StoredTable, rules: HouseRules | None = None) -> DecodedTable:
    """Raises unless the table can be served. With its `rules`, no pack is loaded again."""
    row, chance = stored.row, KeyedChance(stored.row.shuffle_key)
    game, from_roster = find_game(row.game), row.opening is not None
    rules = rules or game.stored_rules(row.players, row.rules)
    match, before = (
        decode_snapshot(move.state, chance, rules, from_roster=from_roster) if move else None
        for move in (stored.head, stored.before)
    )
    _check_consistent(stored, match)
    check_paused(game, row.desk.held if row.desk else ())
    return DecodedTable(match.rules if match else rules, match, before)


def _living_seats(game: AnyGame, row: TableRow) -> set[Seat] | None:
    """The dead on a pasted roster have seats, and nobody in them."""
    if row.opening is None:
        return None
    return set(read_roster(game, row.opening, None, row.rules).living)


def _check_consistent(stored: StoredTable, match: Match | None) -> None:
    """Each row may be valid while others are missing or belong to another game."""
    row, head = stored.row, stored.head
    if head is None or match is None:
        fits = row.waiting is None
    else:
        seats, taken = set(range(row.players)), {person.seat for person in stored.people}
        last = stored.last_move
        fits = (
            match.game.id == row.game
            and len(match.names) == len(head.prompts) == row.players
            and (taken == seats or taken == _living_seats(match.game, row))
            and last is not None
            and (last.number == 0 or stored.before is not None)
        )
    if not fits:
        raise LookupError("some of its rows are missing, or belong to another game.")

"""A table whose rows cannot be read is refused, and harms nothing else."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from standoff.engine.match import Match
from standoff.server.errors import DamagedError, RefusedError
from standoff.server.store.reads import StoredTable

logger = logging.getLogger(__name__)


class MissingRowsError(Exception):
    pass


@contextmanager
def reading(table_id: str, *also_refusals: type[Exception]) -> Iterator[None]:
    """Damage can take any form, so it catches everything but a refusal."""
    try:
        yield
    except Exception as error:
        if isinstance(error, (RefusedError, *also_refusals)):
            raise
        raise refusal_for(table_id, error) from None


def refusal_for(table_id: str, error: Exception) -> RefusedError:
    if isinstance(error, RefusedError):
        return error
    # Not its words: they may name cards and roles, and the server's owner may be playing.
    logger.error("Table %s cannot be read (%s).", table_id, type(error).__name__)
    return DamagedError()


def check_whole(stored: StoredTable, match: Match | None) -> None:
    """Each row may be sound, and others be missing or belong elsewhere."""
    row, head = stored.row, stored.head
    if head is None or match is None:
        fits = row.waiting is None
    else:
        seats = set(range(row.players))
        last = stored.last_move
        fits = (
            match.game.id == row.game
            and len(match.names) == len(head.prompts) == row.players
            and seats == {person.seat for person in stored.people}
            and last is not None
            and (last.number == 0 or stored.before is not None)
        )
    if not fits:
        raise MissingRowsError

"""Deletes abandoned tables, by the retention rule in `--expire`."""

import asyncio
import logging
import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass

import sqlalchemy as sa

from standoff.engine.errors import SetupError
from standoff.engine.wording import join_words, pluralize, quoted, unknown_name_message
from standoff.storage import database
from standoff.storage.backup import inventory, raw_rows
from standoff.storage.backup.copies import read_current
from standoff.storage.backup.inventory import TableInfo
from standoff.storage.database import Location, display_name
from standoff.storage.schema import MOVES, TABLES

logger = logging.getLogger(__name__)

DAY = 24 * 3600
CHECK_SECONDS = 6 * 3600
GRACE_SECONDS = 7 * DAY
"""For which a server must have run without a break, so that people have had time to come back."""
BREAK_SECONDS = DAY
"""A longer gap between two checks restarts the grace period."""

KINDS = {
    "empty": "lobbies that no second person joined",
    "lobby": "lobbies",
    "playing": "unfinished games",
    "over": "finished games",
}


@dataclass(frozen=True)
class Rule:
    days: Mapping[str, int]
    """For each kind of table, how long it may be idle. A kind that is left out is kept."""

    def __str__(self) -> str:
        parts = [
            f"{what} after {pluralize(self.days[kind], 'day')}"
            for kind, what in KINDS.items()
            if kind in self.days
        ]
        return f"Idle tables are deleted: {join_words(parts)}." if parts else "No table expires."

    def covers(self, table: TableInfo, idle_seconds: float) -> bool:
        kinds = [str(table.status)]
        if table.status == "lobby" and table.number == 1 and len(table.names) < 2:
            kinds.append("empty")
        return any(idle_seconds >= self.days[kind] * DAY for kind in kinds if kind in self.days)


DEFAULT_RULE = Rule({"empty": 30})


def read_rule(text: str | None) -> Rule:
    """Such as `lobby=60d,over=365d`, merged over the default rule; or `never`."""
    text = (text or "").strip().lower()
    if text == "never":
        return Rule({})
    days, named = dict(DEFAULT_RULE.days), set()
    for part in filter(str.strip, text.split(",")):
        found = re.fullmatch(r"\s*(\w+)\s*=\s*(?:never|([1-9][0-9]{0,4}) ?(?:d|days?))\s*", part)
        if found is None:
            raise SetupError(
                "--expire takes never, or kinds and days such as lobby=60d,over=365d, "
                f"not {quoted(part)}."
            )
        kind = found[1]
        if kind not in KINDS:
            raise SetupError(f"--expire: {unknown_name_message('kind', kind, list(KINDS))}")
        if kind in named:
            raise SetupError(f"--expire names {kind} twice.")
        named.add(kind)
        days.pop(kind, None)
        if found[2]:
            days[kind] = int(found[2])
    return Rule(days)


def find_expired(location: Location, rule: Rule, now: float) -> list[TableInfo]:
    with (
        database.explain_errors(f"Expiry in {display_name(location)} has stopped"),
        read_current(location) as db,
    ):
        return _find(db, rule, now)


def delete_expired(
    location: Location, rule: Rule, found: list[TableInfo], now: float
) -> list[TableInfo]:
    """Deletes those of `found` that are still expired, and returns them."""
    with (
        database.explain_errors(f"Expiry in {display_name(location)} has stopped"),
        database.disposing(database.open_database(location)) as engine,
    ):
        return list(_delete(engine, rule, found, now))


async def expire_periodically(location: Location, rule: Rule, clock: Callable[[], float]) -> None:
    """A server's background task. It runs until it is cancelled."""
    sweeper = Sweeper(location, rule, clock)
    while rule.days:
        await asyncio.sleep(CHECK_SECONDS)
        await asyncio.to_thread(sweeper.sweep)


class Sweeper:
    """Deletes expired tables once the grace period is over, and only warns until then."""

    def __init__(self, location: Location, rule: Rule, clock: Callable[[], float]) -> None:
        self._location, self._rule, self._clock = location, rule, clock
        self._up_since = self._swept_at = clock()

    def sweep(self) -> None:
        now = self._clock()
        # The computer was suspended, the database was unreachable, or the date was corrected.
        if abs(now - self._swept_at) > BREAK_SECONDS:
            self._up_since = now
        try:
            with database.disposing(database.engine_for(self._location)) as engine:
                self._sweep(engine, now)
        except sa.exc.DBAPIError as error:
            logger.warning(
                "Expiry is put off, since the database failed: %s", database.cause_of(error)
            )
        else:
            self._swept_at = now

    def _sweep(self, engine: sa.Engine, now: float) -> None:
        with database.snapshot(engine) as db:
            found = _find(db, self._rule, now)
        if found and now - self._up_since < GRACE_SECONDS:
            logger.warning(
                "%s will expire once this server has run for %s. See `standoff expire --dry-run`.",
                pluralize(len(found), "table"),
                pluralize(GRACE_SECONDS // DAY, "day"),
            )
            return
        for table in _delete(engine, self._rule, found, now):
            logger.info("Table %s (%s, %s) has expired.", table.id, table.game, table.status)


def _find(db: sa.Connection, rule: Rule, now: float) -> list[TableInfo]:
    """Tables that share a join code expire together, so that no `next` link is left dangling."""
    if not rule.days:
        return []
    idle = sa.func.max(TABLES.c.changed_at) <= now - min(rule.days.values()) * DAY
    codes = sa.select(TABLES.c.code).group_by(TABLES.c.code).having(idle).order_by(TABLES.c.code)
    if not rule.days.keys() & {"playing", "over"}:
        # This avoids decoding every old game.
        codes = codes.where(~sa.exists().where(MOVES.c.table_id == TABLES.c.id))
    return [
        one for code in db.scalars(codes).all() for one in _night_if_expired(db, rule, code, now)
    ]


def _night_if_expired(db: sa.Connection, rule: Rule, code: str, now: float) -> list[TableInfo]:
    query = sa.select(TABLES.c.id).filter_by(code=code).order_by(TABLES.c.number)
    night = [inventory.describe(db, table_id) for table_id in db.scalars(query).all()]
    idle = now - max((table.changed_at or 0 for table in night), default=0)
    return night if all(rule.covers(table, idle) for table in night) else []


def _delete(
    engine: sa.Engine, rule: Rule, found: list[TableInfo], now: float
) -> Iterator[TableInfo]:
    """One transaction for each join code, so that no server waits long for the lock."""
    for code in dict.fromkeys(table.code for table in found if table.code):
        with database.writing(engine) as db:
            raw_rows.lock_nights(db, code)
            night = _night_if_expired(db, rule, code, now)
            raw_rows.CURRENT.remove(db, *(table.id for table in night))
        yield from night

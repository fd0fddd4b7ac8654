"""Deleting abandoned tables, by a rule that the server's owner states."""

import asyncio
import logging
import re
import time
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass

import sqlalchemy as sa

from standoff.engine.errors import SetupError
from standoff.engine.words import counted, listed, quoted, unknown
from standoff.storage.backup import inventory, raw_rows
from standoff.storage.backup.inventory import Entry
from standoff.storage.backup.read_only import disposing
from standoff.storage.database import Place, cause_of, engine_for, snapshot, writing
from standoff.storage.schema import MOVES, TABLES

logger = logging.getLogger(__name__)

DAY = 24 * 3600
LOOK_SECONDS = 6 * 3600
GRACE_SECONDS = 7 * DAY
"""For which a server must have run without a break, so that people have had time to come back."""
BREAK_SECONDS = DAY

KINDS = {
    "empty": "lobbies that no second person joined",
    "lobby": "lobbies",
    "playing": "unfinished games",
    "over": "finished games",
}


@dataclass(frozen=True)
class Rule:
    days: Mapping[str, int]
    """For each kind of table, how long it may lie unchanged. A kind that is left out is kept."""

    def __str__(self) -> str:
        parts = [
            f"{what} after {counted(self.days[kind], 'day')}"
            for kind, what in KINDS.items()
            if kind in self.days
        ]
        return f"Idle tables are deleted: {listed(parts)}." if parts else "No table expires."

    def covers(self, table: Entry, idle_seconds: float) -> bool:
        kinds = [str(table.status)]
        if table.status == "lobby" and table.number == 1 and len(table.names) < 2:
            kinds.append("empty")
        return any(idle_seconds >= self.days[kind] * DAY for kind in kinds if kind in self.days)


USUAL_RULE = Rule({"empty": 30})


def read_rule(text: str | None) -> Rule:
    """Such as `lobby=60d,over=365d`, over the usual rule; or `never`."""
    text = (text or "").strip().lower()
    if text == "never":
        return Rule({})
    days, named = dict(USUAL_RULE.days), set()
    for part in filter(str.strip, text.split(",")):
        found = re.fullmatch(r"\s*(\w+)\s*=\s*(?:never|([1-9][0-9]{0,4}) ?(?:d|days?))\s*", part)
        if found is None:
            raise SetupError(
                "--expire takes never, or kinds and days such as lobby=60d,over=365d, "
                f"not {quoted(part)}."
            )
        kind = found[1]
        if kind not in KINDS:
            raise SetupError(f"--expire: {unknown('kind', kind, list(KINDS))}")
        if kind in named:
            raise SetupError(f"--expire names {kind} twice.")
        named.add(kind)
        days.pop(kind, None)
        if found[2]:
            days[kind] = int(found[2])
    return Rule(days)


def due(db: sa.Connection, rule: Rule, now: float) -> list[Entry]:
    """A night goes whole or not at all, so no game points at one that has gone."""
    if not rule.days:
        return []
    idle = sa.func.max(TABLES.c.changed_at) <= now - min(rule.days.values()) * DAY
    nights = sa.select(TABLES.c.code).group_by(TABLES.c.code).having(idle).order_by(TABLES.c.code)
    if not rule.days.keys() & {"playing", "over"}:
        # This spares opening every old game.
        nights = nights.where(~sa.exists().where(MOVES.c.table_id == TABLES.c.id))
    return [table for code in db.scalars(nights).all() for table in _due_night(db, rule, code, now)]


def _due_night(db: sa.Connection, rule: Rule, code: str, now: float) -> list[Entry]:
    query = sa.select(TABLES.c.id).filter_by(code=code).order_by(TABLES.c.number)
    night = [inventory.entry(db, table_id) for table_id in db.scalars(query).all()]
    idle = now - max((table.changed_at or 0 for table in night), default=0)
    return night if all(rule.covers(table, idle) for table in night) else []


def delete(engine: sa.Engine, rule: Rule, found: list[Entry], now: float) -> Iterator[Entry]:
    """Deletes those that are still due, one night at a time so that no server waits long."""
    for code in dict.fromkeys(table.code for table in found if table.code):
        with writing(engine) as db:
            raw_rows.lock_nights(db, code)
            night = _due_night(db, rule, code, now)
            for table in night:
                raw_rows.TODAY.remove(db, table.id)
        yield from night


async def keep_expiring(place: Place, rule: Rule, clock: Callable[[], float] = time.time) -> None:
    """A server's chore. It runs until it is cancelled."""
    since = last = clock()
    while rule.days:
        await asyncio.sleep(LOOK_SECONDS)
        # The computer slept, the database was away, or the date was put right.
        if abs((now := clock()) - last) > BREAK_SECONDS:
            since = now
        try:
            await asyncio.to_thread(_look, place, rule, now, now - since >= GRACE_SECONDS)
        except sa.exc.DBAPIError as error:
            logger.warning("Expiry is put off, since the database failed: %s", cause_of(error))
        else:
            last = now


def _look(place: Place, rule: Rule, now: float, may_delete: bool) -> None:
    with disposing(engine_for(place)) as engine:
        with snapshot(engine) as db:
            found = due(db, rule, now)
        if found and not may_delete:
            logger.warning(
                "%s will expire once this server has run for %s. See `standoff expire --dry-run`.",
                counted(len(found), "table"),
                counted(GRACE_SECONDS // DAY, "day"),
            )
            return
        for table in delete(engine, rule, found, now):
            logger.info("Table %s (%s, %s) has expired.", table.id, table.game, table.status)

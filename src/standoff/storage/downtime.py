"""Extends move deadlines by downtime: a restart, a crash, a suspend or a database outage.

While any clock runs, servers write a heartbeat. The first to find a gap in it adds that time to
every deadline, in the transaction that closes the gap. So several servers never add it twice, and
tables that are not in memory get it too.
"""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import msgspec
import sqlalchemy as sa

from standoff.engine.model import Seat
from standoff.storage import database
from standoff.storage.errors import StoreError
from standoff.storage.executor import Executor
from standoff.storage.reads import TableVersion
from standoff.storage.schema import HAS_A_BOT_DUE, HEARTBEAT, TABLES

CHECK_SECONDS = 1.0
STALL_SECONDS = 3.0
"""With no check for this long, the process was frozen or its computer was suspended."""
BEAT_SECONDS = 10.0
GRACE_SECONDS = 30
"""The least that a clock shows after downtime, unless it is a shorter one."""
OUTAGE_SECONDS = GRACE_SECONDS
"""A shorter gap may be only the wait for the next beat, and the grace covers it."""

_TIMED = sa.select(
    TABLES.c.id,
    TABLES.c.version,
    TABLES.c.edition,
    TABLES.c.clock,
    # As text, so that one corrupt row does not fail the query.
    sa.cast(TABLES.c.deadlines, sa.Text).label("deadlines"),
    TABLES.c.due_at,
    TABLES.c.changed_at,
    TABLES.c.stopped_for,
).where(HAS_A_BOT_DUE, TABLES.c.clock.is_not(None), TABLES.c.desk.is_(None))
_UPDATE = TABLES.update().where(TABLES.c.id == sa.bindparam("key"))


class Heartbeat:
    def __init__(self, engine: sa.Engine, executor: Executor, clock: Callable[[], float]) -> None:
        self._engine, self._executor, self._clock = engine, executor, clock
        self.on_change: Callable[[str, TableVersion], None] = lambda *_: None
        """Called for each table whose deadlines have moved."""
        self._checked_at = self._beaten_at = 0.0
        self._outages = executor.outages
        self._beating: asyncio.Task[None] | None = None

    async def run(self) -> None:
        while True:
            with suppress(StoreError):  # which has been logged
                await self.check()
            await asyncio.sleep(CHECK_SECONDS)

    async def check(self) -> None:
        """Also runs before each change to a timed table, so that none uses a stale deadline."""
        # Twice, since a beat that is under way may be from before the gap.
        for _ in range(2):
            now, outages = self._clock(), self._executor.outages
            was_down = now - self._checked_at > STALL_SECONDS or outages != self._outages
            if not was_down and 0 <= now - self._beaten_at < BEAT_SECONDS:
                self._checked_at = now
                return
            # Callers share one attempt, or each would wait out a timeout in turn.
            if self._beating is None or self._beating.done():
                self._beating = asyncio.create_task(self._beat(now, was_down))
            await asyncio.shield(self._beating)

    async def _beat(self, now: float, was_down: bool) -> None:
        outages = self._executor.outages
        changed = await self._executor.run(
            lambda: _record_beat(self._engine, self._clock, now, was_down)
        )
        self._checked_at, self._beaten_at, self._outages = now, now, outages
        for table_id, version in changed.items():
            self.on_change(table_id, version)


def _record_beat(
    engine: sa.Engine, clock: Callable[[], float], began: float, was_down: bool
) -> dict[str, TableVersion]:
    with database.snapshot(engine) as db:
        if db.execute(_TIMED.limit(1)).first() is None:
            return {}  # an idle server leaves its disk alone
    with database.writing(engine) as db:
        last = db.scalar(sa.select(HEARTBEAT.c.at).with_for_update()) or 0.0
        now = clock()
        db.execute(HEARTBEAT.update().values(at=now))
        if not was_down and now - began <= STALL_SECONDS:
            return {}
        # A row that is locked is being played on another server.
        rows = db.execute(_TIMED.with_for_update(skip_locked=True)).all()
        changes = [(row, new) for row in rows if (new := _extended(row, last, now))]
        if changes:
            db.execute(_UPDATE, [new for _, new in changes])
        return {row.id: TableVersion(row.version + 1, row.edition) for row, _ in changes}


def _extended(row: Any, last_beat: float, now: float) -> dict[str, object] | None:
    """The values to update, or None if the table's deadlines stay."""
    try:
        old = msgspec.json.decode(row.deadlines, type=dict[Seat, float])
        # There is no beat while no clock runs, but a change also shows that a server was up.
        gap = now - max(last_beat, row.changed_at)
        lost = gap if gap > OUTAGE_SECONDS else 0
        # Pages also need a moment to reconnect.
        least, most = now + min(row.clock, GRACE_SECONDS), now + row.clock
        new = {seat: max(least, at, min(at + lost, most)) for seat, at in old.items()}
        values = {
            "key": row.id,
            "version": row.version + 1,
            "deadlines": new,
            "due_at": min(new.values()) if row.due_at in old.values() else row.due_at,
            "stopped_for": row.stopped_for + lost,
        }
    except (msgspec.MsgspecError, TypeError):
        return None
    return None if new == old else values

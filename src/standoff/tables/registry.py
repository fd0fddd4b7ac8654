"""All the tables of one server. Each is in memory only while it is wanted."""

import asyncio
import logging
import time
from collections.abc import Sequence
from contextlib import suppress

from msgspec.structs import replace

from standoff.storage.corruption import reading
from standoff.storage.errors import DamagedError, NotFoundError, RefusedError, StoreError
from standoff.storage.join_codes import new_code
from standoff.storage.reads import Stamp, StoredTable, stamp_of
from standoff.storage.schema import Person, TableRow
from standoff.storage.store import Store
from standoff.storage.writes import Change
from standoff.tables import cpu_quota
from standoff.tables.bots.search_pools import SearchPools
from standoff.tables.bots.seats import BotSeats, take_over_seconds
from standoff.tables.errors import FullError
from standoff.tables.eviction import crowded_out
from standoff.tables.limits import Limits
from standoff.tables.presence import Attendance
from standoff.tables.table import NO_SUCH_TABLE, Table

logger = logging.getLogger(__name__)

LOOK_SECONDS = 0.25
"""Between two looks for what commands have done to an SQLite file."""
ROUND_SECONDS = 1.0
"""Between two looks for tables to wake, and tables to let go."""
IDLE_SECONDS = 60.0
SHUT_OUT_SECONDS = 60.0
CROWDED = "The server is short of memory, and has put this table aside. Try again in a minute."
TIDY_SECONDS = 24 * 3600.0


class TableRegistry:
    """A command's hall has no `bot_delay`, and leaves the bots to the desk."""

    def __init__(
        self, store: Store, bot_delay: float | None = None, limits: Limits | None = None
    ) -> None:
        self.store = store
        self.search_pools = SearchPools()
        self.attendance = Attendance()
        self._bot_delay = bot_delay
        self._limits = limits or Limits()
        self._house = cpu_quota.meter_for(self._limits.work_percent)
        """Pays for the bots of tables that wake by themselves."""
        self._shut_out: dict[str, float] = {}
        self._tables: dict[str, Table] = {}
        self._bots: dict[str, BotSeats] = {}
        self._damaged: dict[str, Stamp] = {}
        self._refreshing: dict[Table, asyncio.Task[None]] = {}
        store.heartbeat.on_change = self._hear

    @property
    def in_memory(self) -> int:
        return len(self._tables)

    # Finding

    async def unused_code(self) -> str:
        while await self.store.newest_with(code := new_code()):
            pass
        return code

    async def add(self, row: TableRow, people: Sequence[Person]) -> Table:
        await self.store.save(Change(row, people=people))
        logger.info("Table %s is made, for %s.", row.id, row.game)
        return self._seat(StoredTable(row, people))

    def unseated(self, stored: StoredTable) -> Table:
        """A table that has no bots running, and that nobody else can find."""
        return Table(stored, self.store, self.search_pools, self.attendance)

    async def find(self, code: str) -> str:
        if (table_id := await self.store.newest_with(code)) is None:
            raise NotFoundError(f"No table here has the code {code}. Check it with your host.")
        return table_id

    async def table(self, table_id: str) -> Table:
        while True:
            if (table := self._tables.get(table_id)) is None or table.gone:
                table = await self._load(table_id)
            # Also after loading, since news that came meanwhile found no table to tell.
            with table.in_use():
                await table.catch_up()
                await cpu_quota.rest()
            if not table.gone:
                table.visit()
                return table

    async def _load(self, table_id: str) -> Table:
        if table_id in self._shut_out:
            raise FullError(CROWDED)
        async with cpu_quota.turn():
            with reading(table_id):
                stored = await self.store.load(table_id) if table_id.isalnum() else None
                if stored is None:
                    raise NotFoundError(NO_SUCH_TABLE)
                return self._seat(stored)

    async def outline(self, table_id: str) -> tuple[TableRow, Sequence[Person]]:
        """Who is at a table and who is awaited, if possible without bringing it into memory."""
        if table_id not in self._tables and table_id.isalnum():
            with reading(table_id):
                outline = await self.store.outline(table_id)
            if outline is not None and outline[0].waiting is not None:
                return outline
        table = await self.table(table_id)
        return replace(table.row, waiting=table.match and table.match.waiting), table.people

    def _seat(self, stored: StoredTable) -> Table:
        # Another request may have loaded it while this one waited for the store.
        if (table := self._tables.get(stored.row.id)) is None or table.gone:
            self._let_go(stored.row.id)
            table = self.unseated(stored)
            table.payer = self._house and self._house.bots
            if self._bot_delay is not None:
                self._bots[stored.row.id] = BotSeats(table, self._bot_delay)
            self._tables[stored.row.id] = table
        return table

    def _let_go(self, table_id: str) -> None:
        self._tables.pop(table_id, None)
        if (bots := self._bots.pop(table_id, None)) is not None:
            bots.stop()

    # A server's chores

    async def run(self) -> None:
        """Until it is cancelled. Then it stops the bots, and waits for what is being written."""
        try:
            async with asyncio.TaskGroup() as chores:
                chores.create_task(self.store.heartbeat.run())
                chores.create_task(self._do_rounds())
                chores.create_task(self._listen() if self.store.is_shared else self._look())
        except Exception:
            logger.exception("Tables no longer wake, sleep or hear news. Restart the server.")
            raise
        finally:
            for bots in self._bots.values():
                bots.stop()
            for refresh in self._refreshing.values():
                refresh.cancel()
            await self.store.drain()

    def close(self) -> None:
        self.search_pools.close()
        self.store.close()

    async def _do_rounds(self) -> None:
        # What falls due on a shared database is first left to whichever server has it in hand.
        ahead = -take_over_seconds(self._bot_delay or 0) if self.store.is_shared else ROUND_SECONDS
        tidied = time.monotonic()
        while True:
            with suppress(StoreError):  # which has been logged
                await self.store.heartbeat.check()
                await self._wake_due(time.time() + ahead)
            now = time.monotonic()
            for table_id, table in list(self._tables.items()):
                if table.gone or (now - table.used_at > IDLE_SECONDS and table.is_idle):
                    self._let_go(table_id)
                elif table.in_doubt:
                    self._refresh(table)
            self._make_room(now)
            if now - tidied > TIDY_SECONDS:
                tidied = now
                self.attendance.tidy()
            await asyncio.sleep(ROUND_SECONDS)

    def _make_room(self, now: float) -> None:
        self._shut_out = {one: until for one, until in self._shut_out.items() if until > now}
        for table in crowded_out(self._tables.values(), self._limits.log_lines):
            self._let_go(table.row.id)
            if not table.is_idle:
                logger.warning("Table %s is put aside, for the limit log-lines.", table.row.id)
                self._shut_out[table.row.id] = now + SHUT_OUT_SECONDS
            table.gone = FullError(CROWDED)
            table.announce()

    async def _wake_due(self, moment: float) -> None:
        """Bots and clocks go on although no browser comes to ask for the table."""
        for table_id, stamp in (await self.store.due_by(moment)).items():
            is_asleep = table_id not in self._tables and table_id not in self._shut_out
            if is_asleep and self._damaged.get(table_id) != stamp:
                try:
                    await self.table(table_id)
                except (DamagedError, NotFoundError):
                    self._damaged[table_id] = stamp

    async def _look(self) -> None:
        while True:
            with suppress(StoreError):
                if await self.store.has_news():
                    await self._check_all()
            await asyncio.sleep(LOOK_SECONDS)

    async def _listen(self) -> None:
        from standoff.storage.notifications import Peers  # which needs the extra `postgres`

        def on_presence(table_id: str) -> None:
            if table_id in self._tables:
                self._tables[table_id].announce()

        def on_listening() -> None:
            for table in self._tables.values():
                table.in_doubt = True

        await Peers(
            self.store.engine.url,
            self.attendance,
            on_change=self._hear,
            on_presence=on_presence,
            on_listening=on_listening,
        ).run()

    async def _check_all(self) -> None:
        tables = list(self._tables.values())
        try:
            stamps = await self.store.stamps()
        except StoreError:
            stamps = {}
        for table in tables:
            if stamps.get(table.row.id) != stamp_of(table.row):
                self._refresh(table)

    def _hear(self, table_id: str, stamp: Stamp) -> None:
        if (table := self._tables.get(table_id)) is not None and not table.knows(stamp):
            self._refresh(table)

    def _refresh(self, table: Table) -> None:
        async def refresh() -> None:
            with suppress(RefusedError):
                while table.in_doubt:
                    await table.locked(lambda: asyncio.sleep(0))
            del self._refreshing[table]

        table.in_doubt = True
        if table not in self._refreshing:
            self._refreshing[table] = asyncio.create_task(refresh())

"""All the tables of one process: a cache that loads each on demand, and unloads idle ones."""

import asyncio
import logging
import time
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress

from msgspec.structs import replace

from standoff.storage.corruption import refuse_if_corrupt
from standoff.storage.errors import CorruptTableError, NotFoundError, RefusedError, StoreError
from standoff.storage.join_codes import new_code
from standoff.storage.reads import StoredTable, TableVersion, version_of
from standoff.storage.rows import Person, TableRow
from standoff.storage.store import Store
from standoff.storage.writes import Change
from standoff.tables import cpu_quota
from standoff.tables.activity import Activity
from standoff.tables.bots.search_pools import SearchPools
from standoff.tables.errors import NO_SUCH_TABLE, CapacityError
from standoff.tables.limits import Limits
from standoff.tables.peers import Peers
from standoff.tables.presence import ServerPresence, TablePresence
from standoff.tables.table import Table, bots_due
from standoff.tables.tokens import new_shuffle_key

logger = logging.getLogger(__name__)

POLL_SECONDS = 0.25
"""Between two polls of an SQLite file for what commands have written."""
SWEEP_SECONDS = 1.0
"""Between two sweeps for tables to load or unload."""
IDLE_SECONDS = 60.0
PRUNE_SECONDS = 24 * 3600.0

BASE_WEIGHT = 100
"""A table's memory apart from its log, in log lines. Only the log grows."""
PACK_BYTES_A_LINE = 20
"""This much of a table's own pack takes about a log line's memory, once it is loaded."""
EVICTED_SECONDS = 60.0
"""For which a table that was evicted while in use is not loaded again."""
EVICTED = "The server is short of memory, and has put this table aside. Try again in a minute."


class TableRegistry:
    """`start_bots` is called with each table that is loaded, and returns what stops them.

    A command has none. `takeover_seconds` is how long a due move is left to another server.
    """

    def __init__(
        self,
        store: Store,
        limits: Limits | None = None,
        *,
        start_bots: Callable[[Table], Callable[[], None]] | None = None,
        takeover_seconds: float = 0,
        monotonic: Callable[[], float] = time.monotonic,
        new_key: Callable[[], bytes] = new_shuffle_key,
    ) -> None:
        self.store, self.new_key = store, new_key
        self.search_pools = SearchPools()
        self._limits, self._monotonic = limits or Limits(), monotonic
        self._start_bots, self._takeover_seconds = start_bots, takeover_seconds
        self._presence = ServerPresence(monotonic)
        self._own_quota = cpu_quota.new_quota(self._limits.work_percent)
        """For the bots of tables that no client has asked for."""
        self._tables: dict[str, Table] = {}
        self._stop_bots: dict[str, Callable[[], None]] = {}
        self._evicted_until: dict[str, float] = {}
        self._corrupt: dict[str, TableVersion] = {}
        self._refreshing: dict[Table, asyncio.Task[None]] = {}
        store.heartbeat.on_change = self._on_new_version
        store.wrap_read = cpu_quota.charged

    @property
    def in_memory(self) -> int:
        return len(self._tables)

    # Finding and loading

    async def unused_code(self) -> str:
        while await self.store.newest_with(code := new_code()):
            pass
        return code

    async def add(self, row: TableRow, people: Sequence[Person]) -> Table:
        table = await self.unregistered(StoredTable(row, people))
        await self.store.save(Change(row, people=people))
        logger.info("Table %s is made, for %s.", row.id, row.game)
        return self._register(table)

    async def unregistered(self, stored: StoredTable) -> Table:
        """A table that is not registered: it has no bots running, and nobody else can find it.

        It is built in a thread, since its pack may have to be loaded.
        """
        presence, activity = TablePresence(self._presence, stored.row.id), Activity(self._monotonic)
        parts = stored, self.store, self.search_pools, presence, activity
        return await asyncio.to_thread(cpu_quota.charged(Table), *parts)

    async def find(self, code: str) -> str:
        if (table_id := await self.store.newest_with(code)) is None:
            raise NotFoundError(f"No table here has the code {code}. Check it with your host.")
        return table_id

    async def table(self, table_id: str) -> Table:
        while True:
            if (table := self._tables.get(table_id)) is None or table.fatal_error:
                table = await self._load(table_id)
            # Also after loading, since a notification that came meanwhile found no table.
            with table.activity.in_use():
                await table.refresh_if_stale()
                await cpu_quota.throttle()
            if not table.fatal_error:
                was_suspended, table.activity.unwatched_moves = table.activity.is_suspended, 0
                if was_suspended:
                    table.notify()
                return table

    async def outline(self, table_id: str) -> tuple[TableRow, Sequence[Person]]:
        """Who is at a table and who is awaited, if possible without loading it."""
        if table_id not in self._tables and table_id.isalnum():
            with refuse_if_corrupt(table_id):
                outline = await self.store.outline(table_id)
            if outline is not None and outline[0].waiting is not None:
                return outline
        table = await self.table(table_id)
        return replace(table.row, waiting=table.match and table.match.waiting), table.people

    async def _load(self, table_id: str) -> Table:
        if table_id in self._evicted_until:
            raise CapacityError(EVICTED)
        async with cpu_quota.slot():
            with refuse_if_corrupt(table_id):
                stored = await self.store.load(table_id) if table_id.isalnum() else None
                if stored is None:
                    raise NotFoundError(NO_SUCH_TABLE)
                table = await self.unregistered(stored)
                table.may_be_stale = True  # a command may have written while it was built
                return self._register(table)

    def _register(self, table: Table) -> Table:
        table_id = table.row.id
        # Another request may have loaded it while this one waited.
        if (loaded := self._tables.get(table_id)) is not None and not loaded.fatal_error:
            return loaded
        self._unload(table_id)
        table.activity.bot_quota = self._own_quota and self._own_quota.bots
        if self._start_bots is not None:
            self._stop_bots[table_id] = self._start_bots(table)
        self._tables[table_id] = table
        return table

    def _unload(self, table_id: str) -> None:
        self._tables.pop(table_id, None)
        if (stop := self._stop_bots.pop(table_id, None)) is not None:
            stop()

    # A server's background tasks

    async def run(self) -> None:
        """Runs until it is cancelled. Then it stops the bots, and waits for pending writes."""
        try:
            async with asyncio.TaskGroup() as tasks:
                tasks.create_task(self.store.heartbeat.run())
                tasks.create_task(self._sweep())
                tasks.create_task(self._listen() if self.store.is_shared else self._poll())
        except Exception:
            logger.exception("Tables no longer wake, sleep or hear news. Restart the server.")
            raise
        finally:
            for stop in self._stop_bots.values():
                stop()
            for refresh in self._refreshing.values():
                refresh.cancel()
            await self.store.drain()

    def close(self) -> None:
        self.search_pools.close()
        self.store.close()

    async def _sweep(self) -> None:
        # On a shared database, a due move is first left to the server that has the table loaded.
        ahead = -self._takeover_seconds if self.store.is_shared else SWEEP_SECONDS
        pruned_at = self._monotonic()
        while True:
            with suppress(StoreError):  # which has been logged
                await self.store.heartbeat.check()
                await self._load_due(self.store.clock() + ahead)
            now = self._monotonic()
            for table_id, table in list(self._tables.items()):
                is_unused = now - table.activity.used_at > IDLE_SECONDS and _is_idle(table)
                if is_unused or table.fatal_error:
                    self._unload(table_id)
                elif table.may_be_stale:
                    self._refresh(table)
            self._evict(now)
            if now - pruned_at > PRUNE_SECONDS:
                pruned_at = now
                self._presence.prune()
            await asyncio.sleep(SWEEP_SECONDS)

    def _evict(self, now: float) -> None:
        self._evicted_until = {one: at for one, at in self._evicted_until.items() if at > now}
        for table in tables_to_evict(self._tables.values(), self._limits.log_lines):
            self._unload(table.row.id)
            if not _is_idle(table):
                logger.warning("Table %s is put aside, for the limit log-lines.", table.row.id)
                self._evicted_until[table.row.id] = now + EVICTED_SECONDS
            table.fatal_error = CapacityError(EVICTED)
            table.notify()

    async def _load_due(self, moment: float) -> None:
        """Bots and clocks go on although no client asks for the table."""
        for table_id, version in (await self.store.due_by(moment)).items():
            may_load = table_id not in self._tables and table_id not in self._evicted_until
            if may_load and self._corrupt.get(table_id) != version:
                try:
                    await self.table(table_id)
                except (CorruptTableError, NotFoundError):
                    self._corrupt[table_id] = version

    # Following other processes

    async def _poll(self) -> None:
        while True:
            with suppress(StoreError):
                if await self.store.has_external_writes():
                    await self._refresh_changed()
            await asyncio.sleep(POLL_SECONDS)

    async def _listen(self) -> None:
        await self.store.listen(self._on_new_version, Peers(self._presence, self._tables))

    async def _refresh_changed(self) -> None:
        tables = list(self._tables.values())
        try:
            versions = await self.store.table_versions()
        except StoreError:
            versions = {}
        for table in tables:
            if versions.get(table.row.id) != version_of(table.row):
                self._refresh(table)

    def _on_new_version(self, table_id: str, version: TableVersion) -> None:
        if (table := self._tables.get(table_id)) is not None and not table.has_seen(version):
            self._refresh(table)

    def _refresh(self, table: Table) -> None:
        async def refresh() -> None:
            with suppress(RefusedError):
                while table.may_be_stale:
                    await table.sync()
            del self._refreshing[table]

        table.may_be_stale = True
        if table not in self._refreshing:
            self._refreshing[table] = asyncio.create_task(refresh())


def _is_idle(table: Table) -> bool:
    """A clock may be running, since the table is loaded again when that runs out."""
    is_playing = not table.activity.is_suspended and bots_due(table.row, table.people, table.match)
    return not table.activity.users and not is_playing


def _weight(table: Table) -> int:
    return BASE_WEIGHT + table.logs.line_count + table.pack_size // PACK_BYTES_A_LINE


def tables_to_evict(tables: Collection[Table], limit: float) -> Iterator[Table]:
    """The address that holds the most loses one, so that nobody can push out another's game."""
    if (total := sum(map(_weight, tables))) <= limit:
        return
    owned: defaultdict[cpu_quota.CpuQuota | None, list[Table]] = defaultdict(list)
    for table in sorted(tables, key=lambda table: (_is_idle(table), _weight(table))):
        owned[table.activity.bot_quota].append(table)
    weights = {owner: sum(map(_weight, theirs)) for owner, theirs in owned.items()}
    while total > limit:
        owner = max(weights, key=weights.__getitem__)
        table = owned[owner].pop()
        weights[owner] -= _weight(table)
        total -= _weight(table)
        yield table

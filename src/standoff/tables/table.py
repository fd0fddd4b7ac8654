"""One live table: a lock around its state, and optimistic locking against other processes.

Every change is stored first, then made in memory, and then subscribers are notified.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Sequence
from contextlib import nullcontext, suppress
from typing import Concatenate, ParamSpec, TypeVar

from msgspec import Raw
from msgspec.structs import replace

from standoff.engine.match import Match
from standoff.engine.model import Seat
from standoff.storage.corruption import refuse_if_corrupt
from standoff.storage.errors import (
    CorruptTableError,
    NotFoundError,
    RefusedError,
    StoreError,
    VersionConflictError,
)
from standoff.storage.reads import StoredTable, TableVersion, version_of
from standoff.storage.rows import ChatRow, MoveRow, Person, TableRow
from standoff.storage.store import Store
from standoff.storage.writes import Change
from standoff.tables import clocks, cpu_quota
from standoff.tables.activity import Activity
from standoff.tables.bots.search_pools import SearchPools
from standoff.tables.callers import Caller, identify
from standoff.tables.errors import NO_SUCH_TABLE, RESTORED, ConflictError
from standoff.tables.presence import TablePresence
from standoff.tables.state import TableState

logger = logging.getLogger(__name__)

T = TypeVar("T")
P = ParamSpec("P")

MAX_ATTEMPTS = 20
"""At a change that keeps meeting version conflicts."""


class Table(TableState):
    def __init__(
        self,
        stored: StoredTable,
        store: Store,
        search_pools: SearchPools,
        presence: TablePresence,
        activity: Activity,
    ) -> None:
        super().__init__(stored)
        self.store, self.search_pools = store, search_pools
        self.presence, self.activity = presence, activity
        self.subscribers: set[Callable[[], None]] = set()
        self.may_be_stale = False
        """Whether it must be compared with the database before its next change."""
        self.changed_elsewhere = False
        """Whether another process made the last change."""
        self.fatal_error: RefusedError | None = None
        """Why this copy can no longer be used: deleted, restored, corrupt or evicted."""
        self._is_reloading = False
        self._writing: TableVersion | None = None
        self._lock = asyncio.Lock()
        self.infos: dict[int | None, tuple[object, Raw]] = {}
        """Each reader's encoded `TableInfo` by place, with all that it was made from."""

    def caller(self, token_hash: str | None) -> Caller:
        """Authenticates a token, and notes that its holder has been seen."""
        caller = identify(self.row, self.people, token_hash)
        if token_hash is not None:
            self.presence.mark_seen(token_hash)
            if (quota := cpu_quota.CURRENT.get()) is not None:
                self.activity.bot_quota = quota.bots
        return caller

    def notify(self) -> None:
        for callback in self.subscribers:
            callback()

    # Following other processes

    def has_seen(self, other: TableVersion) -> bool:
        is_past = other.edition == self.row.edition and 0 < other.version <= self.row.version
        return is_past or other == self._writing

    async def refresh_if_stale(self) -> None:
        """Call before a read. While the database is unavailable, the copy in memory is served."""
        with suppress(RefusedError):
            if self._needs_version_check() and not await self._is_current():
                self.may_be_stale = True
                await self.sync()

    async def sync(self) -> None:
        """An empty change, since every change begins by reloading a stale table."""
        await self.locked(lambda: asyncio.sleep(0))

    def _needs_version_check(self) -> bool:
        """Another process's client may arrive before the notification of its change does."""
        has_other_writers = self.store.is_shared or self.row.desk is not None
        is_stored = self.row.version > 0
        return is_stored and (has_other_writers or self.may_be_stale or self._is_reloading)

    async def _is_current(self) -> bool:
        return await self.store.version_of_table(self.row.id) == version_of(self.row)

    async def _reload_if_changed(self) -> None:
        # Cleared first, so that a notification that comes during the read is not lost.
        self.may_be_stale, self._is_reloading, row = False, True, self.row
        try:
            if await self._is_current():
                return
            with refuse_if_corrupt(self.row.id):
                stored = await self.store.load(self.row.id, self.next_number)
                if stored is None:
                    self.fatal_error = NotFoundError(NO_SUCH_TABLE)
                elif stored.row.edition == row.edition and stored.row.version >= row.version:
                    self._load(stored, self.rules)
                    self.changed_elsewhere = True
                else:
                    self.fatal_error = StoreError(RESTORED)
        except CorruptTableError as error:
            self.fatal_error = error
        finally:
            self._is_reloading = False

    # Changing

    async def locked(self, change: Callable[[], Awaitable[T]]) -> T:
        """Runs `change` under the lock, and again after a version conflict.

        It runs to its end even if the caller is cancelled.
        """
        return await asyncio.shield(cpu_quota.metered(self._retry_on_conflict(change)))

    async def _retry_on_conflict(self, change: Callable[[], Awaitable[T]]) -> T:
        # A desk's changes are long, and are scheduled by its own work queue.
        slot = cpu_quota.slot() if self.row.desk is None else nullcontext()
        with self.activity.in_use():
            async with slot, self._lock:
                row = self.row
                try:
                    for _ in range(MAX_ATTEMPTS - 1):
                        with suppress(VersionConflictError):
                            return await self._attempt(change)
                    return await self._attempt(change)
                finally:
                    # Anyone can send requests to be refused, so those must wake nobody.
                    if self.row is not row or self.fatal_error:
                        self.notify()

    async def _attempt(self, change: Callable[[], Awaitable[T]]) -> T:
        try:
            if self._needs_version_check() and not self.fatal_error:
                await self._reload_if_changed()
            if self.fatal_error:
                raise self.fatal_error
            return await change()
        except StoreError:
            # A commit can report failure after it took effect.
            self.may_be_stale = True
            raise
        finally:
            self._writing = None

    async def unlocked(self, slow: Awaitable[T]) -> T:
        """Inside `locked`: releases the lock for a wait. Any change meanwhile is a conflict."""
        version = self.row.version
        self._lock.release()
        try:
            result = await slow
        finally:
            await self._lock.acquire()
        if self.row.version != version:
            raise VersionConflictError("The table kept changing while the bots thought. Try again.")
        return result

    def chat_row(self, text: str, name: str | None = None, place: int | None = None) -> ChatRow:
        number = self.chat[-1].number + 1 if self.chat else 0
        return ChatRow(number=number, place=place, name=name, text=text, at=self.store.clock())

    async def commit(
        self,
        *,
        row: TableRow | None = None,
        people: Sequence[Person] | None = None,
        moves: Sequence[MoveRow] = (),
        match: Match | None = None,
        chat: ChatRow | None = None,
        also: Sequence[Change] = (),
    ) -> None:
        """Inside `locked`: stores all of these or none. `match` is the game after `moves`."""
        if self.row.next is not None:
            raise ConflictError("Everyone has moved on to the next game.")
        if clocks.enforced(self.row):
            # If downtime has moved this table's deadlines, the save conflicts and is retried.
            await self.store.heartbeat.check()
        match, everyone = match or self.match, self.people if people is None else people
        row, now = row or self.row, self.store.clock()
        due = [now] if bots_due(row, everyone, match) else clocks.enforced(row).values()
        row = replace(
            row,
            version=self.row.version + 1,
            changed_at=now,
            waiting=None if match is None else match.waiting,
            bot_due=bool(due) and not self.activity.is_suspended,
            due_at=min(due, default=0),
        )
        old_row, old_status = self.row if self.row.version else None, self.status
        self._writing = version_of(row)
        await self.store.save(change := Change(row, old_row, people, moves, chat), *also)
        self.changed_elsewhere = False
        self._apply(change, match)
        if self.status != old_status:
            logger.info("Table %s, for %s, is now %s.", row.id, row.game, self.status)


def bots_due(row: TableRow, people: Sequence[Person], match: Match | None) -> list[Seat]:
    if match is None or row.paused_at is not None:
        return []
    if row.desk is not None and row.desk.unfinished:
        return match.waiting[:1]  # a standing order's move may be due, as well as a bot's
    bots = {person.seat for person in people if person.bot or person.stand_in}
    return [seat for seat in match.state.waiting if seat in bots]


def with_table_lock(
    change: Callable[Concatenate[Table, Caller, P], Awaitable[T]],
) -> Callable[Concatenate[Table, Caller, P], Awaitable[T]]:
    """Runs a request inside `Table.locked`, and checks its token again once it has the lock."""

    async def run(table: Table, caller: Caller, /, *args: P.args, **kwargs: P.kwargs) -> T:
        return await table.locked(
            lambda: change(table, table.caller(caller.token_hash), *args, **kwargs)
        )

    return run

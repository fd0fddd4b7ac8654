"""All the tables of one server. Each is read from the store when it is first wanted."""

import asyncio
import logging
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress

import msgspec
from msgspec.structs import replace

from standoff.engine.errors import SaveError
from standoff.server.bot_seats import BotSeats
from standoff.server.codes import new_code, read_code
from standoff.server.errors import NotFoundError, StoreError
from standoff.server.schema import Person, TableRow
from standoff.server.store import Change, Store, StoredTable
from standoff.server.table import Table
from standoff.server.thinking import Minds

logger = logging.getLogger(__name__)

LOOK_SECONDS = 0.5
"""Between two looks for what commands have done to the desks."""


@contextmanager
def reading(table_id: str) -> Iterator[None]:
    """Turns damage in a table's rows into a refusal."""
    try:
        yield
    except (SaveError, zlib.error, msgspec.MsgspecError) as error:
        # The details may name cards and roles, so they are for the server's owner only.
        logger.error("Table %s cannot be read: %s", table_id, error)
        raise StoreError("This table cannot be read. The server's log says why.") from None


class Hall:
    """A command's hall has no `bot_delay`, and leaves the bots to the desk."""

    def __init__(self, store: Store, bot_delay: float | None = None) -> None:
        self.store = store
        self.minds = Minds()
        self._bot_delay = bot_delay
        self._tables: dict[str, Table] = {}
        self._bots: list[BotSeats] = []
        self.on_desk: Callable[[Table], None] | None = None
        """Is given every desk that may have news, whether or not anyone asks for it."""

    async def open(self) -> None:
        """Wakes the bots and clocks that were running, which no browser may come to ask for."""
        for table_id in await self.store.tables_with_a_bot_due():
            try:
                await self.table(table_id)
            except StoreError as error:
                logger.error("Table %s stays asleep. %s", table_id, error)

    async def follow_desks(self) -> None:
        """Brings in what other processes store, so that sockets and the webhook hear of it."""
        seen: dict[str, int] = {}
        while True:
            with suppress(StoreError):  # which has been logged
                for table_id, version in (await self.store.desk_versions()).items():
                    if seen.get(table_id) != version:
                        seen[table_id] = version
                        if table_id in self._tables or await self._may_have_news(table_id):
                            await self.table(table_id)
            await asyncio.sleep(LOOK_SECONDS)

    async def _may_have_news(self, table_id: str) -> bool:
        if self.on_desk is None:
            return False
        row, _ = await self.outline(table_id)
        assert row.desk is not None
        if (told := row.desk.webhook) is None:
            return False
        return bool(row.waiting) or await self.store.move(table_id, told.step) is not None

    def close(self) -> None:
        for bots in self._bots:
            bots.stop()
        self.minds.close()
        self.store.close()

    async def unused_code(self) -> str:
        while await self.store.newest_with(code := new_code()):
            pass
        return code

    async def add(self, row: TableRow, people: Sequence[Person]) -> Table:
        await self.store.save(Change(row, people=people))
        self._seat(StoredTable(row, people))
        return self._tables[row.id]

    async def find(self, typed: str) -> str:
        code = read_code(typed)
        if (table_id := await self.store.newest_with(code)) is None:
            raise NotFoundError(f"No table here has the code {code}. Check it with your host.")
        return table_id

    async def table(self, table_id: str) -> Table:
        with reading(table_id):
            if table_id in self._tables:
                await self._tables[table_id].catch_up()
            else:
                stored = await self.store.load(table_id) if table_id.isalnum() else None
                if stored is None:
                    raise NotFoundError("There is no such table. Check the link.")
                self._seat(stored)
        return self._tables[table_id]

    async def outline(self, table_id: str) -> tuple[TableRow, Sequence[Person]]:
        """Who is at a table and who is awaited, if possible without bringing it into memory."""
        if table_id not in self._tables and table_id.isalnum():
            with reading(table_id):
                outline = await self.store.outline(table_id)
            if outline is not None and outline[0].waiting is not None:
                return outline
        table = await self.table(table_id)
        return replace(table.row, waiting=table.match and table.match.waiting), table.people

    def _seat(self, stored: StoredTable) -> None:
        # Another request may have loaded it while this one waited for the store.
        if stored.row.id not in self._tables:
            table = self._tables[stored.row.id] = Table(stored, self.store, self.minds)
            if self._bot_delay is not None:
                self._bots.append(BotSeats(table, self._bot_delay))
            if self.on_desk is not None and table.row.desk is not None:
                self.on_desk(table)

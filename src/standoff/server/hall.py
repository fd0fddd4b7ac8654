"""All the tables of one server. Each is read from the store when it is first wanted."""

import logging
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import msgspec
from msgspec.structs import replace

from standoff.engine.errors import SaveError
from standoff.server.bot_seats import BotSeats
from standoff.server.codes import new_code, read_code
from standoff.server.errors import NotFoundError, StoreError
from standoff.server.schema import Person, TableRow
from standoff.server.store import Change, Store, StoredTable
from standoff.server.table import Table

logger = logging.getLogger(__name__)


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
    def __init__(self, store: Store, bot_delay: float) -> None:
        self._store = store
        self._bot_delay = bot_delay
        self._tables: dict[str, Table] = {}
        self._bots: list[BotSeats] = []

    async def open(self) -> None:
        """Wakes the bots and clocks that were running, which no browser may come to ask for."""
        for table_id in await self._store.tables_with_a_bot_due():
            try:
                await self.table(table_id)
            except StoreError as error:
                logger.error("Table %s stays asleep. %s", table_id, error)

    def close(self) -> None:
        for bots in self._bots:
            bots.stop()
        self._store.close()

    async def unused_code(self) -> str:
        while await self._store.newest_with(code := new_code()):
            pass
        return code

    async def add(self, row: TableRow, people: Sequence[Person]) -> Table:
        await self._store.save(Change(row, people=people))
        self._seat(StoredTable(row, people))
        return self._tables[row.id]

    async def find(self, typed: str) -> str:
        code = read_code(typed)
        if (table_id := await self._store.newest_with(code)) is None:
            raise NotFoundError(f"No table here has the code {code}. Check it with your host.")
        return table_id

    async def table(self, table_id: str) -> Table:
        if table_id not in self._tables:
            with reading(table_id):
                stored = await self._store.load(table_id) if table_id.isalnum() else None
                if stored is None:
                    raise NotFoundError("There is no such table. Check the link.")
                self._seat(stored)
        return self._tables[table_id]

    async def outline(self, table_id: str) -> tuple[TableRow, Sequence[Person]]:
        """Who is at a table and who is awaited, if possible without bringing it into memory."""
        if table_id not in self._tables and table_id.isalnum():
            with reading(table_id):
                outline = await self._store.outline(table_id)
            if outline is not None and outline[0].waiting is not None:
                return outline
        table = await self.table(table_id)
        return replace(table.row, waiting=table.match and table.match.waiting), table.people

    def _seat(self, stored: StoredTable) -> None:
        # Another request may have loaded it while this one waited for the store.
        if stored.row.id not in self._tables:
            table = self._tables[stored.row.id] = Table(stored, self._store)
            self._bots.append(BotSeats(table, self._bot_delay))

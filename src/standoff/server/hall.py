"""All the tables of one server. Each is read from the store when it is first wanted."""

import logging
import zlib

import msgspec

from standoff.engine.errors import SaveError
from standoff.server.errors import NotFoundError, StoreError
from standoff.server.schema import Person, TableRow
from standoff.server.store import Store, StoredTable
from standoff.server.table import Table

logger = logging.getLogger(__name__)


class Hall:
    def __init__(self, store: Store, bot_delay: float) -> None:
        self._store = store
        self._bot_delay = bot_delay
        self._tables: dict[str, Table] = {}

    async def open(self) -> None:
        """Wakes the bots that were due, which no browser may come to ask for."""
        for table_id in await self._store.tables_with_a_bot_due():
            try:
                await self.table(table_id)
            except StoreError as error:
                logger.error("Table %s stays asleep. %s", table_id, error)

    def close(self) -> None:
        for table in self._tables.values():
            table.bots.stop()
        self._store.close()

    async def add(self, row: TableRow, people: list[Person]) -> None:
        await self._store.add_table(row, people)
        self._seat(StoredTable(row, people, None, []))

    async def table(self, table_id: str) -> Table:
        if table_id not in self._tables:
            try:
                stored = await self._store.load(table_id) if table_id.isalnum() else None
                if stored is None:
                    raise NotFoundError("There is no such table. Check the link.")
                self._seat(stored)
            except (SaveError, zlib.error, msgspec.MsgspecError) as error:
                # The details may name cards and roles, so they are for the server's owner only.
                logger.error("Table %s cannot be read: %s", table_id, error)
                raise StoreError("This table cannot be read. The server's log says why.") from None
        return self._tables[table_id]

    def _seat(self, stored: StoredTable) -> None:
        # Another request may have loaded it while this one waited for the store.
        if stored.row.id not in self._tables:
            table = self._tables[stored.row.id] = Table(stored, self._store, self._bot_delay)
            table.bots.wake()

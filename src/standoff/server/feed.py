"""Pushes a table to one WebSocket. Only the latest view is sent, so a slow reader skips views."""

import asyncio
from contextlib import suppress

from fastapi import WebSocket, WebSocketDisconnect
from msgspec import json
from msgspec.structs import replace

from standoff.server.middleware.socket_limits import close_with_error
from standoff.storage.corruption import refuse_if_corrupt
from standoff.storage.errors import RefusedError
from standoff.tables import cpu_quota
from standoff.tables.callers import identify
from standoff.tables.documents import TableDocument, table_document
from standoff.tables.links import Invite
from standoff.tables.table import Table

_CLOSED = (WebSocketDisconnect, RuntimeError)  # the second is Starlette's "already closed"


class Feed:
    def __init__(
        self,
        socket: WebSocket,
        table: Table,
        token_hash: str | None,
        invite: Invite,
        log_from: int | None,
    ) -> None:
        self._socket, self._table, self._token_hash = socket, table, token_hash
        self._invite, self._log_from, self._chat_from = invite, log_from, 0
        self._unchanged: TableDocument | None = None
        """What the next document will be if nothing that this reader can see has changed."""
        self._dirty, self._sending = asyncio.Event(), asyncio.Lock()
        self._dirty.set()

    def mark_dirty(self) -> None:
        self._dirty.set()

    async def run(self) -> None:
        """The socket's sender task. It runs until it is cancelled or the socket is closed."""
        quota = cpu_quota.CURRENT.get()
        cpu_quota.CURRENT.set(quota and quota.pushes)
        with suppress(*_CLOSED):
            await cpu_quota.metered(self._push_changes())

    async def reply(self, message: object) -> None:
        """Sends any pending view first. The caller waits, so replies cannot pile up."""
        with suppress(*_CLOSED):
            await self._push()
            await self._socket.send_text(json.encode(message).decode())

    async def _push_changes(self) -> None:
        while await self._dirty.wait():
            await cpu_quota.throttle()
            await self._push()

    async def _push(self) -> None:
        async with self._sending:
            if not self._dirty.is_set():
                return
            self._dirty.clear()
            try:
                with refuse_if_corrupt(self._table.row.id):
                    view = self._next_view()
            except RefusedError as error:
                await close_with_error(self._socket.send, error)
                return
            if view is not None:
                await self._socket.send_text(view.decode())

    def _next_view(self) -> bytes | None:
        table = self._table
        if table.fatal_error:
            raise table.fatal_error
        # A token can be revoked, or become the host's, while its socket is open.
        caller = identify(table.row, table.people, self._token_hash)
        document = table_document(table, caller, self._invite, self._log_from, self._chat_from)
        # A push with nothing new would tell this reader that someone did something in secret.
        if document == self._unchanged or self._only_undo_expired(document):
            return None
        if document.chat:
            self._chat_from = document.chat[-1].number + 1
        self._log_from = document.log_from + len(document.log)
        self._unchanged = replace(document, log_from=self._log_from, log=[], chat=[])
        return json.encode(document)

    def _only_undo_expired(self, document: TableDocument) -> bool:
        """Time alone can end the offer of an undo, and then only a secret change would push it."""
        last = self._table.last_move
        if document.log or last is None or last.row.seat != document.seat or not last.offers_undo:
            return False
        return replace(document, can_undo=True) == self._unchanged

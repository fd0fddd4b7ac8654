"""What one socket is sent: the table as it is now, so that a slow reader skips views."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from fastapi import WebSocket, WebSocketDisconnect
from msgspec import json

from standoff.server.connections import WRITE_NOW
from standoff.server.middleware.socket_limits import turn_away
from standoff.storage.corruption import refusal_for
from standoff.storage.errors import RefusedError
from standoff.tables.callers import Caller
from standoff.tables.documents import TableDocument, table_document
from standoff.tables.links import Invite
from standoff.tables.table import Table

_CLOSED = (WebSocketDisconnect, RuntimeError)  # the second is Starlette's "already closed"


class Feed:
    def __init__(
        self, socket: WebSocket, table: Table, caller: Caller, invite: Invite, since: int | None
    ) -> None:
        self._socket, self._table, self._caller, self._invite = socket, table, caller, invite
        self._since, self._chat_from = since, 0
        self._last: TableDocument | None = None
        self._people, self._row = table.people, table.row
        extension = socket.scope.get("extensions", {}).get(WRITE_NOW, {})
        self._write: Callable[..., bool] = extension.get("write", lambda *_: False)
        self._is_answering = False
        self._waiting: asyncio.Task[None] | None = None
        """Has what the socket could not take at once. Nothing may overtake that."""
        self._is_closed = False

    def hold(self) -> None:
        """The view after a socket's own move goes with the answer, which saves a write."""
        self._is_answering = True

    def push(self) -> None:
        if (view := self._news()) is not None and not self._write(view):
            self._waiting = asyncio.create_task(self._send(view))

    async def answer(self, reply: object) -> None:
        self._is_answering = False
        view, text = self._news(), json.encode(reply)
        if self._waiting is None and (self._write(view, text) if view else self._write(text)):
            return
        if view is not None:
            self._waiting = asyncio.create_task(self._send(view))
        # Waiting here stops the reading too, so answers cannot pile up.
        if self._waiting is not None:
            await asyncio.wait([self._waiting])
        with suppress(*_CLOSED):
            await self._socket.send_text(text.decode())

    def close(self) -> None:
        self._is_closed = True
        if self._waiting is not None:
            self._waiting.cancel()

    def _news(self) -> bytes | None:
        if self._waiting is not None or self._is_answering or self._is_closed:
            return None
        table = self._table
        try:
            if table.gone:
                raise table.gone
            document = table_document(
                table, self._reader(), self._invite, self._since, self._chat_from
            )
            # A push with nothing new would tell this reader that someone did something in secret.
            if document == self._last:
                return None
            text = json.encode(document)
        except Exception as error:
            self._waiting = asyncio.create_task(self._refuse(refusal_for(table.row.id, error)))
            return None
        if document.chat:
            self._chat_from = document.chat[-1].number + 1
        self._since = document.log_from = document.log_from + len(document.log)
        document.log, document.chat, self._last = [], [], document
        return text

    def _reader(self) -> Caller:
        """A token can become void, or come to mean more, while its socket is open."""
        table, was = self._table, self._row
        row = table.row
        if (
            table.people is not self._people
            or row.host_hash != was.host_hash
            or row.host_place != was.host_place
        ):
            self._caller = table.caller(self._caller.token_hash)
            self._people, self._row = table.people, row
        return self._caller

    async def _send(self, view: bytes) -> None:
        with suppress(*_CLOSED):
            await self._socket.send_text(view.decode())
            self._waiting = None
            self.push()

    async def _refuse(self, error: RefusedError) -> None:
        with suppress(*_CLOSED):
            await turn_away(self._socket.send, error)

"""The WebSocket: the same views and moves as the routes, pushed."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Annotated

import msgspec
from fastapi import APIRouter, Query, WebSocket, WebSocketDisconnect
from msgspec.structs import replace
from pydantic import ValidationError

from standoff.engine.errors import StandoffError
from standoff.server import playing
from standoff.server.bodies import NewMove, Ping, complaint
from standoff.server.callers import Caller
from standoff.server.damage import reading
from standoff.server.documents import table_document
from standoff.server.errors import RefusedError
from standoff.server.guard_sockets import PROTOCOL, turn_away
from standoff.server.routes.asking import hall_of, invite_of
from standoff.server.table import Table
from standoff.server.tokens import socket_token, token_hash

router = APIRouter()

_CLOSED = (WebSocketDisconnect, RuntimeError)  # the second is Starlette's "already closed"


@router.websocket("/api/tables/{table_id}/live")
async def live(
    socket: WebSocket, table_id: str, since: Annotated[int | None, Query(ge=0)] = None
) -> None:
    protocols = socket.scope.get("subprotocols", [])
    await socket.accept(PROTOCOL if PROTOCOL in protocols else None)
    with suppress(WebSocketDisconnect):
        try:
            table = await hall_of(socket).table(table_id)
            token = socket_token(socket.scope)
            caller = table.caller(None if token is None else token_hash(token))
        except RefusedError as error:
            await turn_away(socket.send, error)
            return
        with _attending(table, caller) as changed:
            pusher = asyncio.create_task(_push(socket, table, caller, since, changed))
            try:
                await _take_moves(socket, table, caller)
            finally:
                pusher.cancel()


@contextmanager
def _attending(table: Table, caller: Caller) -> Iterator[asyncio.Event]:
    """Gives an event that is set whenever the table may have changed."""
    changed = asyncio.Event()
    with table.in_use():
        table.watchers.add(changed.set)
        table.presence.connect(caller.token_hash)
        table.announce()
        try:
            yield changed
        finally:
            table.watchers.discard(changed.set)
            table.presence.disconnect(caller.token_hash)
            table.announce()


async def _push(
    socket: WebSocket, table: Table, caller: Caller, since: int | None, changed: asyncio.Event
) -> None:
    """Sends the table as it is now, so a slow reader skips views and nothing queues up."""
    last, chat_from, invite = None, 0, invite_of(socket)
    with suppress(*_CLOSED):
        while await changed.wait():
            changed.clear()
            try:
                if table.gone:
                    raise table.gone
                caller = table.caller(caller.token_hash)
                with reading(table.row.id):
                    document = table_document(table, caller, invite, since, chat_from)
            except RefusedError as error:
                await turn_away(socket.send, error)
                return
            chat_from = document.chat[-1].number + 1 if document.chat else chat_from
            since = document.log_from + len(document.log)
            # A push with nothing new would tell this reader that someone did something in secret.
            if document != last:
                await socket.send_text(msgspec.json.encode(document).decode())
            last = replace(document, log_from=since, log=[], chat=[])


async def _take_moves(socket: WebSocket, table: Table, caller: Caller) -> None:
    while (message := await socket.receive())["type"] == "websocket.receive":
        text = message.get("text") or message.get("bytes") or ""
        reply = await _reply(table, caller, text)
        with suppress(*_CLOSED):
            await socket.send_text(msgspec.json.encode(reply).decode())


async def _reply(table: Table, caller: Caller, text: str | bytes) -> dict[str, object]:
    try:
        body = NewMove.model_validate_json(text)
        new = await playing.move(table, caller, body.prompt, body.move)
    except ValidationError as error:
        # A page cannot send the protocol's own pings, and has no other way to find a dead socket.
        with suppress(ValidationError):
            Ping.model_validate_json(text)
            return {"type": "pong"}
        return {"type": "refused", "detail": complaint(error.errors())}
    except StandoffError as error:
        return {"type": "refused", "detail": str(error)}
    return {"type": "stored", "prompt": body.prompt, "repeat": not new}

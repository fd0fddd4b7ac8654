"""The WebSocket: the same views and moves as the routes, pushed."""

import asyncio
from contextlib import suppress
from typing import Annotated

import msgspec
from fastapi import APIRouter, Query, WebSocket, WebSocketDisconnect
from msgspec.structs import replace
from pydantic import ValidationError

from standoff.engine.errors import StandoffError
from standoff.server.bodies import NewMove, complaint
from standoff.server.documents import table_document
from standoff.server.errors import RefusedError
from standoff.server.routes import hall_of, invite_of
from standoff.server.table import Caller, Table

router = APIRouter()

PROTOCOL = "standoff"


@router.websocket("/api/tables/{table_id}/live")
async def live(
    socket: WebSocket, table_id: str, since: Annotated[int | None, Query(ge=0)] = None
) -> None:
    protocols = socket.scope.get("subprotocols", [])
    await socket.accept(PROTOCOL if PROTOCOL in protocols else None)
    with suppress(WebSocketDisconnect):
        try:
            table = await hall_of(socket).table(table_id)
            caller = table.caller(_token(socket, protocols))
        except RefusedError as error:
            await socket.send_json({"type": "refused", "detail": str(error)})
            await socket.close(4000 + error.status)
            return
        changed = asyncio.Event()
        changed.set()
        table.watchers.add(changed)
        pusher = asyncio.create_task(_push(socket, table, caller, since, changed))
        try:
            await _take_moves(socket, table, caller)
        finally:
            table.watchers.discard(changed)
            pusher.cancel()


def _token(socket: WebSocket, protocols: list[str]) -> str | None:
    """A browser cannot set headers on a socket, and a token in the URL would end up in logs."""
    scheme, _, token = socket.headers.get("authorization", "").partition(" ")
    if scheme.lower() == "bearer":
        return token.strip()
    return next((p.removeprefix("bearer.") for p in protocols if p.startswith("bearer.")), None)


async def _push(
    socket: WebSocket, table: Table, caller: Caller, since: int | None, changed: asyncio.Event
) -> None:
    """Sends the table as it is now, so a slow reader skips views and nothing queues up."""
    last = None
    with suppress(WebSocketDisconnect, RuntimeError):  # Starlette's word for "already closed"
        while await changed.wait():
            changed.clear()
            document = table_document(table, caller, since, invite_of(socket))
            since = document.log_from + len(document.log)
            # A push with nothing new would tell this reader that someone did something in secret.
            if document != last:
                await socket.send_text(msgspec.json.encode(document).decode())
            last = replace(document, log_from=since, log=[])


async def _take_moves(socket: WebSocket, table: Table, caller: Caller) -> None:
    while (message := await socket.receive())["type"] == "websocket.receive":
        reply: dict[str, object]
        try:
            body = NewMove.model_validate_json(message.get("text") or message.get("bytes") or "")
            new = await table.move(caller, body.prompt, body.move)
            reply = {"type": "stored", "prompt": body.prompt, "repeat": not new}
        except ValidationError as error:
            reply = {"type": "refused", "detail": complaint(error.errors())}
        except StandoffError as error:
            reply = {"type": "refused", "detail": str(error)}
        await socket.send_json(reply)

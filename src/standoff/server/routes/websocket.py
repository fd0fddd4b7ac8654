"""The WebSocket route: the same views and moves as over HTTP, with the views pushed."""

import asyncio
from contextlib import ExitStack, suppress
from typing import Annotated, Literal

from fastapi import APIRouter, Query, WebSocket, WebSocketDisconnect
from pydantic import ValidationError

from standoff.engine.errors import StandoffError
from standoff.server.feed import Feed
from standoff.server.middleware.socket_limits import close_with_error, socket_token, subprotocol
from standoff.server.routes.dependencies import invite_of, registry_of
from standoff.server.routes.play import NewMove
from standoff.storage.errors import RefusedError
from standoff.tables import moves
from standoff.tables.callers import Caller
from standoff.tables.cpu_quota import metered
from standoff.tables.requests import Body, validation_message
from standoff.tables.table import Table
from standoff.tables.tokens import token_hash

router = APIRouter()


class Ping(Body):
    """A page cannot send ping frames, and has no other way to detect a dead socket."""

    type: Literal["ping"]


@router.websocket("/api/tables/{table_id}/live")
async def live(
    socket: WebSocket,
    table_id: str,
    since: Annotated[int | None, Query(ge=0)] = None,
    wants_seat: bool = False,
) -> None:
    await socket.accept(subprotocol(socket.scope))
    with suppress(WebSocketDisconnect):
        await metered(_serve(socket, table_id, since, wants_seat))


async def _serve(socket: WebSocket, table_id: str, since: int | None, wants_seat: bool) -> None:
    try:
        table = await registry_of(socket).table(table_id)
        token = socket_token(socket.scope)
        caller = table.caller(None if token is None else token_hash(token))
    except RefusedError as error:
        await close_with_error(socket.send, error)
        return
    feed = Feed(socket, table, caller.token_hash, invite_of(socket), since)
    with table.activity.in_use(), ExitStack() as stack:
        if who := caller.token_hash or (wants_seat and table.presence.next_latecomer()):
            stack.enter_context(table.presence.socket_of(who, table.notify))
        table.subscribers.add(feed.mark_dirty)
        stack.callback(table.subscribers.discard, feed.mark_dirty)
        stack.callback(asyncio.create_task(feed.run()).cancel)
        while (message := await socket.receive())["type"] == "websocket.receive":
            text = message.get("text") or message.get("bytes") or ""
            await feed.reply(await _reply_to(table, caller, text))
            await asyncio.sleep(0)  # or a flood of pings would hold the event loop


async def _reply_to(table: Table, caller: Caller, text: str | bytes) -> dict[str, object]:
    try:
        body = NewMove.model_validate_json(text)
        is_new = await moves.move(table, caller, body.prompt, body.move)
    except ValidationError as error:
        with suppress(ValidationError):
            Ping.model_validate_json(text)
            return {"type": "pong"}
        return {"type": "refused", "detail": validation_message(error.errors())}
    except StandoffError as error:
        return {"type": "refused", "detail": str(error)}
    return {"type": "stored", "prompt": body.prompt, "repeat": not is_new}

"""The WebSocket: the same views and moves as the routes, pushed."""

import asyncio
from collections.abc import Awaitable, Iterator
from contextlib import closing, contextmanager, suppress
from typing import Annotated

from fastapi import APIRouter, Query, WebSocket, WebSocketDisconnect
from pydantic import ValidationError

from standoff.engine.errors import StandoffError
from standoff.server.feed import Feed
from standoff.server.middleware.socket_limits import PROTOCOL, turn_away
from standoff.server.routes.dependencies import invite_of, registry_of
from standoff.storage.errors import RefusedError
from standoff.tables import moves
from standoff.tables.callers import Caller
from standoff.tables.cpu_quota import metered
from standoff.tables.requests import NewMove, Ping, complaint
from standoff.tables.table import Table
from standoff.tables.tokens import socket_token, token_hash

router = APIRouter()


@router.websocket("/api/tables/{table_id}/live")
async def live(
    socket: WebSocket,
    table_id: str,
    since: Annotated[int | None, Query(ge=0)] = None,
    wants_seat: bool = False,
) -> None:
    protocols = socket.scope.get("subprotocols", [])
    await socket.accept(PROTOCOL if PROTOCOL in protocols else None)
    # A task of its own ends only with the socket, so no move is cut off. It also spares each
    # message the way down through all the middleware.
    await asyncio.shield(metered(_serve(socket, table_id, since, wants_seat)))


async def _serve(socket: WebSocket, table_id: str, since: int | None, wants_seat: bool) -> None:
    with suppress(WebSocketDisconnect):
        try:
            table = await registry_of(socket).table(table_id)
            token = socket_token(socket.scope)
            caller = table.caller(None if token is None else token_hash(token))
        except RefusedError as error:
            await turn_away(socket.send, error)
            return
        feed = Feed(socket, table, caller, invite_of(socket), since)
        who = caller.token_hash or (table.presence.queue_place() if wants_seat else None)
        with closing(feed), _attending(table, who, feed):
            feed.push()
            while (message := await socket.receive())["type"] == "websocket.receive":
                text = message.get("text") or message.get("bytes") or ""
                reply = await _reply(table, caller, feed, text)
                await feed.answer(reply)
                if reply.get("repeat", True):
                    # Only a new move has waited for anything, and a flood must let others in.
                    await asyncio.sleep(0)


@contextmanager
def _attending(table: Table, who: str | None, feed: Feed) -> Iterator[None]:
    with table.in_use():
        table.watchers.add(feed.push)
        table.presence.connect(who)
        table.announce_soon()
        try:
            yield
        finally:
            table.watchers.discard(feed.push)
            table.presence.disconnect(who)
            table.announce_soon()


async def _reply(table: Table, caller: Caller, feed: Feed, text: str | bytes) -> dict[str, object]:
    def move() -> Awaitable[bool]:
        if table.row.desk is None:  # or the bots think before the answer, while others go on
            feed.hold()
        return moves.make(table, table.caller(caller.token_hash), body.prompt, body.move)

    try:
        body = NewMove.model_validate_json(text)
        new = await table.in_turn(move, is_move=True)
    except ValidationError as error:
        # A page cannot send the protocol's own pings, and has no other way to find a dead socket.
        with suppress(ValidationError):
            Ping.model_validate_json(text)
            return {"type": "pong"}
        return {"type": "refused", "detail": complaint(error.errors())}
    except StandoffError as error:
        return {"type": "refused", "detail": str(error)}
    return {"type": "stored", "prompt": body.prompt, "repeat": not new}

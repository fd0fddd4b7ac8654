"""Routes for play: views, moves, previews, hints, undo and chat."""

from typing import Annotated

from fastapi import APIRouter, Query, Response
from pydantic import Field
from starlette.requests import HTTPConnection

from standoff.server.rate_limits import address_of
from standoff.server.routes.dependencies import (
    TABLE_PATH,
    TheCaller,
    TheTable,
    invite_of,
    json_response,
)
from standoff.server.routes.rate_limits import ADVICE, COSTLY, limits_of, rates_of
from standoff.tables import chat, cpu_quota, hints, host_tools, moves, undo
from standoff.tables.documents import option, table_document
from standoff.tables.errors import ConflictError
from standoff.tables.requests import Body, Short

router = APIRouter(prefix=TABLE_PATH)


class NewMove(Body):
    prompt: Annotated[int, Field(ge=0, lt=1 << 31)] | None = None
    move: Short


class Said(Body):
    text: str


@router.get("/view")
async def view_table(
    table: TheTable,
    caller: TheCaller,
    connection: HTTPConnection,
    since: Annotated[int | None, Query(ge=0)] = None,
) -> Response:
    return json_response(table_document(table, caller, invite_of(connection), since))


@router.get("/away")
async def ask_who_is_away(table: TheTable, _: TheCaller) -> Response:
    return json_response(host_tools.away_timers(table))


@router.post("/moves")
async def make_move(table: TheTable, caller: TheCaller, body: NewMove) -> Response:
    return json_response({"repeat": not await moves.move(table, caller, body.prompt, body.move)})


@router.get("/preview")
async def preview_move(
    table: TheTable, caller: TheCaller, connection: HTTPConnection, move: str = ""
) -> Response:
    match, seat = table.player(caller, "preview a move")
    rates_of(connection).costly.spend(address_of(connection.scope))
    if seat not in match.waiting:
        raise ConflictError(match.state.out_of_turn(seat))
    preview, copy = match.game.board.preview, match.copy()
    shown = await cpu_quota.to_thread(
        lambda: preview and preview(copy.view(seat), copy.read(seat, move))
    )
    return json_response(shown)


@router.get("/hint")
async def ask_for_hint(table: TheTable, caller: TheCaller) -> Response:
    match, seat = table.player(caller, "ask for a hint")
    move = await cpu_quota.to_thread(hints.quick_hint, match.copy(), seat)
    return json_response(option(move, match.names))


@router.get("/advice", dependencies=ADVICE)
async def ask_for_advice(table: TheTable, caller: TheCaller) -> Response:
    return json_response(await hints.advise(table, *table.player(caller, "ask for a hint")))


@router.post("/undo", dependencies=COSTLY)
async def undo_move(table: TheTable, caller: TheCaller) -> Response:
    await undo.undo(table, caller)
    return json_response({})


@router.post("/chat")
async def say(
    table: TheTable, caller: TheCaller, body: Said, connection: HTTPConnection
) -> Response:
    await chat.say(table, caller, body.text, limits_of(connection))
    return json_response({})

"""Playing: views, moves, previews, hints, undo and chat."""

from typing import Annotated

from fastapi import APIRouter, Query, Response
from starlette.requests import HTTPConnection

from standoff.server import previewing
from standoff.server.rate_limits import address_of
from standoff.server.routes.dependencies import AT_A_TABLE, TheCaller, TheTable, answer, invite_of
from standoff.server.routes.rate_limits import ADVICE, COSTLY, allowances_of, limits_of
from standoff.tables import chat, cpu_quota, leavers, moves, undo
from standoff.tables.bots import hints
from standoff.tables.documents import table_document
from standoff.tables.requests import NewMove, Said
from standoff.tables.worded import option

router = APIRouter(prefix=AT_A_TABLE)


@router.get("/view")
async def view_table(
    table: TheTable,
    caller: TheCaller,
    connection: HTTPConnection,
    since: Annotated[int | None, Query(ge=0)] = None,
) -> Response:
    return answer(table_document(table, caller, invite_of(connection), since))


@router.get("/away")
async def ask_who_is_away(table: TheTable, _: TheCaller) -> Response:
    return answer(leavers.waits(table))


@router.post("/moves")
async def make_move(table: TheTable, caller: TheCaller, body: NewMove) -> Response:
    return answer({"repeat": not await moves.move(table, caller, body.prompt, body.move)})


@router.get("/preview")
async def preview_move(
    table: TheTable, caller: TheCaller, connection: HTTPConnection, move: str = ""
) -> Response:
    match, seat = moves.player(table, caller, "preview a move")
    allowances, address = allowances_of(connection), address_of(connection.scope)
    return answer(await previewing.preview(match, seat, move, allowances, address))


@router.get("/hint")
async def ask_for_hint(table: TheTable, caller: TheCaller) -> Response:
    match, seat = moves.player(table, caller, "ask for a hint")
    return answer(option(await cpu_quota.aside(hints.quick_hint, match.copy(), seat), match.names))


@router.get("/advice", dependencies=ADVICE)
async def ask_for_advice(table: TheTable, caller: TheCaller) -> Response:
    return answer(await hints.hint(table, *moves.player(table, caller, "ask for a hint")))


@router.post("/undo", dependencies=COSTLY)
async def undo_move(table: TheTable, caller: TheCaller) -> Response:
    await undo.undo(table, caller)
    return answer({})


@router.post("/chat")
async def say(
    table: TheTable, caller: TheCaller, body: Said, connection: HTTPConnection
) -> Response:
    await chat.say(table, caller, body.text, limits_of(connection))
    return answer({})

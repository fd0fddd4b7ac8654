"""Routes that make a table, find it, join it, start it, and open the next one."""

from fastapi import APIRouter, Response
from msgspec.structs import replace
from starlette.requests import HTTPConnection

from standoff.registry import find_game
from standoff.server.address import qr_svg
from standoff.server.rate_limits import address_of
from standoff.server.routes.dependencies import (
    TABLE_PATH,
    TheCaller,
    TheTable,
    TheTokenHash,
    invite_of,
    json_response,
    registry_of,
)
from standoff.server.routes.rate_limits import (
    COSTLY,
    admit_new_table,
    admit_next_table,
    check_name_lengths,
    rates_of,
)
from standoff.storage.corruption import refuse_if_corrupt
from standoff.storage.join_codes import read_code
from standoff.tables import cpu_quota, lobby, packs, seating
from standoff.tables.callers import Caller, identify
from standoff.tables.documents import summary
from standoff.tables.requests import Body, Name, NewTable, NextTable, Short
from standoff.tables.tokens import new_token, token_hash

router = APIRouter()


class NewSeat(Body):
    name: Name
    host: bool = False


class Start(Body):
    bot: Short | None = None


@router.post("/api/tables")
async def make_table(body: NewTable, connection: HTTPConnection) -> Response:
    await admit_new_table(connection, body.password)
    check_name_lengths(connection, body.name)
    registry, host_token = registry_of(connection), new_token()
    code, now = await registry.unused_code(), registry.store.clock()
    row, people, warnings = await cpu_quota.to_thread(
        seating.new_table, body, token_hash(host_token), code, registry.new_key(), now
    )
    seating.check_move_cap(row)
    made: dict[str, object] = {"id": row.id, "host_token": host_token, "warnings": warnings}
    if body.name is not None:
        made["token"] = token = new_token()
        host = seating.admit_player(row, people, body.name, token)
        row, people = replace(row, host_place=host.place), seating.with_person(people, host)
    table = await registry.add(row, people)
    if body.start:
        await lobby.start(table, table.caller(row.host_hash))
    return json_response(made)


@router.get("/api/codes/{code:path}")
async def find_table(code: str, connection: HTTPConnection) -> Response:
    guesses, address = rates_of(connection).wrong_codes, address_of(connection.scope)
    # A malformed code is not counted. A right one is limited too, or the limit would reveal it.
    code = read_code(code)
    guesses.spend(address)
    table_id = await registry_of(connection).find(code)
    guesses.refund(address)
    return json_response({"id": table_id})


@router.get(f"{TABLE_PATH}/summary")
async def sum_up_table(table_id: str, hashed: TheTokenHash, connection: HTTPConnection) -> Response:
    row, people = await registry_of(connection).outline(table_id)
    with refuse_if_corrupt(table_id):
        return json_response(summary(row, people, identify(row, people, hashed)))


@router.get(f"{TABLE_PATH}/pack")
async def describe_pack(table: TheTable) -> Response:
    game = find_game(table.row.game)
    return json_response(await cpu_quota.to_thread(packs.content, game, table.rules))


@router.get(f"{TABLE_PATH}/qr.svg", response_class=Response, dependencies=COSTLY)
async def draw_invitation(table: TheTable, connection: HTTPConnection) -> Response:
    return Response(qr_svg(invite_of(connection).to(table.row.id)), media_type="image/svg+xml")


@router.post(f"{TABLE_PATH}/seats", dependencies=COSTLY)
async def take_seat(
    table: TheTable, hashed: TheTokenHash, body: NewSeat, connection: HTTPConnection
) -> Response:
    if table.row.opening is None:
        check_name_lengths(connection, body.name)
    caller = table.caller(hashed) if body.host else Caller()
    return json_response({"token": await lobby.join(table, caller, body.name, body.host)})


@router.post(f"{TABLE_PATH}/start")
async def start_game(table: TheTable, caller: TheCaller, body: Start | None = None) -> Response:
    await lobby.start(table, caller, (body or Start()).bot)
    return json_response({"started": True})


@router.post(f"{TABLE_PATH}/next")
async def open_next_table(
    table: TheTable, caller: TheCaller, connection: HTTPConnection, body: NextTable | None = None
) -> Response:
    request, registry = body or NextTable(), registry_of(connection)
    if caller.token_hash is not None and table.status == "over" and table.row.next is None:
        await admit_next_table(connection)
    table_id, is_new = await lobby.open_next(table, caller, request, registry.new_key())
    if is_new and request.start:
        await lobby.start(await registry.table(table_id), caller)
    return json_response({"id": table_id})

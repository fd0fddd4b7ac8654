"""Routes for the host's tools. Each player may use some of them on their own seat."""

from fastapi import APIRouter, Response
from starlette.requests import HTTPConnection

from standoff.server.routes.dependencies import (
    TABLE_PATH,
    TheCaller,
    TheTable,
    invite_of,
    json_response,
)
from standoff.server.routes.rate_limits import COSTLY
from standoff.tables import host_tools
from standoff.tables.links import seat_link
from standoff.tables.requests import Body, Short

# Each of these stores a notice, and sends everyone the table again.
router = APIRouter(prefix=TABLE_PATH, dependencies=COSTLY)


class Switch(Body):
    on: bool


class Level(Body):
    bot: Short


@router.post("/pause")
async def pause_game(table: TheTable, caller: TheCaller, body: Switch) -> Response:
    await host_tools.pause(table, caller, body.on)
    return json_response({})


@router.post("/bots")
async def set_bots(table: TheTable, caller: TheCaller, body: Level) -> Response:
    await host_tools.set_bots(table, caller, body.bot)
    return json_response({})


@router.post("/people/{place}/stand-in")
async def seat_stand_in(table: TheTable, caller: TheCaller, place: int, body: Switch) -> Response:
    await host_tools.stand_in(table, caller, place, body.on)
    return json_response({})


@router.post("/people/{place}/remove")
async def remove_player(table: TheTable, caller: TheCaller, place: int) -> Response:
    await host_tools.remove(table, caller, place)
    return json_response({})


@router.post("/people/{place}/link")
async def reissue_link(
    table: TheTable, caller: TheCaller, place: int, connection: HTTPConnection
) -> Response:
    token = await host_tools.reissue(table, caller, place)
    link = seat_link(invite_of(connection).base, table.row.id, token)
    return json_response({"token": token, "link": link})


@router.post("/people/{place}/host")
async def hand_over_table(table: TheTable, caller: TheCaller, place: int) -> Response:
    await host_tools.hand_over(table, caller, place)
    return json_response({})

"""The host's powers, some of which each player has over their own seat."""

from fastapi import APIRouter, Response
from starlette.requests import HTTPConnection

from standoff.server import hosting
from standoff.server.address import seat_link
from standoff.server.bodies import Level, Switch
from standoff.server.routes.asking import AT_A_TABLE, TheCaller, TheTable, answer, invite_of
from standoff.server.routes.rationing import COSTLY

# Each of these stores a notice, and sends everyone the table again.
router = APIRouter(prefix=AT_A_TABLE, dependencies=COSTLY)


@router.post("/pause")
async def pause_game(table: TheTable, caller: TheCaller, body: Switch) -> Response:
    await hosting.pause(table, caller, body.on)
    return answer({})


@router.post("/bots")
async def set_bots(table: TheTable, caller: TheCaller, body: Level) -> Response:
    await hosting.set_bots(table, caller, body.bot)
    return answer({})


@router.post("/people/{place}/stand-in")
async def seat_stand_in(table: TheTable, caller: TheCaller, place: int, body: Switch) -> Response:
    await hosting.stand_in(table, caller, place, body.on)
    return answer({})


@router.post("/people/{place}/remove")
async def remove_player(table: TheTable, caller: TheCaller, place: int) -> Response:
    await hosting.remove(table, caller, place)
    return answer({})


@router.post("/people/{place}/link")
async def reissue_link(
    table: TheTable, caller: TheCaller, place: int, connection: HTTPConnection
) -> Response:
    token = await hosting.reissue(table, caller, place)
    link = seat_link(invite_of(connection).base, table.row.id, token)
    return answer({"token": token, "link": link})


@router.post("/people/{place}/host")
async def hand_over_table(table: TheTable, caller: TheCaller, place: int) -> Response:
    await hosting.hand_over(table, caller, place)
    return answer({})

"""The moderator's desk, and standing orders for those who play at its table in a browser."""

from fastapi import APIRouter, Response
from starlette.requests import HTTPConnection

from standoff.server import bodies
from standoff.server.desk import (
    asking,
    letters,
    orders,
    overview,
    players,
    posts,
    rewinding,
    rulings,
    setting_up,
    settings,
)
from standoff.server.routes.asking import (
    AT_A_TABLE,
    TheCaller,
    TheTable,
    answer,
    hall_of,
    invite_of,
)
from standoff.server.routes.rationing import COSTLY, allow_a_new_table, allow_names

router = APIRouter()

DESK = f"{AT_A_TABLE}/desk"


@router.post("/api/desks")
async def open_desk(body: bodies.NewDesk, connection: HTTPConnection) -> Response:
    await allow_a_new_table(connection, body.password)
    if body.roster is None:
        allow_names(connection, *(player.name for player in body.players))
    return answer(await setting_up.open_desk(hall_of(connection), body, invite_of(connection).base))


@router.post("/api/desks/roster", dependencies=COSTLY)
def read_roster(body: bodies.Written) -> Response:
    return answer(setting_up.read_roster(body.text))


@router.get(DESK)
async def view_desk(
    table: TheTable, caller: TheCaller, again: bool = False, known: int | None = None
) -> Response:
    asking.moderating(table, caller)
    if known == table.row.version:
        return answer({"version": known})
    return answer(overview.overview(table, caller, again))


@router.post(f"{DESK}/post", dependencies=COSTLY)
async def paste_post(table: TheTable, caller: TheCaller, body: bodies.Pasted) -> Response:
    return answer(await posts.post(table, caller, body))


@router.post(f"{DESK}/sent")
async def mark_sent(table: TheTable, caller: TheCaller, body: bodies.Sent) -> Response:
    await letters.mark_sent(table, caller, [body])
    return answer({})


@router.post(f"{DESK}/reshuffle", dependencies=COSTLY)
async def reshuffle_deck(table: TheTable, caller: TheCaller, body: bodies.Reshuffled) -> Response:
    return answer(await rulings.reshuffle(table, caller, body))


@router.post(f"{DESK}/correction", dependencies=COSTLY)
async def correct_game(table: TheTable, caller: TheCaller, body: bodies.Corrected) -> Response:
    return answer(await rulings.correct(table, caller, body))


@router.post(f"{DESK}/rewind", dependencies=COSTLY)
async def rewind_game(table: TheTable, caller: TheCaller, body: bodies.Rewind) -> Response:
    await rewinding.rewind(table, caller, body.step, body.last)
    return answer({})


@router.post(f"{DESK}/bot-move", dependencies=COSTLY)
async def move_for_player(table: TheTable, caller: TheCaller, body: bodies.Named) -> Response:
    await rulings.move_for(table, caller, body.player)
    return answer({})


@router.post(f"{DESK}/substitute", dependencies=COSTLY)
async def seat_substitute(
    table: TheTable, caller: TheCaller, body: bodies.Substitute, connection: HTTPConnection
) -> Response:
    allow_names(connection, body.name)
    links = await players.substitute(table, caller, body, invite_of(connection).base)
    return answer({"links": links})


@router.post(f"{DESK}/nickname")
async def set_nickname(table: TheTable, caller: TheCaller, body: bodies.Nickname) -> Response:
    await players.nickname(table, caller, body)
    return answer({})


@router.post(f"{DESK}/settings")
async def change_settings(
    table: TheTable, caller: TheCaller, body: bodies.DeskSettings
) -> Response:
    await settings.change_settings(table, caller, body)
    return answer({})


@router.get(f"{AT_A_TABLE}/orders")
async def view_orders(table: TheTable, caller: TheCaller) -> Response:
    return answer(orders.own_orders(table, caller))


@router.post(f"{AT_A_TABLE}/orders", dependencies=COSTLY)
async def give_orders(table: TheTable, caller: TheCaller, body: bodies.Written) -> Response:
    return answer(await orders.give_orders(table, caller, body.text))

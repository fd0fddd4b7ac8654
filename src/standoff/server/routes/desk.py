"""The moderator's desk, and standing orders for those who play at its table in a browser."""

from collections.abc import Awaitable, Callable, Hashable
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import Annotated, TypeVar

from fastapi import APIRouter, Depends, Request, Response
from starlette.requests import HTTPConnection

from standoff.server.rate_limits import address_of
from standoff.server.routes.dependencies import (
    TABLE_PATH,
    TheCaller,
    TheTable,
    invite_of,
    json_response,
    registry_of,
)
from standoff.server.routes.rate_limits import (
    COSTLY,
    STEPS_PER_TOKEN,
    admit_new_table,
    charge_for_log,
    check_name_lengths,
    rates_of,
)
from standoff.tables import requests
from standoff.tables.callers import Caller
from standoff.tables.desk import (
    access,
    create,
    outbox,
    overview,
    players,
    posts,
    rewind,
    rulings,
    settings,
)
from standoff.tables.desk.autoplay import is_unfinished, play_all_batches
from standoff.tables.errors import RateLimitError
from standoff.tables.table import Table
from standoff.tables.work_queue import LONG_TEXT

T = TypeVar("T")

router = APIRouter()

DESK = f"{TABLE_PATH}/desk"

MOST_PENDING, MOST_LONG_TEXTS = 20, 6
"""Requests with one token at one desk, and long texts from one address. Each holds its body."""


def _limit_pending(
    connection: HTTPConnection, text: str, caller_key: Hashable = None
) -> AbstractContextManager[None]:
    pending = rates_of(connection).desk_requests
    queues: dict[Hashable, int] = {} if caller_key is None else {caller_key: MOST_PENDING}
    if len(text) > LONG_TEXT:
        queues[address_of(connection.scope)] = MOST_LONG_TEXTS
    if any(pending[key] >= most for key, most in queues.items()):
        raise RateLimitError(
            "The desk is still busy with your earlier requests. Try again soon.", 5
        )
    return pending.counting(*queues)


@dataclass
class DeskRequest:
    table: Table
    caller: Caller
    connection: Request

    def waiting(self, text: str = "") -> AbstractContextManager[None]:
        return _limit_pending(self.connection, text, (self.table.row.id, self.caller.token_hash))

    async def do(self, request: Callable[..., Awaitable[T]], *args: object, text: str = "") -> T:
        """Returns once all that follows from it by itself has been played."""
        with self.waiting(text):
            was_unfinished = is_unfinished(self.table)
            result = await request(self.table, self.caller, *args)
            if not was_unfinished:
                await play_all_batches(self.table, self.connection.is_disconnected)
            return result


async def _desk_request(table: TheTable, caller: TheCaller, connection: Request) -> DeskRequest:
    return DeskRequest(table, caller, connection)


TheDeskRequest = Annotated[DeskRequest, Depends(_desk_request)]


@router.post("/api/desks")
async def open_desk(body: requests.NewDesk, connection: Request) -> Response:
    await admit_new_table(connection, body.password)
    if body.roster is None:
        check_name_lengths(connection, *(player.name for player in body.players))
    registry, address = registry_of(connection), invite_of(connection).base
    with _limit_pending(connection, body.roster or ""):
        opened = await create.open_desk(registry, body, address, connection.is_disconnected)
    return json_response(opened)


@router.post("/api/desks/roster", dependencies=COSTLY)
async def read_roster(body: requests.PastedRoster, connection: HTTPConnection) -> Response:
    with _limit_pending(connection, body.text):
        desks = registry_of(connection).search_pools.desks
        return json_response(await desks.read(body.text, create.summarize_roster, body))


@router.get(DESK)
async def view_desk(
    desk: TheDeskRequest, again: bool = False, known: int | None = None
) -> Response:
    table, caller = desk.table, desk.caller
    access.require_moderator(table, caller)
    if known == table.row.version:
        return json_response({"version": known})
    if table.next_number >= STEPS_PER_TOKEN:
        charge_for_log(desk.connection, table.next_number)
    with desk.waiting():
        return json_response(await overview.overview(table, caller, again))


@router.post(f"{DESK}/post", dependencies=COSTLY)
async def paste_post(desk: TheDeskRequest, body: requests.Pasted) -> Response:
    return json_response(await desk.do(posts.post, body, text=body.text))


@router.post(f"{DESK}/sent", dependencies=COSTLY)
async def mark_sent(desk: TheDeskRequest, body: requests.Sent) -> Response:
    await desk.do(outbox.mark_sent, [body])
    return json_response({})


@router.post(f"{DESK}/reshuffle", dependencies=COSTLY)
async def reshuffle_deck(desk: TheDeskRequest, body: requests.Reshuffled) -> Response:
    return json_response(await desk.do(rulings.reshuffle, body, text=body.text))


@router.post(f"{DESK}/correction", dependencies=COSTLY)
async def correct_game(desk: TheDeskRequest, body: requests.Corrected) -> Response:
    return json_response(await desk.do(rulings.correct, body, text=body.text))


@router.post(f"{DESK}/rewind", dependencies=COSTLY)
async def rewind_game(desk: TheDeskRequest, body: requests.Rewind) -> Response:
    await desk.do(rewind.rewind, body.step, body.last)
    return json_response({})


@router.post(f"{DESK}/bot-move", dependencies=COSTLY)
async def move_for_player(desk: TheDeskRequest, body: requests.Named) -> Response:
    await desk.do(rulings.move_for, body.player)
    return json_response({})


@router.post(f"{DESK}/substitute", dependencies=COSTLY)
async def seat_substitute(desk: TheDeskRequest, body: requests.Substitute) -> Response:
    check_name_lengths(desk.connection, body.name)
    links = await desk.do(players.substitute, body, invite_of(desk.connection).base)
    return json_response({"links": links})


@router.post(f"{DESK}/nickname", dependencies=COSTLY)
async def set_nickname(desk: TheDeskRequest, body: requests.Nickname) -> Response:
    await desk.do(players.nickname, body)
    return json_response({})


@router.post(f"{DESK}/settings", dependencies=COSTLY)
async def change_settings(desk: TheDeskRequest, body: requests.DeskSettings) -> Response:
    await desk.do(settings.change_settings, body)
    return json_response({})


@router.get(f"{TABLE_PATH}/orders")
async def view_orders(table: TheTable, caller: TheCaller) -> Response:
    return json_response(players.own_orders(table, caller))


@router.post(f"{TABLE_PATH}/orders", dependencies=COSTLY)
async def give_orders(desk: TheDeskRequest, body: requests.Written) -> Response:
    return json_response(await desk.do(players.give_orders, body.text, text=body.text))

"""The moderator's desk, and standing orders for those who play at its table in a browser."""

from collections.abc import Awaitable, Callable, Hashable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from typing import Annotated, TypeVar

from fastapi import APIRouter, Depends, Request, Response
from starlette.requests import HTTPConnection

from standoff.server.rate_limits import address_of
from standoff.server.routes.dependencies import (
    AT_A_TABLE,
    TheCaller,
    TheTable,
    answer,
    invite_of,
    registry_of,
)
from standoff.server.routes.rate_limits import (
    COSTLY,
    STEPS_A_UNIT,
    allow_a_new_table,
    allow_a_whole_log,
    allow_names,
)
from standoff.tables import requests
from standoff.tables.callers import Caller
from standoff.tables.desk import (
    access,
    create,
    orders,
    outbox,
    overview,
    players,
    posts,
    rewind,
    rulings,
    settings,
)
from standoff.tables.desk.autoplay import is_unfinished, play_on
from standoff.tables.desk.work_queue import LONG_TEXT
from standoff.tables.errors import TooFastError
from standoff.tables.table import Table

T = TypeVar("T")

router = APIRouter()

DESK = f"{AT_A_TABLE}/desk"


MOST_WAITING, MOST_LONG_TEXTS = 20, 6
"""Requests with one token at one desk, and long texts from one address. Each holds its body."""


@contextmanager
def _waiting(connection: HTTPConnection, text: str, asker: Hashable = None) -> Iterator[None]:
    address, waiting = (
        address_of(connection.scope),
        registry_of(connection).search_pools.desks.waiting,
    )
    queues: dict[Hashable, int] = {} if asker is None else {asker: MOST_WAITING}
    if len(text) > LONG_TEXT:
        queues[address] = MOST_LONG_TEXTS
    if any(waiting[key] >= most for key, most in queues.items()):
        raise TooFastError("The desk is still busy with your earlier requests. Try again soon.", 5)
    for key in queues:
        waiting.add(key, 1)
    try:
        yield
    finally:
        for key in queues:
            waiting.add(key, -1)


@dataclass
class Visit:
    table: Table
    caller: Caller
    connection: Request

    def waiting(self, text: str = "") -> AbstractContextManager[None]:
        return _waiting(self.connection, text, (self.table.row.id, self.caller.token_hash))

    async def do(self, request: Callable[..., Awaitable[T]], *args: object, text: str = "") -> T:
        """Returns once all that follows from it by itself has been played."""
        with self.waiting(text):
            was_unfinished = is_unfinished(self.table)
            result = await request(self.table, self.caller, *args)
            if not was_unfinished:
                await play_on(self.table, self.connection.is_disconnected)
            return result


async def _visit(table: TheTable, caller: TheCaller, connection: Request) -> Visit:
    return Visit(table, caller, connection)


TheVisit = Annotated[Visit, Depends(_visit)]


@router.post("/api/desks")
async def open_desk(body: requests.NewDesk, connection: Request) -> Response:
    await allow_a_new_table(connection, body.password)
    if body.roster is None:
        allow_names(connection, *(player.name for player in body.players))
    registry, address = registry_of(connection), invite_of(connection).base
    with _waiting(connection, body.roster or ""):
        return answer(await create.open_desk(registry, body, address, connection.is_disconnected))


@router.post("/api/desks/roster", dependencies=COSTLY)
async def read_roster(body: requests.Written, connection: HTTPConnection) -> Response:
    with _waiting(connection, body.text):
        desks = registry_of(connection).search_pools.desks
        return answer(await desks.read(body.text, create.read_roster, body.text))


@router.get(DESK)
async def view_desk(visit: TheVisit, again: bool = False, known: int | None = None) -> Response:
    table, caller = visit.table, visit.caller
    access.moderating(table, caller)
    if known == table.row.version:
        return answer({"version": known})
    if table.next_number >= STEPS_A_UNIT:
        allow_a_whole_log(visit.connection, table.next_number)
    with visit.waiting():
        return answer(await overview.overview(table, caller, again))


@router.post(f"{DESK}/post", dependencies=COSTLY)
async def paste_post(visit: TheVisit, body: requests.Pasted) -> Response:
    return answer(await visit.do(posts.post, body, text=body.text))


@router.post(f"{DESK}/sent", dependencies=COSTLY)
async def mark_sent(visit: TheVisit, body: requests.Sent) -> Response:
    await visit.do(outbox.mark_sent, [body])
    return answer({})


@router.post(f"{DESK}/reshuffle", dependencies=COSTLY)
async def reshuffle_deck(visit: TheVisit, body: requests.Reshuffled) -> Response:
    return answer(await visit.do(rulings.reshuffle, body, text=body.text))


@router.post(f"{DESK}/correction", dependencies=COSTLY)
async def correct_game(visit: TheVisit, body: requests.Corrected) -> Response:
    return answer(await visit.do(rulings.correct, body, text=body.text))


@router.post(f"{DESK}/rewind", dependencies=COSTLY)
async def rewind_game(visit: TheVisit, body: requests.Rewind) -> Response:
    await visit.do(rewind.rewind, body.step, body.last)
    return answer({})


@router.post(f"{DESK}/bot-move", dependencies=COSTLY)
async def move_for_player(visit: TheVisit, body: requests.Named) -> Response:
    await visit.do(rulings.move_for, body.player)
    return answer({})


@router.post(f"{DESK}/substitute", dependencies=COSTLY)
async def seat_substitute(visit: TheVisit, body: requests.Substitute) -> Response:
    allow_names(visit.connection, body.name)
    links = await visit.do(players.substitute, body, invite_of(visit.connection).base)
    return answer({"links": links})


@router.post(f"{DESK}/nickname", dependencies=COSTLY)
async def set_nickname(visit: TheVisit, body: requests.Nickname) -> Response:
    await visit.do(players.nickname, body)
    return answer({})


@router.post(f"{DESK}/settings", dependencies=COSTLY)
async def change_settings(visit: TheVisit, body: requests.DeskSettings) -> Response:
    await visit.do(settings.change_settings, body)
    return answer({})


@router.get(f"{AT_A_TABLE}/orders")
async def view_orders(table: TheTable, caller: TheCaller) -> Response:
    return answer(orders.own_orders(table, caller))


@router.post(f"{AT_A_TABLE}/orders", dependencies=COSTLY)
async def give_orders(visit: TheVisit, body: requests.Written) -> Response:
    return answer(await visit.do(orders.give_orders, body.text, text=body.text))

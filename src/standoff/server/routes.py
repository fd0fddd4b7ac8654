"""The HTTP routes. The page uses the same ones that any program may."""

from functools import cache
from typing import Annotated

import msgspec
from fastapi import APIRouter, Depends, Query, Response
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from markdown_it import MarkdownIt
from starlette.requests import HTTPConnection

from standoff.engine.errors import SetupError
from standoff.games import GAMES, find_game
from standoff.server import seating
from standoff.server.address import Invite
from standoff.server.bodies import NewMove, NewSeat, NewTable, Start
from standoff.server.documents import table_document
from standoff.server.errors import NotFoundError
from standoff.server.hall import Hall
from standoff.server.table import Caller, Table
from standoff.server.tokens import new_token

router = APIRouter()


def hall_of(connection: HTTPConnection) -> Hall:
    hall: Hall = connection.app.state.hall
    return hall


def invite_of(connection: HTTPConnection) -> Invite:
    invite: Invite = connection.app.state.invite
    return invite


async def _table(table_id: str, connection: HTTPConnection) -> Table:
    return await hall_of(connection).table(table_id)


TheTable = Annotated[Table, Depends(_table)]


async def _caller(
    table: TheTable,
    bearer: Annotated[HTTPAuthorizationCredentials | None, Depends(HTTPBearer(auto_error=False))],
) -> Caller:
    return table.caller(bearer.credentials if bearer else None)


TheCaller = Annotated[Caller, Depends(_caller)]


def _json(document: object) -> Response:
    return Response(msgspec.json.encode(document), media_type="application/json")


@router.get("/healthz")
async def health() -> Response:
    return _json({"ready": True})


@router.get("/api/games")
async def list_games() -> Response:
    return _json([game.listing() for game in GAMES.values()])


@router.get("/api/games/{game_id}")
async def describe_game(game_id: str) -> Response:
    try:
        game = find_game(game_id)
    except SetupError as error:
        raise NotFoundError(str(error)) from None
    return _json({**game.listing(), "glossary": game.glossary, "rules_html": _rules_html(game.id)})


@cache
def _rules_html(game_id: str) -> str:
    html: str = MarkdownIt("js-default").render(GAMES[game_id].rules_page())
    return html


@router.post("/api/tables")
async def make_table(body: NewTable, connection: HTTPConnection) -> Response:
    token = new_token()
    row, people, warnings = seating.new_table(
        token, body.game, body.players, body.preset, body.rules or {}, body.opening, body.turn
    )
    await hall_of(connection).add(row, people)
    return _json({"id": row.id, "host_token": token, "warnings": warnings})


@router.post("/api/tables/{table_id}/seats")
async def take_seat(table: TheTable, body: NewSeat) -> Response:
    return _json({"token": await table.join(body.name)})


@router.post("/api/tables/{table_id}/start")
async def start_game(table: TheTable, caller: TheCaller, body: Start | None = None) -> Response:
    await table.start(caller, (body or Start()).bot)
    return _json({"started": True})


@router.get("/api/tables/{table_id}/view")
async def view_table(
    table: TheTable,
    caller: TheCaller,
    connection: HTTPConnection,
    since: Annotated[int | None, Query(ge=0)] = None,
) -> Response:
    return _json(table_document(table, caller, since, invite_of(connection)))


@router.post("/api/tables/{table_id}/moves")
async def make_move(table: TheTable, caller: TheCaller, body: NewMove) -> Response:
    return _json({"repeat": not await table.move(caller, body.prompt, body.move)})

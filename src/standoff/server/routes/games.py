"""Routes that need no table: the health check, and the games' descriptions."""

from functools import cache

from fastapi import APIRouter, Response
from markdown_it import MarkdownIt
from starlette.requests import HTTPConnection

from standoff.engine.errors import SetupError
from standoff.registry import GAMES, find_game
from standoff.server.routes.dependencies import json_response, registry_of
from standoff.storage.errors import NotFoundError
from standoff.tables.chat import TAUNTS

router = APIRouter()


@router.get("/healthz")
async def health(connection: HTTPConnection) -> Response:
    store = registry_of(connection).store
    await store.ping()
    return json_response({"ready": True, "now": store.clock()})


@router.get("/api/games")
async def list_games() -> Response:
    return json_response([game.listing() for game in GAMES.values()])


@router.get("/api/games/{game_id}")
async def describe_game(game_id: str) -> Response:
    try:
        game = find_game(game_id)
    except SetupError as error:
        raise NotFoundError(str(error)) from None
    more = {
        "glossary": game.glossary(game.usual_rules()),
        "rules_html": _rules_html(game.id),
        "taunts": TAUNTS,
    }
    return json_response(game.listing() | more)


@cache
def _rules_html(game_id: str) -> str:
    html: str = MarkdownIt("js-default").render(
        GAMES[game_id].rules_page(GAMES[game_id].usual_rules())
    )
    return html

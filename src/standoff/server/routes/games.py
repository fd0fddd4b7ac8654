"""Routes that need no table: the health check, the games' descriptions, and their packs."""

from functools import cache

from fastapi import APIRouter, Response
from markdown_it import MarkdownIt
from starlette.requests import HTTPConnection

from standoff.engine.errors import SetupError
from standoff.engine.game import AnyGame
from standoff.registry import GAMES, find_game
from standoff.server.routes.dependencies import json_response, registry_of
from standoff.server.routes.rate_limits import PACK_CHECK
from standoff.storage.errors import NotFoundError
from standoff.tables import cpu_quota, packs
from standoff.tables.chat import TAUNTS
from standoff.tables.requests import Body, Text

router = APIRouter()


class GivenPack(Body):
    pack: Text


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
    game = _game(game_id)
    more = {"rules_html": _rules_html(game.id), "taunts": TAUNTS}
    return json_response(game.listing() | more)


@router.get("/api/games/{game_id}/packs")
async def list_packs(game_id: str) -> Response:
    return json_response(await cpu_quota.to_thread(packs.built_in, _game(game_id)))


@router.post("/api/games/{game_id}/packs", dependencies=PACK_CHECK)
async def check_pack(game_id: str, body: GivenPack) -> Response:
    return json_response(await cpu_quota.to_thread(packs.check, _game(game_id), body.pack))


def _game(game_id: str) -> AnyGame:
    try:
        return find_game(game_id)
    except SetupError as error:
        raise NotFoundError(str(error)) from None


@cache
def _rules_html(game_id: str) -> str:
    """Without the cards. The page lists those itself, so that no user's text becomes markup."""
    page = (GAMES[game_id].folder / "rules.md").read_text(encoding="utf-8")
    html: str = MarkdownIt("js-default").render(page)
    return html

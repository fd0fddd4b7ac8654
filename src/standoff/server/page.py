"""Serves the page: its shell, the kit, and each game's board."""

import mimetypes
from base64 import b64encode
from hashlib import sha256
from pathlib import Path

from fastapi import FastAPI
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles

from standoff.registry import GAMES

WEB = Path(__file__).with_name("web")
KIT = WEB.parents[1] / "kit"

# Some Windows registries call .js text/plain, and browsers then refuse to run it as a module.
mimetypes.add_type("text/javascript", ".js")


def import_map_hash() -> str:
    """An import map must be inline, so the content security policy allows it by its hash."""
    page = (WEB / "index.html").read_text("utf-8")
    script = page.partition('<script type="importmap">')[2].partition("</script>")[0]
    return "sha256-" + b64encode(sha256(script.encode()).digest()).decode()


def add_page(app: FastAPI) -> None:
    @app.get("/", include_in_schema=False)
    async def page() -> FileResponse:
        return FileResponse(WEB / "index.html")

    # Addresses mirror the folders, so a relative path in a style sheet holds in both.
    app.mount("/static/kit", StaticFiles(directory=KIT))
    app.mount("/static/server/web", StaticFiles(directory=WEB))
    for game in GAMES.values():
        board = str(game.folder / "board")
        app.mount(f"/static/games/{game.id}/board", StaticFiles(directory=board))

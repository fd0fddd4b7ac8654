"""Puts the server together."""

import asyncio
import mimetypes
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from importlib.metadata import version
from pathlib import Path

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.middleware.gzip import GZipMiddleware
from fastapi.responses import FileResponse, JSONResponse
from fastapi.staticfiles import StaticFiles

from standoff.engine.errors import StandoffError
from standoff.games import GAMES
from standoff.server import routes
from standoff.server.address import Invite
from standoff.server.bodies import complaint
from standoff.server.database import Place, open_database
from standoff.server.desk.discord import checked_url
from standoff.server.desk.webhook import Webhook
from standoff.server.errors import RefusedError
from standoff.server.guard import protect
from standoff.server.hall import Hall
from standoff.server.keeping.expiry import USUAL_RULE, Rule, keep_expiring
from standoff.server.lab.jobs import Jobs
from standoff.server.lab.watching import Films
from standoff.server.limits import Limits
from standoff.server.metrics import Metrics
from standoff.server.proxies import Forwarded, SubPath, path_of
from standoff.server.store import Store
from standoff.server.traffic import Traffic

WEB = Path(__file__).with_name("web")

# Some Windows registries call .js text/plain, and browsers then refuse to run it as a module.
mimetypes.add_type("text/javascript", ".js")


def make_app(
    database: Place,
    invite: Invite,
    bot_delay: float,
    webhook: str | None = None,
    *,
    limits: Limits | None = None,
    password: str | None = None,
    proxies: Sequence[str] = (),
    expiry: Rule = USUAL_RULE,
) -> FastAPI:
    hook = Webhook(checked_url(webhook)) if webhook else None
    hall = Hall(Store(open_database(database)), bot_delay, limits)
    jobs, films = Jobs(), Films()
    metrics, sub_path = Metrics(), path_of(invite.base)
    metrics.follow(hall)

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        chores = [hall.run(), *([hook.run(hall)] if hook else [])]
        chores.append(keep_expiring(database, expiry))
        chores.append(metrics.measure_lag())
        tasks = [asyncio.create_task(chore) for chore in chores]
        yield
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks)
        jobs.close()
        films.close()
        hall.close()

    # FastAPI's own documentation pages load scripts from another host, so they are off.
    app = FastAPI(
        title="Standoff",
        version=version("standoff"),
        lifespan=lifespan,
        docs_url=None,
        redoc_url=None,
        servers=[{"url": sub_path}] if sub_path else None,
        # Such a redirect would lead out of a sub-path.
        redirect_slashes=False,
    )
    app.state.hall, app.state.invite = hall, invite
    app.state.jobs, app.state.films, app.state.metrics = jobs, films, metrics
    # A request meets these from the last to the first.
    protect(app, invite.base, limits, password)
    app.add_middleware(GZipMiddleware, compresslevel=6)
    app.add_middleware(Traffic, metrics)
    if sub_path:
        app.add_middleware(SubPath, sub_path)
    app.add_middleware(Forwarded, proxies)
    for router in routes.ROUTERS:
        app.include_router(router)

    @app.exception_handler(StandoffError)
    async def refused(_: Request, error: StandoffError) -> JSONResponse:
        if isinstance(error, RefusedError):
            return JSONResponse({"detail": str(error)}, error.status, error.headers)
        return JSONResponse({"detail": str(error)}, 422)

    @app.exception_handler(RequestValidationError)
    async def malformed(_: Request, error: RequestValidationError) -> JSONResponse:
        return JSONResponse({"detail": complaint(list(error.errors()))}, 422)

    @app.get("/", include_in_schema=False)
    async def page() -> FileResponse:
        return FileResponse(WEB / "index.html")

    # Addresses mirror the folders, so one import path serves the browser and the type checker.
    app.mount("/static/server/web", StaticFiles(directory=WEB))
    for game in GAMES.values():
        app.mount(
            f"/static/games/{game.id}/board", StaticFiles(directory=str(game.folder / "board"))
        )
    return app

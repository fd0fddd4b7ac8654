"""Puts the server together."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from importlib.metadata import version

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.middleware.gzip import GZipMiddleware
from fastapi.responses import JSONResponse

from standoff.engine.errors import StandoffError
from standoff.server import routes
from standoff.server.lab.jobs import Jobs
from standoff.server.lab.replays import Replays
from standoff.server.metrics import Metrics
from standoff.server.middleware.access_log import Traffic
from standoff.server.middleware.guard import protect
from standoff.server.middleware.proxies import Forwarded, SubPath, path_of
from standoff.server.page import add_page
from standoff.storage.database import Place, open_database
from standoff.storage.errors import RefusedError
from standoff.storage.expiry import USUAL_RULE, Rule, keep_expiring
from standoff.storage.store import Store
from standoff.tables.desk.discord import checked_url
from standoff.tables.desk.webhook import Webhook
from standoff.tables.limits import Limits
from standoff.tables.links import Invite
from standoff.tables.registry import TableRegistry
from standoff.tables.requests import complaint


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
    registry = TableRegistry(Store(open_database(database)), bot_delay, limits)
    jobs, replays = Jobs(), Replays()
    metrics, sub_path = Metrics(), path_of(invite.base)
    metrics.follow(registry)

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        chores = [registry.run(), *([hook.run(registry)] if hook else [])]
        chores.append(keep_expiring(database, expiry))
        chores.append(metrics.measure_lag())
        tasks = [asyncio.create_task(chore) for chore in chores]
        yield
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks)
        jobs.close()
        replays.close()
        registry.close()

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
    app.state.registry, app.state.invite = registry, invite
    app.state.jobs, app.state.replays, app.state.metrics = jobs, replays, metrics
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

    add_page(app)
    return app

"""Builds the ASGI application."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from importlib.metadata import version
from urllib.parse import urlsplit

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.middleware.gzip import GZipMiddleware
from fastapi.responses import JSONResponse

from standoff.engine.errors import StandoffError
from standoff.server import routes
from standoff.server.errors import error_response
from standoff.server.lab.jobs import Jobs
from standoff.server.lab.replays import Replays
from standoff.server.metrics import Metrics
from standoff.server.middleware.access_log import AccessLog
from standoff.server.middleware.guard import RequestGuard
from standoff.server.middleware.proxies import Forwarded, SubPath
from standoff.server.middleware.socket_limits import SocketGuard
from standoff.server.page import add_page
from standoff.server.rate_limits import RateLimits
from standoff.storage.database import Location
from standoff.storage.expiry import DEFAULT_RULE, Rule, expire_periodically
from standoff.storage.store import Store
from standoff.tables.bot_scheduler import BotScheduler, takeover_seconds
from standoff.tables.desk.discord import checked_url
from standoff.tables.desk.webhook import Webhook
from standoff.tables.limits import Limits
from standoff.tables.links import Invite
from standoff.tables.registry import TableRegistry
from standoff.tables.requests import validation_message
from standoff.tables.tokens import new_shuffle_key


def make_app(
    database: Location,
    invite: Invite,
    bot_delay: float,
    webhook: str | None = None,
    *,
    limits: Limits | None = None,
    password: str | None = None,
    proxies: Sequence[str] = (),
    expiry: Rule = DEFAULT_RULE,
    clock: Callable[[], float] = time.time,
    monotonic: Callable[[], float] = time.monotonic,
    new_key: Callable[[], bytes] = new_shuffle_key,
) -> FastAPI:
    """Tests replace the two clocks, and `new_key`, which gives each table its shuffle key."""
    rates = RateLimits(limits or Limits(), password, monotonic)
    hook = Webhook(checked_url(webhook)) if webhook else None
    registry = TableRegistry(
        Store.open(database, clock),
        limits,
        start_bots=lambda table: BotScheduler(table, bot_delay).stop,
        takeover_seconds=takeover_seconds(bot_delay),
        monotonic=monotonic,
        new_key=new_key,
    )
    jobs, replays = Jobs(), Replays()
    metrics, sub_path = Metrics(), urlsplit(invite.base).path.rstrip("/")
    metrics.instrument(registry)

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        background = [registry.run(), *([hook.run(registry)] if hook else [])]
        background.append(expire_periodically(database, expiry, clock))
        background.append(metrics.measure_lag())
        tasks = [asyncio.create_task(one) for one in background]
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
    app.state.rates, app.state.sockets = rates, set()
    # A request meets these from the last to the first.
    app.add_middleware(RequestGuard, rates)
    app.add_middleware(SocketGuard, rates, invite.base, app.state.sockets)
    app.add_middleware(GZipMiddleware, compresslevel=6)
    app.add_middleware(AccessLog, metrics)
    if sub_path:
        app.add_middleware(SubPath, sub_path)
    app.add_middleware(Forwarded, proxies)
    # `include_router` would analyse every route's parameters again, for each application.
    app.router.routes += routes.ROUTES

    @app.exception_handler(StandoffError)
    async def refused(_: Request, error: StandoffError) -> JSONResponse:
        return error_response(error)

    @app.exception_handler(RequestValidationError)
    async def malformed(_: Request, error: RequestValidationError) -> JSONResponse:
        return JSONResponse({"detail": validation_message(list(error.errors()))}, 422)

    add_page(app)
    return app

"""What every HTTP exchange gets: a count, a bound on the request, and safe headers."""

from fastapi import FastAPI
from starlette.datastructures import MutableHeaders
from starlette.requests import ClientDisconnect
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from standoff.server.middleware.body_limits import BodyReader
from standoff.server.middleware.socket_limits import SocketGuard
from standoff.server.page import import_map_hash
from standoff.server.quotas import Allowances
from standoff.server.rate_limits import address_of
from standoff.storage.errors import NotFoundError, RefusedError
from standoff.tables.cpu_quota import PAYER, metered
from standoff.tables.limits import Limits

FILE_CACHING = "no-cache"
"""Files are revalidated, so an upgrade shows at once. Views are never kept."""

# The default is not 'none', since browsers disagree on which directive covers an SVG <use>.
_POLICY = (
    f"default-src 'self'; script-src 'self' '{import_map_hash()}'; "
    "object-src 'none'; font-src 'none'; media-src 'none'; worker-src 'none'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'; trusted-types rules"
)
_HEADERS = {
    "content-security-policy": _POLICY,
    "referrer-policy": "no-referrer",
    "x-content-type-options": "nosniff",
}


def protect(app: FastAPI, invite: str, limits: Limits | None, password: str | None) -> None:
    """`invite` is the public address, whose pages may open sockets whatever a proxy calls us."""
    app.state.allowances = allowances = Allowances(limits or Limits(), password)
    app.add_middleware(Guard, allowances)
    app.add_middleware(SocketGuard, allowances, invite)


class Guard:
    def __init__(self, app: ASGIApp, allowances: Allowances) -> None:
        self._app, self._requests = app, allowances.requests
        self._meter_of = allowances.meter_of
        self._bodies = BodyReader(allowances)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        address = address_of(scope)
        if scope["type"] != "lifespan":
            PAYER.set(self._meter_of(address))
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return

        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
                headers["cache-control"] = FILE_CACHING if "etag" in headers else "no-store"
            await send(message)

        try:
            self._requests.spend(address)
            if "\0" in scope["path"]:  # which neither a file system nor PostgreSQL will look up
                raise NotFoundError("There is nothing at that address.")
            receive = await self._bodies.read(scope, receive, address)
        except RefusedError as error:
            refusal = JSONResponse({"detail": str(error)}, error.status, error.headers)
            await refusal(scope, receive, with_headers)
        except ClientDisconnect:
            pass
        else:
            await metered(self._app(scope, receive, with_headers))

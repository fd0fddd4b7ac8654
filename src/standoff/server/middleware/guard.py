"""For every HTTP request: the rate limit, the body limits, the CPU quota and security headers."""

from starlette.datastructures import MutableHeaders
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from standoff.server.errors import error_response
from standoff.server.middleware.body_limits import read_body
from standoff.server.page import import_map_hash
from standoff.server.rate_limits import RateLimits, address_of
from standoff.storage.errors import NotFoundError, RefusedError
from standoff.tables.cpu_quota import CURRENT, metered

FILE_CACHING = "no-cache"
"""Files are revalidated, so an upgrade shows at once. Views are never cached."""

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


class RequestGuard:
    def __init__(self, app: ASGIApp, rates: RateLimits) -> None:
        self._app, self._rates = app, rates

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        address = address_of(scope)
        if scope["type"] != "lifespan":
            CURRENT.set(self._rates.cpu_quota(address))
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
            self._rates.requests.spend(address)
            if "\0" in scope["path"]:  # which neither a file system nor PostgreSQL will look up
                raise NotFoundError("There is nothing at that address.")
            if scope["method"] == "POST":  # no other route reads a body
                receive = await read_body(scope, receive, address, self._rates)
        except RefusedError as error:
            await error_response(error)(scope, receive, with_headers)
        except ClientDisconnect:
            pass
        else:
            await metered(self._app(scope, receive, with_headers))

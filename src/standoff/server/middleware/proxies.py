"""Support for a reverse proxy: forwarded client addresses, and serving under a sub-path."""

import logging
from collections.abc import Iterable, Sequence
from ipaddress import ip_network
from urllib.parse import quote, unquote

from starlette.responses import RedirectResponse
from starlette.types import ASGIApp, Receive, Scope, Send
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

from standoff.engine.errors import SetupError
from standoff.engine.wording import quoted
from standoff.tables.links import is_loopback

logger = logging.getLogger(__name__)


def read_proxies(texts: Iterable[str]) -> list[str]:
    """Addresses and networks, separated by commas or spaces."""
    networks = []
    for text in " ".join(texts).replace(",", " ").split():
        try:
            network = ip_network(text, strict=False)
        except ValueError:
            raise SetupError(
                "--trusted-proxy takes an address or a network, such as 127.0.0.1 or "
                f"172.17.0.0/16, not {quoted(text)}."
            ) from None
        networks.append(str(network))
        if network.version == 4:
            # As a server that listens on :: sees it.
            networks.append(f"::ffff:{network.network_address}/{96 + network.prefixlen}")
    return networks


class Forwarded:
    """Trusts X-Forwarded-For and X-Forwarded-Proto from `trusted`, and from nobody else."""

    def __init__(self, app: ASGIApp, trusted: Sequence[str]) -> None:
        self._app: ASGIApp = ProxyHeadersMiddleware(app, list(trusted)) if trusted else app  # type: ignore[arg-type, assignment]
        self._may_warn = not trusted

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if self._may_warn and any(n == b"x-forwarded-for" for n, _ in scope.get("headers", ())):
            peer, _ = scope.get("client") or ("", 0)
            # From elsewhere it may be a stranger, whom the owner must not be told to trust.
            if is_loopback(peer):
                self._may_warn = False
                logger.warning(
                    "Requests come through a proxy, so all players share one address's limits. "
                    "If the proxy is yours, add --trusted-proxy %s.",
                    peer,
                )
        await self._app(scope, receive, send)


class SubPath:
    """Serves at the root and under the public address's path, so a proxy may strip it or not."""

    def __init__(self, app: ASGIApp, path: str) -> None:
        self._app, self._path = app, unquote(path)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        path = scope.get("path", "")
        if path == self._path and scope["type"] == "http":
            # The page's addresses are relative, so its own must end in a slash.
            query = scope["query_string"].decode("latin-1")
            home = f"{quote(path)}/?{query}" if query else f"{quote(path)}/"
            await RedirectResponse(home)(scope, receive, send)
            return
        if path.startswith(f"{self._path}/"):
            path = path.removeprefix(self._path)
            scope = {**scope, "path": path, "raw_path": quote(path).encode()}
        await self._app(scope, receive, send)

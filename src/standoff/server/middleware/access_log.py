"""Logs and counts each request by its route. Its URL may hold a join code, so is never used."""

import json
import logging
import time

from starlette.types import ASGIApp, Message, Receive, Scope, Send

from standoff.server.metrics import Metrics

logger = logging.getLogger(__name__)

_METHODS = frozenset({"GET", "HEAD", "POST"})
_LIMIT_STATUSES = frozenset({408, 413, 429})


class AccessLog:
    def __init__(self, app: ASGIApp, metrics: Metrics) -> None:
        self._app, self._metrics = app, metrics

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http":
            await self._request(scope, receive, send)
        elif scope["type"] == "websocket":
            await self._socket(scope, receive, send)
        else:
            await self._app(scope, receive, send)

    async def _request(self, scope: Scope, receive: Receive, send: Send) -> None:
        began, status, refusal = time.perf_counter(), 500, b""

        async def recording_send(message: Message) -> None:
            nonlocal status, refusal
            status = message.get("status", status)
            if status in _LIMIT_STATUSES:
                refusal += message.get("body", b"")
            await send(message)

        try:
            await self._app(scope, receive, recording_send)
        finally:
            seconds, route = time.perf_counter() - began, _route(scope)
            method = scope["method"] if scope["method"] in _METHODS else "OTHER"
            self._metrics.requests.labels(method, route, status).inc()
            self._metrics.request_seconds.labels(route).observe(seconds)
            client = _client(scope)
            logger.debug("%s %s %s %d in %.1f ms", client, method, route, status, 1000 * seconds)
            if refusal:
                logger.warning("%s went past a limit: %s", client, _detail(refusal))

    async def _socket(self, scope: Scope, receive: Receive, send: Send) -> None:
        began = time.perf_counter()
        self._metrics.sockets_opened.inc()
        with self._metrics.sockets.track_inprogress():
            await self._app(scope, receive, send)
        logger.debug("%s had a socket for %.1f s", _client(scope), time.perf_counter() - began)


def _route(scope: Scope) -> str:
    """A label of low cardinality. What is unknown, or refused by middleware, has no route."""
    if scope["path"].startswith("/static/"):
        return "/static"
    return getattr(scope.get("route"), "path", "none")


def _detail(refusal: bytes) -> object:
    """It names the limit, and quotes nothing that was sent."""
    try:
        return json.loads(refusal)["detail"]
    except (ValueError, LookupError):
        return "one with no name."


def _client(scope: Scope) -> str:
    host, _ = scope.get("client") or ("unknown", 0)
    return str(host)

"""A client for a Discord-style webhook.

The URL is a secret: no message or log ever contains it.
"""

import logging
import math
import re
from contextlib import suppress
from dataclasses import dataclass
from importlib.metadata import version
from typing import Any

import httpx

from standoff.engine.errors import SetupError
from standoff.tables.links import is_loopback

LONGEST_WAIT = 3600.0

# With no version in its path, a URL gets version 6, which gives its waits in milliseconds.
_VERSIONED, _ANY_VERSION = "/api/v10/webhooks/", re.compile(r"/api(?:/v[0-9])?/webhooks/")
_UNKNOWN_CHANNEL, _NEEDS_A_THREAD = 10003, 220001


@dataclass
class DeliveryError(Exception):
    """The message was not delivered, or may not have been."""

    reason: str
    """Fit for the log and for a moderator."""
    wait: float = 0
    """Seconds to wait, if the response asked for that."""
    is_general: bool = False
    """Whether any other game's message would fail too."""


def checked_url(text: str) -> httpx.URL:
    with suppress(httpx.InvalidURL, UnicodeError):
        url = httpx.URL(text.strip())
        if url.scheme in ("http", "https") and url.host:
            # Without this, Discord responds before it has saved the message.
            return url.copy_merge_params({"wait": "true"})
    raise SetupError("--webhook takes a URL that starts with https:// or http://.")


class Discord:
    def __init__(self, url: httpx.URL) -> None:
        self._given = url
        self._url = url.copy_with(path=_ANY_VERSION.sub(_VERSIONED, url.path, count=1))
        self.client = httpx.AsyncClient(
            timeout=30,
            trust_env=not is_loopback(url.host),
            # Discord may block a request that does not name itself in this form.
            headers={"User-Agent": f"DiscordBot (standoff, {version('standoff')})"},
        )
        self.cooldown = 0.0
        """Seconds to wait before the next message, by the last response's rate limit."""
        # httpx logs each URL that it asks for.
        for name in "httpx", "httpcore":
            logging.getLogger(name).setLevel(logging.WARNING)

    async def post(self, body: dict[str, Any], title: str, thread: str | None) -> str | None:
        """A forum channel takes messages only in threads. Returns the one that is this game's:
        `thread`, or a new one called `title`."""
        has_its_own = "thread_id" in self._url.params
        response = await self._request(body, None if has_its_own else thread)
        if thread and not has_its_own and _code(response) == _UNKNOWN_CHANNEL:
            # It has been deleted, or belongs to the channel of an earlier webhook.
            response, thread = await self._request(body, None), None
        if _code(response) == _NEEDS_A_THREAD:
            response = await self._request(body | {"thread_name": title}, None)
            made = str(_json(response).get("channel_id"))
            thread = made if re.fullmatch("[0-9]{1,20}", made) else None
        if not response.is_success:
            raise self._error_for(response)
        is_exhausted = response.headers.get("x-ratelimit-remaining") == "0"
        self.cooldown = _retry_after(response) if is_exhausted else 0
        return thread

    async def _request(self, body: dict[str, Any], thread: str | None) -> httpx.Response:
        url = self._url if thread is None else self._url.copy_merge_params({"thread_id": thread})
        try:
            response = await self.client.post(url, json=body)
        except httpx.HTTPError as error:
            reason = f"It could not be reached: {type(error).__name__}."
            raise DeliveryError(reason, is_general=True) from None
        if response.status_code == 404 and _code(response) is None and self._url != self._given:
            # Not Discord, then, and it has no versions.
            self._url = self._given
            return await self._request(body, thread)
        return response

    def _error_for(self, response: httpx.Response) -> DeliveryError:
        status, code, said = response.status_code, _code(response), _json(response).get("message")
        reason = f"It answered {status}" + (f", code {code}" if code else "")
        if isinstance(said, str):
            if secret := self._given.path.rstrip("/").rpartition("/")[2]:
                said = said.replace(secret, "...")
            reason += f": {''.join(filter(str.isprintable, said[:200])).rstrip('.')}"
        if status == 429:
            return DeliveryError(f"{reason}.", _retry_after(response), is_general=True)
        if status == 401 or (status == 404 and code != _UNKNOWN_CHANNEL):
            # Discord bans an address that goes on asking.
            return DeliveryError(f"{reason}.", math.inf, is_general=True)
        return DeliveryError(f"{reason}.", is_general=status >= 500)


def _json(response: httpx.Response) -> dict[str, object]:
    with suppress(ValueError, RecursionError):
        if isinstance(found := response.json(), dict):
            return found
    return {}


def _code(response: httpx.Response) -> int | None:
    code = None if response.is_success else _json(response).get("code")
    return code if isinstance(code, int) else None


def _retry_after(response: httpx.Response) -> float:
    """The longest wait that the headers or the body ask for."""
    asked = [response.headers.get(key) for key in ("retry-after", "x-ratelimit-reset-after")]
    return max(map(_seconds, [*asked, _json(response).get("retry_after")]))


def _seconds(value: object) -> float:
    with suppress(ValueError):
        if math.isfinite(seconds := float(str(value))):
            return min(max(seconds, 0), LONGEST_WAIT)
    return 0

"""Posting one message to a Discord-style webhook, and what its answers mean.

The URL is a password: no message or log ever holds it.
"""

import logging
import math
import re
from contextlib import suppress
from dataclasses import dataclass
from importlib.metadata import version
from ipaddress import ip_address
from typing import Any

import httpx

from standoff.engine.errors import SetupError

LONGEST_WAIT = 3600.0

# With no version in its path, a URL gets version 6, which gives its waits in milliseconds.
_VERSIONED, _ANY_VERSION = "/api/v10/webhooks/", re.compile(r"/api(?:/v[0-9])?/webhooks/")
_UNKNOWN_CHANNEL, _NEEDS_A_THREAD = 10003, 220001


@dataclass
class UndeliveredError(Exception):
    """The message was not taken, or may not have been."""

    why: str
    """Fit for the log and for a moderator."""
    wait: float = 0
    """In seconds, if the answer asked for one."""
    is_general: bool = False
    """Whether any other game's message would fail too."""


def checked_url(text: str) -> httpx.URL:
    with suppress(httpx.InvalidURL, UnicodeError):
        url = httpx.URL(text.strip())
        if url.scheme in ("http", "https") and url.host:
            # Without this, Discord answers before it knows whether the message was kept.
            return url.copy_merge_params({"wait": "true"})
    raise SetupError("--webhook takes a URL that starts with https:// or http://.")


class Discord:
    def __init__(self, url: httpx.URL) -> None:
        self._given = url
        self._url = url.copy_with(path=_ANY_VERSION.sub(_VERSIONED, url.path, count=1))
        self.client = httpx.AsyncClient(
            timeout=30,
            trust_env=not _is_loopback(url.host),
            # Discord may block a request that does not name itself in this form.
            headers={"User-Agent": f"DiscordBot (standoff, {version('standoff')})"},
        )
        self.rest = 0.0
        """The seconds that the last answer asked to leave before the next message."""
        # httpx logs each URL that it asks for.
        for name in "httpx", "httpcore":
            logging.getLogger(name).setLevel(logging.WARNING)

    async def post(self, body: dict[str, Any], title: str, thread: str | None) -> str | None:
        """A forum channel takes messages only in threads. Returns the one that is this game's:
        `thread`, or a new one called `title`."""
        has_its_own = "thread_id" in self._url.params
        answer = await self._ask(body, None if has_its_own else thread)
        if thread and not has_its_own and _code(answer) == _UNKNOWN_CHANNEL:
            # It has been deleted, or belongs to the channel of an earlier webhook.
            answer, thread = await self._ask(body, None), None
        if _code(answer) == _NEEDS_A_THREAD:
            answer = await self._ask(body | {"thread_name": title}, None)
            made = str(_json(answer).get("channel_id"))
            thread = made if re.fullmatch("[0-9]{1,20}", made) else None
        if not answer.is_success:
            raise self._refusal(answer)
        is_spent = answer.headers.get("x-ratelimit-remaining") == "0"
        self.rest = _asked_wait(answer) if is_spent else 0
        return thread

    async def _ask(self, body: dict[str, Any], thread: str | None) -> httpx.Response:
        url = self._url if thread is None else self._url.copy_merge_params({"thread_id": thread})
        try:
            answer = await self.client.post(url, json=body)
        except httpx.HTTPError as error:
            why = f"It could not be reached: {type(error).__name__}."
            raise UndeliveredError(why, is_general=True) from None
        if answer.status_code == 404 and _code(answer) is None and self._url != self._given:
            # Not Discord, then, and it has no versions.
            self._url = self._given
            return await self._ask(body, thread)
        return answer

    def _refusal(self, answer: httpx.Response) -> UndeliveredError:
        status, code, said = answer.status_code, _code(answer), _json(answer).get("message")
        why = f"It answered {status}" + (f", code {code}" if code else "")
        if isinstance(said, str):
            if secret := self._given.path.rstrip("/").rpartition("/")[2]:
                said = said.replace(secret, "...")
            why += f": {''.join(filter(str.isprintable, said[:200])).rstrip('.')}"
        if status == 429:
            return UndeliveredError(f"{why}.", _asked_wait(answer), is_general=True)
        if status == 401 or (status == 404 and code != _UNKNOWN_CHANNEL):
            # Discord bans an address that goes on asking.
            return UndeliveredError(f"{why}.", math.inf, is_general=True)
        return UndeliveredError(f"{why}.", is_general=status >= 500)


def _is_loopback(host: str) -> bool:
    with suppress(ValueError):
        return ip_address(host).is_loopback
    return host == "localhost"


def _json(answer: httpx.Response) -> dict[str, object]:
    with suppress(ValueError, RecursionError):
        if isinstance(found := answer.json(), dict):
            return found
    return {}


def _code(answer: httpx.Response) -> int | None:
    code = None if answer.is_success else _json(answer).get("code")
    return code if isinstance(code, int) else None


def _asked_wait(answer: httpx.Response) -> float:
    """The longest that the headers or the body ask for."""
    asked = [answer.headers.get(key) for key in ("retry-after", "x-ratelimit-reset-after")]
    return max(map(_seconds, [*asked, _json(answer).get("retry_after")]))


def _seconds(value: object) -> float:
    with suppress(ValueError):
        if math.isfinite(seconds := float(str(value))):
            return min(max(seconds, 0), LONGEST_WAIT)
    return 0

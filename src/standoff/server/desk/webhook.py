"""Sends the public updates of the desks that are put on it to one Discord-style webhook.

It reads what is already stored and keeps its own mark there, so no move waits for it, and an update
that a restart cuts short is sent again. The URL is a password: no message or log ever holds it.
"""

import asyncio
import logging
import math
from contextlib import suppress

import httpx
from msgspec.structs import replace

from standoff.engine.errors import SetupError
from standoff.forum.formats import LIMITS, Block, Format, Style, render, webhook_bodies
from standoff.server.address import is_loopback
from standoff.server.database import SENDING_WEBHOOKS
from standoff.server.desk.asking import desk_of
from standoff.server.desk.books import Mark
from standoff.server.desk.letters import Letters
from standoff.server.errors import StoreError
from standoff.server.hall import Hall
from standoff.server.store.reads import Stamp
from standoff.server.table import Table

logger = logging.getLogger(__name__)

GATHER_SECONDS = 2.0
"""Moves that come close together make one update."""
FIRST_RETRY, LONGEST_RETRY = 2.0, 300.0
LONGEST_WAIT = 24 * 3600.0
_HEADING_ROOM = 100


class _GoneError(Exception):
    """The webhook has been deleted, or never was."""


def checked_url(text: str) -> httpx.URL:
    with suppress(httpx.InvalidURL, UnicodeError):
        url = httpx.URL(text.strip())
        if url.scheme in ("http", "https") and url.host:
            # Without this, Discord answers before it knows whether the message was kept.
            return url.copy_merge_params({"wait": "true"})
    raise SetupError("--webhook takes a URL that starts with https:// or http://.")


class Webhook:
    def __init__(self, url: httpx.URL) -> None:
        self._url = url
        # In case the database fails, since an update must not go out again and again.
        self._told: dict[tuple[str, str], Mark] = {}
        # httpx logs each URL that it asks for.
        for name in "httpx", "httpcore":
            logging.getLogger(name).setLevel(logging.WARNING)

    async def run(self, hall: Hall) -> None:
        """Of several servers on one database, one sends."""
        proxied = not is_loopback(self._url.host)
        seen: dict[str, Stamp] = {}
        async with httpx.AsyncClient(timeout=30, trust_env=proxied) as client:
            while True:
                await asyncio.sleep(GATHER_SECONDS)
                try:
                    desks = (
                        await hall.store.desks() if await hall.store.leads(SENDING_WEBHOOKS) else {}
                    )
                except StoreError:
                    continue
                for table_id, stamp in desks.items() - seen.items():
                    try:
                        if await _may_have_news(hall, table_id):
                            table = await hall.table(table_id)
                            with table.in_use():
                                await self._tell(client, table)
                    except _GoneError as error:
                        logger.error("The webhook answered %s, so it is switched off.", error)
                        return
                    except Exception as error:
                        cause = error if isinstance(error, StoreError) else type(error).__name__
                        logger.error("An update of %s for the webhook failed: %s", table_id, cause)
                        if type(error) is StoreError:
                            continue  # so it is tried again
                    seen[table_id] = stamp

    async def _tell(self, client: httpx.AsyncClient, table: Table) -> None:
        desk, match = desk_of(table)
        if desk.webhook is None:
            return
        letters = Letters(table)
        copy = table.row.id, table.row.edition
        mark, now = max(desk.webhook, self._told.get(copy, Mark())), letters.now()
        if not letters.has_news(mark):
            return
        style = Style(Format.discord, LIMITS[Format.discord] - _HEADING_ROOM)
        [heading] = render([Block("heading", [f"{match.game.title}, table {table.row.id}"])], style)
        for body in webhook_bodies(f"{heading}\n{part}" for part in letters.update(mark, style)):
            await self._send(client, body)
        self._told[copy] = now
        await table.alone(lambda: _keep(table, now))

    async def _send(self, client: httpx.AsyncClient, body: dict[str, object]) -> None:
        """Returns once the message is taken or refused for good, and the next may go."""
        retry = FIRST_RETRY
        while True:
            try:
                answer = await client.post(self._url, json=body)
            except httpx.HTTPError as error:
                trouble = type(error).__name__
            else:
                status = answer.status_code
                if status in (401, 403, 404):
                    raise _GoneError(status)
                if status == 429:
                    await asyncio.sleep(_asked_wait(answer) or retry)
                    retry = min(retry * 2, LONGEST_RETRY)
                    continue
                if status < 500:
                    if not answer.is_success:
                        logger.error("The webhook refused a message with %s.", status)
                    if answer.headers.get("x-ratelimit-remaining") == "0":
                        await asyncio.sleep(_asked_wait(answer) or FIRST_RETRY)
                    return
                trouble = f"status {status}"
            logger.warning("The webhook failed (%s). Trying again in %g seconds.", trouble, retry)
            await asyncio.sleep(retry)
            retry = min(retry * 2, LONGEST_RETRY)


async def _may_have_news(hall: Hall, table_id: str) -> bool:
    """Saves loading the desks that are not on the webhook, or whose end it has told."""
    row, _ = await hall.outline(table_id)
    if row.desk is None or (told := row.desk.webhook) is None:
        return False
    return bool(row.waiting) or await hall.store.move(table_id, told.step) is not None


async def _keep(table: Table, mark: Mark) -> None:
    desk, _ = desk_of(table)
    if desk.webhook is not None:
        await table.commit(row=replace(table.row, desk=replace(desk, webhook=mark)))


def _asked_wait(answer: httpx.Response) -> float:
    """The longest wait that the headers ask for, or else the body's."""
    waits = [
        _seconds(answer.headers.get(key)) for key in ("retry-after", "x-ratelimit-reset-after")
    ]
    if not any(waits):
        with suppress(ValueError, AttributeError):
            return _seconds(answer.json().get("retry_after"))
    return max(waits)


def _seconds(value: object) -> float:
    with suppress(ValueError):
        if math.isfinite(seconds := float(str(value))):
            return min(max(seconds, 0), LONGEST_WAIT)
    return 0

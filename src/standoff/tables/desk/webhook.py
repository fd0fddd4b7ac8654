"""Sends the public updates of subscribed desks to one Discord-style webhook, at least once.

It polls what is already stored and keeps its own cursor there, so no move waits for it, and an
update that a restart interrupts is sent again. Only a delivery advances the cursor. A failure is
logged, and stored in the desk for its moderator.
"""

import asyncio
import logging
import math
import time
from collections import deque
from dataclasses import dataclass, field
from typing import Any

import httpx
from msgspec.structs import replace

from standoff.engine.wording import format_duration
from standoff.forum.formats import LIMITS, Block, Format, Style, render, webhook_bodies
from standoff.storage.database import WEBHOOK_LOCK
from standoff.storage.desk_state import Cursor
from standoff.storage.errors import CorruptTableError, StoreError
from standoff.storage.reads import TableVersion
from standoff.tables.desk.access import desk_of, snapshot
from standoff.tables.desk.autoplay import run_in_queue
from standoff.tables.desk.discord import DeliveryError, Discord
from standoff.tables.desk.outbox import MessageWriter
from standoff.tables.registry import TableRegistry
from standoff.tables.table import Table

logger = logging.getLogger(__name__)

POLL_SECONDS = 2.0
"""Moves that come close together make one update."""
FIRST_RETRY, LONGEST_RETRY = 2.0, 300.0
MESSAGES_PER_ROUND = 5
"""For one desk, so that a long update does not starve the others."""
_HEADING_ROOM = 100


@dataclass
class _Backoff:
    until: float = 0
    seconds: float = FIRST_RETRY
    why: str | None = None

    @property
    def is_waiting(self) -> bool:
        return time.monotonic() < self.until

    def fail(self, table_id: str, why: str, asked: float = 0) -> None:
        wait, self.seconds = asked or self.seconds, min(self.seconds * 2, LONGEST_RETRY)
        self.until = time.monotonic() + wait
        if math.isinf(wait):
            self.why = f"{why} So it is switched off until the server starts again."
            logger.error("The webhook failed for table %s. %s", table_id, self.why)
        else:
            self.why = f"{why} It will be tried again."
            again = format_duration(math.ceil(wait))
            logger.warning(
                "The webhook failed for table %s. %s Next try in %s.", table_id, why, again
            )


@dataclass
class _Outbox:
    """The unsent part of one desk's update, so that a retry repeats none of its messages."""

    start: tuple[str, Cursor | None] | None = None
    """The desk's edition and cursor when the update was written."""
    end: Cursor = field(default_factory=Cursor)
    bodies: deque[dict[str, Any]] = field(default_factory=deque)
    thread: str | None = None
    backoff: _Backoff = field(default_factory=_Backoff)


class Webhook:
    def __init__(self, url: httpx.URL) -> None:
        self._discord = Discord(url)
        self._backoff = _Backoff()
        self._outboxes: dict[str, _Outbox] = {}

    async def run(self, registry: TableRegistry) -> None:
        """If several servers share a database, only the leader sends."""
        seen: dict[str, TableVersion] = {}
        async with self._discord.client:
            while True:
                await asyncio.sleep(POLL_SECONDS)
                try:
                    is_leader = await registry.store.is_leader(WEBHOOK_LOCK)
                    desks = await registry.store.desks() if is_leader else {}
                except StoreError:
                    continue
                self._outboxes = {key: box for key, box in self._outboxes.items() if key in desks}
                for table_id, version in desks.items():
                    if seen.get(table_id) != version or table_id in self._outboxes:
                        await self._process(registry, table_id)
                seen = desks

    async def _process(self, registry: TableRegistry, table_id: str) -> None:
        """The desk has an outbox afterwards if there is more to do for it."""
        outbox = self._outboxes.setdefault(table_id, _Outbox())
        if outbox.start is None and outbox.backoff.is_waiting:
            return
        try:
            if await _may_have_update(registry, table_id):
                table = await registry.table(table_id)
                with table.activity.in_use():
                    if not await self._deliver(table, outbox):
                        return
        except CorruptTableError:
            pass  # which has been logged
        except StoreError:
            return
        except Exception as error:
            # Log only the type: the message may name cards.
            outbox.backoff.fail(table_id, f"Its update raised {type(error).__name__}.")
            return
        del self._outboxes[table_id]

    async def _deliver(self, table: Table, outbox: _Outbox) -> bool:
        """Returns whether nothing was left to send."""
        desk, match = desk_of(table)
        if desk.webhook is None:
            return True
        title = f"{match.game.about.title}, table {table.row.id}"
        if outbox.start != (start := (table.row.edition, desk.webhook)):
            update = await run_in_queue(table, _update, snapshot(table), desk.webhook, title)
            outbox.end, outbox.bodies = update
            if not outbox.bodies:
                return True
            outbox.start, outbox.thread = start, outbox.thread or desk.webhook_thread
        for _ in range(MESSAGES_PER_ROUND):
            if not outbox.bodies or self._backoff.is_waiting or outbox.backoff.is_waiting:
                break
            await self._send(table.row.id, title, outbox)
        error_text = (self._backoff.why or outbox.backoff.why) if outbox.bodies else None
        await table.locked(lambda: _save_progress(table, outbox, error_text))
        return False

    async def _send(self, table_id: str, title: str, outbox: _Outbox) -> None:
        try:
            outbox.thread = await self._discord.post(outbox.bodies[0], title, outbox.thread)
        except DeliveryError as error:
            if not error.is_general:
                self._backoff = _Backoff()
            backoff = self._backoff if error.is_general else outbox.backoff
            backoff.fail(table_id, error.reason, error.wait)
            return
        outbox.bodies.popleft()
        self._backoff, outbox.backoff = _Backoff(), _Backoff()
        if (rest := self._discord.cooldown) > POLL_SECONDS:
            self._backoff.fail(table_id, "Its rate limit is used up.", rest)
        else:
            await asyncio.sleep(rest)


def _update(table: Table, cursor: Cursor, title: str) -> tuple[Cursor, deque[dict[str, Any]]]:
    writer = MessageWriter(table)
    style = Style(Format.discord, LIMITS[Format.discord] - _HEADING_ROOM)
    parts = writer.update(cursor, style) if writer.has_update(cursor) else []
    [heading] = render([Block("heading", [title])], style)
    return writer.now(), deque(webhook_bodies(f"{heading}\n{part}" for part in parts))


async def _may_have_update(registry: TableRegistry, table_id: str) -> bool:
    """Avoids loading desks that are not subscribed, or whose end has been sent."""
    row, _ = await registry.outline(table_id)
    if row.desk is None or (cursor := row.desk.webhook) is None:
        return False
    return bool(row.waiting) or await registry.store.move(table_id, cursor.step) is not None


async def _save_progress(table: Table, outbox: _Outbox, error_text: str | None) -> None:
    desk, _ = desk_of(table)
    if outbox.start != (table.row.edition, desk.webhook):
        return
    cursor = desk.webhook if outbox.bodies else outbox.end
    after = replace(desk, webhook=cursor, webhook_thread=outbox.thread, webhook_trouble=error_text)
    if after != desk:
        await table.commit(row=replace(table.row, desk=after))

"""Schedules a table's bot moves: for bot seats, for stand-ins, and for anyone out of time."""

import asyncio
import logging
from typing import NamedTuple

from standoff.bots.levels import searches
from standoff.engine.model import Move, Seat
from standoff.storage.errors import RefusedError
from standoff.tables import clocks, cpu_quota
from standoff.tables.bots import fallback
from standoff.tables.desk import autoplay
from standoff.tables.pending_change import PendingChange
from standoff.tables.table import Table, bots_due

logger = logging.getLogger(__name__)

RETRY_SECONDS = 2.0
TAKEOVER_MARGIN = 2.0
# A sleep does not count the time for which the computer was suspended, so long ones are split.
MAX_SLEEP = 60.0
# After this many moves in which no person was awaited, they are all out, and want the next game.
FAST_FORWARD_AFTER = 80
FAST_FORWARD_DELAY = 0.1
# A search fills the bot's delay, within these bounds, and has a margin in which to answer.
SHORTEST_SEARCH, LONGEST_SEARCH, SEARCH_MARGIN = 0.2, 0.75, 0.2


def takeover_seconds(delay: float) -> float:
    """How long another server's bots may be overdue before this one plays them."""
    return 2 * delay + TAKEOVER_MARGIN


class SearchResult(NamedTuple):
    prompt: int | None
    question: fallback.Question
    answer: Move | None


class BotScheduler:
    """Bots that are awaited together move concurrently, each in a task of its own.

    Of several servers, the one that last changed the table plays its bots. Should two both try,
    optimistic locking lets only one move through.
    """

    def __init__(self, table: Table, delay: float) -> None:
        self._table = table
        self._delay = delay
        self._moves_without_people = 0
        self._tasks: dict[Seat, asyncio.Task[None]] = {}
        self._clock_task: asyncio.Task[None] | None = None
        self._next_deadline: float | None = None
        self._takeover_task: asyncio.Task[None] | None = None
        table.subscribers.add(self._schedule)
        self._schedule()

    def stop(self) -> None:
        self._table.subscribers.discard(self._schedule)
        for task in filter(None, [self._clock_task, self._takeover_task, *self._tasks.values()]):
            task.cancel()

    def _is_stopped(self) -> bool:
        return self._table.fatal_error is not None or self._table.activity.is_suspended

    def _due(self) -> list[Seat]:
        table = self._table
        return [] if self._is_stopped() else bots_due(table.row, table.people, table.match)

    def _due_here(self) -> list[Seat]:
        return [] if self._table.changed_elsewhere and self._table.store.is_shared else self._due()

    def _deadlines(self) -> dict[Seat, float]:
        table = self._table
        if self._is_stopped() or table.match is None:
            return {}
        people = set(table.match.waiting).difference(self._due())
        return {seat: at for seat, at in clocks.enforced(table.row).items() if seat in people}

    def _current_delay(self) -> float:
        has_people = any(person.bot is None for person in self._table.people)
        is_fast = has_people and self._moves_without_people >= FAST_FORWARD_AFTER
        return self._delay * (FAST_FORWARD_DELAY if is_fast else 1)

    def _schedule(self) -> None:
        table = self._table
        if table.match and any(table.person_in(seat).bot is None for seat in table.match.waiting):
            self._moves_without_people = 0
        for seat in (here := self._due_here()):
            if seat not in self._tasks or self._tasks[seat].done():
                self._tasks[seat] = asyncio.create_task(self._play_seat(seat))
        if not here and self._due() and (self._takeover_task is None or self._takeover_task.done()):
            self._takeover_task = asyncio.create_task(self._take_over_if_overdue())
        earliest = min(self._deadlines().values(), default=None)
        if earliest != self._next_deadline:
            if self._clock_task is not None:
                self._clock_task.cancel()
            self._next_deadline = earliest
            self._clock_task = asyncio.create_task(self._enforce_deadlines())

    async def _take_over_if_overdue(self) -> None:
        while self._due() and not self._due_here():
            version = self._table.row.version
            await asyncio.sleep(takeover_seconds(self._delay))
            if self._table.row.version == version:
                self._table.changed_elsewhere = False
                self._schedule()

    async def _play_seat(self, seat: Seat) -> None:
        while seat in (due := self._due_here()):
            # The wait depends only on who is and was awaited, so a bot's timing leaks no secret.
            # Several bots are spread over a second delay, so that people can follow each.
            wait = self._current_delay() * (1 + due.index(seat) / len(due))
            if self._table.row.desk is None and searches(self._table.person_in(seat).bot):
                await self._try_move(seat, await self._search(seat, wait))
            else:
                await asyncio.sleep(wait)
                await self._try_move(seat)

    async def _search(self, seat: Seat, wait: float) -> SearchResult:
        table = self._table
        prompt, asked = table.prompt_of(seat), PendingChange(table).bot_question(seat)
        seconds = min(max(wait - SEARCH_MARGIN, SHORTEST_SEARCH), LONGEST_SEARCH)
        limit = seconds + SEARCH_MARGIN
        answer = await table.search_pools.bots.choose(asked, seconds, limit, max(wait, limit))
        return SearchResult(prompt, asked, answer)

    async def _enforce_deadlines(self) -> None:
        while deadlines := self._deadlines():
            seat = min(deadlines, key=deadlines.__getitem__)
            if (left := deadlines[seat] - self._table.store.clock()) > 0:
                await asyncio.sleep(min(left, MAX_SLEEP))
            else:
                await self._try_move(seat)

    async def _try_move(self, seat: Seat, found: SearchResult | None = None) -> None:
        cpu_quota.CURRENT.set(self._table.activity.bot_quota)
        try:
            await self._table.locked(lambda: self._move(seat, found))
        except Exception as error:
            if not isinstance(error, RefusedError):  # the store logs its own failures
                logger.exception("A bot could not move at table %s.", self._table.row.id)
            await asyncio.sleep(RETRY_SECONDS)

    async def _move(self, seat: Seat, found: SearchResult | None) -> None:
        """Checks again first: the player may have moved, or the host paused, during the wait."""
        table = self._table
        is_late = self._deadlines().get(seat, float("inf")) <= table.store.clock()
        if not is_late and seat not in self._due_here():
            return
        pending, chosen = PendingChange(table), None
        if pending.row.desk is not None:  # a desk's bots and orders play as part of any change
            await autoplay.finish(pending)
            return
        if found is not None:
            if found.prompt != table.prompt_of(seat):
                return
            chosen = fallback.checked(pending.match, seat, found.question, found.answer)
        self._moves_without_people += 1
        is_watched = len(table.subscribers) > 1
        table.activity.unwatched_moves = 0 if is_watched else table.activity.unwatched_moves + 1
        pending.play_bot(seat, chosen, is_late=is_late)
        await pending.commit()

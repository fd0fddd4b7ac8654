"""When bots move: in their own seats, for leavers, and for anyone whose time has run out."""

import asyncio
import logging
import time
from typing import NamedTuple

from standoff.bots.levels import searches
from standoff.engine.records import Move, Seat
from standoff.storage.errors import RefusedError
from standoff.tables import clocks, cpu_quota, history
from standoff.tables.bots import fallback
from standoff.tables.draft import Draft
from standoff.tables.table import Table, bots_due

logger = logging.getLogger(__name__)

RETRY_SECONDS = 2.0
GRACE_SECONDS = 2.0
# A sleep does not count the time for which the computer itself slept, so long ones are cut up.
LONGEST_SLEEP = 60.0
# After this many moves in which no person was awaited, they are all out, and want the next game.
PATIENCE_MOVES = 80
HURRIED = 0.1
# A search fills the bot's wait, within these bounds, and has a little longer to hand in its move.
SHORTEST_SEARCH, LONGEST_SEARCH, HANDING_IN = 0.2, 0.75, 0.2


def take_over_seconds(delay: float) -> float:
    """How long another server's bots may keep still before this one plays them."""
    return 2 * delay + GRACE_SECONDS


class Thought(NamedTuple):
    prompt: int | None
    asked: fallback.Question
    answer: Move | None


class BotSeats:
    """Those awaited together move side by side, not one after another.

    Of several servers, the one that last changed the table plays its bots. Should two both try,
    the table's version lets only one move through.
    """

    def __init__(self, table: Table, delay: float) -> None:
        self._table = table
        self._delay = delay
        self._moves_alone = 0
        self._tasks: dict[Seat, asyncio.Task[None]] = {}
        self._alarm: asyncio.Task[None] | None = None
        self._alarm_at: float | None = None
        self._standby: asyncio.Task[None] | None = None
        table.watchers.add(self._wake)
        self._wake()

    def stop(self) -> None:
        self._table.watchers.discard(self._wake)
        for task in filter(None, [self._alarm, self._standby, *self._tasks.values()]):
            task.cancel()

    def _due(self) -> list[Seat]:
        table = self._table
        return (
            [] if table.gone or table.is_dozing else bots_due(table.row, table.people, table.match)
        )

    def _ours(self) -> list[Seat]:
        return [] if self._table.changed_elsewhere and self._table.store.is_shared else self._due()

    def _deadlines(self) -> dict[Seat, float]:
        table = self._table
        if table.gone or table.is_dozing or not table.row.deadlines:
            return {}
        people = set(table.match.waiting if table.match else ()).difference(self._due())
        return {seat: at for seat, at in clocks.enforced(table.row).items() if seat in people}

    def _pace(self) -> float:
        has_people = any(person.bot is None for person in self._table.people)
        rollout_move = has_people and self._moves_alone >= PATIENCE_MOVES
        return self._delay * (HURRIED if rollout_move else 1)

    def _wake(self) -> None:
        table = self._table
        is_timed = self._alarm_at is not None or table.row.deadlines
        if not (is_timed or table.row.bot_due or self._moves_alone or self._due()):
            return
        if table.match and any(table.person_in(seat).bot is None for seat in table.match.waiting):
            self._moves_alone = 0
        for seat in (ours := self._ours()):
            if seat not in self._tasks or self._tasks[seat].done():
                self._tasks[seat] = asyncio.create_task(self._play_seat(seat))
        if not ours and self._due() and (self._standby is None or self._standby.done()):
            self._standby = asyncio.create_task(self._stand_by())
        earliest = min(self._deadlines().values(), default=None)
        if earliest != self._alarm_at:
            if self._alarm is not None:
                self._alarm.cancel()
            self._alarm_at, self._alarm = earliest, asyncio.create_task(self._watch_clocks())

    async def _stand_by(self) -> None:
        while self._due() and not self._ours():
            version = self._table.row.version
            await asyncio.sleep(take_over_seconds(self._delay))
            if self._table.row.version == version:
                self._table.changed_elsewhere = False
                self._wake()

    async def _play_seat(self, seat: Seat) -> None:
        while seat in (due := self._ours()):
            # The wait rests only on who is and was awaited, so a bot's pace tells no secret.
            # Several are spread over a second delay, so that people can follow each.
            wait = self._pace() * (1 + due.index(seat) / len(due))
            if self._table.row.desk is None and searches(self._table.person_in(seat).bot):
                await self._try(seat, await self._think(seat, wait))
            else:
                await asyncio.sleep(wait)
                await self._try(seat)

    async def _think(self, seat: Seat, wait: float) -> Thought:
        """Takes the same time whether the move is forced, hard, or never comes."""
        table, thinkers = self._table, self._table.search_pools.bots
        prompt, draft = table.prompt_of(seat), Draft(table)
        asked = fallback.question_for(draft.match, seat, draft.bot_in(seat), draft.bot_seed(seat))
        seconds = min(max(wait - HANDING_IN, SHORTEST_SEARCH), LONGEST_SEARCH)
        await thinkers.ready()
        answer, _ = await asyncio.gather(
            thinkers.ask(fallback.search, asked, seconds, seconds + HANDING_IN),
            asyncio.sleep(max(wait, seconds + HANDING_IN)),
        )
        return Thought(prompt, asked, answer)

    async def _watch_clocks(self) -> None:
        while deadlines := self._deadlines():
            seat = min(deadlines, key=deadlines.__getitem__)
            if (left := deadlines[seat] - time.time()) > 0:
                await asyncio.sleep(min(left, LONGEST_SLEEP))
            else:
                await self._try(seat)

    async def _try(self, seat: Seat, thought: Thought | None = None) -> None:
        cpu_quota.PAYER.set(self._table.payer)
        try:
            await self._table.locked(lambda: self._move(seat, thought))
        except Exception as error:
            if not isinstance(error, RefusedError):  # the store logs its own failures
                logger.exception("A bot could not move at table %s.", self._table.row.id)
            await asyncio.sleep(RETRY_SECONDS)

    async def _move(self, seat: Seat, thought: Thought | None) -> None:
        """Looks again first: the player may have moved, or the host paused, during the wait."""
        is_late = self._deadlines().get(seat, float("inf")) <= time.time()
        if not is_late and seat not in self._ours():
            return
        draft, chosen = Draft(self._table), None
        if draft.row.desk is not None:  # whose bots and orders play as a change is finished
            await history.finish(draft)
            return
        if thought is not None:
            if thought.prompt != self._table.prompt_of(seat):
                return
            chosen = fallback.checked(draft.match, seat, thought.asked, thought.answer)
        self._moves_alone += 1
        is_watched = len(self._table.watchers) > 1
        self._table.unwatched = 0 if is_watched else self._table.unwatched + 1
        draft.play_bot(seat, chosen, is_late=is_late)
        await history.finish(draft)

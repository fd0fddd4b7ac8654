"""When a table's bots move. Those awaited together move side by side, not one after another."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

from standoff.engine.records import Seat
from standoff.server.errors import StoreError

logger = logging.getLogger(__name__)

RETRY_SECONDS = 2.0


class BotSeats:
    def __init__(
        self, delay: float, due: Callable[[], list[Seat]], move: Callable[[Seat], Awaitable[None]]
    ) -> None:
        self._delay = delay
        self._due = due
        self._move = move
        self._tasks: dict[Seat, asyncio.Task[None]] = {}
        self._stopped = False

    def wake(self) -> None:
        for seat in [] if self._stopped else self._due():
            if seat not in self._tasks or self._tasks[seat].done():
                self._tasks[seat] = asyncio.create_task(self._run(seat))

    def stop(self) -> None:
        self._stopped = True
        for task in self._tasks.values():
            task.cancel()

    async def _run(self, seat: Seat) -> None:
        while seat in (due := self._due()):
            # The wait rests on who is awaited and nothing else, so a bot's pace tells no secret.
            # Several are spread over a second delay, so that people can follow each.
            await asyncio.sleep(self._delay * (1 + due.index(seat) / len(due)))
            try:
                await self._move(seat)
            except Exception as error:
                logger.error("A bot could not move.", exc_info=not isinstance(error, StoreError))
                await asyncio.sleep(RETRY_SECONDS)

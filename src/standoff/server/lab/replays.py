"""Simulated games, played again from their seeds for the replay viewer. None is stored."""

import asyncio
import logging
from hashlib import blake2b

import msgspec
from msgspec import Struct

from standoff.engine.house_rules import changed_rules
from standoff.engine.match import Match
from standoff.engine.records import Viewer
from standoff.engine.seeded import SeededChance
from standoff.lab.plans import Plan
from standoff.server.lab import jobs, work
from standoff.server.lab.sharing import need_share
from standoff.storage.errors import NotFoundError, StoreError
from standoff.storage.schema import LogRow
from standoff.storage.snapshots import unpacked
from standoff.tables import cpu_quota
from standoff.tables.errors import TooFastError
from standoff.tables.limits import Limits
from standoff.tables.replay import Frame, frame_of, no_such_step
from standoff.workers import Worker, WorkerError

logger = logging.getLogger(__name__)

MOST_KEPT = 8
MOST_PENDING = 6
MOST_SECONDS = 120
RETRY_SECONDS = 5


class Billing(Struct, kw_only=True):
    id: str
    game: str
    number: int
    seed: int
    names: list[str]
    bots: list[str]
    changed_rules: dict[str, object]
    last: int


class Replays:
    def __init__(self) -> None:
        self._kept: dict[str, work.Film] = {}
        self._pinned: dict[str, work.Film] = {}
        self._worker = Worker(jobs.NICENESS)
        self._turn = asyncio.Lock()
        self._pending: list[str] = []
        """The address that asked for each."""

    def pin(self, film: work.Film) -> str:
        """For a game that only a command could play, such as one with a user's own bot."""
        film_id = _id_of(film.plan, film.number)
        self._pinned[film_id] = film
        return film_id

    async def make(self, plan: Plan, number: int, address: str, limits: Limits) -> str:
        film_id = _id_of(plan, number)
        if film_id in self._kept:
            return film_id
        need_share(address, self._pending, limits, "playback", RETRY_SECONDS)
        if len(self._pending) >= MOST_PENDING:
            raise TooFastError(
                "Other games are being played back. Try again in a moment.", RETRY_SECONDS
            )
        self._pending.append(address)
        try:
            async with self._turn:
                if film_id not in self._kept:
                    self._kept[film_id] = await self._worker.call(
                        work.film, plan, number, seconds=MOST_SECONDS
                    )
        except WorkerError as error:
            logger.error("A simulated game of %s could not be played back: %s", plan.game, error)
            raise StoreError("That game could not be played back. The log says why.") from None
        finally:
            self._pending.remove(address)
        self._kept = dict(list(self._kept.items())[-MOST_KEPT:])
        return film_id

    def billing(self, film_id: str) -> Billing:
        film = self._find(film_id)
        match = _match(film.stills[0])
        return Billing(
            id=film_id,
            game=film.plan.game,
            number=film.number,
            seed=film.plan.seed,
            names=match.names,
            bots=film.bots,
            changed_rules=changed_rules(match.rules),
            last=len(film.stills) - 1,
        )

    async def frame(self, film_id: str, step: int, seat: Viewer, earlier: bool) -> Frame:
        stills = self._find(film_id).stills
        if step >= len(stills):
            raise no_such_step(step, len(stills) - 1)
        return await cpu_quota.aside(_frame, stills, step, seat, earlier)

    def close(self) -> None:
        self._worker.stop()

    def _find(self, film_id: str) -> work.Film:
        if film_id in self._kept:
            # Last in the order is last to be dropped.
            self._kept[film_id] = self._kept.pop(film_id)
        if (film := self._pinned.get(film_id) or self._kept.get(film_id)) is None:
            raise NotFoundError("That game is no longer kept. Reload, or open it from its report.")
        return film


def _id_of(plan: Plan, number: int) -> str:
    return blake2b(msgspec.json.encode([plan, number], order="sorted"), digest_size=8).hexdigest()


def _frame(stills: list[work.Still], step: int, seat: Viewer, earlier: bool) -> Frame:
    before = [[LogRow(*line) for line in one.log] for one in stills[: step if earlier else 0]]
    log = [LogRow(*line) for line in stills[step].log]
    return frame_of(_match(stills[step]), step, len(stills) - 1, seat, log, before)


def _match(still: work.Still) -> Match:
    return unpacked(still.state, SeededChance(0))

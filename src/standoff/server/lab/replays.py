"""Simulated games, played again from their seeds for the replay viewer. None is stored."""

import asyncio
import logging
from hashlib import blake2b

import msgspec

from standoff.engine.house_rules import changed_rules
from standoff.engine.match import Match
from standoff.engine.model import Viewer
from standoff.engine.seeded import SeededChance
from standoff.lab.plans import Plan
from standoff.server.lab import jobs, work
from standoff.server.lab.requests import check_address_quota
from standoff.storage.errors import NotFoundError, StoreError
from standoff.storage.snapshots import decode_snapshot
from standoff.tables import cpu_quota
from standoff.tables.errors import RateLimitError
from standoff.tables.limits import Limits
from standoff.tables.replay import Frame, frame_of, no_such_step
from standoff.workers import Worker, WorkerError

logger = logging.getLogger(__name__)

MOST_KEPT = 8
MOST_PENDING = 6
MOST_SECONDS = 120
RETRY_SECONDS = 5


class Replays:
    def __init__(self) -> None:
        self._cache: dict[str, work.Recording] = {}
        self._pinned: dict[str, work.Recording] = {}
        self._worker = Worker(jobs.NICENESS)
        self._lock = asyncio.Lock()
        self._pending: list[str] = []
        """The address that asked for each."""

    def pin(self, recording: work.Recording) -> str:
        """Keeps a game that the server cannot play again, such as one with a user's own bot."""
        recording_id = _id_of(recording.plan, recording.number)
        self._pinned[recording_id] = recording
        return recording_id

    async def make(self, plan: Plan, number: int, address: str, limits: Limits) -> str:
        recording_id = _id_of(plan, number)
        if recording_id in self._cache:
            return recording_id
        check_address_quota(address, self._pending, limits, "playback", RETRY_SECONDS)
        if len(self._pending) >= MOST_PENDING:
            raise RateLimitError(
                "Other games are being played back. Try again in a moment.", RETRY_SECONDS
            )
        self._pending.append(address)
        try:
            async with self._lock:
                if recording_id not in self._cache:
                    self._cache[recording_id] = await self._worker.call(
                        work.record_game, plan, number, timeout=MOST_SECONDS
                    )
        except WorkerError as error:
            logger.error("A simulated game of %s could not be played back: %s", plan.game, error)
            raise StoreError("That game could not be played back. The log says why.") from None
        finally:
            self._pending.remove(address)
        self._cache = dict(list(self._cache.items())[-MOST_KEPT:])
        return recording_id

    def info(self, recording_id: str) -> dict[str, object]:
        recording = self._find(recording_id)
        match = _match(recording.snapshots[0])
        return {
            "id": recording_id,
            "game": recording.plan.game,
            "number": recording.number,
            "seed": recording.plan.seed,
            "names": match.names,
            "bots": recording.bots,
            "changed_rules": changed_rules(match.rules),
            "last": len(recording.snapshots) - 1,
        }

    async def frame(self, recording_id: str, step: int, seat: Viewer, earlier: bool) -> Frame:
        snapshots = self._find(recording_id).snapshots
        if step >= len(snapshots):
            raise no_such_step(step, len(snapshots) - 1)
        return await cpu_quota.to_thread(_frame, snapshots, step, seat, earlier)

    def close(self) -> None:
        self._worker.stop()

    def _find(self, recording_id: str) -> work.Recording:
        if recording_id in self._cache:
            # The least recently used is the first to be dropped.
            self._cache[recording_id] = self._cache.pop(recording_id)
        if (recording := self._pinned.get(recording_id) or self._cache.get(recording_id)) is None:
            raise NotFoundError("That game is no longer kept. Reload, or open it from its report.")
        return recording


def _id_of(plan: Plan, number: int) -> str:
    return blake2b(msgspec.json.encode([plan, number], order="sorted"), digest_size=8).hexdigest()


def _frame(snapshots: list[work.Snapshot], step: int, seat: Viewer, earlier: bool) -> Frame:
    now, before = snapshots[step], [one.log for one in snapshots[: step if earlier else 0]]
    return frame_of(_match(now), step, len(snapshots) - 1, seat, now.log, before)


def _match(snapshot: work.Snapshot) -> Match:
    return decode_snapshot(snapshot.state, SeededChance(0))

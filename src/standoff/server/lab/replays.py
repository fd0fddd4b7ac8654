"""Simulated games, played again from their seeds for the replay viewer. None is stored."""

import asyncio
import logging
from hashlib import blake2b

import msgspec

from standoff.engine.house_rules import changed_rules
from standoff.engine.model import Viewer
from standoff.engine.names import default_names
from standoff.engine.seeded import SeededChance
from standoff.lab.plans import Plan
from standoff.registry import find_game
from standoff.server.lab import jobs, work
from standoff.server.lab.requests import check_address_quota
from standoff.storage.errors import NotFoundError, StoreError
from standoff.storage.snapshots import decode_snapshot
from standoff.tables import cpu_quota, packs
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
        game = find_game(recording.plan.game)
        return {
            "id": recording_id,
            "game": recording.plan.game,
            "number": recording.number,
            "seed": recording.plan.seed,
            "names": default_names(recording.plan.players),
            "bots": recording.bots,
            "changed_rules": changed_rules(packs.sent_rules(game, recording.rules)),
            "last": len(recording.snapshots) - 1,
        }

    async def content(self, recording_id: str) -> packs.Content:
        recording = self._find(recording_id)
        game = find_game(recording.plan.game)
        return await cpu_quota.to_thread(packs.content, game, recording.rules)

    async def frame(self, recording_id: str, step: int, seat: Viewer, earlier: bool) -> Frame:
        recording = self._find(recording_id)
        if step >= len(recording.snapshots):
            raise no_such_step(step, len(recording.snapshots) - 1)
        return await cpu_quota.to_thread(_frame, recording, step, seat, earlier)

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


def _frame(recording: work.Recording, step: int, seat: Viewer, earlier: bool) -> Frame:
    snapshots = recording.snapshots
    now, before = snapshots[step], [one.log for one in snapshots[: step if earlier else 0]]
    match = decode_snapshot(now.state, SeededChance(0), recording.rules)
    return frame_of(match, step, len(snapshots) - 1, seat, now.log, before)

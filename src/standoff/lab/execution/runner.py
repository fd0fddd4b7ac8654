"""Submits games to a pool in chunks, and collects the results in order of game number.

So whatever has been counted is the run's first games, and not its quickest: a run that is stopped
early gives the same report as a shorter one.
"""

import time
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass, field
from functools import partial
from math import ceil
from os.path import realpath
from pathlib import Path
from typing import Any, Self

from msgspec import Struct

from standoff.engine.errors import SetupError
from standoff.lab.errors import LabError
from standoff.lab.execution.checkpoint import Checkpoint, Stage
from standoff.lab.execution.chunks import Batch, Chunk, batch_of, play_chunk
from standoff.lab.execution.playing import OwnBots
from standoff.lab.execution.pools import open_pool
from standoff.lab.plans import Plan, TunePlan
from standoff.lab.reports.spreadsheet import GameRows

CHUNK_SECONDS = 0.25
LARGEST_CHUNK = 1000
SAVE_SECONDS = 5


class Progress(Struct, frozen=True):
    done: int
    total: int
    """Games, counting each variant's. It may grow a little along the way."""
    stage: str


@dataclass
class Runner:
    """Runs a plan. None of its other fields changes the result."""

    plan: Plan
    workers: int | None = 1
    cluster: str | None = None
    progress: Callable[[Progress], object] | None = None
    cancelled: Callable[[], bool] | None = None
    checkpoint: Checkpoint = field(default_factory=Checkpoint)
    rows: Path | None = None
    own_bots: OwnBots = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.plan.verify(self.own_bots)
        if self.rows is not None:
            _check_rows(self.plan, self.rows, self.checkpoint.path)
        self.warnings = self.checkpoint.begin(self.plan)
        self.stopped = False
        self.seconds = 0.0
        self._timed: list[Batch] = []
        self._done = self._total = 0
        self._saved_at = time.monotonic()

    @contextmanager
    def started(self) -> Iterator[Self]:
        """However the run ends, its workers stop and its progress is saved."""
        with closing(open_pool(self.workers, self.cluster)) as self._pool:
            self.checkpoint.save()  # a file that cannot be written should fail now
            try:
                yield self
            finally:
                self.checkpoint.save()

    def add_to_total(self, games: int) -> None:
        self._total += games

    def play(self, batch: Batch, games: int, title: str, rows: GameRows | None = None) -> Stage:
        """The batch's first `games` games; fewer if the run is cancelled."""
        stage = self.checkpoint.stage(batch)
        began = time.perf_counter() - stage.seconds
        # A stage's time includes its earlier games, and this run may have counted those.
        counted = stage.seconds if batch in self._timed else 0
        self._timed.append(batch)
        self._report_progress(min(games, stage.games) * len(batch.variants), title)
        numbers = range(batch.first + stage.games, batch.first + games)
        for chunk in self._chunks(batch, numbers, rows is not None):
            if rows is not None:
                rows.write(chunk.rows)
            tallies = [old.plus(new) for old, new in zip(stage.tallies, chunk.tallies, strict=True)]
            stage = Stage(batch, tallies, time.perf_counter() - began)
            self.checkpoint.update(stage)
            if time.monotonic() - self._saved_at > SAVE_SECONDS:
                self.checkpoint.save()
                self._saved_at = time.monotonic()
            self._report_progress(chunk.tallies[0].games * len(tallies), title)
        self.seconds += stage.seconds - counted
        return stage

    def play_main(self) -> Stage:
        """Plays the plan's own variants. It writes the rows, and cannot be empty."""
        batch, rows = batch_of(self.plan), None
        with ExitStack() as stack:
            if self.rows is not None:
                labels = [variant.label for variant in self.plan.variants()]
                played = self.checkpoint.stage(batch).games
                rows = stack.enter_context(closing(GameRows(self.rows, labels, played)))
            stage = self.play(batch, self.plan.games, "Playing", rows)
        if not stage.games:
            raise LabError("The run was stopped before any game had ended.")
        return stage

    def _chunks(self, batch: Batch, numbers: range, with_rows: bool) -> Iterator[Chunk]:
        queue: deque[Future[Any]] = deque()
        size = 1
        while (numbers or queue) and not self._should_stop():
            capacity = self._pool.capacity()
            busy = [future for future in queue if not future.done()]
            if queue and queue[0].done():
                chunk = self._pool.result(queue.popleft())
                played = chunk.tallies[0].games
                fits = int(played * CHUNK_SECONDS / max(chunk.seconds, 1e-6))
                size = max(1, min(fits, 8 * played, LARGEST_CHUNK))
                yield chunk
            # Finished chunks queue behind a slow one, so their number is bounded too.
            elif numbers and len(busy) < capacity and len(queue) < 16 * capacity:
                share = min(size, ceil(len(numbers) / capacity))
                job = partial(play_chunk, batch, numbers[:share], self.own_bots, with_rows)
                queue.append(self._pool.submit(job))
                numbers = numbers[share:]
            else:
                wait(busy, CHUNK_SECONDS, FIRST_COMPLETED)

    def _should_stop(self) -> bool:
        if not self.stopped:
            self.stopped = self.checkpoint.is_read_only or bool(self.cancelled and self.cancelled())
        return self.stopped

    def _report_progress(self, games: int, title: str) -> None:
        self._done += games
        if self.progress is not None:
            self.progress(Progress(self._done, max(self._done, self._total), title))


def _check_rows(plan: Plan, rows: Path, checkpoint: Path | None) -> None:
    if isinstance(plan, TunePlan):
        raise SetupError("Tuning writes no rows. Simulate its pick for those.")
    if checkpoint is not None and realpath(rows) == realpath(checkpoint):
        raise SetupError("The rows and the checkpoint name the same file. Give each its own.")

"""Submits games to a pool in chunks, and collects the results in order of game number.

So whatever has been counted is the run's first games, and not its quickest: a run that is stopped
early gives the same report as a shorter one.
"""

import time
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from math import ceil
from os.path import realpath
from pathlib import Path
from typing import Any

from msgspec import Struct

from standoff.engine.errors import SetupError
from standoff.lab.errors import LabError
from standoff.lab.execution.checkpoint import Checkpoint, Stage
from standoff.lab.execution.chunks import Batch, Chunk, play_chunk
from standoff.lab.execution.playing import OwnBots
from standoff.lab.execution.pools import Pool, open_pool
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


class Options(Struct, frozen=True, kw_only=True):
    """How to run a plan. None of it changes the result."""

    workers: int | None = 1
    cluster: str | None = None
    progress: Callable[[Progress], object] | None = None
    cancelled: Callable[[], bool] | None = None
    checkpoint: Checkpoint | None = None
    rows: Path | None = None
    own_bots: OwnBots = {}


class Runner:
    def __init__(self, plan: Plan, options: Options) -> None:
        plan.verify(options.own_bots)
        self.options = options
        self.checkpoint = options.checkpoint or Checkpoint()
        if options.rows is not None:
            _check_rows(plan, options.rows, self.checkpoint.path)
        self.warnings = self.checkpoint.begin(plan)
        self.stopped = False
        self.seconds = 0.0
        self._timed: list[Batch] = []
        self.pool = Pool()
        self.rows: GameRows | None = None
        self._done = self._total = 0
        self._saved_at = time.monotonic()

    def add_to_total(self, games: int) -> None:
        self._total += games

    def play(self, batch: Batch, games: int, title: str, rows: GameRows | None = None) -> Stage:
        """The batch's first `games` games; fewer if the run is cancelled."""
        stage = self.checkpoint.stage(batch)
        began = time.perf_counter() - stage.seconds
        # A stage's time includes its earlier games, and this run may have counted those.
        counted = stage.seconds if batch in self._timed else 0
        self._timed.append(batch)
        if rows is not None:
            rows.resume(stage.games)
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

    def play_main(self, batch: Batch, games: int) -> Stage:
        """Plays the batch that the report is about. It writes the rows, and cannot be empty."""
        stage = self.play(batch, games, "Playing", self.rows)
        if not stage.games:
            raise LabError("The run was stopped before any game had ended.")
        return stage

    def _chunks(self, batch: Batch, numbers: range, with_rows: bool) -> Iterator[Chunk]:
        queue: deque[Future[Any]] = deque()
        size = 1
        while (numbers or queue) and not self._cancelled():
            capacity = self.pool.capacity()
            busy = [future for future in queue if not future.done()]
            if queue and queue[0].done():
                chunk = self.pool.result(queue.popleft())
                played = chunk.tallies[0].games
                fits = int(played * CHUNK_SECONDS / max(chunk.seconds, 1e-6))
                size = max(1, min(fits, 8 * played, LARGEST_CHUNK))
                yield chunk
            # Finished chunks queue behind a slow one, so their number is bounded too.
            elif numbers and len(busy) < capacity and len(queue) < 16 * capacity:
                share = min(size, ceil(len(numbers) / capacity))
                job = partial(play_chunk, batch, numbers[:share], self.options.own_bots, with_rows)
                queue.append(self.pool.submit(job))
                numbers = numbers[share:]
            else:
                wait(busy, CHUNK_SECONDS, FIRST_COMPLETED)

    def _cancelled(self) -> bool:
        cancelled = self.options.cancelled
        self.stopped = (
            self.stopped or self.checkpoint.is_read_only or bool(cancelled and cancelled())
        )
        return self.stopped

    def _report_progress(self, games: int, title: str) -> None:
        self._done += games
        if self.options.progress is not None:
            self.options.progress(Progress(self._done, max(self._done, self._total), title))


def _check_rows(plan: Plan, rows: Path, checkpoint: Path | None) -> None:
    if isinstance(plan, TunePlan):
        raise SetupError("Tuning writes no rows. Simulate its pick for those.")
    if checkpoint is not None and realpath(rows) == realpath(checkpoint):
        raise SetupError("The rows and the checkpoint name the same file. Give each its own.")


@contextmanager
def open_runner(plan: Plan, options: Options) -> Iterator[Runner]:
    """However the run ends, its workers stop and its progress is saved."""
    runner = Runner(plan, options)
    with ExitStack() as stack:
        runner.pool = stack.enter_context(closing(open_pool(options.workers, options.cluster)))
        runner.checkpoint.save()  # a file that cannot be written should fail now
        stack.callback(runner.checkpoint.save)
        if options.rows is not None:
            labels = [variant.label for variant in plan.variants()]
            runner.rows = stack.enter_context(closing(GameRows(options.rows, labels)))
        yield runner

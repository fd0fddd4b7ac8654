import asyncio
import os
import subprocess
import sys
import time

import pytest

from standoff.engine.errors import SetupError
from standoff.workers import Worker, WorkerError


@pytest.fixture
def worker():
    made = Worker()
    yield made
    made.stop()


def chatty(number, report_progress):
    print("noise")
    os.write(1, b"more noise")
    return sys.stdin.read(), report_progress(number)


def fail(kind, secret):
    raise kind(secret)


def hang(report_progress):
    report_progress(None)
    time.sleep(3600)


def test_progress_goes_both_ways_whatever_the_function_prints_or_reads(worker):
    assert worker.submit(chatty, 20, on_progress=lambda number: number + 1).result() == ("", 21)


def test_only_our_own_errors_keep_their_messages_and_the_process_goes_on(worker):
    pid = worker.submit(os.getpid).result()
    with pytest.raises(SetupError, match=r"^No such seat$"):
        worker.submit(fail, SetupError, "No such seat").result()
    with pytest.raises(WorkerError, match=r"(?s)in fail.*KeyError$") as caught:
        worker.submit(fail, KeyError, "the Renegade").result()
    assert "Renegade" not in str(caught.value)
    assert worker.submit(os.getpid).result() == pid


def test_a_process_that_times_out_is_cancelled_or_dies_is_replaced(worker):
    async def main():
        with pytest.raises(WorkerError, match=r"stopped after 0\.1 seconds"):
            await worker.call(time.sleep, 3600, timeout=0.1)
        began, loop = asyncio.Event(), asyncio.get_running_loop()
        call = asyncio.create_task(
            worker.call(
                hang, timeout=None, on_progress=lambda _: bool(loop.call_soon_threadsafe(began.set))
            )
        )
        await began.wait()
        pid = worker.pid
        call.cancel()
        with pytest.raises(WorkerError, match="its process was lost"):
            await asyncio.wait([call])
            await worker.call(os._exit, 1, timeout=None)
        with pytest.raises(ProcessLookupError):
            os.kill(pid, 0)
        assert await worker.call(abs, -1, timeout=None) == 1

    asyncio.run(main())


def test_a_busy_worker_ends_with_a_parent_that_is_killed():
    source = """
import os, signal
from standoff.workers import Worker
from tests.test_workers import hang
Worker().submit(hang, on_progress=lambda _: os.kill(os.getpid(), signal.SIGKILL)).result()
"""
    # The worker shares the parent's stderr, so this returns only once both have ended.
    done = subprocess.run([sys.executable, "-c", source], capture_output=True, timeout=120)
    assert (done.returncode, done.stderr) == (-9, b"")

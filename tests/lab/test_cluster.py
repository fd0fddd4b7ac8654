"""A real Dask scheduler and workers, all on loopback."""

import json
import os
import signal
import socket
import subprocess
import sys
import time
from contextlib import ExitStack
from functools import partial
from pathlib import Path

import pytest

import standoff
from standoff.lab.execution import pools
from tests.lab.duel import DUEL, RULES, Saboteur, figures

pytest.importorskip("distributed")

LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


@pytest.fixture
def dask(tmp_path):
    def start(*arguments):
        process = subprocess.Popen(
            [sys.executable, "-m", "dask", *map(str, arguments), *LOOPBACK],
            cwd=Path(__file__).parents[2],  # so that it finds the bots
            env=os.environ | {"DASK_TEMPORARY_DIRECTORY": str(tmp_path)},
            stderr=subprocess.DEVNULL,
        )
        stack.callback(process.wait)
        stack.callback(process.kill)
        return process

    with ExitStack() as stack:
        yield start


def when(ready):
    deadline = time.monotonic() + 120
    while not (value := ready()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return value


@pytest.mark.slow
def test_a_run_outlives_a_killed_worker_and_reports_a_lost_scheduler(dask, tmp_path, monkeypatch):
    from distributed import Client

    file = tmp_path / "scheduler.json"
    scheduler = dask("scheduler", "--port", 0, "--scheduler-file", file)
    when(lambda: file.exists() and file.read_text().endswith("}"))
    address = json.loads(file.read_text())["address"]
    bot = partial(Saboteur, tmp_path / "died")
    flags = DUEL | {"bots": bot, "base": RULES, "rules": {"health": 2}, "games": 600}
    run = partial(standoff.compare, "shotgun", **flags)

    monkeypatch.setattr(pools, "CONNECT_SECONDS", 60)  # the machine may be busy
    with monkeypatch.context() as patch, pytest.raises(standoff.LabError, match="has no workers"):
        patch.setattr(pools, "NO_WORKERS_SECONDS", -1)
        run(cluster=address)

    workers = [dask("worker", address, "--nthreads", 1, "--no-nanny") for _ in range(2)]
    with Client(address, set_as_default=False) as client:
        client.wait_for_workers(2, timeout=120)
    report = run(cluster=address)
    assert {worker.poll() for worker in workers} == {None, -signal.SIGKILL}
    assert figures(report) == figures(run())

    monkeypatch.setattr(pools, "CONNECT_SECONDS", 2)
    with pytest.raises(standoff.LabError, match=r"The cluster at .* failed|Cannot reach"):
        run(cluster=address, progress=lambda now: now.done and scheduler.kill())


def test_an_unreachable_cluster_is_an_error(monkeypatch):
    monkeypatch.setattr(pools, "CONNECT_SECONDS", 0.2)
    with socket.create_server(("127.0.0.1", 0)) as closed:
        port = closed.getsockname()[1]
    with pytest.raises(standoff.LabError, match=f"Cannot reach a Dask scheduler at .*{port}"):
        standoff.simulate("shotgun", cluster=f"tcp://127.0.0.1:{port}", **DUEL)
    for address in "", "127.0.0.1", f"http://127.0.0.1:{port}", "127.0.0.1:99999":
        with pytest.raises(standoff.SetupError, match="looks like"):
            standoff.simulate("shotgun", cluster=address, **DUEL)

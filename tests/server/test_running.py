"""Graceful shutdown of a real server."""

import json
import os
import signal
import socket
import sqlite3
from contextlib import closing, suppress
from http.client import HTTPConnection

import pytest
from websockets import ConnectionClosed

from tests.support.serving import (
    Server,
    TableClient,
    bearer,
    children,
    is_running,
    ok,
    patched,
    wait_for,
)

PATIENT = """
import os
os.setpgid(0, 0)
from standoff.server import running
from standoff.storage import database
from standoff.tables.bots import search_pools
from standoff.server.lab import jobs
database.LOCK_SECONDS = running.STOP_SECONDS = 60
search_pools.NICENESS = jobs.NICENESS = 0
jobs.spare_cores = lambda: 2
"""


def a_move_due(server):
    table = TableClient(server, ["Ann", "Bob"], game="shotgun", players=2).start()
    return table, *table.first_option()


def until_closed(live):
    """The messages other than views, and the close code."""
    heard = []
    with pytest.raises(ConnectionClosed) as closed:
        while True:
            heard.append(json.loads(live.recv(60)))
    return [one for one in heard if one["type"] != "view"], closed.value.rcvd.code


@pytest.mark.slow
def test_moves_in_flight_are_stored_and_answered_before_the_end(tmp_path):
    with Server(tmp_path, command=patched(PATIENT)) as server:
        (table, name, move), (other, poster, posted) = a_move_due(server), a_move_due(server)
        with (
            server.connect(table) as idle,
            server.connect(table, name) as live,
            closing(HTTPConnection("127.0.0.1", server.port, timeout=60)) as http,
        ):
            # While the database is locked, both moves stay in flight.
            with closing(sqlite3.connect(server.database, isolation_level=None)) as lock:
                lock.execute("BEGIN IMMEDIATE")
                live.send(json.dumps(move))
                headers = {"Content-Type": "application/json", **bearer(other.tokens[poster])}
                http.request("POST", f"{other.path}/moves", json.dumps(posted), headers)
                ok(server.http.get("/api/games"))
                server.process.terminate()
                assert until_closed(idle) == ([], 1012)
            stored = {"type": "stored", "prompt": move["prompt"], "repeat": False}
            assert until_closed(live) == ([stored], 1012)
            assert json.load(http.getresponse()) == {"repeat": False}
        assert (server.process.wait(60), server.errors()) == (0, "")
        assert [file.name for file in tmp_path.glob("standoff.db*")] == ["standoff.db"]

        server.kill()
        server.start()
        assert ok(table.post("moves", table.tokens[name], **move))["repeat"]
        assert ok(other.post("moves", other.tokens[poster], **posted))["repeat"]


def family(pid):
    return [one for child in children(pid) for one in (child, *family(child))]


@pytest.mark.slow
def test_ctrl_c_ends_searches_and_lab_jobs_quietly(tmp_path):
    with Server(tmp_path, command=patched(PATIENT)) as server:
        ok(server.http.post("/api/lab/jobs", json={"game": "bang", "bots": ["search:5000"]}))
        # The job's worker, and its pool of two.
        wait_for(lambda: len(family(server.process.pid)) >= 3, 120)
        ok(server.http.post("/api/tables", json={"game": "bang", "bot": "hard", "start": True}))
        wait_for(lambda: len(children(server.process.pid)) >= 2)
        workers = family(server.process.pid)
        os.killpg(server.process.pid, signal.SIGINT)  # as a terminal does
        assert server.process.wait(60) == 0
        wait_for(lambda: not any(map(is_running, workers)))
        assert server.errors() == ""
        assert [file.name for file in tmp_path.glob("standoff.db*")] == ["standoff.db"]


def test_a_request_that_never_ends_cannot_hold_up_a_stop(tmp_path):
    hasty = patched("from standoff.server import running\nrunning.STOP_SECONDS = 1")
    with (
        Server(tmp_path, command=hasty) as server,
        socket.create_connection(("127.0.0.1", server.port)) as stalled,
    ):
        stalled.sendall(b"POST /api/tables HTTP/1.1\r\nHost: a\r\nContent-Length: 9\r\n\r\n{")
        ok(server.http.get("/api/games"))
        assert server.stop() == 0
        (line,) = server.errors().splitlines()
        assert line.endswith(" WARNING Connections cut off after 1 s: 1.")
        with suppress(ConnectionResetError):
            assert stalled.recv(100) == b""

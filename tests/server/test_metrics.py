import random
import re
import socket
import sqlite3
from contextlib import closing

import httpx
import pytest
from prometheus_client.parser import text_string_to_metric_families

from standoff import SetupError
from standoff.server.metrics import Metrics
from standoff.storage.database import parse_location
from tests.support.proxying import HOSTING
from tests.support.serving import Server, TableClient, ok, patched, wait_for

HASTY = patched("from standoff.storage import database\ndatabase.LOCK_SECONDS = 0.1")


def test_a_real_server_counts_what_it_does_on_a_port_of_its_own(tmp_path):
    with Server(tmp_path, command=HASTY, flags=["--metrics-port", "0"]) as server:
        url = re.search(r"Metrics are at (http://127\.0\.0\.1:\d+/metrics)", server.greeting)[1]

        def families():
            return list(text_string_to_metric_families(httpx.get(url, trust_env=False).text))

        def value(name, **labels):
            found = [one for family in families() for one in family.samples]
            wanted = f"standoff_{name}", labels
            return next(one.value for one in found if (one.name, one.labels) == wanted)

        table = TableClient(server, ["Ann", "Bob"], game="shotgun", players=2).start()
        with server.connect(table, "Ann"), server.connect(table):
            assert (value("sockets"), value("tables_in_memory")) == (2, 1)
            for _ in range(3):
                table.step(random.Random(1))
        wait_for(lambda: value("sockets") == 0 and value("lag_seconds_count"))
        moves = "/api/tables/{table_id}/moves"
        assert value("requests_total", method="POST", route=moves, status="200") == 3
        assert value("request_seconds_count", route=moves) == 3
        assert (value("moves_total"), value("sockets_opened_total")) == (4, 2)
        assert value("commit_seconds_count") >= 4

        assert value("database_failures_total") == 0
        with closing(sqlite3.connect(server.database, isolation_level=None)) as lock:
            lock.execute("BEGIN IMMEDIATE")
            assert table.post("chat", table.host, text="Hello").status_code == 503
        assert value("database_failures_total") >= 1

        for path in "/metrics", f"/{table.id}", f"/static/server/web/{table.id}":
            assert server.http.get(path).status_code == 404
        server.http.request("PURGE", f"/{table.id}")
        ok(server.http.get("/api/games/shotgun"))
        assert value("requests_total", method="GET", route="none", status="404") == 2
        assert not re.search(f"{table.id}|shotgun|Ann|PURGE", str(families()))

        documented = re.findall(r"`(standoff_\w+?)(?:_total)?`", HOSTING.read_text())
        assert set(documented) == {one.name for one in families() if "standoff" in one.name}
        assert server.stop() == 0


def test_a_port_in_use_is_named():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with (
            pytest.raises(SetupError, match=f"port {port}: Address already in use"),
            Metrics().served(port),
        ):
            pass


def test_the_health_check_notices_a_lost_database_and_its_return(server, postgres):
    server.database = parse_location(postgres.new_database())
    server.restart()
    postgres.stop()
    try:
        assert server.http.get("/healthz").status_code == 503
    finally:
        postgres.start()
    wait_for(lambda: server.http.get("/healthz").status_code == 200)

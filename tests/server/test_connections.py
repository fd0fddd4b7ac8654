"""What a real server takes from a connection, before any route sees it."""

import re
import socket
from contextlib import suppress
from pathlib import Path

import pytest
from websockets.frames import Frame, Opcode

from tests.support.serving import Server, TableClient, ok, patched

HASTY = """
import resource
resource.setrlimit(resource.RLIMIT_NOFILE, (256, resource.getrlimit(resource.RLIMIT_NOFILE)[1]))
from standoff.server import connections
connections.HEADER_SECONDS = 2
"""
HEAD = b"GET /api/games/none HTTP/1.1\r\nHost: a\r\n"


@pytest.fixture(scope="module")
def real(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("connections"), command=patched(HASTY)) as server:
        yield server
        assert server.errors() == ""


def reach(server):
    return socket.create_connection(("127.0.0.1", server.port), timeout=60)


def test_headers_without_end_are_refused(real):
    with reach(real) as peer:
        peer.sendall(HEAD + b"Cookie: " + b"a" * 66_000)
        assert peer.recv(1000).startswith(b"HTTP/1.1 400 ")


@pytest.mark.slow
def test_a_body_does_not_count_as_headers(real):
    answer = real.http.post("/api/desks/roster", json={"text": "a" * 900_000})
    assert answer.status_code in (200, 422), answer.text


def ask(peer, headers=b""):
    peer.sendall(HEAD + headers + b"\r\n")
    heard = b""
    while not heard.endswith(b"}"):
        heard += peer.recv(1000) or pytest.fail("closed before its answer")


@pytest.mark.slow
def test_a_proxys_idle_connection_is_kept(real):
    with reach(real) as proxy:
        ask(proxy)
        for _ in range(3):  # each outlasts the header timeout, and all outlast uvicorn's 5 s
            with reach(real) as silent:
                assert silent.recv(1) == b""
        ask(proxy)


@pytest.mark.slow
def test_a_request_that_does_not_come_is_not_waited_for_but_a_quiet_socket_is(real):
    with real.connect(TableClient(real)) as live, reach(real) as silent, reach(real) as slow:
        ask(slow)
        slow.sendall(HEAD)
        assert (silent.recv(1), slow.recv(1)) == (b"", b"")
        assert live.ping().wait(60)


def test_a_body_that_is_not_read_is_not_waited_for(real):
    with reach(real) as peer:
        ask(peer, b"Content-Length: 9\r\n")
        peer.sendall(b"{")
        assert peer.recv(1) == b""


def test_one_who_pings_and_never_reads_is_dropped(real):
    pings = Frame(Opcode.PING, b"p" * 125).serialize(mask=True) * 1000
    with reach(real) as deaf:
        deaf.sendall(
            f"GET {TableClient(real).path}/live HTTP/1.1\r\nHost: a\r\nConnection: Upgrade\r\n"
            "Upgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"
            "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n".encode()
        )
        assert b" 101 " in deaf.recv(20)
        with suppress(ConnectionError):
            for _ in range(300):
                deaf.sendall(pings)
            pytest.fail("39 MB of pongs were kept")
    ok(real.http.get("/healthz"))


def test_the_allowance_of_open_files_is_raised(real):
    limits = Path(f"/proc/{real.process.pid}/limits").read_text()
    soft, hard = map(int, re.search(r"open files\s+(\d+)\s+(\d+)", limits).groups())
    assert soft == min(hard, 65_536)

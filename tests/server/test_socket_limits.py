import asyncio
import json
import socket
from contextlib import ExitStack

import pytest
from starlette.websockets import WebSocketDisconnect
from websockets.sync.client import connect

from standoff.server.middleware.socket_limits import SocketGuard
from standoff.server.rate_limits import RateLimits
from standoff.tables.limits import Limits
from tests.support.addresses import NEIGHBOUR, STRANGER, calling_from
from tests.support.serving import (
    Server,
    TableClient,
    bearer,
    ok,
    receive_until,
    wait_for,
    why_closed,
)

PING = {"type": "ping"}


class Sockets(ExitStack):
    def open(self, table, name=None, address="testclient"):
        """Says "view" if it was let in, and otherwise why it was not."""
        http = calling_from(table.server, address).http
        headers = bearer(table.tokens.get(name))
        socket = self.enter_context(http.websocket_connect(f"{table.path}/live", headers=headers))
        first = socket.receive_json()
        if first["type"] == "refused":
            assert first["retry_after"] > 0 and socket.receive()["code"] == 4429
        return first.get("detail", first["type"])


@pytest.mark.parametrize(
    ("origin", "host", "is_ours"),
    [
        ("http://192.168.1.9:8000", "192.168.1.9:8000", True),
        ("http://[::1]:8000", "[::1]:8000", True),
        ("https://Games.test", "games.test:443", True),
        ("https://example.org", "127.0.0.1:8000", True),
        ("http://example.org", "127.0.0.1:8000", False),
        ("https://example.org.other.test", "example.org", False),
        ("https://other.test", "games.test", False),
        ("http://games.test:8001", "games.test:8000", False),
        ("null", "games.test", False),
        ("", "", False),
        ("http://[", "[", False),
        ("http://games.test:x", "games.test:x", False),
    ],
)
def test_a_socket_opens_only_for_our_own_page(server, origin, host, is_ours):
    table = TableClient(server, ["Ann"])
    headers = {"Origin": origin, "Host": host, **bearer(table.tokens["Ann"])}
    opening = server.http.websocket_connect(f"{table.path}/live", headers=headers)
    if is_ours:
        with opening as socket:
            assert socket.receive_json()["type"] == "view"
    else:
        with pytest.raises(WebSocketDisconnect), opening:
            pass


def test_spectators_cannot_crowd_out_players_nor_one_address_the_spectators(server):
    server.restart(limits=Limits(spectators=4))
    table, other = TableClient(server, ["Ann"]), TableClient(server)
    with Sockets() as sockets:
        *fine, third = (sockets.open(table, address=STRANGER) for _ in range(3))
        assert fine == ["view"] * 2 and "Your address" in third
        assert [sockets.open(table, address=NEIGHBOUR) for _ in range(2)] == ["view"] * 2
        assert "all the spectators" in sockets.open(table)
        assert sockets.open(table, "Ann", STRANGER) == sockets.open(other) == "view"


@pytest.mark.parametrize(
    ("limit", "words"), [("sockets", "This server"), ("address_sockets", "Your address")]
)
def test_spectators_get_half_of_the_sockets(server, limit, words):
    server.restart(limits=Limits(**{limit: 4}))
    table = TableClient(server, ["Ann"])
    for _ in range(2):  # since a closed one gives its room back
        with Sockets() as sockets:
            for name in None, "Ann":
                *fine, third = (sockets.open(table, name) for _ in range(3))
                assert fine == ["view"] * 2 and words in third
            assert (sockets.open(table, "Ann", NEIGHBOUR) == "view") == (limit != "sockets")


def test_a_seat_has_sockets_of_its_own(server):
    server.restart(limits=Limits(seat_sockets=1))
    table = TableClient(server, ["Ann", "Bob"])
    with Sockets() as sockets:
        assert sockets.open(table, "Ann") == "view"
        assert "Your seat" in sockets.open(table, "Ann", NEIGHBOUR)
        assert sockets.open(table, "Bob") == "view"


def test_opening_a_socket_is_a_request(server, clock):
    table = TableClient(server)
    server.restart(limits=Limits(requests=1))
    with Sockets() as sockets:
        assert sockets.open(table) == "view"
        assert "Too many requests" in sockets.open(table)


def test_a_flood_of_messages_closes_its_socket(server, clock):
    server.restart(limits=Limits(messages=2))
    table = TableClient(server, ["Ann"])
    with table.connect("Ann") as socket:
        for _ in range(2):
            socket.send_json(PING)
            receive_until(socket, lambda message: message["type"] == "pong")
        socket.send_json(PING)
        code, refused = why_closed(socket)
        assert code == 4429 and 0 < refused["retry_after"] <= 30
        wait_for(lambda: not table.person("Ann")["here"])


@pytest.mark.parametrize("kind", ["text", "bytes"])
def test_an_outsize_message_closes_its_socket(server, kind):
    message = json.dumps({"move": "é" * 2100}, ensure_ascii=False)
    with TableClient(server).connect() as socket:
        socket.send(
            {"type": "websocket.receive", kind: message.encode() if kind == "bytes" else message}
        )
        code, refused = why_closed(socket)
    assert (code, refused["detail"]) == (4413, "A socket message can be 4,096 bytes at most.")


def test_dropping_a_reader_interrupts_no_work_but_the_wait_for_it():
    seen = []

    async def app(_, receive, send):
        async def push():
            with pytest.raises(ConnectionError):
                await send({"type": "websocket.send", "text": "unread"})
            seen.append("dropped")

        await asyncio.create_task(push())  # as a move would be awaited
        seen.append((await receive())["type"])

    async def never(*_):
        await asyncio.Event().wait()

    guard = SocketGuard(app, RateLimits(Limits(send_seconds=0.01)), "", set())
    scope = {"type": "websocket", "path": "/api/tables/a/live", "headers": []}
    asyncio.run(asyncio.wait_for(guard(scope, never, never), 30))
    assert seen == ["dropped", "websocket.disconnect"]


@pytest.mark.slow
def test_a_slow_reader_is_dropped_and_the_table_goes_on(tmp_path):
    limits = "send-seconds=1 chat-lines=off chat-length=off requests=off"
    with Server(tmp_path, flags=["--limit", limits]) as server:
        table = TableClient(server, ["Ann", "Bob"])
        url = f"ws://127.0.0.1:{server.port}{table.path}/live"
        narrow = socket.socket()
        narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        narrow.connect(("127.0.0.1", server.port))

        def join(name, **more):
            headers = bearer(table.tokens[name])
            return connect(url, additional_headers=headers, proxy=None, close_timeout=0, **more)

        def who_is_here():
            people = json.loads(bob.recv(30))["table"]["people"]
            return [person["name"] for person in people if person["here"]]

        def is_dropped():
            ok(table.post("chat", table.host, text="x" * 60_000))
            return who_is_here() == ["Bob"]

        with join("Ann", sock=narrow, max_queue=1), join("Bob", max_size=None) as bob:
            wait_for(lambda: who_is_here() == ["Ann", "Bob"])
            wait_for(is_dropped, 60)
            table.start()
            wait_for(lambda: json.loads(bob.recv(30))["table"]["status"] != "lobby")
        assert "Traceback" not in server.errors()

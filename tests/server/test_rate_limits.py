"""The limits on requests. Those on sockets are in test_socket_limits.py."""

import random
from contextlib import ExitStack
from dataclasses import fields
from pathlib import Path

import pytest

from standoff.registry import GAMES
from standoff.server import rate_limits
from standoff.server.page import KIT, WEB
from standoff.server.rate_limits import TokenBucket, address_of
from standoff.server.routes import rate_limits as route_limits
from standoff.tables.errors import RateLimitError
from standoff.tables.limits import Limits, read_limits
from tests.support.addresses import NEIGHBOUR, calling_from
from tests.support.moderating import DeskClient, players
from tests.support.serving import TableClient, ok, refusal

SHORT_GAME = {"game": "shotgun", "players": 2, "rules": {"health": 2}}


def make(server, **more):
    return server.http.post("/api/tables", json={"game": "shotgun", **more})


def test_the_server_works_with_every_limit_off_that_can_be(server):
    names = [one.name for one in fields(Limits) if one.metadata["most"] is None]
    server.restart(limits=read_limits(f"{name}=off" for name in names))
    table = TableClient(server, ["Ann"])
    with table.connect("Ann") as socket:
        assert socket.receive_json()["type"] == "view"
        for _ in range(Limits.chat_lines + 1):
            ok(table.post("chat", table.host, text="x" * 5000))
    job = ok(server.http.post("/api/lab/jobs", json={"game": "shotgun", "games": 60_000}))
    assert ok(server.http.get(f"/api/lab/jobs/{job['id']}"))["status"] == "running"


@pytest.mark.slow
def test_a_household_fits_even_if_it_does_everything_in_one_instant(server, clock):
    """Eight phones and a TV each fetch all that a table's page could want, and play."""
    table = TableClient(server, game="raygun", players=8)
    folders = [
        WEB,
        KIT,
        *(WEB / name for name in ("front", "table")),
        GAMES["raygun"].folder / "board",
    ]
    files = [Path(file) for folder in folders for file in folder.iterdir() if file.is_file()]
    paths = [f"/static/{file.relative_to(WEB.parents[1]).as_posix()}" for file in files]
    paths += ["/", "/api/games", f"/api/codes/{table.view()['table']['code']}"]
    with ExitStack() as screens:
        for name in [*"ABCDEFGH", None]:
            assert {server.http.get(path).status_code for path in paths} == {200}
            if name:
                server.http.get("/api/codes/BBBBBB")
                table.tokens[name] = ok(table.join(name))["token"]
                ok(table.post("chat", table.tokens[name], text="Howdy!"))
            assert screens.enter_context(table.connect(name)).receive_json()["type"] == "view"
        table.start()
        rng = random.Random(1)
        for _ in range(30):
            table.step(rng)
    assert len(table.view(since=0)["log"]) > 10


def test_a_bucket_refills_evenly_and_no_further(clock):
    rate = TokenBucket(3, 60, "tries", clock)

    def spendable():
        for count in range(100):
            try:
                rate.spend("a")
            except RateLimitError as error:
                return count, error.retry_after
        return None

    assert spendable() == (3, 20)
    clock.now += 25
    assert spendable() == (1, 15)
    clock.now += 1e6
    assert spendable() == (3, 20)


def test_a_crowd_of_addresses_takes_bounded_room_and_frees_no_busy_one(clock, monkeypatch):
    monkeypatch.setattr(rate_limits, "MAX_ADDRESSES", 10)
    rate = TokenBucket(1, 60, "tries", clock)
    rate.spend("busy")
    for number in range(100):
        rate.spend(str(number))
        with pytest.raises(RateLimitError):
            rate.spend("busy")
    assert len(rate._spent) == 10


def test_an_ipv6_network_is_one_address():
    def key(host):
        return address_of({"client": (host, 1)})

    assert key("2001:db8:0:1::1") == key("2001:DB8:0:1:ffff::2") != key("2001:db8:0:2::1")
    assert key("::ffff:192.0.2.1") == key("192.0.2.1") != key("::ffff:192.0.2.2")
    assert address_of({"client": None}) == ""


def test_too_many_requests_are_refused_for_that_address_alone(server, clock):
    server.restart(limits=Limits(requests=3))
    *fine, last = (server.http.get("/healthz") for _ in range(4))
    assert [answer.status_code for answer in fine] == [200] * 3
    assert refusal(last) == (
        429,
        "Too many requests from your address: the limit is 3 a minute. Try again in 20 seconds.",
    )
    assert last.headers["Retry-After"] == "20" and "content-security-policy" in last.headers
    ok(calling_from(server, NEIGHBOUR).http.get("/healthz"))
    clock.now += 20
    ok(server.http.get("/healthz"))


def test_a_large_body_counts_as_many_requests(server, clock):
    server.restart(limits=Limits(requests=30))
    answers = [make(server, opening="x" * 80_000).status_code for _ in range(2)]
    assert answers == [422, 429]


def test_costly_requests_run_out_and_moves_go_on(server, clock):
    server.restart(limits=Limits(costly=2, advice=1))
    table = TableClient(server, ["Ann", "Bob"], **SHORT_GAME).start()
    assert table.get("qr.svg").status_code == 429
    assert [table.get("advice").status_code for _ in range(2)] == [401, 429]
    assert table.finish(random.Random(1))


def test_reading_a_whole_log_is_costly_by_its_length(server, clock, monkeypatch):
    server.restart(limits=Limits(costly=8))
    table = TableClient(server, ["Ann", "Bob"], **SHORT_GAME).start()
    table.finish(random.Random(1))
    clock.now += 60
    monkeypatch.setattr(route_limits, "STEPS_PER_TOKEN", ok(table.get("replay"))["last"])
    reads = [("story", {}), ("record", {}), ("replay", {"earlier": True})] * 2
    assert [table.get(path, **query).status_code for path, query in reads] == [200] * 4 + [429] * 2
    ok(table.get("replay", step=1))


def test_tables_desks_and_next_games_all_count_as_new_tables(server, clock):
    server.restart(limits=Limits(new_tables=3))
    DeskClient(server, game="shotgun", players=players("Ann", "Bob"))
    first, second = (TableClient(server, ["Ann", "Bob"], **SHORT_GAME).start() for _ in range(2))
    first.finish(random.Random(1))
    for answer in make(server), first.post("next", first.host):
        assert "3 an hour. Try again in 20 minutes." in refusal(answer)[1]
    assert second.view("Ann")["view"]
    ok(make(calling_from(server, NEIGHBOUR)))
    clock.now += 1200
    assert ok(first.post("next", first.host)) == ok(first.post("next", first.host))


def test_a_full_server_makes_no_table_and_keeps_those_that_it_has(either_server):
    table = TableClient(either_server)
    either_server.restart(limits=Limits(tables=2))
    ok(make(either_server))
    assert refusal(make(calling_from(either_server, NEIGHBOUR))) == (
        503,
        "This server has no room for another table: its limit is 2.",
    )
    ok(table.join("Ann"))


def test_only_wrong_codes_count_and_then_a_right_one_tells_nothing(server, clock):
    server.restart(limits=Limits(wrong_codes=2))
    table = TableClient(server)
    right = table.view()["table"]["code"]
    wrong = "BBBBBB" if right != "BBBBBB" else "CCCCCC"
    tries = [right, right, right, "typo", "a" * 5000, wrong, right, wrong, wrong, right]
    statuses = [server.http.get(f"/api/codes/{code}").status_code for code in tries]
    assert statuses == [200, 200, 200, 404, 404, 404, 200, 404, 429, 429]
    ok(table.join("Ann"))
    ok(calling_from(server, NEIGHBOUR).http.get(f"/api/codes/{right}"))


def test_names_and_chat_keep_the_lengths_that_are_set(server, clock):
    server.restart(limits=Limits(name_length=3, chat_length=400, chat_lines=1))
    table = TableClient(server, [" Ann "])
    desk = DeskClient(server, game="shotgun", players=players("Ann", "Bob"))
    desk_body = {"game": "shotgun", "moderator": "Max", "players": players("Ann", "Cleo")}
    for answer in (
        table.join("Cleo"),
        make(server, name="Cleo"),
        desk.ask("substitute", player="Ann", name="Cleo"),
        server.http.post("/api/desks", json=desk_body),
    ):
        assert refusal(answer) == (422, "A name can have 3 characters at most, not 4.")
    said = [table.post("chat", table.host, text="x" * size) for size in (401, 400, 1)]
    assert [answer.status_code for answer in said] == [422, 200, 429]


def test_the_lab_keeps_the_bounds_that_are_set(server, clock):
    server.restart(limits=Limits(lab_games=10, lab_jobs=2))
    job = {"game": "shotgun", "games": 6, "vary": {"health": [4, 6]}}
    assert "plays 10 at most" in refusal(server.http.post("/api/lab/jobs", json=job))[1]
    game = {"game": "chess", "seed": 1}
    assert [server.http.post("/api/lab/games", json=game).status_code for _ in "12"] == [422, 429]

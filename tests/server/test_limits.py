"""The limits on requests. Those on sockets are in test_socket_limits.py."""

import asyncio
import json
import random
import re
import unicodedata
from contextlib import ExitStack
from dataclasses import fields
from pathlib import Path

import httpx
import pytest

from standoff.engine.errors import SetupError
from standoff.registry import GAMES
from standoff.server import rate_limits
from standoff.server.page import KIT, WEB
from standoff.server.rate_limits import Rate, address_of
from standoff.server.routes import rate_limits as route_limits
from standoff.tables.errors import TooFastError
from standoff.tables.limits import OFF, Limits, read_limits
from tests.support.addresses import NEIGHBOUR, calling_from
from tests.support.moderating import DeskClient, players
from tests.support.serving import TableClient, ok, refusal

JSON = {"Content-Type": "application/json"}


def make(server, **more):
    return server.http.post("/api/tables", json={"game": "shotgun", **more})


def test_limits_are_read_in_order_and_off_lifts_no_size():
    limits = read_limits(["tables=5, new_tables = 7 Spectators=OFF", "", "tables=6"])
    assert limits == Limits(tables=6, new_tables=7, spectators=OFF)
    lifted = read_limits(["requests=3 off", "sockets=9"])
    assert (lifted.requests, lifted.chat_lines, lifted.sockets) == (OFF, OFF, 9)
    assert (lifted.body_bytes, lifted.send_seconds) == (Limits.body_bytes, Limits.send_seconds)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("tabels=5", "Did you mean tables?"),
        ("=5", "They are body-bytes, "),
        ("tables", "A limit is NAME=NUMBER"),
        ("tables=10,000", "A limit is NAME=NUMBER"),
        *((f"tables={n}", "from 1 to") for n in ("", 0, -1, 1.5, "nan", "²", "9" * 5000)),
        ("nesting=off", "from 4 to 100, not"),
        ("name-length=33", "from 1 to 32, not"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_limit_is_refused_with_the_cause(text, message):
    with pytest.raises(SetupError, match=re.escape(message)):
        read_limits([text])


def test_the_docs_state_every_limit_with_its_value():
    page = (Path(__file__).parents[2] / "docs/reference/limits.md").read_text()
    stated = dict(re.findall(r"^\| `([a-z-]+)` \| ([\d,]+)", page, re.MULTILINE))
    assert stated == {one.name.replace("_", "-"): f"{one.default:,}" for one in fields(Limits)}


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


def test_a_household_fits_even_if_it_does_everything_in_one_instant(server, still):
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


def test_an_allowance_grows_back_evenly_and_no_further(still):
    rate = Rate(3, 60, "Slow down.")

    def spendable():
        for count in range(100):
            try:
                rate.spend("a")
            except TooFastError as error:
                return count, error.seconds
        return None

    assert spendable() == (3, 20)
    still.now += 25
    assert spendable() == (1, 15)
    still.now += 1e6
    assert spendable() == (3, 20)


def test_a_crowd_of_addresses_takes_bounded_room_and_frees_no_busy_one(still, monkeypatch):
    monkeypatch.setattr(rate_limits, "MOST_REMEMBERED", 10)
    rate = Rate(1, 60, "Slow down.")
    rate.spend("busy")
    for number in range(100):
        rate.spend(str(number))
        with pytest.raises(TooFastError):
            rate.spend("busy")
    assert len(rate._spent) == 10


def test_an_ipv6_network_is_one_address():
    def key(host):
        return address_of({"client": (host, 1)})

    assert key("2001:db8:0:1::1") == key("2001:DB8:0:1:ffff::2") != key("2001:db8:0:2::1")
    assert key("::ffff:192.0.2.1") == key("192.0.2.1") != key("::ffff:192.0.2.2")
    assert address_of({"client": None}) == ""


def test_too_many_requests_are_refused_for_that_address_alone(server, still):
    server.restart(limits=Limits(requests=3))
    *fine, last = (server.http.get("/healthz") for _ in range(4))
    assert [answer.status_code for answer in fine] == [200] * 3
    assert refusal(last) == (
        429,
        "Too many requests from your address: the limit is 3 a minute. Try again in 20 seconds.",
    )
    assert last.headers["Retry-After"] == "20" and "content-security-policy" in last.headers
    ok(calling_from(server, NEIGHBOUR).http.get("/healthz"))
    still.now += 20
    ok(server.http.get("/healthz"))


def test_a_large_body_counts_as_many_requests(server, still):
    server.restart(limits=Limits(requests=30))
    answers = [make(server, opening="x" * 80_000).status_code for _ in range(2)]
    assert answers == [422, 429]


def test_costly_requests_run_out_and_moves_go_on(server, still):
    server.restart(limits=Limits(costly=2, advice=1))
    table = TableClient(server, ["Ann", "Bob"], game="shotgun", players=2).start()
    assert table.get("qr.svg").status_code == 429
    assert [table.get("advice").status_code for _ in range(2)] == [401, 429]
    assert table.finish(random.Random(1))


def test_reading_a_whole_log_is_costly_by_its_length(server, still, monkeypatch):
    server.restart(limits=Limits(costly=8))
    table = TableClient(server, ["Ann", "Bob"], game="shotgun", players=2).start()
    table.finish(random.Random(1))
    still.now += 60
    monkeypatch.setattr(route_limits, "STEPS_A_UNIT", ok(table.get("replay"))["last"])
    reads = [("story", {}), ("record", {}), ("replay", {"earlier": True})] * 2
    assert [table.get(path, **query).status_code for path, query in reads] == [200] * 4 + [429] * 2
    ok(table.get("replay", step=1))


def test_tables_desks_and_next_games_all_count_as_new_tables(server, still):
    server.restart(limits=Limits(new_tables=3))
    DeskClient(server, game="shotgun", players=players("Ann", "Bob"))
    first, second = (
        TableClient(server, ["Ann", "Bob"], game="shotgun", players=2).start() for _ in range(2)
    )
    first.finish(random.Random(1))
    for answer in make(server), first.post("next", first.host):
        assert "3 an hour. Try again in 20 minutes." in refusal(answer)[1]
    assert second.view("Ann")["view"]
    ok(make(calling_from(server, NEIGHBOUR)))
    still.now += 1200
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


def test_only_wrong_codes_count_and_then_a_right_one_tells_nothing(server, still):
    server.restart(limits=Limits(wrong_codes=2))
    table = TableClient(server)
    right = table.view()["table"]["code"]
    wrong = "BBBBBB" if right != "BBBBBB" else "CCCCCC"
    tries = [right, right, right, "typo", "a" * 5000, wrong, right, wrong, wrong, right]
    statuses = [server.http.get(f"/api/codes/{code}").status_code for code in tries]
    assert statuses == [200, 200, 200, 404, 404, 404, 200, 404, 429, 429]
    ok(table.join("Ann"))
    ok(calling_from(server, NEIGHBOUR).http.get(f"/api/codes/{right}"))


def test_names_and_chat_keep_the_lengths_that_are_set(server):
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


def test_the_lab_keeps_the_bounds_that_are_set(server, still):
    server.restart(limits=Limits(lab_games=10, lab_jobs=2))
    job = {"game": "shotgun", "games": 6, "vary": {"health": [4, 6]}}
    assert "plays 10 at most" in refusal(server.http.post("/api/lab/jobs", json=job))[1]
    game = {"game": "chess", "seed": 1}
    assert [server.http.post("/api/lab/games", json=game).status_code for _ in "12"] == [422, 429]


@pytest.mark.parametrize("opener", ["[", '{"a":'])
@pytest.mark.parametrize("depth", [15, 900, 40_000])
def test_deep_json_is_refused_unparsed(server, opener, depth):
    deep = opener * depth + "1" + ("]" if opener == "[" else "}") * depth
    body = f'{{"game": "bang", "name": "\\\\", "turn": "\\"]]]", "rules": {{"cap": {deep}}}}}'
    assert refusal(server.http.post("/api/tables", content=body, headers=JSON)) == (
        422,
        "A request's JSON can be nested 16 deep at most.",
    )
    wide = server.http.post("/api/tables", content=body.encode("utf-16")[:9999], headers=JSON)
    assert "UTF-8" in refusal(wide)[1]


def test_brackets_in_text_are_not_nesting(server):
    table = TableClient(server)
    ok(table.post("chat", table.host, text='\\"' + "[{" * 100))


def test_a_body_is_bounded_whether_or_not_it_declares_its_size(server):
    server.restart(limits=Limits(body_bytes=2048, paste_bytes=4096))
    for path, size in ("/api/tables", 2), ("/api/desks/roster", 4):
        body = b" " * (size * 1024 + 1)
        for content in body, iter([body]):
            answer = server.http.post(path, content=content, headers=JSON)
            assert refusal(answer) == (413, f"A request can be {size} kB at most.")
        assert server.http.post(path, content=b'"' + body[3:] + b'"').status_code == 422


def test_no_long_run_of_accents_is_sorted_whole(server, monkeypatch):
    """That takes the square of its length, and no other table could move meanwhile."""
    desk, lengths, normalize = DeskClient.adopted(server), [], unicodedata.normalize
    accents = "a" + "\u0315\u0300" * 3000  # a longer text is read in another process

    def measured(form, text):
        lengths.append(text.count("\u0315"))
        return normalize(form, text)

    monkeypatch.setattr(unicodedata, "normalize", measured)
    desk.read("Ada", accents)
    desk.read("Ada", accents.replace("\u0315", "\u0315\u200b"))
    assert desk.post("chat", desk.host, text=accents).status_code == 422
    assert make(server, name=accents).status_code == 422
    assert server.http.get(f"/api/codes/{accents}").status_code == 404
    assert 0 < max(lengths) < 100


def test_a_paste_has_its_room_for_text_only(server):
    body = json.dumps({str(number): 0 for number in range(100_000)})
    assert server.http.post("/api/desks", content=body, headers=JSON).status_code == 413


def test_a_slow_body_is_given_up_on_and_few_may_wait(server):
    server.restart(limits=Limits(body_seconds=1, uploads=2))

    async def never_ending():
        yield b"{"
        await asyncio.Event().wait()

    async def send():
        transport = httpx.ASGITransport(server.http.app)
        async with httpx.AsyncClient(transport=transport, base_url="http://standoff") as http:
            slow = [http.post("/api/tables", content=never_ending()) for _ in range(3)]
            return [*await asyncio.gather(*slow), await http.post("/api/tables", json={})]

    answers = server.http.portal.call(send)
    assert [answer.status_code for answer in answers] == [408, 408, 429, 422]
    assert refusal(answers[0])[1] == "The request did not arrive within 1 second."

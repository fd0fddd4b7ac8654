import json
import random
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from tests.forum.threads import OPENING, small
from tests.support.serving import TableClient, refusal
from tests.support.stages import FOUR


@pytest.mark.slow
def test_people_and_bots_play_a_whole_game(server):
    table = TableClient(server, ["Ann", "Bob"], players=5, preset="table")
    lobby = table.view("Ann")
    assert (lobby["view"], lobby["options"], lobby["table"]["status"]) == (None, [], "lobby")
    assert lobby["table"]["invite"] == f"https://example.org/poker/?t={table.id}"
    result = table.start().finish(random.Random(1))
    end = table.view()
    assert (result["finished"], end["waiting"], end["table"]["status"]) == (True, [], "over")
    assert all(player["role"] for player in end["view"]["players"])
    assert [guest["bot"] for guest in end["table"]["people"]] == [None] * 2 + ["heuristic"] * 3


def test_the_first_to_arrive_is_not_always_the_sheriff(server):
    tables = [TableClient(server, FOUR, players=4).start() for _ in range(4)]
    assert len({table.view("Ann")["seat"] for table in tables}) > 1
    assert all(
        (seen := table.view("Ann"))["view"]["names"][seen["seat"]] == "Ann" for table in tables
    )


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ({"game": "chess"}, "no game called"),
        ({"game": "bang", "players": 9}, "4 to 7 players"),
        ({"game": "bang", "players": "many"}, "players: Input should be a valid integer"),
        ({"game": "bang", "preset": ""}, "no preset"),
        ({"game": "bang", "rules": {"life": -1}}, "from 1 to 9"),
        ({"game": "bang", "rules": {"\ud800": "\ud800"}}, "rules"),
        ({"game": "bang", "rules": {"life": "\ud800"}}, "valid Unicode"),
        ({"game": "bang", "seed": 1}, "seed"),
        ({"game": "bang", "turn": "Ada"}, "only with a pasted roster"),
        ({"game": "bang", "opening": OPENING, "players": 5}, "7 players, not 5"),
        ({"game": "bang", "opening": OPENING, "turn": "Zed"}, "no player called"),
        ({"game": "bang", "opening": OPENING + "\nSaloon"}, "2 of Saloon"),
        ({"game": "bang", "opening": small(bob="V. Sam - [4/4]/()/(0)/() Outlaw")}, "in secret"),
        ({"game": "bang", "opening": small(bob="V. Sam - [0/4]/()/(0)/()")}, "Bob is dead, so"),
        ([], "JSON object"),
    ],
    ids=lambda value: ascii(value)[:40],
)
def test_a_bad_table_is_refused_with_the_cause(server, body, message):
    headers = {"Content-Type": "application/json"}
    status, detail = refusal(
        server.http.post("/api/tables", content=json.dumps(body), headers=headers)
    )
    assert status == 422
    assert message in detail


def test_an_outsize_request_is_refused(server):
    answer = server.http.post("/api/tables", json={"game": "bang", "opening": "x" * 300_000})
    assert refusal(answer) == (413, "A request can be 256 kB at most.")


def test_joining_is_refused_with_the_cause(server):
    table = TableClient(server, FOUR[:3], players=4)
    assert refusal(table.join(" ann ")) == (
        409,
        "Someone called Ann is already here. Try another name.",
    )
    assert refusal(table.join("  ")) == (422, "A name cannot be empty.")
    assert table.join("<b>🤠</b>").status_code == 200
    assert refusal(table.join("Eve")) == (409, "The table is full. You can still watch.")
    assert "already started" in refusal(table.start().join("Eve"))[1]
    assert refusal(server.http.get("/api/tables/nowhere/view"))[0] == 404


def test_a_rush_for_the_last_seats_fills_each_once(server):
    table = TableClient(server, players=4)
    with ThreadPoolExecutor(8) as pool:
        answers = list(pool.map(table.join, [f"Guest {n}" for n in range(8)]))
    assert sorted(answer.status_code for answer in answers) == [200] * 4 + [409] * 4


def test_a_game_starts_once_and_its_host_sees_what_a_spectator_does(server):
    table = TableClient(server, FOUR, players=4)
    early = table.post("moves", table.tokens["Ann"], prompt=1, move="end turn")
    assert refusal(early) == (409, "The game has not started yet.")
    assert table.start().post("start", table.host).status_code == 409
    assert table.get("view", table.host).json() == table.view()


def test_a_table_opens_from_a_pasted_roster(server, pasted):
    seen = pasted.view("Ada")
    assert (seen["seat"], seen["view"]["deck"][0]) == (0, "Gatling")
    assert seen["view"]["players"][0]["hand"] == [
        "Shoot",
        "Duel",
        "Miss",
        "Steal",
        "Miss",
        "Steal",
        "Steal",
    ]
    assert pasted.view("bram")["view"]["players"][1]["role"] in ("Deputy", "Outlaw", "Renegade")
    table = TableClient(
        server, ["Ann"], opening=small(bob="V. Sam - [0/4]/()/(0)/() Outlaw"), turn="Cy"
    )
    assert refusal(table.join("Bob")) == (422, "This table goes by a roster. Join as Cy or Dot")


def test_doubts_about_a_pasted_roster_reach_the_host(server):
    made = server.http.post("/api/tables", json={"game": "bang", "opening": small() + "..."})
    assert made.json()["warnings"] == ["The deck trails off on line 6. The rest count as discards."]


def test_the_log_can_be_read_from_any_line(pasted):
    pasted.move("Ada", "shoot Bram")
    whole = pasted.view("Ada", since=0)["log"]
    assert [line["text"] for line in whole[-2:]] == [
        "Ada shoots at Bram.",
        "Bram is hit, and is down to 3 lives.",
    ]
    assert pasted.view("Ada", since=len(whole) - 1)["log"] == whole[-1:]


def test_two_games_that_differ_only_in_secrets_look_the_same(server):
    def seen(table, name):
        document = table.view(name)
        about = document["table"]
        about["code"] = about["fingerprint"] = None
        return json.dumps(document).replace(table.id, "ID")

    tables = [TableClient(server, FOUR, opening=small()).start() for _ in range(12)]
    for table in tables:
        table.move("Ann", "float Miss")
    assert len({seen(table, "Bob") for table in tables}) > 1
    assert len({seen(table, "Ann") for table in tables}) == 1
    assert len({seen(table, None) for table in tables}) == 1


def test_tokens_are_stored_hashed_and_each_move_with_its_outcomes(server):
    table = TableClient(server, FOUR, players=4, rules={"draft": "random"}).start()
    with closing(sqlite3.connect(server.database)) as db:
        stored = "\n".join(db.iterdump())
        (outcomes,) = db.execute("SELECT outcomes FROM moves").fetchone()
    assert not any(token in stored for token in (table.host, *table.tokens.values()))
    assert [outcome["purpose"] for outcome in json.loads(outcomes)] == [
        "seats",
        "roles",
        "draft",
        "deck",
    ]


def test_only_the_pages_own_files_are_served(server):
    assert "default-src 'self'" in server.http.get("/").headers["content-security-policy"]
    assert server.http.get("/static/games/bang/board/board.js").status_code == 200
    assert server.http.get("/static/games/bang/state.py").status_code == 404
    assert "/api/tables/{table_id}/moves" in server.http.get("/openapi.json").json()["paths"]


def test_a_player_who_was_dead_on_the_pasted_roster_can_win(server):
    roster = small(
        ann="W. Kid - [1/5]/()/(0)/()",
        bob="R. Doolan - [0/4]/()/(0)/() Outlaw",
        dot="B. Cassidy - [4/4]/()/(0)/(Gatling)",
    )
    table = TableClient(server, ["Dot"], opening=roster, turn="Dot").start()
    table.move("Dot", "Gatling")
    assert 1 in table.view()["result"]["winners"]

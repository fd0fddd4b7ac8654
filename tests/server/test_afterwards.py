import hashlib
import sqlite3
from contextlib import ExitStack, closing

import pytest

from standoff.engine.state import State
from standoff.registry import GAMES
from standoff.tables.record.check_moves import first_difference
from standoff.tables.record.document import read_record
from standoff.tables.record.verify import faults
from standoff.tables.replay import StoryLine, thinned
from tests.forum.threads import OPENING
from tests.support.serving import TableClient, ok, receive_until, refusal, wait_for


def won_by(winner, table):
    ok(table.move(winner, "bid 50"))
    for name in table.tokens:
        ok(table.move(name, "lock"))
    ok(table.move(winner, "claim 0,0"))
    return table


def toy(server, names=("Ann", "Bob"), **more):
    return TableClient(server, names, game="toy", players=len(names), **more).start()


def following(table, token, **wish):
    table_id = ok(table.post("next", token, **wish))["id"]
    return TableClient.known(table.server, table_id, table.host, table.tokens)


def test_the_key_is_promised_at_the_start_and_shown_to_nobody_until_the_end(server):
    table = TableClient(server, ["Ann", "Bob"], game="toy", players=2)
    promised = table.view()["table"]["fingerprint"]
    with closing(sqlite3.connect(server.database)) as db:
        (key,) = db.execute("SELECT shuffle_key FROM tables").fetchone()
    ok(table.start().about("Ann", "host", table.host))
    for token in None, *table.tokens.values():
        for route in "story", "replay", "record":
            assert table.get(route, token).status_code == 409
        for route in "view", "summary", "hint":
            assert key.hex() not in table.get(route, token).text
    assert won_by("Ann", table).view()["table"]["key"] == key.hex()
    assert hashlib.sha256(key).hexdigest() == promised


def test_the_replay_shows_each_seat_what_it_saw_and_runs_no_move(server, monkeypatch):
    table, seen = toy(server), []
    for name, move in ("Ann", "bid 9"), ("Ann", "lock"), ("Bob", "lock"), ("Ann", "claim 0,0"):
        seen.append([table.view(viewer) for viewer in ("Ann", "Bob", None)])
        ok(table.move(name, move))
    server.restart()
    monkeypatch.delattr(State, "play")
    for step, documents in enumerate(seen):
        for then in documents:
            seat = {} if then["seat"] is None else {"seat": then["seat"]}
            frame = ok(table.get("replay", step=step, earlier=True, **seat))
            assert (frame["view"], frame["waiting"]) == (then["view"], then["waiting"])
            assert frame["earlier"] + frame["log"] == then["log"]
    ann, bob = (table.person(name)["seat"] for name in table.tokens)
    bids = [ok(table.get("replay", step=1, seat=seat))["log"][0]["text"] for seat in (ann, bob)]
    assert bids == ["Ann: bid 9.", "Ann: bid."]
    assert refusal(table.get("replay", step=10**30))[1].endswith("steps run 0 to 4.")
    assert refusal(table.get("replay", seat=2)) == (422, "There is no seat 2: seats run 0 to 1.")


def test_the_story_leaves_out_secrets_and_what_was_taken_back(server):
    table = toy(server)
    ok(table.move("Bob", "lock"))
    ok(table.post("undo", table.tokens["Bob"]))
    told = ok(won_by("Ann", table).get("story"))
    assert [(line["step"], line["text"]) for line in told["story"]] == [
        (3, "Ann: bid."),
        (4, "Ann: lock."),
        (5, "Bob: lock."),
        (5, "Ann: sold."),
        (6, "Ann: claim 0,0."),
    ]
    assert {one["name"]: one["won"] for one in told["reveal"]} == {"Ann": True, "Bob": False}


@pytest.mark.parametrize("game", GAMES)
def test_every_game_stopped_at_its_cap_has_a_story_a_replay_and_a_true_record(server, game):
    table = TableClient(server, game=game, rules={"cap": 25}).start()
    wait_for(lambda: ok(table.get("summary"))["status"] == "over")
    told, end = ok(table.get("story")), table.view()
    assert told["story"][-1]["text"] == end["log"][-1]["text"]
    assert [one["name"] for one in told["reveal"]] == end["view"]["names"]
    last = ok(table.get("replay"))["last"]
    frame = ok(table.get("replay", step=last))
    assert (frame["view"], frame["aids"]) == (end["view"], end["aids"])
    download = table.get("record")
    assert f'filename="standoff-{game}-{table.id}.json"' in download.headers["content-disposition"]
    record = read_record(download.text)
    assert (faults(record), first_difference(record)) == ([], None)


def test_the_reveal_gives_every_role_and_a_long_story_keeps_its_rare_lines(server):
    table = TableClient(server, opening=OPENING, rules={"cap": 25}).start()
    wait_for(lambda: table.view()["result"])
    facts = [one["facts"] for one in ok(table.get("story"))["reveal"]]
    assert facts[0] == {"role": "Sheriff", "character": "S. Lafayette"}
    assert [one["role"] for one in facts].count("Outlaw") == 3
    kinds = ["hurt", "died", *["hurt"] * 30, "ended"]
    lines = [StoryLine("", {"kind": kind}, step) for step, kind in enumerate(kinds)]
    assert [line.step for line in thinned(lines)] == [1, *range(22, 33)]


def test_a_night_keeps_its_people_tokens_code_and_score(server):
    first = toy(server, rules={"purse": 60}, clock=600)
    assert refusal(first.post("next", first.host)) == (409, "This game is not over yet.")
    won_by("Ann", first)
    with first.connect("Bob") as bob:
        second = following(first, first.host, start=True)
        assert receive_until(bob, lambda seen: seen["table"]["next"])["table"]["next"] == second.id
    assert following(first, first.host, start=True).id == second.id
    assert "moved on" in refusal(first.post("chat", first.host, text="Anyone?"))[1]
    server.restart()
    old, new = first.view()["table"], second.view()["table"]
    assert (new["changed_rules"], new["clock"], new["number"]) == ({"purse": 60}, 600, 2)
    assert (new["code"], new["key"]) == (old["code"], None)
    assert new["fingerprint"] != old["fingerprint"]
    third = following(won_by("Ann", second), first.host, game="bang", clock=None)
    ok(third.join("Cy"))
    about = third.view("Bob")["table"]
    assert (about["status"], about["players"], about["clock"]) == ("lobby", 7, None)
    assert {one["name"]: one["wins"] for one in about["people"]} == {"Ann": 2, "Bob": 0, "Cy": 0}
    assert ok(server.http.get(f"/api/codes/{old['code']}"))["id"] == third.id


def scores(table):
    return {one["name"]: one["wins"] for one in table.view()["table"]["people"]}


def test_a_newcomer_gets_nothing_from_a_bot_of_the_same_name(server):
    first = TableClient(server, game="toy", players=2).start()
    wait_for(lambda: first.view()["result"])
    winner = max(won := scores(first), key=won.get)
    second = following(first, first.host)
    ok(second.join(winner))
    assert (won[winner], scores(second)) == (1, {winner: 0})


@pytest.mark.parametrize("leaves", ["after the game", "in the lobby"])
@pytest.mark.parametrize("heir", ["a bot", "a newcomer"])
def test_a_leavers_wins_go_to_no_namesake(server, leaves, heir):
    server.restart(bot_delay=3600)
    first = won_by("Dusty", toy(server, ["Ann", "Dusty"]))
    table = won_by("Dusty", following(first, first.host, start=True))
    assert scores(table) == {"Ann": 0, "Dusty": 2}
    if leaves == "in the lobby":
        table = following(table, first.host)
    ok(table.about("Dusty", "remove", first.tokens["Dusty"]))
    server.restart(bot_delay=3600)
    if leaves == "after the game":
        table = following(table, first.host)
    if heir == "a newcomer":
        ok(table.join("Dusty"))
    assert scores(table.start()) == {"Ann": 0, "Dusty": 0}


def test_a_bot_keeps_its_wins_and_so_does_someone_with_a_new_link(server):
    first = TableClient(server, game="toy", players=2).start()
    wait_for(lambda: first.view()["result"])
    server.restart(bot_delay=3600)
    assert scores(following(first, first.host, start=True)) == scores(first)
    table = won_by("Ann", toy(server))
    ok(table.about("Ann", "link", table.host))
    assert scores(following(table, table.host)) == {"Ann": 1, "Bob": 0}


def test_only_spectators_who_want_a_seat_count_as_latecomers(server):
    table, wish = toy(server), "?wants_seat=true"
    with ExitStack() as sockets:
        for name, query in ("Ann", wish), (None, ""), (None, wish), (None, wish):
            sockets.enter_context(table.connect(name, query)).receive_json()
        assert table.view()["table"]["latecomers"] == 2
        for _ in range(10):
            sockets.enter_context(table.connect(None, wish)).receive_json()
        assert table.view()["table"]["latecomers"] == 10
    wait_for(lambda: table.view()["table"]["latecomers"] == 0)


def test_a_stand_in_goes_on_to_the_next_game_only_for_someone_who_is_absent(server):
    server.restart(bot_delay=3600)
    table = TableClient(server, ["Bob", "Cy"], game="toy", players=3)
    table.tokens["Ann"] = ok(table.post("seats", table.host, name="Ann", host=True))["token"]
    table.start()
    for name, token in table.tokens.items():
        ok(table.about(name, "stand-in", token, on=True))
    server.restart()
    wait_for(lambda: table.view()["result"])
    with table.connect("Bob") as bob:
        bob.receive_json()
        after = following(table, table.tokens["Ann"])
    assert [after.person(name)["stand_in"] for name in ("Ann", "Bob", "Cy")] == [False, False, True]


def test_a_next_game_that_cannot_seat_everyone_is_refused(server):
    table = won_by("Ann", toy(server, ["Ann", "Bob", "Cy"]))
    assert refusal(table.post("next", table.host, players=2)) == (
        422,
        "There are 3 of you, so the table needs at least 3 seats.",
    )
    ok(table.about("Ann", "remove", table.host))
    smaller = following(table, table.host, players=2)
    assert smaller.get("view", table.tokens["Ann"]).status_code == 401


def test_the_night_goes_on_without_a_host_who_left(clock, server):
    table = won_by("Ann", toy(server))
    assert table.post("next", table.tokens["Bob"]).status_code == 403
    clock.now += 30
    after = following(table, table.tokens["Bob"], start=True)
    assert (after.person("Bob")["host"], after.view()["table"]["status"]) == (True, "playing")
    assert after.notices() == [
        "Bob opens game 2 of the night: Toy. The host is away, so Bob hosts it."
    ]


def test_a_player_starts_the_next_game_for_a_host_who_left_its_lobby(clock, server):
    table = won_by("Ann", toy(server))
    after = following(table, table.host)
    assert after.post("start", table.tokens["Bob"]).status_code == 403
    clock.now += 30
    ok(after.post("start", table.tokens["Bob"]))

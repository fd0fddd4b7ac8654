"""A night of games: the next table, and the score that it carries on."""

from contextlib import ExitStack

import pytest

from tests.support.serving import TableClient, ok, receive_until, refusal, wait_for
from tests.tables.test_replay import toy, won_by


def following(table, token, **wish):
    table_id = ok(table.post("next", token, **wish))["id"]
    return TableClient.known(table.server, table_id, table.host, table.tokens)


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

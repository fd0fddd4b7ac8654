import random

import pytest

from standoff.registry import GAMES
from tests.forum.threads import OPENING
from tests.support.serving import TableClient, ok, refusal, wait_for
from tests.support.tiers import slow_except
from tests.tables.test_replay import toy

DAY = 86400


def deadline(table, name):
    seen = table.view(name)
    return seen["deadlines"][seen["seat"]]


def timeouts(table):
    return [line["text"] for line in table.view()["log"] if line["event"]["kind"] == "timed_out"]


def test_a_bot_makes_the_one_move_that_ran_out(clock, server):
    table = toy(server, clock=30)
    began, prompt = clock.now, table.view("Ann")["prompt"]
    clock.now += 20
    ok(table.move("Bob", "bid 5"))
    assert (deadline(table, "Ann"), deadline(table, "Bob")) == (began + 30, began + 50)
    clock.now += 10
    assert wait_for(lambda: timeouts(table)) == ["Ann is out of time, so a bot moves."]
    assert (table.view()["view"]["decisions"], table.person("Ann")["stand_in"]) == (2, False)
    late = table.post("moves", table.tokens["Ann"], prompt=prompt, move="bid 7")
    assert refusal(late)[1].startswith("A bot has already made that move for you")
    assert refusal(table.post("undo", table.tokens["Ann"]))[1].startswith("A bot made that move")


def test_a_deadline_outlives_a_restart_and_strikes_with_no_browser_open(clock, server):
    table = TableClient(server, ["Ada", "Bram"], opening=OPENING, clock=3 * DAY).start()
    ok(table.move("Ada", "duel Bram"))
    due = clock.now + 3 * DAY
    clock.now += DAY
    server.restart()
    assert ok(table.get("summary", table.tokens["Bram"]))["deadline"] == due
    clock.now = due
    # A summary wakes no table, so only the stored deadline can have done this.
    wait_for(lambda: ok(table.get("summary"))["waiting"] == ["Ada"])
    assert timeouts(table) == ["Bram is out of time, so a bot moves."]


def test_a_pause_freezes_clocks_and_moves_across_a_restart(clock, server):
    table = toy(server, clock=30)
    clock.now += 10
    ok(table.post("pause", table.host, on=True))
    clock.now += DAY
    server.restart()
    assert refusal(table.move("Ann", "lock")) == (409, "The game is paused.")
    assert (table.view()["deadlines"], table.view()["table"]["paused"]) == ([None, None], True)
    ok(table.post("pause", table.host, on=False))
    assert (table.view()["deadlines"], timeouts(table)) == ([clock.now + 20] * 2, [])
    assert table.notices() == ["The host pauses the game.", "The host resumes the game."]


def test_neither_a_secret_setting_nor_an_undo_buys_time(clock, server):
    table = toy(server, clock=30)
    before = table.view("Bob")
    clock.now += 25
    ok(table.post("moves", table.tokens["Ann"], move="ink red"))
    assert table.view("Bob") == before
    ok(table.move("Ann", "bid 5"))
    ok(table.post("undo", table.tokens["Ann"]))
    assert table.view()["deadlines"] == before["deadlines"]


def free_moves(server, game):
    """After each move that can be undone: the table, the mover, and the deadlines before it."""
    rng, names = (
        random.Random(1),
        ["Ann", "Bob", "Cy", "Dot"][: max(GAMES[game].setup.min_players, 3)],
    )
    while True:
        table = TableClient(server, names, game=game, players=len(names), clock=DAY).start()
        while not (before := table.view())["result"]:
            name = before["view"]["names"][before["waiting"][0]]
            ok(table.move(name, rng.choice(table.view(name)["options"])["text"]))
            if table.view(name)["can_undo"]:
                yield table, name, before["deadlines"]


@pytest.mark.parametrize("game", slow_except(GAMES, "raygun"))
def test_the_wait_between_a_move_and_its_undo_is_charged(clock, server, game):
    for table, name, deadlines in free_moves(server, game):
        clock.now += 60
        if table.post("undo", table.tokens[name]).status_code == 200:
            assert table.view()["deadlines"] == deadlines
            return


def test_a_move_stands_once_its_time_has_run_out(clock, server):
    table = toy(server, clock=30)
    clock.now += 20
    ok(table.move("Bob", "bid 1"))
    ok(table.move("Ann", "bid 5"))
    clock.now += 10
    assert not table.view("Ann")["can_undo"]
    answer = table.post("undo", table.tokens["Ann"])
    assert refusal(answer) == (409, "Your time for that move has run out, so it stands.")


def test_a_pause_is_not_charged_to_an_undo_and_is_given_back_only_once(clock, server):
    table = toy(server, clock=30)
    ok(table.move("Ann", "bid 5"))
    ok(table.post("pause", table.host, on=True))
    clock.now += DAY
    ok(table.post("pause", table.host, on=False))
    for left in 20, 10:
        clock.now += 10
        ok(table.post("moves", table.tokens["Bob"], move="ink red"))
        ok(table.post("undo", table.tokens["Ann"]))
        assert deadline(table, "Ann") == clock.now + left
        ok(table.move("Ann", "bid 5"))


def test_switching_aim_does_not_start_a_new_clock(clock, server):
    names = ["Ann", "Bob", "Cy"]
    table = TableClient(server, names, game="raygun", players=3, clock=DAY).start()
    for name in names:
        ok(table.move(name, table.view(name)["options"][0]["text"]))
    due = deadline(table, "Ann")
    for target in "Bob", "Cy", "Bob":
        clock.now += 3600
        ok(table.move("Ann", f"aim at {target}"))
        assert deadline(table, "Ann") == due
    for name in "Bob", "Cy":
        ok(table.move(name, "aim at Ann"))
        ok(table.move(name, "ready"))
    clock.now = due - 1
    ok(table.move("Ann", "aim at Cy"))
    assert deadline(table, "Ann") == clock.now + 30

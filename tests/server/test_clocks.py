from tests.forum.threads import OPENING
from tests.support.serving import TableClient, ok, refusal, wait_for

DAY = 86400


def timed(server, seconds):
    return TableClient(server, ["Ann", "Bob"], game="toy", players=2, clock=seconds).start()


def deadline(table, name):
    seen = table.view(name)
    return seen["deadlines"][seen["seat"]]


def timeouts(table):
    return [line["text"] for line in table.view()["log"] if line["event"]["kind"] == "timed_out"]


def test_a_bot_makes_the_one_move_that_ran_out(clock, server):
    table = timed(server, 30)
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
    table = timed(server, 30)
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
    table = timed(server, 30)
    before = table.view("Bob")
    clock.now += 25
    ok(table.post("moves", table.tokens["Ann"], move="ink red"))
    assert table.view("Bob") == before
    ok(table.move("Ann", "bid 5"))
    ok(table.post("undo", table.tokens["Ann"]))
    assert table.view()["deadlines"] == before["deadlines"]

from standoff.tables import bot_scheduler
from standoff.tables.bot_scheduler import BotScheduler
from tests.support.serving import TableClient, ok, wait_for


def test_bots_speed_up_once_no_person_has_been_awaited_for_long_and_until_one_is(
    server, monkeypatch
):
    waits, delay = [], BotScheduler._current_delay
    monkeypatch.setattr(BotScheduler, "_current_delay", lambda bots: waits.append(delay(bots)) or 0)
    monkeypatch.setattr(bot_scheduler, "FAST_FORWARD_AFTER", 3)
    server.restart(bot_delay=10)
    rules = {"items": False, "blanks_per_player": 0, "health": 12}
    table = TableClient(server, ["Ann"], game="shotgun", players=6, rules=rules).start()
    wait_for(lambda: table.view("Ann")["prompt"])
    for _ in range(2):
        waits.clear()
        ok(table.move("Ann", "fire Dusty"))
        wait_for(lambda: table.view("Ann")["prompt"])
        assert waits == [10, 10, 10, 1, 1]

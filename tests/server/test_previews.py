import dataclasses
import threading

from standoff.registry import GAMES
from standoff.tables.cpu_quota import CpuQuota
from standoff.tables.limits import Limits
from tests.support.serving import TableClient, ok, refusal

NAMES = ["Ann", "Bob"]


def about_to_act(server):
    """The table, who acts, and who does not."""
    rules = {"scenario": 'name = "Plain"', "quick_start": True}
    table = TableClient(server, NAMES, game="gunfight", players=2, rules=rules).start()
    while True:
        mover, other = sorted(NAMES, key=lambda name: table.view(name)["prompt"] is None)
        seen = table.view(mover)
        if seen["aids"]["move"]:
            return table, mover, other
        ok(table.move(mover, seen["options"][-1]["text"]))


def test_a_preview_is_the_games_own_and_changes_nothing(server):
    table, mover, other = about_to_act(server)
    before, token = table.view(mover), table.tokens[mover]
    assert ok(table.get("preview", token, move="move 500,1"))["refusal"].startswith("That point")
    assert ok(table.get("preview", token, move="leave north"))["refusal"] is None
    assert ok(table.get("preview", token, move="do nothing")) is None
    assert refusal(table.get("preview", token, move="x" * 301)) == (
        422,
        "A move has 300 characters at most.",
    )
    assert refusal(table.get("preview", token))[0] == 422
    assert refusal(table.get("preview", table.tokens[other], move="move 1,1"))[0] == 409
    assert table.view(mover) == before


def test_a_preview_gets_only_the_askers_view_and_is_off_the_loop(server, monkeypatch):
    def preview(view, move):
        return [view.seat, str(move), threading.current_thread().name.startswith("asyncio_")]

    monkeypatch.setitem(
        GAMES,
        "gunfight",
        dataclasses.replace(
            GAMES["gunfight"], board=dataclasses.replace(GAMES["gunfight"].board, preview=preview)
        ),
    )
    table, mover, _ = about_to_act(server)
    answer = ok(table.get("preview", table.tokens[mover], move="move to 3, 4"))
    assert answer == [table.view(mover)["seat"], "move 3,4", True]


def test_a_preview_is_a_costly_request_and_its_time_is_charged(server, clock, monkeypatch):
    server.restart(limits=Limits(costly=10))
    table, mover, _ = about_to_act(server)
    clock.now += 60
    threads = []
    monkeypatch.setattr(CpuQuota, "charge", lambda *_: threads.append(threading.current_thread()))
    answers = [table.get("preview", table.tokens[mover], move="move 1,1") for _ in range(11)]
    assert [one.status_code for one in answers] == [200] * 10 + [429]
    assert sum(thread.name.startswith("asyncio_") for thread in threads) == 10
    ok(table.move(mover, "do nothing"))

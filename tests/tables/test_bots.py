"""Bots at a table: their levels, their pace, and what happens when one goes wrong."""

import asyncio
import os
import random
from pathlib import Path
from types import SimpleNamespace

import pytest

import standoff
from standoff.bots import BOTS
from standoff.registry import GAMES
from standoff.tables import bot_scheduler
from standoff.tables.bots import fallback, search_pools
from standoff.tables.bots.search_pools import SearchPool
from standoff.tables.desk import autoplay
from tests.forum.threads import OPENING
from tests.support.moderating import DeskClient, players
from tests.support.serving import (
    Server,
    TableClient,
    children,
    is_running,
    ok,
    refusal,
    rows,
    wait_for,
)
from tests.tables import faulty_bots

PLAIN = {"items": False, "blanks_per_player": 0, "health": 9}


def movers(server, table):
    query = f"SELECT bot FROM moves WHERE table_id = '{table.id}' AND bot NOT NULL ORDER BY number"
    return [bot for (bot,) in rows(server, query)]


def bot_to_move(server, bot="hard", **rules):
    """Ann against one bot, which is awaited or has just moved."""
    table = TableClient(server, ["Ann"], game="shotgun", players=2, rules=PLAIN | rules, bot=bot)
    if table.start().view("Ann")["seat"] == 0:
        ok(table.move("Ann", "fire 2"))
    return table


@pytest.fixture
def quick_search(monkeypatch):
    monkeypatch.setattr(search_pools, "NICENESS", 0)
    monkeypatch.setattr(bot_scheduler, "SHORTEST_SEARCH", 0.02)
    monkeypatch.setattr(bot_scheduler, "SEARCH_MARGIN", 0.02)
    monkeypatch.setattr(autoplay, "SEARCH_SECONDS", 0.01)


@pytest.fixture
def no_search_timeout(quick_search, monkeypatch):
    """Real workers, whose answers count however busy the machine is."""
    ask = SearchPool.ask
    monkeypatch.setattr(SearchPool, "ask", lambda *given: ask(*given[:-1], 60))


@pytest.fixture
def fake_search(quick_search, monkeypatch):
    """Stands in for the workers. It answers with the last option, once `held` is false."""
    fake = SimpleNamespace(asked=[], held=False)

    async def ask(_self, work, question, seconds, limit):
        fake.asked.append((question, seconds, limit))
        while fake.held:
            await asyncio.sleep(0.005)
        return [] if work is fallback.advise else question.options[-1]

    monkeypatch.setattr(SearchPool, "ask", ask)
    monkeypatch.setattr(SearchPool, "ready", lambda _: asyncio.sleep(0))
    return fake


def test_a_level_is_shown_changed_by_the_host_and_kept_for_a_restart_and_a_rematch(
    server, fake_search
):
    table = TableClient(server, ["Ann"], game="toy", players=3, bot="easy")
    assert table.view()["table"]["bot"] == "careless"
    assert table.post("bots", table.tokens["Ann"], bot="hard").status_code == 403
    ok(table.post("bots", table.host, bot="hard"))
    server.restart()
    assert (table.view()["table"]["level"], table.notices()) == ("hard", [])
    people = table.start().view()["table"]["people"]
    assert [person["bot"] for person in people] == [None, "search", "search"]
    ok(table.post("bots", table.host, bot="easy"))
    assert table.notices() == ["The host sets the bots to easy."]
    table.finish(random.Random(1))
    table.id = ok(table.post("next", table.host, start=True))["id"]
    people = table.view()["table"]["people"]
    assert [person["bot"] for person in people] == [None, "careless", "careless"]


@pytest.mark.parametrize("name", ["harde", "os:getcwd", "search:", "search:0", "search:1e9", ""])
def test_only_our_own_bots_are_seated(server, name):
    table = TableClient(server, game="toy")
    made = server.http.post("/api/tables", json={"game": "toy", "bot": name})
    answers = [made, *(table.post(route, table.host, bot=name) for route in ("bots", "start"))]
    assert [answer.status_code for answer in answers] == [422] * 3
    assert table.view()["table"]["status"] == "lobby"


def test_a_search_thinks_during_the_delay_and_a_quick_answer_still_waits_it_out(
    server, fake_search
):
    server.restart(bot_delay=3600)
    table = bot_to_move(server, "search:100000")
    ((question, seconds, limit),) = wait_for(lambda: fake_search.asked)
    assert seconds < limit <= 1
    assert question.view.seat == table.view()["waiting"][0]
    ok(table.post("chat", table.tokens["Ann"], text="Well?"))
    assert movers(server, table) == []


def test_the_table_is_free_while_a_bot_thinks_and_a_stale_answer_is_dropped(server, fake_search):
    fake_search.held = True
    table = TableClient(server, ["Ann"], game="toy", players=2, bot="hard").start()
    wait_for(lambda: fake_search.asked)
    ok(table.move("Ann", "bid 5"))
    live = table.live()

    async def ask_afresh():
        pending = bot_scheduler.PendingChange(live)
        pending.add(pending.match, renewed=(0, 1), outcomes=[], log=[])
        await pending.commit()

    server.http.portal.call(live.locked, ask_afresh)
    fake_search.held = False
    wait_for(lambda: movers(server, table))
    first = rows(server, "SELECT prompt FROM moves WHERE bot NOT NULL ORDER BY number")[0]
    assert first == (2,)
    assert fake_search.asked[1][0].view.decisions == 1, "it was asked again, and had not moved"


def test_a_desk_is_free_while_its_bots_think_and_loses_no_thought_to_a_chat(server, fake_search):
    desk = DeskClient(server, game="shotgun", players=players("Ann"), bots=1, rules=PLAIN)
    ok(desk.post("bots", desk.host, bot="hard"))
    before, fake_search.held = movers(server, desk), True
    body = {"author": "Ann", "text": "fire Dusty"}
    body["confirm"] = ok(desk.ask("post", **body))["stamp"]
    pasting = server.http.portal.start_task_soon(
        asyncio.to_thread, lambda: desk.ask("post", **body)
    )
    wait_for(lambda: fake_search.asked)
    ok(desk.post("chat", desk.host, text="One moment."))
    fake_search.held = False
    assert ok(pasting.result())["applied"]
    assert (movers(server, desk), desk.awaited()) == ([*before, "search"], ["Ann"])
    assert len(fake_search.asked) == 1


def test_a_socket_hears_of_chat_while_a_desks_bots_think_about_its_move(server, fake_search):
    seats = players(browser=["Ann"], bot=["Bot"])
    desk = DeskClient(server, game="shotgun", players=seats, bot="hard", rules=PLAIN)
    fake_search.asked.clear()
    fake_search.held = True
    with desk.connect("Ann") as ann:
        seen = ann.receive_json()
        ann.send_json({"prompt": seen["prompt"], "move": "fire Bot"})
        try:
            wait_for(lambda: fake_search.asked)
            ok(desk.post("chat", desk.host, text="One moment."))
            assert ann.receive_json()["chat"][-1]["text"] == "One moment."
        finally:
            fake_search.held = False


def test_a_desks_search_gives_way_to_the_heuristic_in_a_long_run(server, fake_search, monkeypatch):
    monkeypatch.setattr(autoplay, "MOST_SEARCHES", 2)
    desk = DeskClient(server, game="shotgun", players=players(bot="AB"), bot="hard", rules=PLAIN)
    assert movers(server, desk)[:3] == ["search", "search", "heuristic"]
    assert desk.view()["result"]


@pytest.mark.slow
def test_workers_answer_in_every_game_and_share_their_time():
    async def main():
        pool = SearchPool(1)
        try:
            await pool.ready()
            matches = [standoff.new_match(game, seed=1) for game in GAMES]
            asked = [fallback.question_for(m, m.waiting[0], "search:5", 1) for m in matches]
            moves = await asyncio.gather(*(pool.ask(fallback.search, q, 1, 60) for q in asked))
            assert all(map(fallback.is_legal, matches, (m.waiting[0] for m in matches), moves))
            shares = [pool.ask(faulty_bots.tells_its_time, q, 60, 60) for q in asked[:3]]
            assert (await asyncio.gather(*shares))[0] <= 20
        finally:
            pool.close()

    asyncio.run(main())


def test_the_heuristic_moves_for_a_search_that_goes_wrong(
    server, no_search_timeout, monkeypatch, caplog
):
    server.restart()
    search = fallback.search
    for fault, logged in [
        (faulty_bots.raises, "ZeroDivisionError"),
        (faulty_bots.cheats, "is not a legal move"),
        (faulty_bots.dies, "its process was lost"),
        (search, ""),
    ]:
        caplog.clear()
        monkeypatch.setattr(fallback, "search", fault)
        table = bot_to_move(server)
        wait_for(lambda table=table: table.view("Ann")["prompt"])
        assert movers(server, table)[0] == ("heuristic" if logged else "search")
        assert logged in caplog.text and bool(caplog.text) == bool(logged)


def test_a_search_that_overruns_is_passed_over_and_then_stopped(
    server, quick_search, monkeypatch, caplog
):
    monkeypatch.setattr(fallback, "search", faulty_bots.hangs)
    monkeypatch.setattr(search_pools, "HUNG_SECONDS", 0.3)
    monkeypatch.setattr(search_pools, "MOST_WORKERS", 1)
    server.restart()
    pool = server.http.app.state.registry.search_pools.bots
    assert pool.workers[0].pid is None, "no process until one is needed"
    server.http.portal.call(pool.ready)
    pid, table = pool.workers[0].pid, bot_to_move(server)
    assert wait_for(lambda: movers(server, table))[0] == "heuristic"
    assert "it overran its time" in caplog.text
    wait_for(lambda: not is_running(pid))


@pytest.mark.parametrize("answer", [lambda: 1 / 0, lambda: None, lambda: faulty_bots.Fire(99)])
def test_some_legal_move_is_made_if_the_heuristic_fails_too(server, monkeypatch, caplog, answer):
    broken = SimpleNamespace(choose=lambda view, options: answer())
    monkeypatch.setitem(BOTS, "heuristic", lambda game, seed: broken)
    table = bot_to_move(server, "normal")
    assert wait_for(lambda: movers(server, table))[0] == "random"
    assert "The heuristic bot failed at shotgun" in caplog.text


def test_advice_is_searched_once_a_prompt(server, no_search_timeout, monkeypatch):
    server.restart(bot_delay=3600)
    monkeypatch.setattr("standoff.tables.hints.SECONDS", 0.1)
    table = TableClient(server, ["Ada", "Bram"], opening=OPENING).start()
    seen, hint = table.view("Ada"), ok(table.get("advice", table.tokens["Ada"]))
    assert (hint["prompt"], len(hint["moves"])) == (seen["prompt"], 3)
    assert {move["text"] for move in hint["moves"]} < {one["text"] for one in seen["options"]}
    assert all(0 <= move["chance"] <= 1 for move in hint["moves"])
    monkeypatch.setattr(fallback, "advise", faulty_bots.raises)
    assert ok(table.get("advice", table.tokens["Ada"])) == hint
    assert refusal(table.get("advice", table.tokens["Bram"]))[1].startswith("It is not your move")
    assert [table.get("advice", token).status_code for token in (None, table.host)] == [401, 403]

    ok(table.move("Ada", "float Miss"))
    (advised,) = ok(table.get("advice", table.tokens["Ada"]))["moves"]
    assert advised == {**ok(table.get("hint", table.tokens["Ada"])), "chance": None, "tries": 0}


def test_a_hint_is_asked_the_same_whatever_the_secrets_and_the_key(server, fake_search):
    server.restart(bot_delay=3600)
    for _ in range(4):
        table = TableClient(server, ["Ada"], opening=OPENING).start()
        ok(table.get("advice", table.tokens["Ada"]))
    assert fake_search.asked == [fake_search.asked[0]] * 4


@pytest.mark.skipif(not Path("/proc/self/task").exists(), reason="It lists processes as Linux does")
@pytest.mark.slow
def test_workers_run_at_low_priority_and_end_with_a_server_that_is_killed(tmp_path):
    with Server(tmp_path) as server:
        assert children(server.process.pid) == []
        bot_to_move(server)
        workers = wait_for(lambda: children(server.process.pid))
        own = os.getpriority(os.PRIO_PROCESS, server.process.pid)
        wait_for(lambda: os.getpriority(os.PRIO_PROCESS, workers[0]) == min(19, own + 5))
    wait_for(lambda: not any(map(is_running, workers)))

"""A desk's time and memory are bounded, and it blocks neither other desks nor a shutdown."""

import asyncio
import json
import re
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from http.client import HTTPConnection

import pytest

from standoff.cli.forum.session import open_session
from standoff.forum.text import LONGEST_POST, LONGEST_TEXT
from standoff.registry import GAMES
from standoff.server.routes.desk import MOST_LONG_TEXTS
from standoff.tables import work_queue
from standoff.tables.desk import autoplay, create, posts, rewind
from standoff.tables.desk import players as seats
from standoff.tables.requests import NewDesk, Substitute
from tests.forum.threads import OPENING
from tests.support.moderating import DeskClient, assert_record_verifies, players
from tests.support.serving import (
    Server,
    bearer,
    children,
    is_running,
    ok,
    patched,
    refusal,
    rows,
    wait_for,
)
from tests.support.stages import FOUR, HARMLESS
from tests.support.tiers import slow_except

ENDLESS = {"game": "bang", "moderator": "Max", "players": players(bot=FOUR), "rules": HARMLESS}
IDLING = "never buy Rewards, never play Rewards in a duel, never hold up, always keep my money"

# Past these, the system refuses the server memory, or kills it. Its workers inherit them.
CAPPED = """
import resource
from standoff.server import running
from standoff.tables import work_queue
resource.setrlimit(resource.RLIMIT_DATA, (500 << 20, 500 << 20))
resource.setrlimit(resource.RLIMIT_CPU, (90, 90))
running.STOP_SECONDS, work_queue.NICENESS, work_queue.READING_SECONDS = 0.5, 0, 600
"""
capped = pytest.mark.skipif(sys.platform != "linux", reason="The limits are set as Linux has them")


@contextmanager
def asking(server, path, body, times=1, token=None):
    """The callers wait for their answers until the block ends, and then hang up."""
    url = server.http.base_url
    with ExitStack() as callers:
        for _ in range(times):
            caller = callers.enter_context(closing(HTTPConnection(url.host, url.port)))
            headers = {"content-type": "application/json", **bearer(token)}
            caller.request("POST", path, json.dumps(body), headers)
        yield


def an_honest_turn(server):
    desk = DeskClient.adopted(server, players=players(bot=["Bram"]))
    desk.paste("Ada", "Shoot Bram")
    assert "Ada shoots at Bram" in desk.reply()


@pytest.fixture
def small_desks(monkeypatch):
    monkeypatch.setattr(autoplay, "BATCH", 7)
    for module in autoplay, rewind:
        monkeypatch.setattr(module, "MOST_STEPS", 60)


@pytest.mark.slow
@capped
def test_six_endless_games_hold_up_neither_another_desk_nor_a_stop(tmp_path):
    with Server(tmp_path, command=patched(CAPPED)) as server:
        with asking(server, "/api/desks", ENDLESS, 6):
            wait_for(lambda: len(rows(server, "SELECT id FROM tables")) == 6, 120)
            an_honest_turn(server)
            assert server.stop() == 0
        # So neither had to wait for their end.
        assert rows(server, "SELECT count(*) FROM tables WHERE bot_due") == [(6,)]
        assert "ERROR" not in server.errors()


@pytest.mark.slow
@capped
def test_an_endless_game_pauses_when_its_caller_has_gone(tmp_path):
    def is_paused(desk):
        return autoplay.ABANDONED_MESSAGE in "".join(desk.desk()["reply"]["parts"])

    with Server(tmp_path, command=patched(CAPPED)) as server:
        with asking(server, "/api/desks", ENDLESS):
            wait_for(lambda: rows(server, "SELECT id FROM tables"), 120)
        wait_for(lambda: not rows(server, "SELECT id FROM tables WHERE bot_due"), 120)
        assert autoplay.ABANDONED_MESSAGE in str(rows(server, "SELECT desk FROM tables"))

        desk = DeskClient(server, **ENDLESS | {"players": players("Ann", bot=FOUR[1:])})
        leaving = {"player": "Ann", "plays": "bot"}
        with asking(server, f"/api/tables/{desk.id}/desk/substitute", leaving, token=desk.host):
            wait_for(lambda: rows(server, "SELECT id FROM tables WHERE bot_due"), 120)
        wait_for(lambda: is_paused(desk), 120)
        assert (desk.desk()["paused"], desk.desk()["over"]) == (True, False)
        ok(desk.post("pause", desk.host, on=False))
        assert rows(server, "SELECT id FROM tables WHERE bot_due") == [(desk.id,)]
        assert (server.stop(), server.errors()) == (0, "")


@pytest.mark.slow
@capped
def test_an_endless_game_stops_when_its_desk_is_full(tmp_path):
    with Server(tmp_path, command=patched(CAPPED)) as server:
        server.http.timeout = 600
        desk = DeskClient(server, **ENDLESS)
        assert desk.view()["result"] == {"winners": [], "finished": False}
        assert rows(server, "SELECT count(*), max(bot_due) FROM moves, tables") == [(20_001, 0)]
        assert "A desk holds 20,000 steps, and this one is full." in desk.reply()
        assert refusal(desk.ask("rewind", step=1)) == (409, autoplay.FULL_MESSAGE)
        assert (server.stop(), server.errors()) == (0, "")


@pytest.mark.slow
@capped
def test_the_longest_texts_hold_up_neither_a_short_one_nor_a_stop(tmp_path):
    # A reading that never ends, so that the order of things is sure.
    stuck = f"from standoff.tables.desk import create\nfrom {__name__} import spin\n"
    with Server(
        tmp_path, command=patched(f"{CAPPED}{stuck}create.summarize_roster = spin")
    ) as server:
        body = {"text": "-\n" * (LONGEST_TEXT // 2)}
        with ThreadPoolExecutor(MOST_LONG_TEXTS + 1) as pool:
            asked = [
                pool.submit(server.http.post, "/api/desks/roster", json=body, timeout=600)
                for _ in range(MOST_LONG_TEXTS + 1)
            ]
            [refused] = wait_for(lambda: [one for one in asked if one.done()], 120)
            assert refused.result().status_code == 429
            an_honest_turn(server)
            [worker] = children(server.process.pid)
            assert server.stop() == 0
        wait_for(lambda: not is_running(worker))


def spin(_text):
    re.fullmatch("(a+)+b", "a" * 99)


@pytest.mark.slow
@capped
def test_the_most_that_each_text_may_hold_is_answered_within_the_caps(tmp_path):
    cards = OPENING.partition("Deck:")[0] + "Deck:\n" + ("99 Shoots," * 190 + "\n") * 500
    with Server(tmp_path, command=patched(CAPPED)) as server:
        server.http.timeout = 600
        desk = DeskClient.adopted(server)
        for answer in [
            server.http.post("/api/desks/roster", json={"text": cards}),
            server.http.post("/api/desks", json={**ENDLESS, "players": [], "roster": cards}),
            desk.ask("reshuffle", text=cards),
            desk.ask("correction", text=cards),
        ]:
            assert "the limit is 2,000 in one list" in refusal(answer)[1]
        chat = "Howdy, all.\n" * (LONGEST_TEXT // 13)
        desk.confirm("correction", text=f"{chat}4) Dot/V. Sam - [2/4]/()/(0)/(Miss)")
        assert rows(server, "SELECT max(length(by_hand)) < 1000 FROM moves") == [(1,)]
        chat = chat[: LONGEST_POST - 100]
        desk.paste("Ada", f"[quote]{chat}[/quote]\nShoot Bram")
        assert len(desk.ask("post", author="Ada", text=chat).content) < 200_000
        assert (server.stop(), server.errors()) == (0, "")


def test_a_text_that_takes_too_long_is_refused(server, monkeypatch):
    monkeypatch.setattr(work_queue, "READING_SECONDS", 0.1)
    monkeypatch.setattr(create, "read_roster", spin)
    answer = server.http.post("/api/desks/roster", json={"text": "-" * LONGEST_TEXT})
    assert refusal(answer) == (503, "The server could not read so long a text. Paste less.")


def test_small_jobs_go_first_and_a_cancelled_one_keeps_no_place():
    async def run():
        semaphore, order = work_queue.PrioritySemaphore(1), []

        async def job(penalty):
            async with semaphore.slot(penalty):
                order.append(penalty)

        async with semaphore.slot(0):
            jobs = [asyncio.create_task(job(penalty)) for penalty in (3000, 0, 2000, 1000)]
            await asyncio.sleep(0)
        jobs[1].cancel()
        await asyncio.wait(jobs)
        return order

    assert asyncio.run(run()) == [1000, 2000, 3000]


@pytest.mark.parametrize("game", slow_except(GAMES, "shotgun"))
def test_a_game_with_no_people_left_is_played_to_its_end_with_no_rewind_point(
    server, game, monkeypatch
):
    monkeypatch.setattr(autoplay, "BATCH", 7)
    desk = DeskClient(
        server, game=game, players=players("Ann"), bots=GAMES[game].setup.min_players - 1
    )
    assert desk.finish()["finished"]
    assert desk.desk()["deeds"] == []


def test_commands_play_on_alone_and_after_one_that_was_stopped(tmp_path, monkeypatch):
    monkeypatch.setattr(autoplay, "BATCH", 7)
    wish = NewDesk(game="bang", moderator="Max", players=players("Ann"), bots=6)
    for is_stopped in False, True:
        with open_session(str(tmp_path / "a.db"), create=True) as session:
            session.choose(session.wait(create.open_desk(session.registry, wish, "")).id)
            table, leaving = session.table, Substitute(player="Ann", plays="bot")
            if is_stopped:
                session.wait(
                    seats.substitute(table, table.caller(table.row.host_hash), leaving, "")
                )
                assert table.status == "playing"
                session.choose(table.row.id)
            else:
                session.do(seats.substitute, leaving, "")
            assert session.table.match.result.finished


def test_orders_that_answer_one_another_go_on_after_a_restart(server, small_desks, monkeypatch):
    desk = DeskClient(server, game="outlaws", players=players("Ann", "Bob"))
    server.restart(bot_delay=600)
    with monkeypatch.context() as patch:
        patch.setattr("standoff.server.routes.desk.play_all_batches", lambda *_: asyncio.sleep(0))
        for name in "Ann", "Bob":
            orders = f"{IDLING}, always check or call, always cower"
            desk.paste(name, f"Orders: {orders}", private=True)
    assert autoplay.is_unfinished(desk.live())
    server.restart()
    wait_for(lambda: rows(server, "SELECT waiting FROM tables") == [("[]",)])


@pytest.mark.slow
def test_when_all_the_desks_together_grow_too_long_the_longest_pauses(server, monkeypatch):
    monkeypatch.setattr(autoplay, "BATCH", 7)
    monkeypatch.setattr(work_queue, "MOST_GROWING_STEPS", 2000)
    endless = DeskClient(server, **ENDLESS)
    assert endless.desk()["paused"]
    assert rows(server, "SELECT id FROM tables WHERE bot_due") == []
    assert autoplay.OVERLOADED_MESSAGE in endless.reply()
    assert DeskClient.adopted(server).finish()["finished"]


def test_the_record_of_a_full_desk_replays(server, small_desks):
    desk = DeskClient(server, **ENDLESS)
    server.restart()
    assert len(assert_record_verifies(desk).steps) == 61


def test_rewinds_cannot_make_a_desk_grow_for_ever(server, small_desks):
    desk = DeskClient.adopted(server)
    while not desk.desk()["over"]:
        desk.paste("Ada", "Shoot Bram")
        desk.ask("rewind", step=desk.desk()["deeds"][0]["step"])
    assert desk.live().next_number == 61


def test_a_desks_state_stays_small(server, monkeypatch):
    monkeypatch.setattr(autoplay, "KEPT_REMARKS", 3)
    monkeypatch.setattr(posts, "KEPT_POSTS", 3)
    desk = DeskClient.adopted(server)
    for lives in range(5, 10):
        desk.paste("Ada", f"Bram is down to {lives}")
        assert re.findall("not ([0-9])", desk.reply()) == [str(lives)]
    state = desk.live().row.desk
    assert (len(state.remarks), len(state.posts)) == (3, 3)

    for number in range(seats.MOST_NICKNAMES):
        ok(desk.ask("nickname", player="Dot", nickname=f"Dotty{number}"))
    assert "20 nicknames at most" in refusal(desk.ask("nickname", player="Dot", nickname="Dee"))[1]

    desk.paste("Ada", "Duel Finn")
    more = {"author": "Ada", "text": "Float a Miss\n" * 90, "again": True}
    for _ in range(40):
        if (answer := desk.ask("post", **more)).is_error:
            break
        ok(desk.ask("post", **more, confirm=answer.json()["stamp"]))
    assert "Too much would be waiting" in refusal(answer)[1]


def test_a_player_cannot_fill_a_desk_with_private_settings(server, monkeypatch):
    monkeypatch.setattr(autoplay, "MOST_SETTINGS", 4)
    desk = DeskClient(server, game="gunfight", players=players(browser=["Ann", "Bob"]))

    def change(name):
        extra = desk.view(name)["extras"][0]["text"]
        return desk.post("moves", desk.tokens[name], prompt=None, move=extra).status_code

    while not desk.view("Ann")["extras"]:
        ok(desk.ask("bot-move", player=desk.awaited()[0]))
    assert [*(change("Ann") for _ in range(5)), change("Bob")] == [200] * 4 + [409, 200]

"""Servers that share one PostgreSQL database."""

import json
import random
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest
from websockets.sync.client import connect

from standoff.registry import GAMES
from standoff.storage.database import WEBHOOK_LOCK, parse_location
from standoff.tables import peers
from standoff.tables.record.document import read_record
from standoff.tables.record.verify import faults
from standoff.tables.registry import TableRegistry
from tests.forum.threads import OPENING
from tests.support.hosting import Hosted
from tests.support.serving import Server, TableClient, bearer, ok, receive_until, wait_for
from tests.support.toy import TOY


@pytest.fixture
def pair(postgres):
    place = parse_location(postgres.new_database())
    one, other = Hosted(place), Hosted(place)
    # Both at once, since each finds the database empty.
    with ThreadPoolExecutor(2) as threads:
        list(threads.map(Hosted.restart, [one, other]))
    with one.running, other.running:
        yield one, other


def through(server, table):
    return TableClient.known(server, table.id, table.host, table.tokens)


def test_what_one_server_answered_the_other_knows_at_once(pair):
    here = TableClient(pair[0], game="lastcard", players=2, rules={"rounds": 1})
    there, rng = through(pair[1], here), random.Random(3)
    for name, joins, looks in ("Ann", here, there), ("Bob", there, here):
        here.tokens[name] = ok(joins.join(name))["token"]
        assert looks.view(name)["table"]["people"][-1]["you"]
    there.start()
    for _ in range(30):
        rng.choice([here, there]).step(rng)
        assert here.view("Ann", since=0) == there.view("Ann", since=0)
    old, new = here.tokens["Bob"], ok(here.about("Bob", "link", here.host))["token"]
    assert [there.get("view", token).status_code for token in (old, new)] == [401, 200]


def test_sockets_get_moves_chat_and_players_on_the_other_server(pair, monkeypatch):
    here = TableClient(pair[0], ["Ada", "Bram"], opening=OPENING).start()
    there = through(pair[1], here)

    def ada_is_here(seen):
        return seen["table"]["people"][0]["here"]

    with there.connect("Bram") as bram:
        with here.connect("Ada"):
            receive_until(bram, ada_is_here)
            ok(here.move("Ada", "shoot Bram"))
            receive_until(bram, lambda seen: any("shoots" in line["text"] for line in seen["log"]))
            ok(here.post("chat", here.tokens["Ada"], text="Mercy!"))
            receive_until(bram, lambda seen: seen["chat"])
        receive_until(bram, lambda seen: not ada_is_here(seen))
        # A server that starts later asks who is there.
        pair[0].restart()
        wait_for(lambda: here.person("Bram")["here"])
        # One that says nothing for too long has gone.
        monkeypatch.setattr(peers, "SILENT_SECONDS", 0)
        monkeypatch.setattr(peers.Peers, "on_message", lambda *_: None)
        wait_for(lambda: not here.person("Bram")["here"])


def test_a_socket_is_answered_correctly_before_the_notification_arrives(postgres, monkeypatch):
    monkeypatch.setitem(GAMES, "toy", TOY)
    monkeypatch.setattr(TableRegistry, "_on_new_version", lambda *_: None)
    place = parse_location(postgres.new_database())
    with Hosted(place) as one, Hosted(place) as other:
        here = TableClient(one, ["Ann", "Bob"], game="toy", players=2).start()

        def answer(prompt, move):
            ann.send_json({"prompt": prompt, "move": move})
            return receive_until(ann, lambda seen: seen["type"] != "view")

        with through(other, here).connect("Ann") as ann:
            ann.receive_json()
            ok(here.move("Ann", "bid 1"))
            assert answer(here.view("Ann")["prompt"], "bid 2")["repeat"] is False
            prompt = here.view("Ann")["prompt"]
            ok(here.move("Ann", "bid 3"))
            assert answer(prompt, "bid 3")["repeat"] is True
            ok(here.post("pause", here.host, on=True))
            assert answer(prompt + 1, "bid 4")["detail"] == "The game is paused."
            ok(here.post("pause", here.host, on=False))
            here.tokens["Ann"] = ok(here.about("Ann", "link", here.host))["token"]
            assert "no longer does" in answer(prompt + 1, "bid 4")["detail"]
        assert here.view("Ann")["view"]["bid"] == 3


def test_of_two_answers_to_one_prompt_only_one_is_taken(pair):
    here = TableClient(pair[0], ["Ann", "Bob"], game="lastcard", players=2).start()
    both = here, through(pair[1], here)
    with ThreadPoolExecutor(2) as threads:
        for made in range(1, 16):
            name = ok(here.get("summary"))["waiting"][0]
            seen = here.view(name)
            sent = [
                threads.submit(
                    table.post, "moves", here.tokens[name], prompt=seen["prompt"], move=move["text"]
                )
                for table, move in zip(both, [seen["options"][0], seen["options"][-1]], strict=True)
            ]
            answers = [one.result() for one in sent]
            assert [one.json() for one in answers].count({"repeat": False}) == 1
            assert {one.status_code for one in answers} <= {200, 409}
            assert [table.view()["view"]["decisions"] for table in both] == [made, made]


def test_one_server_at_a_time_sends_the_webhooks(pair):
    def leads(server):
        return server.http.portal.call(server.http.app.state.registry.store.is_leader, WEBHOOK_LOCK)

    assert [leads(server) for server in pair * 2] == [True, False, True, False]
    pair[0].running.close()
    wait_for(lambda: leads(pair[1]))


def test_when_a_server_is_killed_in_mid_game_the_other_carries_on(postgres, tmp_path):
    db, rng = postgres.new_database(), random.Random(5)
    with ExitStack() as running:
        doomed, survivor = (running.enter_context(Server(tmp_path, 0.02, db=db)) for _ in range(2))
        here = TableClient(doomed, ["Ann", "Bob"], game="shotgun", rules={"health": 4}).start()
        there = through(survivor, here)
        address = f"ws://127.0.0.1:{survivor.port}{here.path}/live?since=0"
        socket = running.enter_context(
            connect(
                address, additional_headers=bearer(here.tokens["Bob"]), max_queue=None, proxy=None
            )
        )
        wait_for(
            lambda: rng.choice([here, there]).step(rng) or here.view()["view"]["decisions"] > 5
        )
        # The survivor is never asked for this table, and must find it.
        bots = TableClient(doomed, game="lastcard", rules={"rounds": 15}).start()
        told = here.view("Bob", since=0)["log"]
        doomed.kill()

        assert there.finish(rng)["finished"]
        log = there.view("Bob", since=0)["log"]
        assert log[: len(told)] == told
        pushed = []
        while len(pushed) < len(log):
            pushed += json.loads(socket.recv(30))["log"]
        assert pushed == log
        assert faults(read_record(there.get("record").text)) == []

        bots, awaited = through(survivor, bots), set()
        wait_for(lambda: awaited.update(ok(bots.get("summary"))["waiting"]) or len(awaited) > 2)
        assert survivor.errors() == ""

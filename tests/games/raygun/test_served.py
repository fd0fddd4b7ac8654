"""Simultaneous play, through a real server."""

import json
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

from tests.games.raygun.scene import WEAPONS
from tests.support.scenes import NAMES
from tests.support.serving import Server, TableClient

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("raygun")) as running:
        yield running
        assert running.errors() == ""


def table_of(server, players):
    return TableClient(server, NAMES[:players], game="raygun", players=players).start()


def first_option(table, name):
    text = table.view(name)["options"][0]["text"]
    assert table.move(name, text).status_code == 200
    return text


def own(seen):
    return seen["view"]["players"][seen["seat"]]


def test_ten_picks_sent_at_the_same_moment_all_count(server):
    table, together = table_of(server, 10), Barrier(10)
    before = {name: table.view(name) for name in NAMES}

    def pick(name):
        move = before[name]["options"][-1]["text"]
        together.wait()
        return table.post("moves", table.tokens[name], prompt=before[name]["prompt"], move=move)

    with ThreadPoolExecutor(10) as pool:
        assert [answer.status_code for answer in pool.map(pick, NAMES)] == [200] * 10
    for name in NAMES:
        assert own(table.view(name))["weapon"] == before[name]["options"][-1]["move"]["weapon"]
    assert table.view()["view"]["pot"] == 10


def test_a_re_aim_just_after_the_lock_is_refused_with_the_reason(server):
    table = table_of(server, 3)
    for name in NAMES[:3] * 2:
        first_option(table, name)  # a pick, and then an aim
    aiming = table.view("ann")
    switch = next(option["text"] for option in aiming["options"] if option["move"]["kind"] == "aim")
    for name in NAMES[:3]:
        assert table.move(name, "ready").status_code == 200
    locked = table.view("ann")
    late = table.post("moves", table.tokens["ann"], prompt=aiming["prompt"], move=switch)
    assert late.is_client_error and "already answered" in late.text
    fresh = table.move("ann", switch)
    assert fresh.is_client_error and "Targets are locked" in fresh.text
    assert table.view("ann") == locked


def test_a_restart_after_three_of_five_picks_keeps_them_and_the_other_offers(server):
    table = table_of(server, 5)
    picks = [first_option(table, name) for name in NAMES[:3]]
    before = [table.view(name) for name in NAMES[:5]]
    server.kill()
    server.start()
    after = [table.view(name) for name in NAMES[:5]]
    assert after == before
    assert [f"pick {own(seen)['weapon']}" for seen in after[:3]] == picks
    for name in NAMES[3:5]:
        first_option(table, name)
    assert table.view()["view"]["steps"] == [{"step": "aim"}]


def test_others_learn_only_that_a_choice_was_made(server):
    table = table_of(server, 3)
    first_option(table, "ann")
    for viewer in "bob", None:
        seen = table.view(viewer, since=0)
        assert seen["log"][-1]["text"] == "ann has chosen."
        named = {weapon for weapon in WEAPONS if weapon in json.dumps(seen)}
        assert named == set(own(seen)["offer"] if viewer else ())
    # Asking for the cards of others gets the same answer as asking for any other.
    mine = own(table.view("bob"))["offer"]
    errors = {table.move("bob", f"pick {w}").text.replace(w, "") for w in WEAPONS if w not in mine}
    assert len(errors) == 1 and "You were not dealt" in errors.pop()


def test_a_game_that_everyone_loses_scores_for_nobody(server):
    table = TableClient(server, NAMES[:2], game="raygun", players=2, rules={"crystals": 1}).start()
    for name in NAMES[:2]:
        first_option(table, name)
    for move in "ready", "fold":
        for name in NAMES[:2]:
            assert table.move(name, move).status_code == 200
    seen = table.view("ann")
    assert seen["result"] == {"winners": [], "finished": True}
    assert [person["wins"] for person in seen["table"]["people"]] == [0, 0]
    assert "Nobody has a crystal left" in table.get("story").text

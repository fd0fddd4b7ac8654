"""What reaches a browser that should not know a secret."""

import json
import re
from itertools import count

from playwright.sync_api import expect

from standoff.registry import GAMES
from tests.games.outlaws.scene import gang, outlaw, scene
from tests.page.tables import hosted, plain_shotgun
from tests.support.browsing import DESKTOP, PHONE
from tests.support.serving import ok
from tests.support.staging import Stage


def record_frames(visitor):
    """A list that fills with every message on this browser's sockets."""
    frames = []
    visitor.page.on("websocket", lambda socket: socket.on("framereceived", frames.append))
    return frames


def test_two_games_that_differ_only_in_secrets_give_the_same_first_message(visit, server):
    deals = (plain_shotgun(server, blanks_per_player=3) for _ in count())
    with_ann_first = (table for table, seated in deals if seated[0] == "Ann")
    player = visit(PHONE)
    frames = record_frames(player)

    def first_messages(table):
        player.watch(table, "&tv").sit(table, "Ann").page.reload()
        expect(player.page.locator(".dock")).to_be_visible()
        views = [json.loads(text) for text in frames if table.id in text]
        return {
            json.dumps({**view, "table": None}) for view in views if view["log_from"] == 0
        }, player.page.locator(".board").inner_html()

    one, other = (first_messages(next(with_ann_first)) for _ in range(2))
    assert len(one[0]) == 2, "the player's, and the watcher's"
    assert one == other


def test_a_weapon_that_is_kept_is_named_to_nobody_else(visit, server):
    table = hosted(server, ["Ann", "Bob"], game="raygun", players=2).start()
    bob, watcher = visit(PHONE), visit(DESKTOP)
    frames = {bob: record_frames(bob), watcher: record_frames(watcher)}
    bob.sit(table, "Bob")
    watcher.watch(table)
    ok(table.move("Ann", table.view("Ann")["options"][0]["text"]))
    own = {option["move"]["weapon"] for option in table.view("Bob")["options"]}
    for reader, known in (bob, own), (watcher, set()):
        expect(reader.page.locator("[data-kind=chose]")).to_have_text("Ann has chosen.")
        received = reader.page.content() + "".join(frames[reader])
        assert {
            name for name in GAMES["raygun"].setup.packs.load("standard").cards if name in received
        } == known


def test_the_shuffle_key_reaches_even_the_host_only_at_the_end(visit, server):
    table, (first, second) = plain_shotgun(server, health=1)
    host, answers = visit(DESKTOP), []
    frames = record_frames(host)
    host.page.on("response", lambda answer: "/api/" in answer.url and answers.append(answer))
    host.sit(table, "Ann").choose("Fair shuffle")
    early = [host.page.content(), *frames, *(answer.text() for answer in answers)]
    for route in "record", "story", "replay":
        refused = table.get(route, table.tokens["Ann"], **{"step": 0} if route == "replay" else {})
        assert refused.status_code == 409
        early.append(refused.text)
    host.press("Close")
    ok(table.move(first, f"fire {second}"))
    host.press("Story")
    expect(host.page.locator(".shuffle-proof dd")).to_have_count(2)
    key = host.page.locator(".shuffle-proof dd").last.inner_text()
    assert re.fullmatch("[0-9a-f]{32,}", key)
    assert key in "".join(frames) and key not in "".join(early)


def test_a_face_down_reward_looks_and_waits_the_same_whatever_it_is(visit, server):
    ann = visit(PHONE)
    stage = Stage(ann, server.url)

    def seen_with(reward):
        stage.show(scene(at="holdup", bob=gang(outlaw(reward=reward))))
        stage.plays("hold up Bob's A with A", "fight")
        expect(ann.page.locator(".prompt")).to_contain_text("Bob may play a Reward")
        return ann.page.locator(".playing .board").inner_html()

    useful, useless = seen_with("Hair Trigger"), seen_with("Mirror")
    assert "#reward" in useful
    assert useful == useless

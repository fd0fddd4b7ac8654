import re

import pytest
from playwright.sync_api import expect

from standoff.registry import GAMES
from tests.page.tables import hosted
from tests.support.browsing import PHONE, TV, follow_the_hint
from tests.support.serving import ok

FIRST_LOAD_BYTES = 300_000


def own(seen, part):
    return seen["view"][part][seen["seat"]]


# What the reveal must say of a seat, given the table as that seat sees it.
SECRETS = {
    "bang": lambda seen: [own(seen, "players")["role"]],
    "shotgun": lambda seen: own(seen, "hands"),
    "outlaws": lambda seen: [", ".join(str(one["speed"]) for one in own(seen, "gangs")["outlaws"])],
    "lastcard": lambda seen: own(seen, "players")["hand"],
    "raygun": lambda seen: re.findall(
        r"in secret: pick ([^.]+)", " ".join(line["text"] for line in seen["log"])
    ),
    "gunfight": lambda seen: [card[:-1] for card in seen["view"]["hand"]],
}


def test_the_front_page_is_light(visit, server):
    player = visit(PHONE, cold=True)
    player.page.goto(server.url, wait_until="networkidle")
    expect(player.page.locator(".game-card")).to_have_count(len(GAMES))
    assert 10_000 < player.bytes_loaded() < FIRST_LOAD_BYTES


@pytest.mark.parametrize("game", GAMES)
def test_a_first_timer_is_guided_plays_by_hints_and_looks_back(visit, server, axe, game):
    seats = GAMES[game].setup.min_players
    names = ["Ann", "Bob", "Cy", "Dot"][:seats]
    table = hosted(server, names, game=game, players=seats, rules={"cap": 16}).start()
    name = table.view()["view"]["names"][table.view()["waiting"][0]]
    player = visit(PHONE, first_timer=True, cold=True).sit(table, name)
    page = player.page
    assert len(player.sheet.locator(".guide li svg").all()) >= 4
    player.press("Got it")
    page.wait_for_load_state("networkidle")
    assert 50_000 < player.bytes_loaded() < FIRST_LOAD_BYTES
    player.answer(follow_the_hint, None)

    player.press(page.get_by_role("button", name="Rules", exact=True))
    assert page.locator(".sheet-body").evaluate("body => body.scrollWidth - body.clientWidth") == 0
    page.keyboard.press("Escape")
    tv = visit(TV).watch(table, "&tv")
    assert tv.overlaps(".seat, .dock, .sidebar") == []
    assert axe(tv.page) == []
    tv.page.goto("about:blank")

    # Without the pause, the first stand-ins could end the game before the last is seated.
    ok(table.post("pause", table.host, on=True))
    for one in names:
        ok(table.about(one, "stand-in", table.tokens[one], on=True))
    ok(table.post("pause", table.host, on=False))
    expect(page.locator(".post-game")).to_be_visible()
    assert axe(page) == []
    player.press("Story")
    for seat, one in enumerate(table.view()["view"]["names"]):
        row = page.get_by_label("The reveal").locator("li").nth(seat)
        for secret in [one, *SECRETS.get(game, lambda _: [])(table.view(one, since=0))]:
            expect(row).to_contain_text(secret)
    player.press("Close")
    player.press("Replay")
    expect(page.locator(".replay output")).to_contain_text("0 of")
    if game == "raygun":
        expect(page.locator(".offer .paper")).to_have_count(3)
    page.get_by_role("slider", name="Step").fill("2")
    expect(page.locator(".replay output")).to_contain_text("2 of")
    assert page.evaluate("document.documentElement.scrollWidth") == 360

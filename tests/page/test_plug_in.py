"""The example plug-in's board, which reaches the kit through the import map."""

import pytest
from playwright.sync_api import expect

from tests.page.tables import hosted
from tests.support.browsing import PHONE, play_to_the_end
from tests.support.plug_ins import install_example
from tests.support.serving import Server


@pytest.fixture
def server(tmp_path, monkeypatch):
    install_example(monkeypatch, tmp_path)
    with Server(tmp_path) as running:
        yield running


def test_it_is_guided_and_played_to_the_end(visit, server, axe):
    table = hosted(server, ["Ann"], game="liar", players=3).start()
    player = visit(PHONE, first_timer=True, cold=True).sit(table, "Ann")
    page = player.page
    expect(player.sheet).to_contain_text("Look at your die")
    player.press("Got it")
    seen = table.view("Ann")
    expect(player.seat("Ann").locator(".die")).to_have_text(str(seen["view"]["dice"][seen["seat"]]))
    expect(page.locator(".die", has_text="?")).to_have_count(2)
    assert player.overlaps(".seat, .dock") == []
    assert axe(page) == []
    play_to_the_end([player], lambda *_: player.press(page.locator(".actions button").last), None)
    expect(page.locator(".ending li", has_text="rolled")).to_have_count(3)

"""A pack's names may be as long as allowed, of the widest letter, with nowhere to break."""

import random
from itertools import product
from string import ascii_uppercase
from types import SimpleNamespace

import pytest
import tomli_w
from playwright.sync_api import expect

import standoff
from standoff.engine.packs.model import LONGEST_NAME
from standoff.registry import GAMES
from tests.support.browsing import PHONE
from tests.support.staging import Stage

MOVES = 30
# Picks up each card in turn, since the buttons then name it.
SPILLED = """() => {
  const spills = (part) => {
    const { left, right } = part.getBoundingClientRect();
    return left < 0 || right > 360 || part.scrollWidth > part.clientWidth + 1;
  };
  const parts = "html, .latest p, .prompt, .dock .button, .dock .entry, .tray, .notes";
  const look = () => [
    ...[...document.querySelectorAll(parts)].filter(spills),
    ...[...document.querySelectorAll(".tag")].filter((tag) => tag.getBBox().width > 180),
  ].map((part) => part.outerHTML.slice(0, 120));
  const found = look();
  const cards = () => document.querySelectorAll(".hand .pickable, .recruit");
  for (let at = 0; at < cards().length; at++) {
    if (cards()[at].matches(".recruit") && !document.body.innerText.includes("to swap")) break;
    cards()[at].click();
    found.push(...look());
  }
  return found;
}"""


def with_long_names(game):
    endings = map("".join, product(ascii_uppercase, repeat=2))
    cards = {
        name: {"name": next(endings).rjust(LONGEST_NAME, "W")}
        for name in GAMES[game].setup.packs.load("example").cards
    }
    return tomli_w.dumps({"extends": "example", "cards": cards})


@pytest.mark.parametrize("game", GAMES)
def test_long_names_stay_on_a_phone(visit, server, game):
    match = standoff.new_match(game, 4, seed=1, rules={"pack": with_long_names(game)})
    player, rng = visit(PHONE), random.Random(1)
    stage = Stage(player, server.url, SimpleNamespace(match=match))
    for _ in range(MOVES):
        if match.result:
            break
        seat = stage.seat = match.waiting[0]
        stage.push()
        tabletop = player.page.locator(".tabletop")
        expect(tabletop).to_have_attribute("data-prompt", str(match.state.decisions + 1))
        assert player.page.evaluate(SPILLED) == []
        match.play(seat, str(rng.choice(match.options(seat))))
    assert stage.moves == []

"""A seat can be read on a phone, though its table has had to shrink."""

import pytest

from standoff.registry import GAMES
from tests.page.tables import hosted
from tests.support.browsing import PHONE
from tests.support.serving import ok

SEATS = ".seat, .gang"
PHONES = (360, 740), (360, 640), (740, 360)
# Each text that is drawn under 12 px, with its size on the screen.
SMALL_PRINT = """seats => seats.flatMap(seat => {
  const felt = seat.closest(".felt");
  const scale = felt.getBoundingClientRect().width / felt.offsetWidth;
  const hasText = part => [...part.childNodes].some(node => node.nodeValue?.trim());
  return [seat, ...seat.querySelectorAll("*")]
    .filter(part => hasText(part) && part.checkVisibility() && !part.closest(".unseen"))
    .map(part => [part.textContent, scale * parseFloat(getComputedStyle(part).fontSize)])
    .filter(([, size]) => size < 11.95);
})"""


def play(table, moves):
    for _ in range(moves):
        seen = table.view()
        if seen["result"]:
            return
        name = seen["view"]["names"][seen["waiting"][0]]
        ok(table.move(name, ok(table.get("hint", table.tokens[name]))["text"]))


@pytest.mark.parametrize("game", GAMES)
def test_seat_labels_are_12_px_or_more(visit, server, game):
    names = [f"Guest {letter}" for letter in "ABCDEFGHIJ"[: GAMES[game].setup.max_players]]
    table = hosted(server, names, game=game, players=len(names)).start()
    player = visit(PHONE)
    for moves in 0, 25:
        play(table, moves)
        seen = table.view()
        mover = seen["view"]["names"][seen["waiting"][0]]
        seats = player.sit(table, mover).page.locator(SEATS)
        # Under a notice, a full table on a phone's side has no room for them.
        player.page.locator(".status-banner").evaluate_all(
            "all => all.forEach(one => one.remove())"
        )
        assert seats.count() == len(names)
        for width, height in PHONES:
            player.resize({"width": width, "height": height})
            assert seats.evaluate_all(SMALL_PRINT) == [], (width, height)
        player.page.evaluate("localStorage.clear()")  # the next mover has another seat
        player.page.goto("about:blank")

"""Feeds damaged text to each reader. It must read it or refuse it, and never crash or hang.

The suite runs a sample. For a long run: python -m tests.forum.fuzz 20000 [READER]...
To add a reader, add a line to READERS.
"""

import faulthandler
import sys
import tempfile
from contextlib import suppress
from functools import cache
from pathlib import Path

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from standoff import StandoffError
from standoff.cli import flags
from standoff.forum.bang.corrections import correct, reshuffle
from standoff.forum.orders import read_orders
from standoff.games import GAMES
from tests.forum.test_prose import MOVES, PHONE
from tests.forum.threads import ARMED, OPENING, at_step, dealt, posted, replay, small

HANG_SECONDS = 20


@cache
def threads():
    bang = [replay(ARMED), replay(OPENING, "Duel Finn, float Miss")]
    return [*bang, dealt("bang", preset="table", until=at_step("shot")), *map(dealt, GAMES)]


def read_post(text):
    for thread in threads():
        outcome = posted(thread, text)
        outcome.match.game.check_state(outcome.match.state)
        assert not (outcome.refused and outcome.moves)


def read_roster(text):
    thread = threads()[0]
    for change in correct, reshuffle:
        with suppress(StandoffError):
            change(thread.match, thread.log, text)
    with suppress(StandoffError):
        replay(text).text()


def read_rules_file(text):
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "rules.toml"
        file.write_bytes(text.encode(errors="surrogatepass"))
        for game in GAMES.values():
            with suppress(StandoffError):
                game.house_rules(game.default_players, changes=flags.house_rules(file, None))


def read_standing_orders(text):
    for game in GAMES:
        with suppress(StandoffError):
            read_orders(game, text)


# Each reader, with sound texts to damage.
READERS = {
    "post": (read_post, [*MOVES, PHONE, f"Beer\n{small()}", "raise to 40", "move 3,4, joker next"]),
    "roster": (read_roster, [ARMED, small(), f"[code]{small()}[/code]"]),
    "rules": (read_rules_file, ['life = 3\nhands = "hidden"\n[cards]\nbeer = 4\n', "cap = 900"]),
    "orders": (read_standing_orders, ["Always answer a Duel, never negate. Cancel my orders"]),
}
_SIGNS = [
    *"\n ,.;:!?()[]/\\\"'*~>@#=-0129x",
    "[quote]",
    "[/s]",
    "~~",
    "9" * 5000,
    "\u0130",
    "\ud800",
]


@st.composite
def damaged(draw, samples):
    """A sample with stretches cut out, and words of other samples or odd signs put in."""
    words = sorted({f" {word} " for sample in samples for word in sample.split()})
    piece = st.sampled_from(words) | st.sampled_from(_SIGNS) | st.text(max_size=3)
    text = draw(st.sampled_from(samples))
    for _ in range(draw(st.integers(0, 5))):
        start = draw(st.integers(0, len(text)))
        typed = "".join(draw(st.lists(piece, max_size=3)))[:5000] * draw(
            st.sampled_from([1, 1, 1, 1, 40])
        )
        text = text[:start] + typed + text[start + draw(st.integers(0, 12)) :]
    return text


def fuzz(name, examples, watch=False):
    read, samples = READERS[name]

    @settings(
        max_examples=examples,
        deadline=None,
        database=None,
        derandomize=not watch,
        suppress_health_check=list(HealthCheck),
    )
    @given(damaged(samples))
    def run(text):
        if watch:
            faulthandler.dump_traceback_later(HANG_SECONDS, exit=True)
        read(text)

    run()


if __name__ == "__main__":
    for name in sys.argv[2:] or READERS:
        fuzz(name, int(sys.argv[1]), watch=True)
        print(f"{name}: no crash or hang in {sys.argv[1]} texts")

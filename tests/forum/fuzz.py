"""Feeds damaged text to each reader. It must read it or refuse it, and never crash or hang.

The suite runs a sample. For a long run: python -m tests.forum.fuzz 20000 [READER]...
To add a reader, add a line to READERS.
"""

import faulthandler
import re
import sys
import tempfile
from contextlib import suppress
from functools import cache, partial
from pathlib import Path

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import standoff
from standoff import StandoffError
from standoff.cli import flags
from standoff.forum.orders import read_orders
from standoff.games.bang.text.forum.corrections import correct, reshuffle
from standoff.registry import GAMES
from tests.forum.threads import ARMED, OPENING, at_step, dealt, posted, replay, small
from tests.games.bang.test_forum_grammar import MOVES, PHONE
from tests.games.gunfight.scene import RELEASED

HANG_SECONDS = 20
ROOT = Path(__file__).parents[2]
SCENARIO = (ROOT / "examples" / "water_stop.toml").read_text(encoding="utf-8")


@cache
def threads():
    bang = [replay(ARMED), replay(OPENING, "Duel Finn, float Miss")]
    return [*bang, dealt("bang", preset="table", until=at_step("shot")), *map(dealt, GAMES)]


def read_post(text):
    for thread in threads():
        outcome = posted(thread, text)
        outcome.match.game.saving.check_state(outcome.match.state)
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
                game.house_rules(game.setup.default_players, changes=flags.house_rules(file, None))


def read_standing_orders(text):
    for game in GAMES:
        with suppress(StandoffError):
            read_orders(game, text)


def read_gunfight_file(rule, text):
    """A file that is accepted must also make a game that can be played."""
    try:
        GAMES["gunfight"].house_rules(2, changes={rule: text})
        match = standoff.new_match("gunfight", 2, seed=0, rules={rule: text})
    except StandoffError:
        return
    bot = standoff.new_bot("random", "gunfight", seed=0)
    while match.waiting and match.state.decisions < 20:
        seat = match.waiting[0]
        match.play(seat, bot.choose(match.view(seat), match.options(seat)))


# Each reader, with sound texts to damage.
READERS = {
    "post": (read_post, [*MOVES, PHONE, f"Beer\n{small()}", "raise to 40", "move 3,4, joker next"]),
    "roster": (read_roster, [ARMED, small(), f"[code]{small()}[/code]"]),
    "rules": (read_rules_file, ['life = 3\nhands = "hidden"\n[cards]\nbeer = 4\n', "cap = 900"]),
    "orders": (read_standing_orders, ["Always answer a Duel, never negate. Cancel my orders"]),
    "scenario": (partial(read_gunfight_file, "scenario"), [SCENARIO]),
    "tables": (partial(read_gunfight_file, "tables"), [RELEASED]),
}
_NUMBERS = ["0", "1", "-1", "0.001", "7", "99", "100000", "1e308", "nan", "inf", "[]", '"x"']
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
    """A sample with a number changed, stretches cut out, and stray words or signs put in."""
    words = sorted({f" {word} " for sample in samples for word in sample.split()})
    piece = st.sampled_from(words) | st.sampled_from(_SIGNS) | st.text(max_size=3)
    text = draw(st.sampled_from(samples))
    if numbers := list(re.finditer("[0-9]+", text)):
        # Most other damage spoils a TOML file's syntax, and so never reaches its checks.
        number = draw(st.sampled_from(numbers))
        other = draw(st.sampled_from([number[0], *_NUMBERS]))
        text = text[: number.start()] + other + text[number.end() :]
    for _ in range(draw(st.just(0) | st.integers(0, 5))):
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

"""The forum reader, with names that look like English, markup or punctuation."""

from itertools import islice

import pytest
import tomli_w

import standoff
from standoff.engine.errors import SetupError
from standoff.forum.parser import read_post
from standoff.forum.records import Post
from standoff.registry import GAMES
from standoff.testing.playing import decisions
from tests.packs.random_packs import WITH_PACKS

NAMES = [
    "Cat and Mouse", "Kaboom!", "Rev. Olver", "बिजली", "雷鳴", "Гром", "Two Guns", "<b>Bold",
    "Salt & Pepper", "Who Goes There?", "Widow's Kiss", "*Star*", "Lucky (Left)", "Mk-II", "Café",
    "Now or Never", "Ace 🎲", "C++", "{0}", "a|b", "Thanks", "Double x2",
]  # fmt: skip


def renamed_cards(game, names):
    """As many as the game takes. It may refuse a name that its own moves could not hold."""
    pack = {"extends": "standard", "cards": {}}
    old = iter(game.setup.packs.load("standard").cards)
    for name, new in zip(old, names, strict=False):
        pack["cards"][name] = {"name": new}
        try:
            game.setup.packs.load(tomli_w.dumps(pack))
        except SetupError:
            del pack["cards"][name]
    return tomli_w.dumps(pack), [one["name"] for one in pack["cards"].values()]


@pytest.mark.parametrize("start", range(0, len(NAMES), 5))
@pytest.mark.parametrize("game_id", WITH_PACKS)
def test_a_move_with_an_awkward_name_is_read_as_itself(game_id, start):
    pack, names = renamed_cards(GAMES[game_id], NAMES[start : start + 5])
    unread, players = set(names), ["Ann", "Bob", "Cy", "Dot"]
    for seed in range(60):
        match = standoff.new_match(game_id, seed=seed, names=players, rules={"pack": pack})
        for seat, _ in islice(decisions(match, seed), 60):
            for move in match.options(seat):
                text = move.text(players)
                if found := {name for name in unread if name in text}:
                    assert match.read(seat, text) == move
                    for typed in text, f"OK, I {text}.":
                        reading = read_post(match, Post(seat=seat, text=typed, private=True), {})
                        assert not [note for note in reading.notes if note.kind == "doubtful"]
                        assert match.read(seat, reading.plainly) == move
                    unread -= found
        if not unread:
            break
    assert not unread

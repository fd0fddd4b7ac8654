"""The forum reader, with names that look like English, markup or punctuation."""

import re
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


@pytest.mark.parametrize("game_id", WITH_PACKS)
def test_no_card_can_take_over_another_moves_text(game_id):
    match, plain = standoff.new_match(game_id, seed=1), set()
    for seat, _ in islice(decisions(match, 1), 150):
        plain |= {str(one) for one in match.options(seat) if re.fullmatch("[a-z ]+", str(one))}
    assert plain
    for text in sorted(plain):
        pack, _ = renamed_cards(GAMES[game_id], [text.title()])
        match = standoff.new_match(game_id, seed=1, rules={"pack": pack})
        for seat, _ in islice(decisions(match, 1), 150):
            if move := next((one for one in match.options(seat) if str(one) == text), None):
                assert match.read(seat, text) == move
                break


def test_a_name_that_is_also_a_move_is_asked_about():
    pack = 'extends = "standard"\n[cards."Draw Two"]\ncopies = 4\neffects = { do = "stack" }'
    match = standoff.new_match("lastcard", seed=1, rules={"pack": pack})

    def read(text):
        return read_post(match, Post(match.waiting[0], text), {})

    assert [note.kind for note in read("I draw two").notes] == ["doubtful"]
    assert read("I draw").plainly == "draw"
    assert read("I play Draw Two of Stars").plainly == "play Draw Two of Stars"

"""Other decks, other names, and packs that cannot work."""

import re
from itertools import islice

import pytest
import tomli_w

import standoff
from standoff.forum.parser import read_post
from standoff.forum.records import Post
from standoff.games.lastcard.model.pack import PACKS
from standoff.testing.contract import check_options
from standoff.testing.playing import decisions, play_out
from tests.games.lastcard.scene import pack, scene, with_card

BOX = """
lowest = 0
highest = 3
pile_size = 1
suits.Red.copies = 2
suits.Blue.copies = 1
"""


@pytest.mark.parametrize("bot", ["random", "heuristic", "search:3"])
def test_a_whole_pack_needs_no_special_card(bot):
    match = standoff.new_match("lastcard", 2, seed=1, rules={"pack": BOX, "hand_size": 3})
    assert sorted(match.state.deck.cards)[:3] == ["0 of Blue", "0 of Red", "0 of Red"]
    assert play_out(match, bot=standoff.new_bot(bot, "lastcard", seed=1)).result.winners


def test_too_few_cards_to_deal():
    with pytest.raises(standoff.SetupError, match="piles of 1 need 18 cards, and the deck has 12"):
        standoff.new_match("lastcard", 3, rules={"pack": BOX})


def test_twins_and_six_suits_offer_each_set_once():
    rules = {"pack": pack("suits.Stars.copies = 2\n[suits.Moons]\n[suits.Suns]")}
    options = scene("9s", "4s 4s 4b 1b", 3, **rules).ann.options
    assert options == ["play 4 of Stars and 4 of Boots", "play 4 of Stars", "draw"]


@pytest.mark.parametrize("bot", ["random", "heuristic"])
def test_entries_that_are_replaced_by_copies_play_the_same_game(bot):
    standard, values = PACKS.load("standard"), {"extends": "standard"}
    for section in PACKS.sections:
        entries = getattr(standard, section)
        values[section] = {name: {"copies": 0} for name in entries} | {
            f"New {name}": {"like": name, "copies": one.copies} for name, one in entries.items()
        }

    def moves(pack):
        match = standoff.new_match("lastcard", seed=1, rules={"pack": pack, "rounds": 2})
        played = decisions(match, 1, standoff.new_bot(bot, "lastcard", seed=1))
        return [str(move).replace("New ", "") for _, move in played]

    assert moves(tomli_w.dumps(values)) == moves("standard")


def test_names_that_look_like_parts_of_a_move_read_back():
    names = ["Ace of Spades", "The Kid", "Draw 2", "On and On", "Play Naming Rights"]
    suits = ["Black and Blue", "On Ice", "Mk. 2", "Ore"]
    standard = PACKS.load("standard")
    values = {
        section: {old: {"name": new} for old, new in zip(entries, renamed, strict=True)}
        for section, entries, renamed in [
            ("cards", standard.cards, names),
            ("suits", standard.suits, suits),
        ]
    }
    text = tomli_w.dumps({"extends": "standard", **values})
    match = standoff.new_match("lastcard", seed=1, rules={"pack": text, "hand_size": 10})
    for seat, _ in islice(decisions(match, 1), 40):
        check_options(match, seat)


@pytest.mark.parametrize(
    ("post", "move"),
    [
        ("Desperado on Cy, sorry!", "play Desperado of Stars on 3"),
        ("I'll put down the TNT of stars.", "play Dynamite of Stars"),
        ("Swap hands with Bob", "play Trade of Stars with 2"),
        ("Spyglass, I name cactus on Bob", "play Spyglass of Boots naming Cacti on 2"),
    ],
)
def test_a_post_may_use_new_names_and_other_spellings(post, move):
    text = 'extends = "example"\ncards.Bandit.name = "Desperado"\ncards.Swap.name = "Trade"'
    match = scene("7s", "Desperados Dynamites Trades Spyglassb", 3, 3, pack=text).match
    assert str(match.read(0, read_post(match, Post(seat=0, text=post), {}).plainly)) == move


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        (pack('cards.Jack.name = "7 Up"'), 'read the start of "7 Up" as a number card'),
        (pack('cards.Jack.also = ["My Last Card"]'), 'as the call of "Last Card"'),
        (pack('cards.Jack.name = "Swap of Fate"'), "cards.Swap"),
        (pack('cards.Jack.name = "Stars"'), "could not tell"),
        (pack('cards.Jack.name = "Any number"'), "moves use the word"),
        (pack('suits.Boots.name = "Pieces of Eight"'), 'the word "of" comes before a suit'),
        (pack("[suits.Drag]\n[suits.Dragon]"), 'read the start of "Dragon" as Drag'),
        (pack("[suits.A]\n[suits.B]\n[suits.C]"), "1 to 6 suits, not 7"),
        ("".join(f"[suits.{letter * 40}]\n" for letter in "ABCDEF"), "shorten the names"),
        ("highest = 9", "1 to 6 suits, not 0"),
        (pack("".join(f"cards.{one}.copies = 48\n" for one in "ABCDEFGH")), "the limit is 400"),
        (pack("lowest = 11"), "below the lowest number"),
        (
            'suits.A = {icon = "star", colour = "red"}\nsuits.B.like = "A"',
            "at suits.B: it looks just like A",
        ),
        (with_card("number = 11"), "at cards.Z.number: the numbers run 1 to 10"),
        (pack("highest = 1\ncards.Jack.number = 1"), "replace every number"),
        (with_card('when_covered = [{do = "swap"}]'), "can choose a player"),
        (
            with_card('when_taken = [{do = "draw", when = {if = "covers", card = "number"}}]'),
            "can ask what it covers",
        ),
        (with_card('when_taken = [{do = "draw"}]\ncan_be_taken = false'), "would never happen"),
        (with_card('effects = [{do = "name_suit"}, {do = "name_suit"}]'), "one suit at most"),
        (with_card('effects = [{do = "skip"}, {do = "reverse"}]'), "put reverse before"),
        (with_card('effects = [{do = "steal"}, {do = "shed"}]'), "put shed before"),
        (with_card('effects = [{do = "stack"}, {do = "again"}]'), "there is no next player"),
        (with_card('effects = [{do = "show", who = "you"}]'), "your own hand already"),
        (with_card('effects = [{do = "skip", when = {if = "players"}}]'), "always holds"),
        (
            with_card(
                'effects = [{do = "skip", when = {if = "holds", at_least = 3, at_most = 2}}]'
            ),
            "at cards.Z.effects.1.when.1: this never holds",
        ),
    ],
)
def test_a_pack_that_cannot_work_is_refused(text, problem):
    with pytest.raises(standoff.SetupError, match=re.escape(problem)):
        standoff.new_match("lastcard", rules={"pack": text})

import pytest
from hypothesis import given
from hypothesis import strategies as st

import standoff
from tests.games.lastcard.scene import scene

MATCH = scene("7s", "7b 7c 10h Js Bs Xh", 3, 3).match


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("7b", "play 7 of Boots"),
        ("PLAY the 7 of  cactus", "play 7 of Cacti"),
        ("lay 10", "play 10 of Horseshoes"),
        ("7b 7c", "play 7 of Boots and 7 of Cacti"),
        ("play the 7 boots, and the 7 cacti", "play 7 of Boots and 7 of Cacti"),
        ("jack for horseshoe", "play Jack of Stars naming Horseshoes"),
        ("bandit on bob", "play Bandit of Stars on 2"),
        ("swap with 3, last card!", "last card: play Swap of Horseshoes with 3"),
        ("Last Card! 7b", "last card: play 7 of Boots"),
        ("play 7b and call last card", "last card: play 7 of Boots"),
        ("draw a card", "draw"),
        ("Play 7b.", "play 7 of Boots"),
        ("take", "take the discard"),
        ("catch cy", "catch 3"),
    ],
)
def test_loose_wordings(typed, meant):
    assert str(MATCH.read(0, typed)) == meant


@pytest.mark.parametrize(
    ("typed", "advice"),
    [
        ("play 7", "mean 7 of Boots or 7 of Cacti"),
        ("play 11 of Stars", "The numbers run 1 to 10"),
        ("play 7 of Spades", "no suit called"),
        ("play 3", "You hold no 3."),
        ("play Bandit on 9", "seats run 1 to 3"),
        ("drw", "Did you mean draw?"),
    ],
)
def test_what_cannot_be_read_gets_advice(typed, advice):
    with pytest.raises(standoff.MoveError, match=advice):
        MATCH.read(0, typed)


@pytest.mark.parametrize("name", ["Last Card", "Bo last card", "on 3", "Al naming Boots"])
def test_a_name_is_never_taken_for_part_of_the_move(name):
    match = scene("7s", "Bs 1b", 3, 3).match
    match.state.names = ("Ann", name, "Cy")
    for move in match.options(0):
        assert match.read(0, move.text(match.names)) == move


WORDS = "play|the|7|7b|of|and|,|jack|swap|naming|on|last card|2|stars|catch|\u017f|\u00b2"


@given(st.lists(st.sampled_from(WORDS.split("|")), max_size=6))
def test_any_text_is_played_or_refused_in_words(words):
    match = MATCH.copy()
    try:
        match.play(0, " ".join(words))
    except standoff.MoveError:
        assert match.save() == MATCH.save()

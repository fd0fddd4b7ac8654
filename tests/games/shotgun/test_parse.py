import pytest
from hypothesis import given
from hypothesis import strategies as st

import standoff

MATCH = standoff.new_match("shotgun", seed=1, names=["Ann", "Bob", "Bonnie", "At Home"])


@pytest.mark.parametrize(
    ("text", "move"),
    [
        ("  FIRE   2 ", "fire 2"),
        ("shoot at bon", "fire 3"),
        ("fire myself", "fire 1"),
        ("fire at home", "fire 4"),
        ("fire at At Home", "fire 4"),
        ("drink a beer", "play Beer"),
        ("glass", "play Magnifying Glass"),
        ("use the handsaw", "play Hand Saw"),
        ("play inv", "play Inverter"),
        ("grab the barrel", "play Grab the Barrel"),
        ("take medicine", "play Expired Medicine"),
        ("handcuffs Bob", "play Handcuffs on 2"),
        ("cuff 3", "play Handcuffs on 3"),
        ("play adren on bob", "play Adrenaline on 2"),
        ("steal from Bob", "play Adrenaline on 2"),
        ("discard my phone and draw", "discard Burner Phone"),
        ("skip", "skip draw"),
        ("take it", "take the shot"),
    ],
)
def test_moves_are_read_forgivingly(text, move):
    assert str(MATCH.read(0, text)) == move


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("fire", "say .fire 2."),
        ("fire 5", "seats run 1 to 4"),
        ("fire bo", "Bob or Bonnie"),
        ("play beeer", "Did you mean Beer"),
        ("fyre 2", "Did you mean fire"),
        ("", "is not a move"),
    ],
)
def test_what_cannot_be_read_gets_advice(text, reason):
    with pytest.raises(standoff.MoveError, match=reason):
        MATCH.read(0, text)


def test_a_player_called_me_can_be_shot():
    match = standoff.new_match("shotgun", names=["Ann", "Me"])
    assert str(match.read(0, "fire me")) == "fire 2"


@given(st.sampled_from(["", "fire ", "play ", "discard ", "cuff ", "beer on "]), st.text())
def test_any_text_is_read_or_refused(verb, text):
    try:
        move = MATCH.read(0, verb + text)
    except standoff.MoveError:
        return
    assert MATCH.read(0, str(move)) == move

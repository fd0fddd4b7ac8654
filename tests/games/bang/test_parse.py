from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

import standoff
from tests.games.bang.names import CARDS
from tests.games.bang.scene import scene, seat


@pytest.mark.parametrize(
    ("typed", "standard"),
    [
        ("  BANG   bob ", "shoot 2"),
        ("play 1 Shoot card at Bob", "shoot 2"),
        ("play a Miss on Bob", "shoot 2 with Miss"),
        ("Jail cy", "prison 3"),
        ("duel with Dot", "duel 4"),
        ("mustang", "play Horse +1"),
        ("put into play horse \u22121", "play Horse -1"),
        ("put Gun +2 into play", "play Gun 2"),
        ("equip gun4", "play Gun 4"),
        ("drink a beer", "play Beer"),
        ("wellsfargo", "play Wells Fargo"),
        ("float", "float Miss"),
        ("float a Missed card", "float Miss"),
        ("steal Bob\u2019s gun 2", "steal Gun 2 from 2 (in play)"),
        ("destroy a floating Miss from 2", "destroy Miss from 2 (floating)"),
        ("heal with Shoot, Beer", "heal with Beer and Shoot"),
        ("I take the hit", "take the hit"),
        ("done", "end turn"),
    ],
)
def test_what_people_type(typed, standard):
    assert str(scene(bob=seat(in_play=["Gun 2"])).match.read(0, typed)) == standard


@pytest.mark.parametrize(
    ("typed", "error", "message"),
    [
        ("play Bear", standoff.UnreadableMoveError, 'no card called "Bear". Did you mean Beer'),
        ("shot bob", standoff.UnreadableMoveError, "Did you mean Shoot"),
        ("shoot 9", standoff.UnreadableMoveError, "no seat 9"),
        ("shoot zed", standoff.UnreadableMoveError, 'no player called "zed"'),
        ("beer bob", standoff.UnreadableMoveError, "Beer takes no target"),
        ("", standoff.UnreadableMoveError, "Moves look like"),
        ("x" * 301, standoff.UnreadableMoveError, "300 characters at most"),
        ("play horse", standoff.AmbiguousMoveError, r"Horse \+1 or Horse -1"),
        ("play Gatling", standoff.IllegalMoveError, "You have no Gatling in your hand"),
        ("shoot", standoff.IllegalMoveError, "Shoot needs a target"),
    ],
)
def test_unreadable_ambiguous_and_illegal_are_told_apart(typed, error, message):
    with pytest.raises(error, match=message):
        scene(ann=seat(hand=["Shoot"])).ann.says(typed)


VERBS = ["play", "float", "heal with", "answer", "discard", "take back"]
JOINTS = ["and", "from", "bob", "2", "'s", "(hand)", ","]
# These match ASCII letters when case is ignored.
LOOKALIKES = ["\u017fhoot", "f\u0130ve", "M\u0131ss"]
WORDS = [*CARDS, *VERBS, *JOINTS, *LOOKALIKES]


@given(st.lists(st.sampled_from(WORDS) | st.text(max_size=3), max_size=7).map(" ".join))
def test_any_text_is_played_or_refused(text):
    game = scene(ann=seat("S. Ketchum", life=2, hand=list(CARDS)), bob=seat(hand=["Beer"]))
    before = game.match.save()
    with suppress(standoff.MoveError):
        game.ann.says(text)
        before = game.match.save()
    assert game.match.save() == before

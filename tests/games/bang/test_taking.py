"""Steal and Destroy, and what hidden hands keep hidden."""

import pytest

import standoff
from tests.games.bang.names import BEER, DESTROY, DUEL, MISS, SAM, SHOOT, STEAL
from tests.games.bang.scene import HIDDEN, scene, seat


def test_a_stolen_card_goes_to_the_hand_and_a_float_stops_floating():
    game = scene(ann=seat(hand=[STEAL, STEAL]), bob=seat(floating=1, in_play=["Gun 4"]))
    game.ann.says("steal Gun 4 from bob", "steal Miss from bob")
    assert (game.ann.hand, game.ann.in_play, game.ann.floating) == (["Gun 4", MISS], [], 0)


def test_destroy_has_any_range_but_not_yourself_or_a_card_that_is_not_there():
    game = scene(7, ann=seat(hand=[DESTROY], in_play=["Gun 2"]), dot=seat(hand=[BEER]))
    game.ann.cannot("destroy Gun 2 from ann", "on yourself")
    game.ann.cannot("destroy Duel from dot", "Dot has no Duel")
    game.ann.cannot("destroy dot", "Name the card")
    game.ann.says("destroy dot's Beer")
    assert (game.dot.hand, game.state.discards[-2:]) == ([], [BEER, DESTROY])


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("steal Gun 2 from bob", (["Gun 2", MISS], 1, [])),
        ("steal Miss from bob", (["Gun 2", MISS], 0, ["Gun 2"])),
        ("steal Gun 2 from bob's hand", ([MISS], 1, ["Gun 2"])),
        ("steal Miss in hand from bob", (["Gun 2"], 1, ["Gun 2"])),
    ],
)
def test_a_name_means_play_then_floats_then_hand_unless_the_move_says(text, left):
    game = scene(
        ann=seat(hand=[STEAL]), bob=seat(hand=["Gun 2", MISS], floating=1, in_play=["Gun 2"])
    )
    game.ann.says(text)
    assert (game.bob.hand, game.bob.floating, game.bob.in_play) == left


def test_a_hidden_hand_is_robbed_blind_and_only_the_two_learn_the_card():
    game = scene(ann=seat(hand=[STEAL]), bob=seat(hand=[BEER, DUEL]), rules=HIDDEN)
    game.ann.cannot("steal Beer from bob", "hand is hidden")
    game.ann.cannot("steal Gatling from bob", "hand is hidden")
    game.ann.says("steal a card from bob")
    assert game.ann.news == game.bob.news == ["Ann steals Beer from Bob's hand."]
    assert game.cy.news == ["Ann steals a card from Bob's hand."]
    assert (game.bob.sees(game.ann).hand, game.cy.sees(game.ann).hand) == ((BEER,), ())


def test_a_card_seen_going_into_a_hand_is_remembered_until_it_may_have_left():
    game = scene(
        ann=seat(hand=[STEAL, DUEL]), bob=seat(hand=[STEAL], in_play=["Gun 4"]), rules=HIDDEN
    )
    game.ann.says("steal Gun 4 from bob", "end turn")
    assert all("Gun 4" in game.match.imagine(2, seed).state.players[0].hand for seed in range(9))
    game.bob.says("steal a card from ann")
    assert (game.bob.sees(game.ann).hand, game.cy.sees(game.ann).hand) == (("Gun 4",), ())


def test_a_hidden_draw_is_a_count_to_others_and_an_open_deck_shows_it():
    hidden = scene(deck=[BEER, DUEL], rules=HIDDEN, starting=True)
    assert (hidden.bob.news[-1], hidden.bob.sees(hidden.ann).hand) == ("Ann draws 2 cards.", ())
    shown = scene(deck=[BEER, DUEL], rules={"hands": "hidden"}, starting=True)
    assert shown.bob.sees(shown.ann).hand == (BEER, DUEL)


def test_hidden_hands_are_dealt_unseen_even_from_an_open_deck():
    match = standoff.new_match("bang", seed=1, rules={"hands": "hidden", "draft": "random"})
    assert [len(player.hand) for player in match.view(None).players] == [2] + [0] * 6
    assert "Player 2 is dealt 4 cards." in match.news(2)


def test_only_sam_and_the_dead_see_a_hidden_inheritance():
    dot = seat(life=1, hand=[DUEL], in_play=["Gun 2"])
    game = scene(ann=seat(hand=[SHOOT]), bob=seat(SAM), dot=dot, rules=HIDDEN)
    game.ann.says("shoot dot")
    assert game.ann.news[-1] == "Bob takes what Dot left: 2 cards."
    assert game.ann.sees(game.bob).hand == ("Gun 2",)
    assert game.dot.sees(game.bob).hand == (DUEL, "Gun 2")


@pytest.mark.parametrize("attack", ["duel bob", "shoot bob"])
@pytest.mark.parametrize(("hand", "asked"), [([BEER], "bob"), ([SHOOT, MISS], "bob"), ([], "ann")])
def test_with_hidden_hands_anyone_holding_a_card_is_asked(attack, hand, asked):
    game = scene(
        ann=seat(hand=[DUEL, SHOOT]), bob=seat(hand=hand), rules={**HIDDEN, "misses": "live"}
    )
    game.ann.says(attack)
    assert game.waiting == [asked]

import pytest

from tests.games.lastcard.scene import scene


def test_a_call_is_safe():
    game = scene("7s", "2s 1b", 3)
    game.ann.says("last card: play 2s")
    assert 'Ann calls "Last Card!"' in game.bob.heard()
    game.bob.cannot("catch Ann", "nobody to catch")


@pytest.mark.parametrize("catcher", ["bob", "cy", "dot"])
def test_anyone_may_catch_a_missed_call_for_two_cards_and_play_goes_on_in_order(catcher):
    game = scene("7s", "2s 2c 1b", "3c 9h 9b", 3, 3)
    game.ann.says("play 2s and 2c")
    game.ann.cannot("catch Ann", "not your move")
    game.bob.cannot("catch Cy", "It is Ann who missed the call")
    getattr(game, catcher).says("catch")
    assert (game.sizes, game.match.waiting) == ([3, 3, 3, 3], [1])
    assert game.bob.options == ["play 3 of Cacti", "draw", "take the discard"]
    game.bob.cannot("catch Ann", "nobody to catch")


def test_a_quick_next_player_cannot_take_the_chance_from_the_others():
    game = scene("7s", "2s 1b", "3s 9h 9b", 3)
    game.ann.says("play 2s")
    game.bob.cannot("play 3s", 'First say "catch", or "pass"')
    game.bob.says("pass")
    game.bob.cannot("play 3s", "waiting for Cy")
    game.cy.says("catch Ann")
    assert game.sizes == [3, 3, 3]


def test_once_all_have_let_it_go_it_is_too_late():
    game = scene("7s", "2s 1b", 3, 3)
    game.ann.says("play 2s")
    game.cy.says("let it go")
    assert game.ann.heard() == "Cy lets Ann's missed call go."
    game.bob.says("pass")
    game.bob.cannot("catch Ann", "before anything else")
    assert (game.sizes, game.turn, game.state.passes) == ([1, 3, 3], "bob", 0)


def test_a_skipped_player_may_catch_even_a_rival_who_goes_again():
    game = scene("7s", "Os 1b", 3)
    game.ann.says("play Outlaw naming Boots")
    game.bob.says("catch")
    assert (game.sizes, game.turn) == ([3, 5], "ann")


def test_the_price_is_a_house_rule():
    game = scene("7s", "2s 1b", 3, catch_penalty=4)
    game.ann.says("play 2s")
    game.bob.says("catch")
    assert game.sizes == [5, 3]


def test_house_rule_only_the_next_player_catches_and_before_anything_else():
    game = scene("7s", "2s 1b", 3, 3, catchers="next")
    game.ann.says("play 2s")
    game.cy.cannot("catch Ann", "not your move")
    game.bob.says("draw")
    game.bob.cannot("catch Ann", "before anything else")


def test_the_catch_then_falls_to_whoever_acts_after_a_skip_but_never_to_oneself():
    three, two = (scene("7s", "Os 1b", *rivals, catchers="next") for rivals in ([3, 3], [3]))
    for game in three, two:
        game.ann.says("play Outlaw naming Boots")
    assert "catch 1" in three.cy.options
    two.ann.cannot("catch Ann", "nobody to catch")


def test_a_call_needs_a_play_that_leaves_one_card():
    ann = scene("7s", "2s 1b 5b", 3).ann
    ann.cannot("last card: play 2s", "leaves you 2 cards")
    ann.cannot("last card", "goes with a play")


def test_after_a_swap_it_is_the_new_hand_that_counts():
    game = scene("7s", "Xs 1b", 3, 1)
    game.ann.cannot("last card: play Swap with Bob", "leaves you 3 cards")
    assert "last card: play Swap of Stars with 3" in game.ann.options
    game.ann.says("play Swap with Cy")
    assert [move for move in game.bob.options if "catch" in move] == ["catch 1"]

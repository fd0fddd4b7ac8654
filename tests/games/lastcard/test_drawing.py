import pytest

from tests.games.lastcard.scene import cards, scene


def test_a_turn_may_open_with_one_draw_and_then_a_play_is_due():
    game = scene("5b 7s", "2s 3b", 3, pile="1c 10h")
    game.ann.says("draw")
    assert game.ann.holds("2s 3b 10h")
    game.ann.cannot("draw", "Play the 2 of Stars.")
    game.ann.cannot("take", "only to open a turn")
    game.ann.cannot("pass", "you can play the 2 of Stars")


def test_with_no_play_you_draw_until_you_have_one():
    game = scene("7s", "2b 3b", 3, pile="1c 8h 10h 4c")
    for _ in range(3):
        assert game.ann.options == ["draw"]
        game.ann.cannot("pass", "Draw until you have a play.")
        game.ann.says("draw")
    assert game.ann.options == ["play 8 of Horseshoes"]


def test_others_see_the_same_draw_whether_or_not_it_found_a_play():
    games = [scene("7s", "2b 3b", "9c 9b", pile=top) for top in ("8h", "1h")]
    for game in games:
        game.ann.says("draw")
        assert game.bob.heard() == "Ann draws 1 card."
    assert games[0].match.view(1) == games[1].match.view(1)


def test_a_taken_discard_is_seen_by_all_and_stays_for_the_turn():
    game = scene("7b 7s", "7c 2h", 3, pile="1c")
    game.ann.says("take the discard")
    assert game.bob.knows_of(game.ann) == cards("7s")
    game.ann.cannot("play 7s", "You took the 7 of Stars in this turn")
    game.ann.cannot("play 7c and 7s", "You took the 7 of Stars in this turn")
    assert game.ann.options == ["play 7 of Cacti"]


def test_a_taken_discard_is_still_barred_after_a_draw_and_free_next_turn():
    game = scene("7b 7s", "2h", "8s 1c 2c", pile="8b")
    game.ann.says("take", "draw")
    game.ann.cannot("play 7s", "You took")
    game.ann.says("play 8b")
    game.bob.says("play 8s")
    game.ann.says("play 7s")
    assert game.bob.knows_of(game.ann) == []


def test_never_the_only_discard():
    scene("7s", 3, 3).ann.cannot("take", "The only card")


@pytest.mark.parametrize("card", ["Js", "Os", "Bs", "Xs", "Rs"])
def test_a_special_card_may_be_taken_but_for_a_house_rule(card):
    game = scene(f"7s {card}", "2s 3b", 3)
    game.ann.says("take")
    assert game.ann.holds(f"2s 3b {card}")
    assert game.ann.options == ["play 2 of Stars"]
    scene(f"7s {card}", 3, 3, take_specials=False).ann.cannot("take", "is a special card")


def test_a_named_suit_goes_with_the_wild_card_that_is_taken():
    game = scene("7s Jc", "2s 3b", 3, named="Boots")
    game.ann.says("take")
    assert (game.ann.view.named, game.ann.options) == (None, ["play 2 of Stars"])


def test_the_twin_of_a_taken_card_stays_too():
    game = scene("7s Jb", "Jb 2s", 3, **{"cards.jack": 5})
    game.ann.says("take")
    assert game.ann.options == ["play 2 of Stars"]


def test_an_uncovered_wild_card_counts_as_its_printed_suit():
    game = scene("2s", "Js 1h 2h", "5b 1c 2c", "3s 3b 9c")
    game.ann.says("play Jack naming Boots")
    game.bob.says("play 5b")
    game.cy.says("take")
    assert game.cy.options == ["play 3 of Stars and 3 of Boots", "play 3 of Stars"]


def test_an_empty_pile_gets_five_from_the_stock():
    game = scene("3h 7s", "2b", 3, stock="1c 2c 3c 4c 5c 6c")
    game.ann.says("draw")
    assert game.ann.holds("2b 6c")
    assert (game.state.piles[0], game.state.stock) == (cards("2c 3c 4c 5c"), cards("1c"))
    assert game.state.discards == cards("3h 7s")


def test_a_short_stock_is_made_up_from_under_the_top_discard():
    game = scene("1h 2h 3h 4h 5h 7s", "2b", 3, stock="1c 2c")
    game.ann.says("draw")
    assert game.ann.holds("2b 2c")
    assert game.state.discards == cards("7s")
    assert (len(game.state.piles[0]), len(game.state.stock)) == (4, 2)


def test_with_nothing_to_draw_you_pass():
    game = scene("7s", "2b", 3, stock="")
    game.ann.cannot("draw", "nothing left to draw")
    game.ann.says("pass")
    assert game.turn == "bob"


def test_the_opening_draw_can_be_compulsory_while_there_is_one():
    game = scene("5b 7s", "2s 3s 4s", 3, must_draw=True)
    assert game.ann.options == ["draw", "take the discard"]
    game.ann.cannot("play 2s", "must open with a draw")
    game.ann.says("draw", "play 2s")
    scene("7s", "2s 3s 4s", 3, stock="", must_draw=True).ann.says("play 2s")

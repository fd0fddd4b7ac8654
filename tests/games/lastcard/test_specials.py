from tests.games.lastcard.scene import cards, scene


def test_a_jack_names_the_suit_to_follow():
    game = scene("7s", "Jh 1b 2b", "7h 3c Oh", 3)
    game.ann.cannot("play Jack", "must name a suit: Boots, Cacti, Horseshoes or Stars.")
    game.ann.says("play Jack naming Cacti")
    game.bob.cannot("play 7h", "which named Cacti")
    assert "play Outlaw of Horseshoes naming Stars" in game.bob.options
    game.bob.says("play 3c")
    assert game.state.named is None


def test_an_outlaw_costs_the_next_player_two_cards_and_the_turn_whatever_they_hold():
    game = scene("7s", "Oh 1b 2b", "Os", 3)
    game.ann.says("play Outlaw naming Boots")
    assert (game.sizes, game.turn, game.state.named) == ([2, 3, 3], "cy", "Boots")


def test_a_bandit_hits_the_chosen_player_and_skips_the_next():
    game = scene("7s", "Bs 1b 2b", 3, 3, 3)
    game.ann.cannot("play Bandit on Ann", "another player: Bob, Cy or Dot.")
    game.ann.says("play Bandit on Dot")
    assert (game.sizes, game.turn) == ([2, 3, 3, 5], "cy")


def test_penalties_are_house_rules():
    game = scene("7s", "Bs Os 1b 2b", 3, bandit_penalty=1, outlaw_penalty=4)
    game.ann.says("play Bandit on Bob")
    assert game.sizes == [3, 4]
    game.ann.says("play Outlaw naming Boots")
    assert game.sizes == [2, 8]


def test_a_penalty_is_as_many_cards_as_there_are():
    game = scene("7s", "Os 1b 2b", 3, stock="")
    game.ann.says("play Outlaw naming Boots")
    assert game.sizes == [2, 4]


def test_a_reverse_turns_play_round():
    game = scene("7s", "Rs 1b 2b", 3, 3, "Oh 1c 2c")
    game.ann.says("play Reverse")
    game.dot.says("play Outlaw naming Boots")
    assert (game.sizes, game.turn) == ([2, 3, 5, 2], "bob")


def test_a_reverse_is_no_skip_for_two():
    game = scene("7s", "Rs 1b 2b", 3)
    game.ann.says("play Reverse")
    assert game.turn == "bob"


def test_a_swap_exchanges_hands_and_only_the_two_learn_of_them():
    game = scene("7s", "Xs 1b 2b", "9h 9c", "4c 5c 6c", pile="3h")
    game.ann.says("play Swap with Cy")
    assert game.ann.holds("4c 5c 6c") and game.cy.holds("1b 2b")
    assert (game.turn, game.state.piles[0]) == ("bob", cards("3h"))
    assert game.ann.knows_of(game.cy) == cards("1b 2b")
    assert game.cy.knows_of(game.ann) == cards("4c 5c 6c")
    assert game.bob.knows_of(game.ann) == game.bob.knows_of(game.cy) == []
    assert "Cacti" not in game.bob.heard()


def test_what_was_seen_of_a_hand_follows_it_through_a_swap():
    game = scene("2s 7h", "Xs 1b", 3, 3)
    game.ann.says("take", "play Swap with Cy")
    assert (game.bob.knows_of(game.ann), game.bob.knows_of(game.cy)) == ([], cards("7h"))
    assert all(cards("7h")[0] in game.match.imagine(1, seed).state.hands[2] for seed in range(9))


def test_other_cards_name_no_suit_and_no_player():
    ann = scene("7s", "2s Rs Js", 3).ann
    ann.cannot("play 2s naming Boots", "The 2 of Stars names no suit.")
    ann.cannot("play Reverse on Bob", "The Reverse of Stars is not played on a player.")

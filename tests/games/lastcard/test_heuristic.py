from tests.games.lastcard.scene import scene


def test_it_keeps_a_wild_card_while_another_will_do():
    assert scene("7s", "Js Oh 2s 4b", 5, 5).ann.might() == {"play 2 of Stars"}


def test_it_lays_a_whole_set_and_calls():
    moves = scene("7s", "2s 2b 2c 9c", 5).ann.might()
    assert moves == {"last card: play 2 of Stars and 2 of Boots and 2 of Cacti"}


def test_it_takes_a_discard_that_builds_a_set():
    assert scene("2b 7s", "7c 7h 1b", 5, must_draw=True).ann.might() == {"take the discard"}


def test_it_may_take_a_discard_for_the_play_that_it_uncovers():
    assert "take the discard" in scene("2b 7s", "1b 4h", 5).ann.might()


def test_it_takes_a_wild_card_when_it_can_play_on_what_lies_under_it():
    assert "take the discard" in scene("2b Js", "1b 4h", 5, named="Cacti").ann.might()


def test_it_goes_after_the_leader():
    assert scene("7s", "Bs 1b 3c", 6, 6, 2).ann.might() == {"play Bandit of Stars on 4"}
    game = scene("7s", "Bs 1b 3c", 4, 4, 4, won=["cy"])
    assert game.ann.might() == {"play Bandit of Stars on 3"}


def test_it_swaps_only_for_a_better_hand():
    assert scene("7s", "Xs 1b 3c 5h 9h", 6, 2).ann.might() == {"play Swap of Stars with 3"}
    assert scene("7s", "Xs 1b", 6, 7).ann.might() == {"draw"}


def test_it_catches_a_missed_call():
    game = scene("7s", "2s 1b", "3s 4s 5s")
    game.ann.says("play 2s")
    assert game.bob.might() == {"catch 1"}

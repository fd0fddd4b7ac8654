from standoff.games.outlaws.model.events import SheriffCame
from tests.games.outlaws.scene import dead, gang, outlaw, scene

# The flop is a Ten, and the Sheriff on top is the slowest who is left.
WIN, LOSE = [6, 1], [1, 6]


def hunted(**settings):
    return outlaw(wanted="10", **settings)


def test_only_a_matching_wanted_card_brings_a_sheriff():
    game = scene(ann=gang(outlaw(wanted="J A")))
    assert (game.step, game.ann.a.revealed) == ("betting", False)


def test_an_outlaw_who_wins_boxes_the_sheriff_and_returns_that_card():
    game = scene(ann=gang(outlaw(wanted="A 10")), dice=WIN)
    assert (game.ann.a.wanted, game.ann.a.revealed, game.step) == (("A",), True, "betting")
    assert [card.speed for card in game.state.sheriff_deck()] == [1, 2, 2, 3, 3, 4, 4, 5, 5]


def test_a_sheriff_who_wins_banks_the_money_and_returns_to_the_deck():
    game = scene(ann=gang(outlaw(70, wanted="10 A")), dice=LOSE)
    assert (game.ann.a.alive, game.state.bank, game.waiting) == (False, 70, ["ann"])
    assert (len(game.state.sheriff_deck()), len(game.state.wanted_deck())) == (10, 20)


def test_there_is_a_duel_for_each_card_in_betting_order():
    ann, bob = gang(hunted(), c=hunted()), gang(b=outlaw(wanted="10 10"))
    game = scene(ann=ann, bob=bob, dice=WIN * 4)
    came = [event for event in game.match.events(None) if isinstance(event, SheriffCame)]
    assert [(e.seat, e.outlaw, e.speed) for e in came] == [
        (0, 0, 1),
        (0, 2, 1),
        (1, 1, 2),
        (1, 1, 2),
    ]


def test_no_second_sheriff_comes_for_the_dead():
    game = scene(ann=gang(outlaw(wanted="10 10")), dice=LOSE)
    assert sum("A Sheriff" in line for line in game.news) == 1


def test_when_all_ten_are_boxed_they_come_back():
    game = scene(ann=gang(hunted()), boxed=(1, 1, 2, 2, 3, 3, 4, 4, 5, 5), dice=WIN)
    assert game.state.boxed == (1,)


def test_a_gang_that_loses_its_marked_outlaw_leaves_that_hand_and_its_ante():
    game = scene(3, ann=gang(c=hunted()), dice=LOSE)
    assert (game.waiting, game.state.pot(), game.state.bank) == (["bob"], 30, 90)
    game.plays("check", "check")
    assert (game.step, game.waiting, game.bob.c.money) == ("shopping", ["ann"], 120)


def test_one_player_left_takes_the_pot_unseen():
    game = scene(ann=gang(c=hunted()), dice=LOSE)
    assert (game.bob.c.money, game.ann.sees(game.bob).hand) == (110, None)


def test_with_no_player_left_the_bank_takes_the_pot():
    game = scene(ann=gang(c=hunted()), bob=gang(c=hunted()), dice=LOSE * 2)
    assert (game.state.bank, game.step) == (200, "shopping")


def test_a_house_rule_ends_the_gang_with_its_marked_outlaw():
    game = scene(3, ann=gang(c=hunted()), dice=LOSE, rules={"sheriff_ends_gang": True})
    assert (game.state.ring.seats, game.state.bank) == ((1, 2), 290)


def test_a_dealer_who_is_knocked_out_has_no_holdup_and_the_deal_moves_on():
    game = scene(3, cy=gang(dead(), dead(), hunted()), dice=LOSE)
    game.plays("check", "check", "pass", "pass")
    assert (game.step, game.state.dealer) == ("move_money", 0)


def test_a_sheriff_can_end_the_game_in_mid_hand():
    game = scene(ann=gang(dead(), dead(), hunted()), bob=gang(hunted()), dice=LOSE)
    assert (game.winners, game.bob.money) == (["bob"], (100, 100, 110))

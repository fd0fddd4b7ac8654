import pytest

import standoff
from standoff.engine.match import Match
from standoff.games.outlaws.game import OUTLAWS
from tests.games.outlaws.scene import Script, dead, gang, outlaw, scene


def poor(money, **settings):
    return gang(dead(), dead(), outlaw(money, **settings))


def test_a_gang_is_three_of_five_outlaws_that_only_its_owner_knows():
    match = standoff.new_match("outlaws", 2, seed=1)
    mine, theirs = match.view(0).gangs
    assert sorted([o.speed for o in mine.outlaws] + list(mine.unseen_speeds)) == [1, 2, 3, 4, 5]
    assert [(o.speed, o.money) for o in theirs.outlaws] == [(None, 100), (None, 100), (None, 90)]
    assert (theirs.marker, theirs.unseen_speeds) == (2, (1, 2, 3, 4, 5))


def test_the_highest_roll_deals_and_ties_roll_again():
    dice = Script([5, 2, 5, 3, 4])
    match = Match.begin(OUTLAWS, OUTLAWS.house_rules(3), ("Ann", "Bob", "Cy"), dice, events=True)
    assert match.news(None)[1] == "The roll for dealer: Ann 3 and Cy 4."
    assert (match.view(None).dealer, match.waiting) == (2, [0])


def test_the_order_of_a_round():
    game, seen = scene(), []
    for move in "check", "check", "pass", "pass", "pass", "keep", "keep":
        seen.append((game.step, *game.waiting))
        game.plays(move)
    assert seen == [
        ("betting", "ann"),
        ("betting", "bob"),
        ("shopping", "ann"),
        ("shopping", "bob"),
        ("holdup", "bob"),
        ("move_money", "ann", "bob"),
        ("move_money", "bob"),
    ]
    assert (game.state.round, game.state.dealer, game.waiting) == (2, 0, ["bob"])


def test_the_marker_moves_left_past_the_dead_and_wraps():
    game = scene(3, at="end", bob=gang(b=dead()), cy=poor(100))
    assert [gang.marker for gang in game.state.gangs] == [1, 0, 2]


def test_a_split_is_secret_until_everyone_has_confirmed():
    game = scene(at="end").plays("split 1 299 0")
    assert (game.ann.money, game.bob.news) == ((100, 100, 100), ["Ann is ready."])
    assert (game.bob.sees(game.ann).plan, game.ann.sees(game.ann).plan) == (None, (1, 299, 0))
    game.bob.says("keep")
    assert game.ann.money == (1, 289, 0)
    assert "Ann now has $1 on A, $299 on B and $0 on C." in game.news


@pytest.mark.parametrize(
    ("text", "rule"),
    [
        ("split 0 100 100", "That adds up to $200"),
        ("split 0 99 141", "The marked Outlaw needs $100"),
        ("keep", "The marked Outlaw needs $100"),
        ("split 40 100 100", "Your A is dead"),
        ("split 0 250 -10", "less than $0"),
    ],
)
def test_a_bad_split_gets_the_rule_and_the_range(text, rule):
    game = scene(at="end", ann=gang(dead(), outlaw(40), outlaw(200)))
    assert game.ann.blanks == [("split 0 {} {}", 0, 240, 1)]
    game.ann.cannot(text, rule)
    game.ann.cannot(text, "Split $240, with $100 up to $240 on B.")


def test_topping_up_is_one_move_and_takes_from_the_richest_first():
    game = scene(at="end", ann=gang(outlaw(50), outlaw(10), outlaw(60)))
    assert game.ann.options[0] == "top up"
    game.bob.cannot("top up", "already has $100")
    assert game.plays("top up", "keep").ann.money == (20, 90, 0)


def test_a_gang_with_no_choice_is_not_asked():
    game = scene(3, at="end", ann=gang(outlaw(60), outlaw(0), outlaw(40)), bob=poor(500))
    assert game.waiting == ["cy"]
    assert game.plays("keep").ann.money == (0, 90, 0)


def test_a_gang_under_100_is_knocked_out_and_each_knock_out_raises_the_ante():
    game = scene(4, at="end", bob=poor(99, reward="Bribe", wanted="A"), cy=poor(0))
    assert (game.state.ring.seats, game.state.bank, game.state.dealer) == ((0, 3), 99, 3)
    assert (len(game.state.reward_deck()), len(game.state.wanted_deck())) == (25, 20)
    game.plays("keep", "keep")
    assert (game.state.pot(), game.ann.blanks) == (60, [("bet {}", 30, 70, 10)])


def test_the_ante_does_not_rise_in_the_round_of_the_knock_out():
    game = scene(3, cy=poor(100, wanted="10"), dice=[1, 6])
    assert (game.state.ring.seats, game.ann.blanks) == ((0, 1), [("bet {}", 10, 90, 10)])


def test_a_poor_dealer_can_still_buy_and_rob_a_way_back():
    game = scene(bob=poor(100)).plays("check", "check", "pass", "buy for C", "pass")
    game.plays("hold up Ann's A with C", "cower")
    assert (game.winners, game.bob.c.money) == (None, 110)


def test_a_house_rule_ends_the_game_as_soon_as_one_gang_alone_has_100():
    game = scene(bob=poor(100), rules={"sudden_end": True}).plays("check", "check")
    assert game.winners == ["ann"]


def test_the_last_gang_with_100_wins():
    assert scene(at="end", ann=poor(99)).winners == ["bob"]


@pytest.mark.parametrize(("rules", "winners"), [({}, ["bob"]), ({"late_end": True}, None)])
def test_the_game_ends_as_soon_as_one_gang_has_100_and_no_holdup_can_change_it(rules, winners):
    game = scene(ann=poor(100), rules=rules).plays("bet 10", "raise to 20", "fold")
    assert game.winners == winners


def test_a_purchase_that_leaves_one_gang_with_100_ends_the_game():
    assert scene(at="rewards", bob=poor(129)).plays("buy for C").winners == ["ann"]


@pytest.mark.parametrize(
    ("loot", "rules", "winners"),
    [(90, {}, ["ann"]), (89, {}, []), (89, {"poor_can_win": True}, ["ann"])],
)
def test_the_last_gang_alive_needs_100_too(loot, rules, winners):
    game = scene(at="holdup", ann=poor(10), bob=poor(loot), dice=[6, 1], rules=rules)
    assert game.plays("hold up Bob's C with C", "fight").winners == winners


def test_if_no_gang_has_100_it_is_a_draw():
    game = scene(3, at="end", ann=poor(20), bob=poor(99), cy=poor(80))
    assert game.match.result == standoff.Result(())
    assert game.news[-2:] == [
        "Cy is knocked out, with less than $100.",
        "No gang is left with $100: the game is a draw.",
    ]


@pytest.mark.parametrize("rules", [{}, {"sudden_end": True}])
def test_two_poor_gangs_play_on_since_a_holdup_can_make_a_winner(rules):
    game = scene(at="rewards", ann=poor(80), bob=poor(90), dice=[6, 1], rules=rules)
    game.plays("buy for C", "show C", "pass", "hold up Bob's C with C", "fight", "pass")
    assert game.winners == ["ann"]


@pytest.mark.parametrize(("cy", "winners"), [(80, ["bob"]), (90, ["bob", "cy"])])
def test_a_house_rule_lets_the_richest_of_the_poor_win(cy, winners):
    game = scene(3, at="end", ann=poor(20), bob=poor(90), cy=poor(cy), rules={"poor_can_win": True})
    assert game.winners == winners


@pytest.mark.parametrize(
    ("rules", "because"),
    [
        ({"ante": 15}, "multiple of 10"),
        ({"bet_limit": 45}, "multiple of 10"),
        ({"ante": 80}, r"rises to \$110"),
        ({"bet_limit": 30}, r"rises to \$40"),
        ({f"sheriffs.speed_{n}": 0 for n in range(1, 6)}, "must be a Sheriff"),
    ],
)
def test_unplayable_house_rules_are_refused(rules, because):
    with pytest.raises(standoff.SetupError, match=because):
        standoff.new_match("outlaws", 5, rules=rules)

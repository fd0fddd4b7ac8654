"""A Reward can be played for as long as it could do something."""

import pytest

from standoff.forum.orders import ordered_move, read_orders
from tests.games.outlaws.scene import REWARDS, gang, outlaw, scene
from tests.games.outlaws.test_rewards import ROB, received

EARLY = {"early_rewards": True}


def rolled(victim, dice, robber=None, face="down", rules=None):
    """The robber's speed is 3 and the victim's is 1. Nobody played before the dice."""
    ann, bob = gang(c=outlaw(reward=robber)), gang(outlaw(reward=victim, face=face))
    game = scene(at="holdup", ann=ann, bob=bob, dice=dice, rules=rules).plays(ROB, "fight")
    while not any(line.startswith("Draw!") for line in game.news):
        game.plays("pass")
    return game


def shown(ann=None, bob="Sleeve Card", face="down", rules=None):
    """Ann's Aces beat Bob's Tens, but the next card is a Ten. Both are all in."""
    bob = gang(c=outlaw(reward=bob, face=face), hand="10H KS")
    return scene(ann=gang(c=outlaw(reward=ann)), bob=bob, rules=rules).plays("bet 90", "call")


def robbed(reward, rules=None, face="down"):
    ann = gang(c=outlaw(reward=reward, face=face))
    return scene(at="holdup", ann=ann, rules=rules).plays(ROB, "cower")


# After the dice


@pytest.mark.parametrize(
    ("reward", "dice", "totals"),
    [
        ("Hair Trigger", [3, 4], "6 (speed 3 + die 3) against Bob's A 7 (speed 3 + die 4)."),
        ("Blinding Sun", [3, 4], "4 (speed 1 + die 3) against Bob's A 5 (speed 1 + die 4)."),
        ("Second Gun", [3, 4, 6], "6 (speed 3 + die 3) against Bob's A 7 (speed 1 + die 6)."),
    ],
)
def test_a_reward_turns_a_roll_that_was_lost(reward, dice, totals):
    game = rolled(reward, dice)
    assert [shot.total for shot in game.ann.view.roll] == [6, 5]
    assert game.plays(f"play {reward}").news[1] == f"That makes it Ann's C {totals}"
    assert (game.ann.c.alive, game.bob.a.money, game.bob.a.reward) == (False, 200, None)


def test_a_second_gun_may_miss():
    assert not rolled("Second Gun", [3, 4, 1]).plays("play Second Gun").bob.a.alive


def test_an_iron_vest_is_played_once_the_roll_is_lost():
    game = rolled("Iron Vest", [6, 1]).plays("play Iron Vest")
    assert (game.bob.a.alive, game.bob.a.money, game.bob.a.reward) == (True, 50, None)


def test_the_side_that_is_ahead_is_not_asked_and_keeps_its_reward():
    game = rolled("Iron Vest", [1, 6])
    assert (game.step, game.bob.a.reward) == ("move_money", "Iron Vest")


def test_the_side_that_is_overtaken_may_answer():
    game = rolled("Hair Trigger", [3, 4], robber="Hair Trigger").plays("play Hair Trigger")
    assert game.waiting == ["ann"]
    assert not game.plays("play Hair Trigger").bob.a.alive


def test_a_tie_can_be_broken_or_rolled_again():
    game = rolled("Hair Trigger", [1, 3], robber="Iron Vest")
    assert "roll again" not in game.news[0]
    assert game.ann.options == ["pass"]
    assert game.plays("pass", "play Hair Trigger").ann.options == ["play Iron Vest", "pass"]
    again = rolled("Hair Trigger", [1, 3, 1, 6]).plays("pass")
    assert (again.ann.c.alive, again.bob.a.reward) == (False, "Hair Trigger")


def test_a_reward_that_only_ties_counts_in_the_next_roll():
    game = rolled("Hair Trigger", [3, 3, 1, 2]).plays("play Hair Trigger")
    assert game.news[1].endswith("A tie, so they roll again.")
    assert not game.ann.c.alive


@pytest.mark.parametrize("reward", ["Hair Trigger", "Blinding Sun", "Second Gun", "Fast Horse"])
def test_a_reward_that_cannot_turn_the_roll_is_not_offered(reward):
    rolled(reward, [5, 4]).bob.cannot(f"play {reward}", f"{reward} is played")
    assert not rolled(reward, [5, 4], face="up").bob.a.alive


def test_a_roll_against_a_sheriff_can_be_turned_but_not_bribed():
    def losing(reward):
        return scene(ann=gang(outlaw(reward=reward, wanted="10")), dice=[3, 4]).plays("pass")

    game = losing("Hair Trigger").plays("play Hair Trigger")
    assert (game.ann.a.wanted, game.state.boxed) == ((), (1,))
    losing("Bribe").ann.cannot("play Bribe", "before the dice")


def test_a_fast_horse_rides_off_once_the_speeds_are_seen():
    ann, bob = gang(c=outlaw(reward="Hair Trigger")), gang(outlaw(reward="Fast Horse"))
    game = scene(at="holdup", ann=ann, bob=bob)
    game.plays(ROB, "fight", "play Hair Trigger", "play Fast Horse")
    assert (game.step, game.bob.a.money, game.ann.c.wanted) == ("move_money", 100, ("10",))
    assert len(game.state.reward_deck()) == 25


def test_a_robber_cannot_ride_away_from_its_own_holdup():
    game = scene(at="holdup", ann=gang(c=outlaw(reward="Fast Horse"))).plays(ROB, "fight")
    assert game.ann.options == ["pass"]


# After the hands are shown


def test_a_sleeve_card_turns_a_showdown():
    game = shown()
    assert (game.waiting, game.bob.sees(game.ann).hand) == (["bob"], ("AS", "AH"))
    assert game.plays("play Sleeve Card").news[1] == "Bob shows 10♥ K♠ 10♠: three Tens."
    assert game.bob.c.money == 200


def test_the_best_hand_is_asked_only_once_it_is_overtaken():
    game = shown(ann="Sleeve Card")
    assert game.waiting == ["bob"]
    assert game.plays("play Sleeve Card").ann.options == ["play Sleeve Card", "pass"]
    assert shown(ann="Sleeve Card").plays("pass").ann.c.money == 200


def test_a_gang_that_is_all_in_by_its_ante_can_still_play_a_sleeve_card():
    game = scene(bob=gang(c=outlaw(reward="Sleeve Card")), rules={"ante": 100})
    assert game.bob.options == ["play Sleeve Card", "pass"]


def test_side_pots_are_paid_by_the_hands_as_they_end():
    cy = gang(c=outlaw(100, reward="Sleeve Card"), hand="10H QS")
    game = scene(3, ann=gang(c=outlaw(150)), bob=gang(c=outlaw(150)), cy=cy)
    game.plays("bet 140", "call", "call", "play Sleeve Card")
    assert (game.ann.c.money, game.bob.c.money, game.cy.c.money) == (100, 0, 300)


# Before the Wanted card


def test_a_bandana_can_wait_until_the_holdup_is_over():
    game = robbed("Bandana").plays("play Bandana")
    assert (game.ann.c.wanted, game.ann.c.reward, game.step) == ((), None, "move_money")
    assert robbed("Bandana").plays("pass").ann.c.wanted == ("10",)


def test_with_no_wanted_card_left_nobody_is_asked():
    none = {"wanted": dict.fromkeys(("ten", "jack", "queen", "king", "ace"), 0)}
    assert robbed("Bandana", none).step == "move_money"


# At all of these moments

MOMENTS = pytest.mark.parametrize(
    ("reach", "rival"),
    [
        (lambda reward, **how: rolled(reward, [3, 4], **how), 0),
        (lambda reward, **how: shown(bob=reward, **how), 0),
        (robbed, 1),
    ],
    ids=["rolled", "shown", "robbed"],
)


@MOMENTS
def test_the_wait_is_the_same_for_every_face_down_reward(reach, rival):
    games = [reach(reward) for reward in REWARDS]
    assert {game.step for game in games} == {"arming"}
    assert len({received(game, rival) for game in games}) == 1
    assert len({received(game.plays("pass"), rival) for game in games}) == 1


@MOMENTS
def test_a_face_up_reward_that_is_no_use_costs_no_prompt(reach, rival):
    assert reach("Mirror", face="up").step != "arming"


@MOMENTS
def test_a_house_rule_closes_the_late_moments(reach, rival):
    assert reach("Mirror", rules=EARLY).step != "arming"


@pytest.mark.parametrize(
    ("order", "answered"),
    [("never play Rewards in a duel", [True, False, False]), ("pass on Rewards", [True] * 3)],
)
def test_a_standing_order_answers_only_the_moments_that_it_names(order, answered):
    orders = dict.fromkeys((0, 1), read_orders("outlaws", order))
    games = rolled("Iron Vest", [6, 1]), shown(), robbed("Bandana")
    assert [ordered_move(game.match, orders) is not None for game in games] == answered


def test_the_bot_keeps_its_reward_until_it_is_needed():
    def before_the_dice(rules):
        bob = gang(outlaw(reward="Hair Trigger"))
        return scene(at="holdup", bob=bob, rules=rules).plays(ROB, "fight").bob.would()

    assert (before_the_dice({}), before_the_dice(EARLY)) == ("pass", "play Hair Trigger")
    assert rolled("Hair Trigger", [3, 4]).bob.would() == "play Hair Trigger"
    assert shown().bob.would() == "play Sleeve Card"


def test_the_terminal_shows_the_roll_and_what_comes_next():
    game = rolled("Hair Trigger", [3, 4])
    lines = game.match.game.describe(game.bob.view)
    assert "The roll: Ann's C 6 (speed 3 + die 3) against Bob's A 5 (speed 1 + die 4)." in lines
    assert lines[-1] == "A Reward may be played now, before this roll counts."

"""Each card of the example pack, and what the heuristic bot makes of it."""

import pytest

from tests.games.shotgun.items import BEER, GLASS, REMOTE, SAW, VEST
from tests.games.shotgun.scene import quiet_scene, scene, shells_of


def example(*args, **settings):
    return quiet_scene(*args, rules={"pack": "example"}, **settings)


def test_loaded_dice_hide_two_more_live_shells():
    game = example("bbb", 2, ann=["Loaded Dice"], rolls=[0, 4])
    assert game.ann.would() == "fire 1", "a sure blank is worth more"
    game.ann.says("dice")
    assert (game.ann.view.shells, game.bob.view.shells) == (shells_of("L????"), (None,) * 5)
    assert game.bob.view.live_odds == (2, 5)


def test_a_periscope_sees_three_shells_and_speaks_for_itself():
    game = example("LbbLLbb", 2, ann=["Periscope"])
    assert game.ann.would() == "play Periscope"
    game.ann.says("scope")
    assert game.ann.view.shells == shells_of("Lbb????")
    assert game.bob.news == ["Ann plays Periscope.", "Ann looks at the next 3 shells."]


def test_black_coffee_pays_for_a_third_item():
    hand = ["Black Coffee", "Cigarettes", "Cigarettes", "Cigarettes"]
    game = example(health=[2], ann=hand, deck=[BEER], rolls=[1])
    game.ann.says("cigarettes", "cigarettes")
    assert game.ann.would() == "play Black Coffee"
    game.ann.says("coffee")
    assert game.bob.news[:2] == ["Ann gulps down Black Coffee.", "Ann gains 1 action."]
    game.ann.says("cigarettes")
    assert (game.health[0], game.ann.hand) == (5, [])


@pytest.mark.parametrize(
    ("shells", "move", "sizes"),
    [("LL", "play Side Bet on 3", [2, 0, 0]), ("bb", "fire 1", [0, 0, 3])],
)
def test_a_side_bet_rides_on_the_next_shell(shells, move, sizes):
    game = example(shells, ann=["Side Bet"], cy=[VEST, SAW], deck=[BEER], rolls=[0, 0])
    assert game.ann.would() == move
    game.ann.says("side bet on cy")
    assert game.bob.view.hand_sizes == sizes


@pytest.mark.parametrize(
    ("shells", "is_played", "health"), [("LbLb", True, [6, 4]), ("bLbL", False, [5, 6])]
)
def test_a_hollow_point_is_for_a_shell_that_is_known_to_be_live(shells, is_played, health):
    hand = ["Hollow Point", GLASS]
    moves = example(shells, 2, ann=hand).ann.lets_the_bot_play()
    assert (moves[0], "play Hollow Point" in moves) == ("play Magnifying Glass", is_played)
    game = example(shells, 2, ann=hand)
    game.ann.says("hollow point", "fire bob")
    assert game.health == health


@pytest.mark.parametrize(("roll", "health"), [(0, [5, 6]), (1, [6, 5])])
def test_a_shaving_mirror_turns_half_the_shots(roll, health):
    game = example("LL", 2, bob=["Shaving Mirror"], rolls=[roll])
    game.ann.says("fire bob")
    assert game.bob.would() == "play Shaving Mirror"
    game.bob.says("mirror")
    assert game.health == health


@pytest.mark.parametrize(
    ("items", "answer"), [([GLASS], "play Sleight of Hand"), ([], "take the shot")]
)
def test_sleight_of_hand_buries_a_shell_that_the_shooter_liked(items, answer):
    game = example("Lbbb", 2, ann=items, bob=["Sleight of Hand"])
    game.ann.says(*items, "fire bob")
    assert game.bob.would() == answer
    game.bob.says("sleight")
    assert game.health == [6, 6]


@pytest.mark.parametrize(("before", "after", "waiting"), [(1, 4, "bob"), (2, 3, "ann")])
def test_last_rites_do_most_for_the_dying(before, after, waiting):
    game = example(health=[before], ann=["Last Rites"])
    assert game.ann.would() == "play Last Rites"
    game.ann.says("last rites")
    assert (game.health[0], game.waiting) == (after, [waiting])


def test_a_shakedown_thins_every_other_hand():
    game = example(ann=["Shakedown"], bob=[VEST, SAW], cy=[BEER], rolls=[0, 0])
    assert game.ann.would() == "play Shakedown"
    game.ann.says("shakedown")
    assert (game.ann.view.hands, game.ann.view.hand_sizes) == ([(), (SAW,), ()], [0, 1, 0])


def test_the_bot_keeps_new_cards_over_a_poor_one():
    hand, rules = ["Periscope", REMOTE, "Shaving Mirror"], {"pack": "example", "hand_limit": 3}
    game = scene(bob=hand, deck=[BEER], rules=rules)
    game.ann.says("fire cy")
    assert game.bob.would() == "discard Remote"

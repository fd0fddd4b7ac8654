import pytest

from standoff.games.gunfight.model.pieces import BYSTANDERS, LAWMEN, ZOMBIES
from standoff.games.gunfight.rules.poker import deal
from standoff.games.gunfight.rules.scenario_events import scenario_event
from tests.games.gunfight.scene import (
    EAST,
    HOUSE,
    NORTH,
    WEST,
    begun,
    figure,
    flesh,
    scene,
    turn,
    two_dice,
)

ROLLS = {"zombies": 2, "bystander": 7, "stagecoach": 4, "stampede": 5, "lawmen": 12}
PARSON = figure("Parson", 20, 20, side=BYSTANDERS)


def town(ours=None, theirs=None, **more):
    return scene(ours or figure("Mabel", 10, 30), theirs or figure("Pike", 40, 30, WEST), **more)


def happens(game, what, *dice, luck=()):
    game.script.dice += [*two_dice(ROLLS.get(what, what)), *dice]
    game.script.luck["event"], game.state.log = list(luck), []
    scenario_event(game.state)
    return begun(game)


@pytest.mark.parametrize(
    ("total", "words"),
    [
        (2, "the dead walk"),
        *[(total, "a bystander stirs") for total in (3, 6, 7, 8, 11)],
        *[(total, "the stagecoach") for total in (4, 9)],
        *[(total, "stampede!") for total in (5, 10)],
        (12, "the law rides in"),
    ],
)
def test_the_usual_event_table(total, words):
    dice = {"the dead walk": [1], "a bystander stirs": [3, 3]}.get(words, [])
    game = happens(town(strangers=[PARSON]), total, *dice, luck=[] if dice else [0, 50])
    assert game.heard(words)


def test_a_scenario_has_its_own_table():
    assert happens(town(terrain='[events]\n7 = "lawmen"'), 7).heard("the law rides in")


def test_with_no_bystander_left_nothing_happens():
    assert happens(town(), "bystander").heard("only the wind")


def test_zombies_and_lawmen_come_once_and_repeats_are_rerolled():
    game = happens(happens(town(), "lawmen"), "lawmen", 6, 6, 1, 1, 4)
    assert len(game.state.gang(ZOMBIES)) == 4
    assert [one.class_ for one in game.state.gang(LAWMEN)] == ["shootist", "gunman", "gunman"]


def test_a_table_of_nothing_but_repeats_does_not_reroll_for_ever():
    terrain = "[events]\n" + "\n".join(f'{roll} = "lawmen"' for roll in range(2, 13))
    assert happens(happens(town(terrain=terrain), 7), 7).heard("only the wind")


@pytest.mark.parametrize(("luck", "spot"), list(enumerate([(36, 1), (71, 24), (36, 47), (1, 24)])))
def test_newcomers_enter_from_a_random_edge(luck, spot):
    assert happens(town(), "lawmen", luck=[luck]).spot("Marshal") == spot


@pytest.mark.parametrize(("what", "width"), [("stampede", 6), ("stagecoach", 3)])
def test_a_lane_is_dodged_on_four_or_more_or_else_costs_a_hit_and_a_fall(what, width):
    pair = figure("Mabel", 10, 30), figure("Pike", 10 + width, 5)
    game = happens(town(*pair), what, 4, 3, 2, 2, luck=[0, 10])
    assert (game["Mabel"].status, game["Mabel"].wounds) == ("standing", ())
    assert (game["Pike"].status, game["Pike"].wounds) == ("down", (flesh("chest"),))
    clear = town(pair[0], figure("Pike", 10.01 + width, 5))
    assert not happens(clear, what, 6, luck=[0, 10]).heard("Pike")


def test_the_unconscious_do_not_dodge():
    game = town(theirs=figure("Pike", 42, 30, status="out"))
    assert happens(game, "stampede", 2, 2, luck=[0, 40])["Pike"].wounds


def test_a_lane_is_clear_of_buildings_and_without_one_nothing_comes():
    game = happens(town(terrain=HOUSE, theirs=figure("Pike", 60, 5)), "stampede", luck=[0, 25])
    assert game.match.events(None)[1].lane == (4000, 0, 4600, 4800)
    walls = "walls = [[[3, 3], [69, 45]]]"
    assert happens(town(terrain=walls), "stampede").heard("no clear lane")


@pytest.mark.parametrize(
    ("total", "urge"),
    list(enumerate(["flee"] * 3 + ["hide"] * 4 + ["wander"] * 2 + ["shoot"] * 2, 2)),
)
def test_what_a_bystander_does(total, urge):
    dice = {"flee": (4, 4), "hide": (), "wander": (2, 3), "shoot": (2, 2, 2)}[urge]
    game = town(strangers=[PARSON], terrain="barrels = [[21, 20]]")
    happens(game, "bystander", *two_dice(total), *dice)
    assert {
        "flee": game.spot("Parson") == (12, 20),
        "hide": game["Parson"].ducked,
        "wander": game.spot("Parson") == (20, 15),
        "shoot": game.heard("Parson tries a long shot at Mabel"),
    }[urge]


def test_a_fleeing_bystander_leaves_and_one_who_would_hide_makes_for_cover():
    near_edge = figure("Parson", 20, 3, side=BYSTANDERS)
    assert happens(town(strangers=[near_edge]), "bystander", 1, 1, 2, 2)["Parson"].status == "left"
    game = town(strangers=[PARSON], terrain="barrels = [[26, 20]]")
    assert happens(game, "bystander", 3, 3, 2, 2).spot("Parson")[0] > 23


def test_a_bystander_shoots_at_the_hated_before_the_nearest():
    game = town(theirs=figure("Pike", 40, 20, WEST, hated=True), strangers=[PARSON])
    assert happens(game, "bystander", 6, 6, 2, 2, 2).heard("at Pike")


def marshal(x, **more):
    return figure("Marshal", x, 30, side=LAWMEN, class_="shootist", **more)


def test_lawmen_prefer_hated_targets_and_close_in_if_they_have_no_shot():
    assert town(strangers=[marshal(22)]).acts("Marshal", 2, 2, 2).heard("fires at Mabel")
    game = town(theirs=figure("Pike", 40, 30, WEST, hated=True), strangers=[marshal(22)])
    assert game.acts("Marshal", 2, 2, 2).heard("fires at Pike")
    far = figure("Marshal", 40, 2, NORTH, side=LAWMEN)
    assert town(strangers=[far]).acts("Marshal", 3, 3).spot("Marshal") == (40, 8)


def test_zombies_move_as_citizens_and_fight_with_three_dice():
    def lurch(x):
        return town(strangers=[figure("Lurch", x, 30, side=ZOMBIES, weapon=None)])

    assert lurch(22).acts("Lurch", 2, 3).spot("Lurch") == (17, 30)
    assert lurch(22).acts("Lurch", 1, 3)["Lurch"].status == "down"
    assert lurch(11).acts("Lurch", *(6, 1, 1), *(5, 5, 5), 2, 2)["Mabel"].wounds


def test_a_group_gets_one_card_a_turn_never_the_joker_and_cannot_win():
    law = [marshal(20), figure("Ranger", 20, 31, side=LAWMEN, class_="gunman")]
    pair = [figure("Mabel", 10, 30, EAST)], [figure("Pike", 60, 5)]
    game = turn(pair, ["9C", "8C"], strangers=law, group="9D")
    begun(game, *(2, 2, 2), *(6, 2, 1, 6))
    assert game.heard("The lawmen act on the 9 of diamonds")
    assert game.match.result.winners == (1,)

    game.state.cards.deck[:], game.state.cards.groups = ["Joker", "2C", "3C"], {}
    deal(game.state)
    assert game.state.cards.groups == {LAWMEN: "2C"}

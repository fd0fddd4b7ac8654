from itertools import product

import pytest

from standoff.games.gunfight.model.pieces import ZOMBIES
from tests.games.gunfight.scene import EAST, WEST, begun, figure, flesh, scene, serious, turn

# As the playsheet has it.
HIT_TABLE = {
    "head": "graze | graze | F | F, out | dead | dead",
    "chest": "graze | F | F, down | F, down | S, out | dead",
    "right_arm": "graze | F | F | F | S, useless | S, down, useless",
    "left_arm": "graze | F | F | F | S, useless | S, down, useless",
    "belly": "graze | F, immobile | F, down, immobile | S, out, immobile | dead | dead",
    "legs": "graze | F, slowed | F, down, slowed | F, down, slowed | S, down, immobile | S, out, immobile",  # noqa: E501
}
EVERY_ROLL = list(product(range(1, 7), repeat=2))


def shot(*dice, nerve=False, **pike):
    game = scene(figure("Mabel", 10, 30), figure("Pike", 20, 30, WEST, **pike), nerve=nerve)
    return game.says("fire at Pike", 6, 2, *dice)


@pytest.mark.parametrize(("row", "column"), EVERY_ROLL)
def test_the_hit_table(row, column):
    location = list(HIT_TABLE)[row - 1]
    entry = HIT_TABLE[location].split(" | ")[column - 1].split(", ")
    pike = shot(row, column)["Pike"]
    effect = entry[-1] if entry[-1] in ("slowed", "immobile", "useless") else None
    stones = {"F": (flesh(location, effect),), "S": (serious(location, effect),)}.get(entry[0], ())
    assert pike.wounds == stones
    assert pike.shaken == bool(stones)
    assert pike.status == next((w for w in entry if w in ("dead", "down", "out")), "standing")


def test_a_hit_kills_five_times_in_thirty_six():
    assert sum(shot(*roll)["Pike"].status == "dead" for roll in EVERY_ROLL) == 5


def test_a_wound_costs_the_next_activation_and_one_recover_clears_it():
    game = shot(2, 2).acts("Mabel").says("fire at Pike", 6, 2, 3, 2).acts("Pike")
    assert game.heard("Pike recovers")
    assert (game["Pike"].shaken, len(game["Pike"].wounds)) == (False, 2)
    assert game.acts("Pike").asked == ("act", "Pike")


def test_down_means_recover_then_get_up():
    game = shot(2, 3).acts("Pike").acts("Pike")
    assert game.options == ["get up", "do nothing"]
    game.refuses("fire at Mabel", "must get up first")
    assert game.says("get up")["Pike"].status == "standing"


def test_out_needs_a_six_then_a_recover():
    game = shot(1, 4)
    assert game.acts("Pike", 5)["Pike"].status == "out"
    assert (game.acts("Pike", 6)["Pike"].status, game["Pike"].shaken) == ("down", True)


def test_a_further_wound_does_not_wake_anyone():
    assert shot(2, 3, status="out", shaken=True)["Pike"].status == "out"


def test_the_dead_take_no_more_hits():
    game = scene(figure("Mabel", 10, 30), figure("Pike", 20, 30, WEST))
    assert game.says("fire at Pike", 6, 6, 1, 6)["Pike"].status == "dead"


@pytest.mark.parametrize("dice", [(1, 6), (1, 4), (3, 5, 1, 1, 1)], ids=["dead", "out", "gave up"])
def test_everything_drops(dice):
    game = shot(*dice, nerve=True, items=("loot", "whisky"))
    assert [(drop.item, drop.x) for drop in game.state.drops] == [("loot", 2000), ("whisky", 2000)]
    assert game["Pike"].items == ()


@pytest.mark.parametrize(
    ("class_", "dice"),
    list(zip(["citizen", "gunman", "shootist", "legend"], [3, 4, 5, 6], strict=True)),
)
def test_a_serious_wound_tests_nerve_with_a_die_less_for_each(class_, dice):
    assert shot(3, 5, *[4] * (dice - 1), nerve=True, class_=class_)["Pike"].status == "gave_up"
    hurt = {"nerve": True, "class_": class_, "wounds": (serious("chest"),)}
    assert shot(3, 5, 5, *[1] * (dice - 3), **hurt)["Pike"].status == "standing"


def test_nobody_tests_nerve_while_knocked_out():
    assert shot(2, 5, nerve=True)["Pike"].status == "out"


def gangs(size):
    def line(names, x, facing):
        return [figure(name, x, 30 + 2 * n, facing) for n, name in enumerate(names.split()[:size])]

    return line("Mabel Zeke Sadie Alamo", 10, EAST), line("Pike Quill Rufus Vern", 20, WEST)


def first_shot(size, *dice, **rules):
    hands = ["AS 2C 2D 2H", "3C 3D 3H 3S"]
    game = begun(turn(gangs(size), [" ".join(hand.split()[:size]) for hand in hands], **rules))
    if size > 1:
        game.says("nominate Mabel", by=0).says("nominate Pike", by=1)
    return game.says("fire at Pike", 6, 2, *dice)


def test_a_gang_tests_nerve_once_when_half_is_out_of_the_fight():
    game = first_shot(4, 1, 6)
    game.acts("Zeke").says("fire at Quill", 6, 2, 1, 6, *(6, 1, 1, 1), *(1, 1, 1, 4))
    assert [game[name].status for name in ("Rufus", "Vern")] == ["standing", "gave_up"]


def test_the_last_gang_standing_wins():
    game = first_shot(2, 1, 6, 1, 1, 1, 1)
    assert (game.match.result.winners, game.state.victory) == ((0,), "last_gang")


def test_nerve_can_be_switched_off():
    assert first_shot(2, 1, 6, nerve=False).match.result is None


def test_a_gang_that_is_all_knocked_out_does_not_stand():
    assert first_shot(1, 1, 4).match.result.winners == (0,)


def test_the_middle_decides_at_once_when_nobody_can_move_or_harm_anyone():
    def after(lull=12, **mabel):
        stuck = {"wounds": (flesh("belly", "immobile"),)}
        pair = [figure("Mabel", 10, 30, **stuck | mabel)], [figure("Pike", 60, 30, **stuck)]
        return begun(turn(pair, ["AS", "2C"], lull=lull)).says("do nothing").match.result

    assert after().winners == (1,)
    assert after(lull=0).winners == () and after(lull=0).finished
    assert after(weapon="rifle") is None
    assert after(weapon="rifle", gun="ruined").finished
    assert after(items=("whisky",)) is None


@pytest.mark.parametrize(("row", "column"), [(1, 1), (1, 6), (2, 6), (5, 5), (6, 5)])
def test_zombies_die_of_head_hits_and_no_others(row, column):
    lurch = figure("Lurch", 20, 30, WEST, side=ZOMBIES)
    game = scene(figure("Mabel", 10, 30), figure("Pike", 60, 5), strangers=[lurch])
    lurch = game.says("fire at Lurch", 6, 2, row, column)["Lurch"]
    assert (lurch.status, lurch.wounds) == ("dead" if row == 1 else "standing", ())


def brawl(inches=1, ours="gunman", **pike):
    return scene(figure("Mabel", 10, 30, class_=ours), figure("Pike", 10 + inches, 30, **pike))


@pytest.mark.parametrize(
    ("ours", "theirs", "loser"),
    [
        ((1, 6, 1), (5, 5, 5), "Pike"),
        ((6, 3, 1), (4, 6, 1), "Mabel"),
        ((2, 4, 6), (6, 4, 1), "Pike"),
        ((2, 4, 6), (6, 4, 2), None),
    ],
)
def test_hand_to_hand_goes_to_the_best_die_and_then_the_next(ours, theirs, loser):
    game = brawl().says("fight Pike", *ours, *theirs, *((2, 2) if loser else ()))
    assert [name for name in ("Mabel", "Pike") if game[name].wounds] == ([loser] if loser else [])


@pytest.mark.parametrize(
    ("class_", "dice"), list(zip(["citizen", "shootist", "legend"], [2, 4, 5], strict=True))
)
def test_hand_to_hand_dice_go_by_class_and_a_spare_die_breaks_a_tie(class_, dice):
    game = brawl(ours=class_).says("fight Pike", *[3] * dice, 3, 3, 3, 2, 2)
    assert game["Mabel" if dice < 3 else "Pike"].wounds


def test_hand_to_hand_is_within_an_inch_and_reaches_the_ducked_and_the_unconscious():
    brawl(1.01).refuses("fight Pike", 'within 1", and Pike is 1.01" away')
    assert "fight Pike" in brawl(ducked=True).options
    assert brawl(status="out").says("fight Pike", 1, 1, 1, 2, 2)["Pike"].wounds
    walled = scene(
        figure("Mabel", 10, 30),
        figure("Pike", 11, 30),
        terrain="walls = [[[10.5, 20], [10.5, 40]]]",
    )
    walled.refuses("fight Pike", "blocked by wall 1")

from fractions import Fraction
from itertools import product

import pytest

from standoff.games.gunfight.model.pieces import Charge
from tests.games.gunfight.scene import (
    at,
    begun,
    fated,
    figure,
    flesh,
    scene,
    serious,
    turn,
    two_dice,
)

FINDS = "loot bundle stick whisky nothing nothing nothing whisky stick bundle loot".split()  # noqa: SIM905
TWO_DICE = list(product(range(1, 7), repeat=2))
FAR = figure("Pike", 70, 2)


def searcher(treasure=((10, 31), (40, 24)), has=None, **more):
    return scene(figure("Mabel", 10, 30, **has or {}), FAR, treasure=treasure, **more)


@pytest.mark.parametrize(("total", "find"), list(enumerate(FINDS, 2)))
def test_the_search_table(total, find):
    game = searcher().says("search", *two_dice(total))
    assert game["Mabel"].items == (() if find == "nothing" else (find,))
    assert [spot.number for spot in game.state.treasure] == [2]


def test_with_every_spot_searched_a_third_of_games_hold_loot():
    loot = sum("loot" in searcher().says("search", *dice)["Mabel"].items for dice in TWO_DICE)
    none = sum((1 - Fraction(loot, 36)) ** sum(spots) for spots in TWO_DICE) / 36
    assert round(float(1 - none), 3) == 0.323


def test_searching_is_within_an_inch_and_not_through_a_wall():
    searcher([(10, 31.01)]).refuses("search", 'no Treasure Spot within 1"')
    searcher(terrain="walls = [[[5, 30.5], [15, 30.5]]]").refuses("search", "no Treasure Spot")


def test_by_house_rule_the_last_spot_is_loot_if_none_was_found():
    spots = [(10, 31), (10, 29)]
    game = searcher(spots, last_is_loot=True).says("search", 3, 4)
    assert game["Mabel"].items == ()
    assert game.acts("Mabel").says("search", 3, 4)["Mabel"].items == ("loot",)
    game = (
        searcher(spots, last_is_loot=True).says("search", 1, 1).acts("Mabel").says("search", 3, 4)
    )
    assert game["Mabel"].items == ("loot",)
    assert searcher(spots[:1]).says("search", 3, 4)["Mabel"].items == ()


HURT = (flesh("head"), serious("right_arm", "useless"), flesh("legs", "slowed"), flesh("head"))


def test_whisky_just_found_is_free_or_can_be_kept():
    def found():
        return searcher(has={"wounds": HURT[:1]}).says("search", 2, 3)

    assert found().options == ["drink whisky", "keep whisky"]
    assert found().says("drink whisky", 1)["Mabel"].wounds == ()
    assert found().says("keep whisky")["Mabel"].items == ("whisky",)


@pytest.mark.parametrize(("die", "stones"), [(1, 1), (2, 1), (3, 2), (4, 2), (5, 3), (6, 3)])
def test_whisky_removes_one_to_three_stones(die, stones):
    game = searcher(has={"wounds": HURT[:1] * 4, "items": ("whisky",)}).says("drink", die)
    assert (len(game["Mabel"].wounds), game["Mabel"].items) == (4 - stones, ())


def test_the_drinker_chooses_and_the_penalties_go_too():
    game = searcher(has={"wounds": HURT, "items": ("whisky",)}).says("drink", 3)
    game.refuses("heal flesh", "Which wound: flesh head or flesh legs slowed")
    game.refuses("heal flesh chest", "no such wound")
    game.says("heal arm").says("heal flesh legs slowed")
    assert game["Mabel"].wounds == (flesh("head"),) * 2
    assert game.acts("Mabel").says("move 60,30", 2, 2, 2).spot("Mabel") == (16, 30)


def test_whisky_needs_a_bottle_and_a_wound():
    searcher(has={"wounds": HURT}).refuses("drink", "no whisky")
    searcher(has={"items": ("whisky",)}).refuses("drink", "no wound")


def thrower(*items, **more):
    return searcher(has={"items": items}, **more)


@pytest.mark.parametrize(("item", "limit"), [("stick", 12), ("bundle", 8)])
def test_how_far_dynamite_is_thrown(item, limit):
    thrower(item).refuses(f"throw {item} {10.01 + limit:.2f},30", f'can be thrown {limit}"')
    game = thrower(item).says(f"throw dynamite at {10 + limit},30", 1)
    assert game.state.charges == (Charge(1, item, *at(10 + limit, 30)),)
    assert game["Mabel"].items == ()


def test_it_scatters_one_die_less_one_and_not_through_walls():
    assert thrower("stick").says("throw stick 20,30", 6).state.charges[0].y == 2500
    game = thrower("stick", terrain="walls = [[[15, 28], [25, 28]]]").says("throw stick 20,30", 6)
    assert 2800 < game.state.charges[0].y < 2810


def test_a_throw_needs_dynamite_an_arm_and_sight():
    thrower("stick").refuses("throw bundle 12,30", "no bundle")
    thrower("stick", "bundle").refuses("throw dynamite 12,30", "the stick, or the bundle")
    thrower("stick", terrain="trees = [[14, 30]]").refuses("throw stick 20,30", "behind tree 1")
    arms = (serious("left_arm", "useless"), serious("right_arm", "useless"))
    searcher(has={"items": ("stick",), "wounds": arms}).refuses("throw stick 12,30", "no arm")


def lit(fuse, next_hands, item="stick", pike=(20, 30), theirs=None, **more):
    """Mabel throws at 18,30, Pike waits, and the next turn is dealt."""
    gangs = [figure("Mabel", 10, 30, items=(item,))], [figure("Pike", *pike, **theirs or {})]
    game = begun(turn(gangs, ["AC", "KC"], **more))
    game.script.cards = [fuse, *next_hands.split()]
    game.says(f"throw {item} 18,30", 1)
    assert game.match.view(0).table.charges[0].fuse is None
    return game


def test_the_fuse_is_shown_next_turn_and_goes_off_before_figures_of_its_rank():
    game = lit("9C", "10C 9S").says("do nothing")
    assert game.heard("The fuse of charge 1 is the 9 of clubs") and game.asked == ("act", "Mabel")
    game.says("do nothing", 1, 1, 1, 1)
    blast = 'Charge 1 goes off 18" from the south edge!'
    assert game.news.index(blast) < game.news.index("Pike recovers.")


def test_a_fuse_from_an_empty_deck_does_not_cancel_the_jokers_reshuffle():
    game = thrower("stick")
    cards = game.state.cards
    cards.deck, cards.played = [], ["2C", "3C", "Joker"]
    game.says("throw stick 15,30", 1)
    assert (cards.deck, cards.fuses, cards.played) == (["3C"], {1: "2C"}, ["Joker"])


def test_a_low_fuse_leaves_time_to_run():
    game = lit("2C", "10C 9S").says("do nothing").says("do nothing").says("move 30,30", 4, 4, 4)
    assert game.heard("goes off") and game["Pike"].status == "standing"


def test_a_joker_fuse_goes_off_at_once_with_no_event():
    game = lit("Joker", "AS KS").says("do nothing", 1, 1, 1, 1)
    assert game.heard("goes off") and game.asked == ("act", "Mabel")


def test_a_shown_charge_goes_off_at_the_latest_when_the_turn_ends():
    game = lit("2C", "Joker KS")
    game.says("joker next", by=0).says("do nothing", 1, 1)
    assert not game.heard("goes off")
    assert game.says("do nothing").says("pass", 1, 1, 1, 1).heard("goes off")


@pytest.mark.parametrize(("item", "radius", "dice"), [("stick", 3, 4), ("bundle", 5, 6)])
def test_the_blast(item, radius, dice):
    game = lit("AS", "3C 2C", item, (18 + radius, 30)).says(
        "do nothing", 6, *[5] * (dice - 1), 2, 2
    )
    assert (game["Pike"].status, game["Pike"].wounds) == ("down", (flesh("chest"),))
    clear = lit("AS", "3C 2C", item, (18.01 + radius, 30))
    assert clear.says("do nothing")["Pike"].status == "standing"


def test_walls_shield_from_a_blast_and_so_does_ducking_behind_cover():
    wall, barrel = "walls = [[[19, 25], [19, 35]]]", "barrels = [[19, 30]]"
    assert lit("AS", "3C 2C", terrain=wall).says("do nothing")["Pike"].status == "standing"
    assert lit("AS", "3C 2C", terrain=barrel).says("duck back")["Pike"].status == "standing"
    game = lit("AS", "3C 2C", terrain=barrel).says("do nothing", 6, 1, 1, 1, 5, 6)
    assert (game["Pike"].status, game["Pike"].wounds) == ("down", ())


def test_a_blast_that_takes_the_last_of_every_gang_is_a_draw():
    game = lit("AS", "3C 2C")
    game.state.change("Mabel", x=1600)
    game.says("do nothing", *(6, 1, 1, 1, 1, 6) * 2)
    assert game.match.result.finished and game.match.result.winners == ()


def test_under_fate_a_charge_has_a_card_in_the_deck():
    gangs = [figure("Mabel", 10, 30, items=("stick",))], [figure("Pike", 20, 30)]
    game = fated(gangs, ["Mabel", "Joker", "Pike", "charge 1", "Mabel"])
    game.says("throw stick 18,30", 1, 1, 1)
    assert "charge 1" in game.state.fate
    assert game.says("do nothing", 1, 1, 1, 1)["Pike"].status == "down"

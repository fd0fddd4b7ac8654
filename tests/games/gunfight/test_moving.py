"""Mabel is a Gunman and Abner a Citizen."""

import pytest

from tests.games.gunfight.scene import (
    EAST,
    HOUSE,
    NORTH,
    SOUTH,
    WEST,
    figure,
    flesh,
    scene,
    serious,
)

FAR = figure("Pike", 70, 2)
FENCE = "fences = [[[14, 20], [14, 40]]]"


def mabel(x=10, y=30, facing=NORTH, name="Mabel", has=None, **more):
    return scene(figure(name, x, y, facing, **has or {}), FAR, **more)


def abner(**more):
    return mabel(name="Abner", **more)


def test_roll_then_go_in_a_straight_line_and_face_that_way():
    game = mabel().says("move", 2, 3, 4)
    assert game.asked == ("moving", "Mabel")
    game.says("move 13,34")
    assert (game.spot("Mabel"), game["Mabel"].facing) == ((13, 34), 143)


def test_a_point_beyond_the_roll_is_headed_for():
    assert mabel().says("move 60,30", 2, 3, 4).spot("Mabel") == (19, 30)


def test_a_free_mover_may_stay():
    assert mabel().says("move", 2, 3, 4).says("stay").spot("Mabel") == (10, 30)


@pytest.mark.parametrize(
    ("has", "move", "move_and_fire"),
    [
        ({"class_": "citizen"}, 2, 2),
        ({"class_": "gunman"}, 3, 2),
        ({"class_": "shootist"}, 3, 2),
        ({"class_": "legend"}, 3, 2),
        ({"wounds": (flesh("legs", "slowed"), flesh("legs", "slowed"))}, 2, 1),
        ({"wounds": (serious("chest"),)}, 2, 1),
        ({"wounds": (serious("chest"), serious("chest"), flesh("legs", "slowed"))}, 1, 1),
    ],
)
def test_movement_dice(has, move, move_and_fire):
    assert mabel(has=has).says("move 60,30", *[2] * move).spot("Mabel") == (10 + 2 * move, 30)
    game = mabel(has=has).says("move 60,30 and fire", *[2] * move_and_fire)
    assert game.spot("Mabel") == (10 + 2 * move_and_fire, 30)


def test_one_die_from_indoors():
    assert mabel(35, 18, terrain=HOUSE).says("move 35,40", 5).spot("Mabel") == (35, 23)


@pytest.mark.parametrize(
    ("class_", "dice", "falls"),
    [
        ("citizen", (1, 6), True),
        ("citizen", (2, 2), False),
        *[(class_, (1, 1, 1), True) for class_ in ("gunman", "shootist", "legend")],
        *[(class_, (1, 1, 2), False) for class_ in ("gunman", "shootist", "legend")],
    ],
)
def test_falling(class_, dice, falls):
    game = mabel(has={"class_": class_}).says("move 60,30", *dice)
    assert (game["Mabel"].status == "down", game["Mabel"].shaken) == (falls, falls)
    assert (game.spot("Mabel") == (10, 30)) == falls


def test_the_immobile_can_only_turn():
    game = mabel(has={"wounds": (flesh("belly", "immobile"),)})
    for text in ("move", "move 11,30", "leave west", "reposition 11,30"):
        game.refuses(text, "immobile")
    assert game.says("face south")["Mabel"].facing == SOUTH


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("move 35,15", "blocked by a wall of the Saloon"),  # a window is no way in
        ("move 25,35", "blocked by tree 1"),
        ("move 25,3", "blocked by cactus 1"),
        ("move 73,15", 'off the table, which is 72" by 48"'),
        ("move 25,15", "already there"),
        ("leave 20,15", "on the table's edge"),
    ],
)
def test_a_blocked_path_is_refused_with_the_cause(text, cause):
    terrain = "trees = [[25, 25]]\ncacti = [[25, 8]]\n" + HOUSE
    mabel(25, 15, terrain=terrain).refuses(text, cause)
    mabel(25, 15, terrain=terrain).says("move", 2, 2, 2).refuses(text, cause)


def test_in_by_the_door():
    assert mabel(35, 25, terrain=HOUSE).says("move to saloon", 3, 3, 3).spot("Mabel") == (35, 19)


def test_a_move_stops_short_of_where_nobody_can_stand():
    game = mabel(terrain="crates = [[15, 30]]").says("move 15,30", 6, 6, 6)
    assert game.spot("Mabel") == (13.9, 30)
    game = scene(figure("Mabel", 10, 30), figure("Pike", 15, 30))
    assert game.says("move to Pike", 3, 3, 3).spot("Mabel") == (14.5, 30)


@pytest.mark.parametrize(
    "terrain",
    [
        FENCE,
        "barrels = [[13, 30]]",
        "rough = [[[12, 20], [14, 40]]]",
        f"barrels = [[12, 30]]\n{FENCE}",
    ],
)
def test_obstacles_cost_the_highest_die_once(terrain):
    assert mabel(terrain=terrain).says("move 60,30", 3, 6, 4).spot("Mabel") == (17, 30)


def limping(x, **rules):
    return mabel(x, has={"wounds": (serious("chest"),) * 2}, terrain=FENCE, **rules)


def test_an_obstacle_costs_a_single_die_too_so_such_a_figure_repositions_over_it():
    game = limping(13).says("move 60,30", 5)
    assert 13.6 < game.spot("Mabel")[0] < 13.75
    assert game.heard("Crossing fence 1 would cost Mabel the highest die, a 5, which leaves too")
    over = next(way.text for way in game.acts("Mabel").aids.destinations if "past" in way.reason)
    assert game.says(over).spot("Mabel")[0] > 14.25


def test_a_house_rule_halves_a_single_die():
    game = limping(13, half_die=True).says("move 60,30", 5)
    assert game.spot("Mabel") == (15.5, 30)
    assert game.heard("Crossing fence 1 costs Mabel half of the 5.")


def test_the_log_says_what_a_fence_cost_and_gives_places_in_words():
    assert mabel(terrain=FENCE).says("move 60,30", 3, 6, 4).news[1:] == [
        "Crossing fence 1 costs Mabel the highest die, a 6.",
        'Mabel moves 7" east, and stops 3" east of fence 1.',
    ]
    assert not mabel(terrain=FENCE).says("move 13,30", 3, 6, 4).heard("Crossing")


@pytest.mark.parametrize(
    ("point", "words"),
    [
        ("35,19", "in the Saloon"),
        ("35,22", '2" south of the Saloon'),
        ("28.5,27", "beside crate 1"),
        ("41,28", "beside Treasure Spot 1"),
        ("36,30", '6" south of the middle of the table'),
    ],
)
def test_a_place_is_told_by_the_nearest_landmark(point, words):
    game = mabel(35, 27, terrain=f"crates = [[27, 27]]{HOUSE}", treasure=[(41, 28.5)])
    assert game.says(f"move {point}", 6, 6, 6).heard(f"and stops {words}.")


def test_an_obstacle_that_cannot_be_crossed_can_still_be_reached():
    x, _ = mabel(terrain=FENCE).says("move 60,30", 6, 1, 2).spot("Mabel")
    assert 13.6 < x < 13.75


def test_a_citizen_goes_the_whole_roll():
    game = abner().says("move", 4, 5)
    game.refuses("stay", "must move the whole roll")
    assert game.says("move 12,30").spot("Abner") == (19, 30)


def test_by_house_rule_everyone_does():
    assert mabel(whole_roll=True).says("move 12,30", 2, 3, 4).spot("Mabel") == (19, 30)


@pytest.mark.parametrize(
    "there",
    [
        {"treasure": [(15, 30)]},
        {"drops": [("whisky", 15, 30)]},
        {"terrain": "barrels = [[15, 31]]"},
    ],
)
def test_move_to_cover_ignores_the_last_die_and_no_more(there):
    assert abner(**there).says("move 15,30", 4, 6).spot("Abner") == (15, 30)
    assert abner(**there).says("move 15,30", 6, 4).spot("Abner") == (20, 30)


def test_a_citizen_who_would_just_overshoot_stops_within_reach():
    game = abner(treasure=[(15.5, 30)]).says("move to treasure 1", 6, 6)
    assert "search" in game.acts("Abner").options


def test_a_whole_roll_stops_at_a_wall_the_edge_or_an_enemy():
    x, _ = abner(terrain="walls = [[[13, 20], [13, 40]]]").says("move 11,30", 6, 6).spot("Abner")
    assert 12.6 < x < 12.75
    game = abner().says("move 9,30", 6, 6)
    assert game["Abner"].status == "standing" and game.spot("Abner")[0] < 0.4
    game = scene(figure("Abner", 10, 30), figure("Pike", 13, 30))
    assert game.says("move to Pike", 6, 6).spot("Abner") == (12.5, 30)


def test_reposition_is_two_inches_with_any_facing():
    game = mabel().says("reposition 12,30 facing 200")
    assert (game.spot("Mabel"), game["Mabel"].facing) == ((12, 30), 200)
    mabel().refuses("reposition 12.01,30", '2" at most, and that is 2.01"')
    mabel(13, terrain=FENCE).refuses("reposition 14.5,30", 'the limit is 1"')
    mabel(13, terrain=FENCE).refuses("reposition 13.8,30", "no room to stand so close to fence 1")
    assert mabel(13.5, terrain=FENCE).says("reposition 14.5,30").spot("Mabel") == (14.5, 30)


def test_ending_a_move_within_an_inch_picks_up_what_lies_there():
    drops = [("whisky", 12, 30), ("loot", 15, 31), ("stick", 15, 31.01)]
    game = mabel(drops=drops).says("move 15,30", 3, 3, 3)
    assert game["Mabel"].items == ("loot",)
    assert [drop.item for drop in game.state.drops] == ["whisky", "stick"]


@pytest.mark.parametrize("edge", ["north", "east", "south", "west"])
def test_loot_off_any_edge_wins_at_once(edge):
    x, y = {"north": (30, 5), "east": (67, 20), "south": (30, 43), "west": (5, 20)}[edge]
    game = mabel(x, y, has={"items": ("loot",)}).says(f"leave {edge}", 1, 2, 2)
    assert (game.match.result.winners, game.state.victory) == ((0,), "loot")


def test_a_roll_that_falls_short_of_the_edge_wins_nothing():
    game = mabel(5, has={"items": ("loot",)}).says("leave", 1, 1, 2)
    assert (game.match.result, game.spot("Mabel")) == (None, (1, 30))


def test_loot_is_not_picked_up_on_the_way_off_the_table():
    game = mabel(5, drops=[("loot", 0.5, 30)]).says("leave", 2, 2, 2)
    assert (game.match.result, len(game.state.drops)) == (None, 1)


def test_anyone_else_who_leaves_is_out():
    game = mabel(5).says("leave", 2, 2, 2)
    assert (game.match.result, game["Mabel"].status) == (None, "left")


def passing(y=34, facing=WEST, pike=None, before=None, **more):
    """Mabel runs past Pike, who stands at 20,30."""
    game = scene(figure("Mabel", 12, y), figure("Pike", 20, 30, facing, **pike or {}), **more)
    if before:
        game.says(before, by=1)
    return game.says(f"move 28,{y}", 6, 6, 6)["Pike"]


def test_a_figure_tracks_an_enemy_who_passes_within_eight_inches():
    assert passing(38).facing == 135
    assert passing(38.01).facing == WEST


def test_tracking_needs_sight_at_the_start_and_a_ready_figure():
    assert passing(facing=EAST).facing == EAST
    for state in ({"shaken": True}, {"ducked": True}, {"status": "down"}):
        assert passing(pike=state).facing == WEST


def test_tracking_lasts_while_sight_does():
    assert 180 <= passing(terrain="walls = [[[20.1, 32], [27, 32]]]").facing < 185


def test_tracking_keeps_an_aim_and_without_it_the_aim_is_lost():
    assert passing(pike={"aim": "Mabel"}).aim == "Mabel"
    assert passing(pike={"aim": "Mabel"}, tracking=False).aim is None


def test_tracking_a_decoy_does_not_spoil_an_aim():
    rivals = [figure("Pike", 22, 24), figure("Quill", 30, 20)]
    game = scene([figure("Mabel", 20, 20), figure("Zeke", 5, 5)], rivals).says("aim at Quill")
    mabel = game.acts("Pike").says("move 16,22", 3, 3, 3)["Mabel"]
    assert mabel.aim == "Quill" and 170 < mabel.facing <= SOUTH


def test_the_owner_can_switch_tracking_off():
    assert passing(before="tracking off Pike").facing == WEST
    mabel().refuses("tracking off Pike", "not open to you")


def test_friends_are_not_tracked():
    game = scene(
        [figure("Mabel", 12, 34), figure("Zeke", 20, 30, WEST)], [FAR, figure("Gus", 70, 4)]
    )
    assert game.says("move 28,34", 6, 6, 6)["Zeke"].facing == WEST

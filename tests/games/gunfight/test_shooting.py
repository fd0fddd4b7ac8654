"""Mabel and Pike are Gunmen with pistols."""

import pytest

from standoff.games.gunfight.model.pieces import BYSTANDERS, ZOMBIES
from standoff.games.gunfight.rules.wounds import knock_down
from tests.games.gunfight.scene import EAST, HOUSE, NORTH, WEST, figure, flesh, scene, serious

MISS = 3


def duel(inches=10, ours=None, theirs=None, **more):
    mabel = figure("Mabel", 10, 30, **ours or {})
    return scene(
        mabel, figure("Pike", 10 + inches, 30, **{"facing": WEST, **(theirs or {})}), **more
    )


def dice_of(game, text="fire at Pike"):
    """By the preview, which must agree with the shot."""
    dice = next(shot.dice for shot in game.aids.shots if shot.text == text)
    game.says(text, *[MISS] * (dice or 3))
    return dice


RANGES = {
    "pistol": [4, 3, 2, 1, 0, None],
    "rifle": [2, 3, 3, 2, 2, 1],
    "shotgun": [5, 4, 2, *[None] * 3],
}
BANDS = [(0.5, 2), (2.01, 6), (6.01, 12), (12.01, 18), (18.01, 24), (24.01, 55)]


@pytest.mark.parametrize("weapon", RANGES)
@pytest.mark.parametrize("band", range(6))
def test_dice_by_weapon_and_range(weapon, band):
    for inches in BANDS[band]:
        game = duel(inches, {"weapon": weapon})
        if RANGES[weapon][band] is None:
            game.refuses("fire at Pike", f'{inches}" away, out of range of a {weapon}')
        else:
            assert dice_of(game) == RANGES[weapon][band]


@pytest.mark.parametrize(
    ("ours", "theirs", "change"),
    [
        ({"class_": "citizen"}, {}, -1),
        ({"class_": "shootist"}, {}, 1),
        ({"class_": "legend"}, {}, 2),
        ({"aim": "Pike"}, {}, 2),
        ({}, {"facing": EAST}, 2),
        ({}, {"facing": NORTH}, 0),  # square to the side is still in front
        ({}, {"hated": True}, 1),
        ({"wounds": (flesh("head"), flesh("right_arm"))}, {}, -2),
        ({"wounds": (flesh("left_arm"), flesh("chest"), flesh("legs", "slowed"))}, {}, 0),
        ({"wounds": (serious("chest"),)}, {}, -2),
        ({"wounds": (serious("left_arm", "useless"),)}, {}, -2),
        ({"class_": "legend", "wounds": (serious("right_arm", "useless"),)}, {}, 2 - 2 - 2),
        (
            {"class_": "legend", "wounds": (serious("right_arm", "useless"), flesh("left_arm"))},
            {},
            2 - 2 - 2 - 1,
        ),
    ],
)
def test_modifiers(ours, theirs, change):
    assert dice_of(duel(2, ours, theirs)) == 4 + change


def test_blazing_away_adds_three_and_moving_takes_one():
    assert dice_of(duel(), "fire at Pike blazing") == 2 + 3
    assert dice_of(duel().says("move 11,30 and fire", 2, 2)) == 2 - 1


def test_each_six_hits():
    game = duel(2).says("fire at Pike", 6, 5, 6, 1, *(2, 2), *(1, 3))
    assert game["Pike"].wounds == (flesh("chest"), flesh("head"))


@pytest.mark.parametrize(("dice", "hits"), [((6, 5, 5), 0), ((6, 6, 2), 1), ((6, 6, 6), 1)])
def test_with_no_dice_left_two_sixes_of_three_hit_once(dice, hits):
    game = duel(20)
    assert game.aids.shots[0].percent == 7
    assert len(game.says("fire at Pike", *dice, *(2, 2) * hits)["Pike"].wounds) == hits


@pytest.mark.parametrize(
    ("dice", "gun"),
    [
        ((2, 3, 4, 5, 5), "ready"),
        ((1, 2, 3, 4, 5), "empty"),
        ((1, 6, 3, 4, 5), "ready"),
        ((1, 1, 6, 4, 5), "empty"),
        ((1, 1, 1, 6, 6), "jammed"),
    ],
)
def test_blazing_away_can_empty_or_jam_the_gun_and_hits_stand(dice, gun):
    game = duel().says("fire at Pike blazing", *dice, *(2, 2) * dice.count(6))
    assert (game["Mabel"].gun, len(game["Pike"].wounds)) == (gun, dice.count(6))


def test_a_steady_shot_never_empties_the_gun():
    assert duel(2).says("fire at Pike", 1, 1, 1, 1)["Mabel"].gun == "ready"


@pytest.mark.parametrize("gun", ["empty", "jammed", "ruined"])
def test_a_gun_that_is_not_ready_cannot_fire(gun):
    for text in ("fire at Pike", "aim at Pike", "move and fire"):
        duel(ours={"gun": gun}).refuses(text, f"gun is {gun}")


def test_reloading():
    assert duel(ours={"gun": "empty"}).says("reload")["Mabel"].gun == "ready"
    duel().refuses("reload", "ready, not empty")


@pytest.mark.parametrize(
    ("die", "gun"), list(enumerate(["ruined"] * 2 + ["jammed"] * 2 + ["ready"] * 2, 1))
)
def test_fixing_a_jam(die, gun):
    assert duel(ours={"gun": "jammed"}).says("fix jam", die)["Mabel"].gun == gun


def test_useless_arms():
    one, other = serious("left_arm", "useless"), serious("right_arm", "useless")
    duel(ours={"wounds": (one,), "weapon": "rifle"}).refuses("fire at Pike", "arms to hold a rifle")
    duel(ours={"wounds": (one,), "gun": "empty"}).refuses("reload", "both")
    duel(ours={"wounds": (one,), "gun": "jammed"}).refuses("fix jam", "both")
    duel(ours={"wounds": (one, other)}).refuses("fire at Pike", "arms to hold a pistol")


def test_firing_pivots_first_but_not_after_a_move():
    assert duel(ours={"facing": WEST}).says("fire at Pike", MISS, MISS)["Mabel"].facing == EAST
    assert duel().says("move 9,30 and fire", 2, 2).heard("nobody to shoot at")


def test_fire_may_be_held_after_a_move():
    assert duel().says("move 11,30 and fire", 2, 2).says("hold fire").heard("holds fire")


def test_nobody_shoots_their_own_gang():
    duel().refuses("fire at Willa", "own gang")


@pytest.mark.parametrize(
    ("terrain", "cause"),
    [
        ("walls = [[[15, 25], [15, 35]]]", "wall 1"),
        ("trees = [[15, 30]]", "tree 1"),
        ("rocks = [[15, 31]]", "rock 1"),
    ],
)
def test_tall_things_block_sight(terrain, cause):
    duel(terrain=terrain).refuses("fire at Pike", f"out of sight, behind {cause}")


def test_sight_passes_through_doors_windows_and_figures():
    def shot(x, y):
        return scene(figure("Mabel", x, y), figure("Pike", 35, 15), terrain=HOUSE)

    assert "fire at Pike" in shot(25, 15).options
    assert "fire at Pike" in shot(35, 25).options
    shot(45, 15).refuses("fire at Pike", "behind a wall of the Saloon")
    crowd = scene(
        [figure("Mabel", 10, 30), figure("Zeke", 15, 30)],
        [figure("Pike", 20, 30), figure("Gus", 17, 30)],
    )
    assert "fire at Pike" in crowd.options


@pytest.mark.parametrize(
    ("terrain", "cover"),
    [
        ("fences = [[[19, 28], [19, 32]]]", "fence 1"),
        ("fences = [[[18.99, 28], [18.99, 32]]]", None),  # more than 1" from the target
        ("fences = [[[20.5, 28], [20.5, 32]]]", None),  # not between them
        ("fences = [[[10.5, 28], [10.5, 32]]]", None),  # the shooter's
        ("barrels = [[18.5, 30]]", "barrel 1"),
        ("barrels = [[20, 31]]\ncrates = [[18.5, 30.5]]", "crate 1"),
        ("cacti = [[19, 30]]", "cactus 1"),
        ("rough = [[[17, 27], [23, 33]]]", None),
    ],
)
def test_what_is_cover(terrain, cover):
    assert duel(terrain=terrain).aids.shots[0].cover == cover


def test_a_window_is_cover():
    game = scene(figure("Mabel", 25, 15), figure("Pike", 30.8, 15), terrain=HOUSE)
    assert game.aids.shots[0].cover == "a window of the Saloon"


@pytest.mark.parametrize(("row", "wounds"), [(1, 1), (2, 1), (3, 1), (4, 1), (5, 0), (6, 0)])
def test_cover_stops_hits_to_belly_and_legs_and_any_hit_makes_its_user_duck(row, wounds):
    game = duel(terrain="barrels = [[19, 30]]").says("fire at Pike", 6, MISS, row, 3)
    assert (len(game["Pike"].wounds), game["Pike"].ducked) == (wounds, True)


def test_a_miss_makes_nobody_duck():
    assert not duel(terrain="barrels = [[19, 30]]").says("fire at Pike", 5, 5)["Pike"].ducked


def test_a_ducked_figure_is_unseen_until_it_recovers():
    game = duel(terrain="barrels = [[11, 30]]", ours={"gun": "empty"}).says("duck back")
    game.acts("Pike").refuses("fire at Mabel", "ducked back, out of sight")
    assert game.acts("Mabel").options == ["recover", "reload", "do nothing"]
    assert "fire at Mabel" in game.says("recover").acts("Pike").options
    duel(terrain="trees = [[10, 32]]").refuses("duck back", 'cover within 1"')


def ducked_with_an_enemy_behind(**rules):
    theirs = [figure("Pike", 20, 30, WEST), figure("Quill", 4, 30)]
    game = scene(figure("Mabel", 10, 30), theirs, terrain="barrels = [[11, 30]]", **rules)
    return game.says("duck back")


def test_ducking_hides_a_figure_only_from_beyond_its_cover():
    game = ducked_with_an_enemy_behind()
    assert "Mabel" in game.aids.sees["Quill"] and "Mabel" not in game.aids.sees["Pike"]
    assert game.acts("Quill").says("fire at Mabel", 6, *[MISS] * 4, 2, 2)["Mabel"].wounds
    assert not game.acts("Mabel")["Mabel"].ducked, "a required recovery is taken"


def test_a_house_rule_hides_it_from_every_side():
    game = ducked_with_an_enemy_behind(safe_ducking=True)
    game.acts("Quill").refuses("fire at Mabel", "ducked back, out of sight")


def test_who_becomes_hated():
    assert not duel().says("fire at Pike", MISS, MISS)["Mabel"].hated
    assert duel(theirs={"facing": EAST}).says("fire at Pike", *[MISS] * 4)["Mabel"].hated
    parson = figure("Parson", 10, 20, facing=180, side=BYSTANDERS)
    assert duel(strangers=[parson]).says("fire at Parson", MISS, MISS)["Mabel"].hated
    lurch = figure("Lurch", 10, 20, NORTH, side=ZOMBIES)
    assert not duel(strangers=[lurch]).says("fire at Lurch", *[MISS] * 4)["Mabel"].hated


def aimed(**more):
    return duel(**more).says("aim at Pike")


def test_aim_lasts_over_turns_and_shots_and_does_not_stack():
    game = aimed()
    for _ in range(2):
        assert dice_of(game.acts("Mabel").says("do nothing").acts("Mabel")) == 2 + 2
    game.acts("Mabel").refuses("aim at Pike", "does not stack")
    game.refuses("fire at Pike blazing", "no blazing away with an aimed shot")


def test_aim_needs_the_target_in_front():
    duel(ours={"facing": WEST}).refuses("aim at Pike", "behind Mabel's back")


def test_aim_is_lost_by_moving_or_by_turning_away():
    assert aimed().acts("Mabel").says("reposition 10.5,30 facing east")["Mabel"].aim is None
    assert aimed().acts("Mabel").says("move 12,30", 2, 2, 2)["Mabel"].aim is None
    assert aimed().acts("Mabel").says("face west")["Mabel"].aim is None


@pytest.mark.parametrize(("fragile", "aim"), [(False, "Pike"), (True, None)])
def test_nothing_else_spoils_an_aim_but_by_a_house_rule(fragile, aim):
    def aiming():
        parson = figure("Parson", 18, 25, WEST, side=BYSTANDERS)
        return aimed(treasure=[(10, 31)], strangers=[parson], fragile_aim=fragile).acts("Mabel")

    knocked_down = aiming()
    knock_down(knocked_down.state, "Mabel")
    for game in (
        aiming().says("search", 3, 4),
        aiming().says("face NE"),
        aiming().says("move", 2, 2, 2).says("stay"),
        aiming().says("fire at Parson", MISS, MISS),
        knocked_down,
    ):
        assert game["Mabel"].aim == aim


def test_aim_is_lost_by_a_wound_but_not_a_graze():
    assert aimed().acts("Pike").says("fire at Mabel", 6, MISS, 2, 2)["Mabel"].aim is None
    assert aimed().acts("Pike").says("fire at Mabel", 6, MISS, 2, 1)["Mabel"].aim == "Pike"


def test_aim_is_lost_when_either_ducks():
    assert aimed(terrain="barrels = [[19, 30]]").acts("Pike").says("duck")["Mabel"].aim is None
    game = aimed(terrain="barrels = [[11, 30]]").acts("Pike").says("fire at Mabel", 6, MISS, 2, 1)
    assert game["Mabel"].aim is None


def test_aim_is_lost_if_sight_is_even_for_a_moment():
    assert aimed().acts("Pike").says("move 20,20", 4, 4, 4)["Mabel"].aim == "Pike"
    game = aimed(terrain="trees = [[17, 26.5]]").acts("Pike").says("move 20,20", 4, 4, 4)
    assert (game["Mabel"].aim, game.aids.sees["Mabel"][0]) == (None, "Pike")

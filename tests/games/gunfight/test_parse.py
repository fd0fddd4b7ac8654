import pytest

import standoff
from tests.games.gunfight.scene import HOUSE, WEST, figure, scene

TERRAIN = "crates = [" + "".join(f"[{5 * n}, 40], " for n in range(1, 13)) + "]\n" + HOUSE


def game():
    mabel = figure("Mabel", 15, 30, items=("stick",))
    things = {"treasure": [(20, 25)], "drops": [("loot", 12, 22)]}
    return scene(mabel, figure("Pike", 15, 24, WEST), terrain=TERRAIN, **things)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("move 31,20", "move 31,20"),
        ("Move to (31.5, 20.25).", "move 31.5,20.25"),
        ('go 31" 20"', "move 31,20"),
        ("move to crate 3", "move 15,41.25"),  # the side away from Pike
        ("run behind Crate #3 and shoot", "move 15,41.25 and fire"),
        ("move and fire to crate3", "move 15,41.25 and fire"),
        ("move to treasure 1", "move 20,25"),
        ("move to Treasure Spot 1", "move 20,25"),
        ("move to the loot", "move 12,22"),
        ("move to the saloon", "move 35,21"),  # the door, from outside
        ("move behind Pike", "move 15.75,24"),
        ("move toward pike", "move 15,24"),
        ("move west", "move 0,30"),
        ("leave", "leave 0,30"),
        ("leave by south", "leave 15,48"),
        ("face NE", "reposition 15,30 facing 45"),
        ("turn to face Pike", "reposition 15,30 facing 0"),
        ("reposition 16,30, facing 360", "reposition 16,30 facing 0"),
        ("reposition to 15,31", "reposition 15,31 facing 0"),
        ("shoot pi", "fire at Pike"),
        ("blaze away at PIKE!", "fire at Pike blazing"),
        ("take aim at Pike", "aim at Pike"),
        ("punch Pike", "fight Pike"),
        ("throw dynamite at Pike", "throw stick 15,24"),
        ("drink whiskey", "drink whisky"),
        ("joker before pike", "joker before Pike"),
        ("play bonus card on Mabel", "bonus Mabel"),
    ],
)
def test_what_people_type(typed, meant):
    assert str(game().match.read(0, typed)) == meant


def test_behind_never_means_the_exposed_side():
    wood = scene(figure("Mabel", 20, 20), figure("Pike", 10, 20), terrain="trees = [[26, 20]]")
    wood.refuses("move behind tree 1", "blocked by tree 1")
    match = standoff.new_match("gunfight", 2, seed=1)
    name = match.state.figures[0].name
    assert match.read(0, f"deploy {name} behind crate 8").y > 4100


def test_a_number_is_matched_whole():
    assert game().match.read(0, "move to crate 1").x < 600


@pytest.mark.parametrize(
    ("typed", "error"),
    [
        ("relaod", "Did you mean reload"),
        ("move to crate 13", "no crate 13 on the table"),
        ("move to crate", "crate 1, crate 2"),
        ("move to salon", "Did you mean Saloon"),
        ("fire at Pyke", "Did you mean Pike"),
        ("fire at Zephyr", "Zephyr is not in the fight"),
        ('move 8"', "is no place"),
        ("throw stick 12", "is no place"),
        ("move behind the saloon", "Which side of Saloon"),
        ("deploy", "Moves look like"),
        ("face 400", "0 to 360"),
        ("move -3,5", "off the table"),
        ("leave by the back", "north, east, south or west"),
    ],
)
def test_what_cannot_be_done_says_why(typed, error):
    with pytest.raises(standoff.MoveError, match=error):
        game().match.play(0, typed)


def test_the_text_map_shows_the_table_and_what_a_shot_is_worth():
    match = game().match
    lines = match.game.describe(match.view(0))
    rows = {int(line[:3]): line[5:] for line in lines if line[4:5] == "|"}
    assert (rows[30][15], rows[24][15], rows[24][20], rows[40][15]) == ("A", "D", "$", "x")
    assert rows[20][30:41] == "#####+#####"
    assert '  fire at Pike: 42% to hit with 3 dice (3 at 6")' in lines

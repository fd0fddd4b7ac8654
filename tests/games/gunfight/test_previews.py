"""Every chance that the board shows, against the engine's own moves on every roll of the dice."""

from itertools import product
from math import dist
from random import Random

import pytest

from standoff.games.gunfight.game import GUNFIGHT
from standoff.games.gunfight.model.geometry import point_at, point_text
from standoff.games.gunfight.rules import odds
from standoff.games.gunfight.rules.dynamite import is_exposed
from standoff.games.gunfight.rules.shots import cover_of
from tests.games.gunfight.scene import HOUSE, WEST, at, figure, flesh, scene, serious

FENCE = "fences = [[[27, 0], [27, 48]]]"
CLUTTER = f"""{FENCE}
crates = [[21, 22], [24, 29]]
cacti = [[20, 27]]
rough = [[[20, 14], [26, 19]]]
{HOUSE}"""


def duel(name="Mabel", x=24, terrain=FENCE, rules=(), **more):
    ours, theirs = figure(name, x, 24, **more), figure("Zeke", 44, 24, WEST)
    return scene(ours, theirs, terrain=terrain, **dict(rules))


def preview(game, text):
    return GUNFIGHT.board.preview(game.match.view(0), game.match.read(0, text))


def played(game, text, dice):
    """A copy after the move. Any later die, such as for a wound, is a 3."""
    twin = game.match.copy()
    game.script.dice = [*dice, *[3] * 99]
    twin.play(0, text)
    game.script.dice = []
    return twin


def on_every_roll(game, text, count):
    return [played(game, text, dice) for dice in product(range(1, 7), repeat=count)]


def share(outcomes):
    return odds.percent(sum(outcomes) / len(outcomes))


def spot(match, name):
    one = match.state.figure(name)
    return one.x, one.y


def event(match, tag):
    return next(one for one in match.events(0) if one.__struct_config__.tag == tag)


def test_a_fence_takes_the_highest_die_from_each_buttons_chance():
    game = duel()
    assert preview(game, "move 31,24").percent == 32
    assert preview(game, "move 31,24 and fire").percent == 0
    assert [preview(game, f"move {x},24").obstacle for x in (31, 17)] == ["fence 1", None]
    assert preview(game, "move 17,24").percent == 91
    assert preview(game, "move 17,24 and fire").percent == 58


def test_a_fall_keeps_the_shortest_move_from_being_sure():
    game = duel()
    assert (preview(game, "move 25,24").percent, game.aids.move.falls) == (99, 1)
    assert preview(game, "move 25,24 and fire").percent == 100
    assert game.aids.move_and_fire.falls == 0
    assert duel("Abner").aids.move.falls == 31


@pytest.mark.parametrize(
    "how",
    [
        {},
        {"name": "Abner"},
        {"rules": {"whole_roll": True}},
        {"wounds": (serious("legs", "slowed"),)},
        {"wounds": (serious("legs", "slowed"),), "rules": {"half_die": True}},
    ],
    ids=["gunman", "citizen", "whole roll", "one die", "half a die"],
)
@pytest.mark.parametrize("firing", [pytest.param(False, marks=pytest.mark.slow), True])
def test_the_chance_to_arrive_is_the_share_of_rolls_that_do(how, firing):
    game, rng, name = duel(terrain=CLUTTER, **how), Random(1), how.get("name", "Mabel")
    reach = game.aids.move_and_fire if firing else game.aids.move
    points = [at(24 + rng.uniform(-8, 8), 24 + rng.uniform(-8, 8)) for _ in range(10)]
    chances = set()
    for point in [*points, at(27.6, 24), at(24, 28), at(23, 24), at(21.5, 24)]:
        text = f"move {point_text(*point)}{' and fire' * firing}"
        seen = preview(game, text)
        if seen.refusal:
            game.refuses(text, seen.refusal)
        elif game.state.ground.can_stand(*point):
            ends = on_every_roll(game, text, len(reach.dice))
            fell = [end.state.figure(name).status == "down" for end in ends]
            near = 100 if game.aids.whole_roll else 0
            there = [dist(spot(end, name), point) <= near for end in ends]
            assert seen.percent == share([a and not b for a, b in zip(there, fell, strict=True)])
            assert reach.falls == share(fell)
            chances.add(seen.percent)
    assert len(chances) > 1


def test_a_point_with_no_room_is_reached_by_stopping_next_to_it():
    game = duel(terrain="crates = [[33, 24]]")
    seen = preview(game, "move 33,24")
    assert 3150 < seen.end[0] < 3200
    ends = on_every_roll(game, "move 33,24", 3)
    assert seen.percent == share([dist(spot(end, "Mabel"), seen.end) <= 25 for end in ends])


def test_the_chance_to_leave_is_the_share_of_rolls_that_do():
    game = duel(x=9, terrain="rough = [[[2, 20], [4, 28]]]")
    gone = [end.state.figure("Mabel").status for end in on_every_roll(game, "leave 0,24", 3)]
    assert 0 < preview(game, "leave 0,24").percent == share([one == "left" for one in gone])


@pytest.mark.parametrize("name", ["Mabel", "Abner"])
def test_once_the_dice_are_down_the_preview_is_the_move(name):
    game, rng = duel(name, terrain=CLUTTER).says("move and fire", 6, 5), Random(2)
    outcomes = set()
    for _ in range(60):
        text = f"move {point_text(*at(24 + rng.uniform(-9, 12), 24 + rng.uniform(-9, 9)))}"
        if (seen := preview(game, text)).refusal:
            game.refuses(text, seen.refusal)
            continue
        after = played(game, text, ())
        fires = after.view(0).steps[-1]["step"] == "firing"
        targets = [
            shot.target for shot in GUNFIGHT.board.aids(after.view(0)).shots if not shot.blazing
        ]
        assert (seen.end, seen.targets) == (spot(after, name), targets if fires else [])
        outcomes |= {seen.percent, ("fires", fires)}
    assert outcomes == {0, 100, ("fires", True), ("fires", False)}


def test_a_move_and_fire_names_those_who_would_be_in_front():
    game = duel(x=30)
    assert preview(game, "move 34,24 and fire").targets == ["Zeke"]
    assert preview(game, "move 28,24 and fire").targets == []
    assert preview(game, "move 34,24").targets is None


def test_a_step_is_sure_unless_it_is_refused():
    game = duel(x=26)
    assert preview(game, "reposition 24,24").percent == 100
    game.refuses("reposition 28,24", preview(game, "reposition 28,24").refusal)


def test_only_an_awaited_seats_move_to_a_point_has_a_preview():
    game = duel()
    assert preview(game, "fire at Zeke") is None
    move = game.match.read(0, "move 25,24")
    for seat in 1, None:
        assert GUNFIGHT.board.preview(game.match.view(seat), move) is None
    game.says("move", 2, 3, 4)
    assert "has rolled to move" in preview(game, "move 25,24 and fire").refusal


@pytest.mark.parametrize(
    ("item", "point"), [("stick", (24, 30)), ("stick", (29.5, 18)), ("bundle", (24, 30))]
)
def test_a_throw_has_the_chance_that_its_blast_takes_in_the_point(item, point):
    game, text = duel(terrain=HOUSE, items=(item,)), f"throw {item} {point_text(*at(*point))}"
    caught = []
    for die, way in product(range(1, 7), range(0, 360, 3)):
        game.script.luck["scatter"] = [way]
        after = played(game, text, [die]).state
        caught.append(is_exposed(after, figure("Zeke", *point), after.charges[0]))
    assert preview(game, text).percent == pytest.approx(share(caught), abs=1)


@pytest.mark.parametrize(("x", "text"), [(22, "fire at Zeke"), (36, "fire at Zeke blazing")])
def test_a_shots_chances_are_the_shares_of_its_rolls(x, text):
    game = duel(x=x, terrain="", wounds=(flesh("head"),))
    shot = next(one for one in game.aids.shots if one.text == text)
    fired = [event(end, "fired") for end in on_every_roll(game, text, shot.dice or 3)]
    assert shot.percent == share([one.hits > 0 for one in fired])
    assert shot.spoils_gun == share([one.gun != "ready" for one in fired])


@pytest.mark.parametrize(("status", "theirs"), [("standing", 2), ("out", 0)])
def test_a_fights_chance_is_the_share_of_its_rolls(status, theirs):
    game = scene(figure("Abner", 24, 24), figure("Birdie", 24.8, 24, WEST, status=status))
    fought = [event(end, "fought") for end in on_every_roll(game, "fight Birdie", 2 + theirs)]
    assert game.aids.chances["fight Birdie"] == share([one.loser == "Birdie" for one in fought])


def test_unequal_hands_of_dice_win_as_often_as_is_said():
    for ours, theirs in ((3, 2), (2, 3), (1, 4)):
        rolls = list(product(range(6), repeat=ours + theirs))
        wins = sum(sorted(one[:ours])[::-1] > sorted(one[ours:])[::-1] for one in rolls)
        assert odds.to_win_fight(ours, theirs) == wins / len(rolls)


def test_a_search_and_a_jam_have_the_shares_of_their_rolls():
    game = scene(figure("Mabel", 24, 24, gun="jammed"), figure("Zeke", 44, 24), treasure=[(24, 25)])
    found = [end.state.loot_found for end in on_every_roll(game, "search", 2)]
    guns = [end.state.figure("Mabel").gun for end in on_every_roll(game, "fix jam", 1)]
    assert game.aids.chances["search"] == share(found)
    assert game.aids.chances["fix jam"] == share([gun == "ready" for gun in guns])


def test_the_inner_outline_is_as_far_as_half_of_the_rolls_go():
    game = duel()
    corners = game.aids.even_chance
    for (x, y), (dx, dy) in ((corners[0], (0, -1)), (corners[len(corners) // 4], (1, 0))):
        on, past = (f"move {point_text(x + dx * far, y + dy * far)}" for far in (0, 10))
        assert preview(game, on).percent >= 50 > preview(game, past).percent


def test_the_way_behind_a_crate_goes_round_it_where_it_can():
    ours, theirs = figure("Mabel", 27, 29), figure("Zeke", 36, 24, WEST)
    game = scene(ours, theirs, terrain="crates = [[24, 24]]")
    assert preview(game, game.aids.shelters["crate 1"].text).obstacle is None


def test_a_shelter_with_no_room_gives_way_to_the_side_and_crosses_nothing():
    game = duel(x=20, terrain="barrels = [[25, 24], [23.7, 24]]")
    for shelter in game.aids.shelters.values():
        assert game.state.ground.can_stand(*shelter.end)
    assert preview(game, "move 23.7,24").obstacle is None


@pytest.mark.parametrize("prop", ["cacti", "crates", "barrels"])
def test_a_props_shelter_is_cover_that_can_be_reached_from_any_side(prop):
    reasons = []
    for way, far in product(range(0, 360, 10), (200, 600)):
        x, y = (length / 100 for length in point_at(2400, 2400, way, far))
        ours, theirs = figure("Mabel", x, y), figure("Zeke", 36, 24, WEST)
        game = scene(ours, theirs, terrain=f"{prop} = [[24, 24]]")
        ((name, shelter),) = game.aids.shelters.items()
        assert spot(played(game, shelter.text, (6, 6, 6)), "Mabel") == shelter.end
        reasons.append(shelter.reason.removesuffix(f" {name}"))
        game.says(shelter.text, 6, 6, 6)
        if reasons[-1] == "beside":
            game.acts("Mabel")
            game.says(f"reposition {point_text(*game.aids.shelters[name].end)}")
        assert cover_of(game.state, game["Mabel"], 3600, 2400) == name
    assert set(reasons) == ({"behind", "beside"} if prop == "cacti" else {"behind"})

"""Sight and paths against Shapely, which builds its shapes from the terrain in its own way."""

from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from shapely import LineString, Point, box, union_all

from standoff.games.gunfight.model.data import SHIPPED
from standoff.games.gunfight.model.geometry import Disc, Segment, any_intersecting, distance
from standoff.games.gunfight.model.ground import ground_of
from standoff.games.gunfight.model.moves import Go
from standoff.games.gunfight.model.scenario import random_town, read_scenario, terrain_of
from standoff.games.gunfight.rules.paths import Path
from tests.games.gunfight.scene import HOUSE, STANDARD, figure, scene

TERRAINS = [read_scenario(name, STANDARD) for name in SHIPPED]
TERRAINS += [terrain_of(random_town(seed), STANDARD) for seed in range(3)]
# A squeeze on Shapely's floats, far below the gap between any two answers on integers.
EXACT = 1e-7


def line(a, b):
    return Point(a) if a == b else LineString([a, b])


@cache
def walls(terrain, windows_open):
    pieces = [line(one.start, one.end) for one in terrain.lines if one.kind == "wall"]
    for house in terrain.buildings:
        gaps = house.doors + house.windows * windows_open
        outline = box(house.left, house.top, house.right, house.bottom).exterior
        pieces.append(outline - union_all([_gap(house, x, y) for x, y in gaps]))
    return union_all(pieces)


def _gap(house, x, y):
    across = y in (house.top, house.bottom)
    return line((x - 100, y), (x + 100, y)) if across else line((x, y - 100), (x, y + 100))


def meets_prop(terrain, kinds, path):
    props = [prop for prop in terrain.props if prop.kind in kinds]
    return any(path.distance(Point(one.x, one.y)) <= one.radius + EXACT for one in props)


@cache
def landmarks(terrain):
    """Corners and the edges of gaps, where a careless test would go wrong."""
    points = [end for one in terrain.lines for end in (one.start, one.end)]
    points += [(one.x + one.radius, one.y) for one in terrain.props]
    for house in terrain.buildings:
        points += [(x, y) for x in (house.left, house.right) for y in (house.top, house.bottom)]
        points += [end for gap in house.doors + house.windows for end in _gap(house, *gap).coords]
    return [(int(x), int(y)) for x, y in points]


@st.composite
def sight_lines(draw):
    """Anywhere; or through a landmark exactly, or missing it by a hundredth of an inch."""
    terrain = draw(st.sampled_from(TERRAINS))
    if draw(st.booleans()):
        point_blanks = st.tuples(st.integers(0, 7200), st.integers(0, 4800))
        return terrain, draw(point_blanks), draw(point_blanks)
    x, y = draw(st.sampled_from(landmarks(terrain)))
    dx, dy, slip = draw(st.tuples(*[st.integers(-300, 300)] * 2, st.integers(-1, 1)))
    back = draw(st.integers(0, 3))
    return terrain, (x + dx, y + dy), (x - back * dx + slip, y - back * dy)


@settings(max_examples=700)
@given(sight_lines())
def test_sight_and_paths_agree_with_shapely_and_are_the_same_from_both_ends(case):
    terrain, a, b = case
    ground, path = ground_of(terrain), line(a, b)
    hidden = walls(terrain, True).intersects(path) or meets_prop(terrain, ("tree", "rock"), path)
    assert ground.in_sight(*a, *b) == ground.in_sight(*b, *a) == (not hidden)

    solid = ("tree", "rock", "cactus")
    blocked = walls(terrain, False).intersects(path) or meets_prop(terrain, solid, path)
    assert ground.is_clear(*a, *b) == ground.is_clear(*b, *a) == (not blocked)

    low = [line(one.start, one.end) for one in terrain.lines if one.kind == "fence"]
    low += [box(one.left, one.top, one.right, one.bottom) for one in terrain.rough]
    slow = any(map(path.intersects, low)) or meets_prop(terrain, ("barrel", "crate"), path)
    assert ground.is_slow(*a, *b) == slow


def test_every_small_case_agrees_with_shapely():
    points = [(x, y) for x in range(4) for y in range(3)]
    for a in points:
        for b in points:
            path = line(a, b)
            for c, d in [((1, 0), (1, 2)), ((0, 0), (2, 2)), ((0, 2), (3, 1)), ((1, 1), (2, 1))]:
                met = any_intersecting([Segment("", *c, *d)], *a, *b) is not None
                assert met == path.intersects(line(c, d)), (a, b, c, d)
            met = any_intersecting([Disc("", 1, 2, 1)], *a, *b) is not None
            assert met == (path.distance(Point(1, 2)) <= 1 + EXACT)


CLUTTER = "trees = [[24, 24]]\nbarrels = [[28, 22]]\nfences = [[[20, 12], [27, 19]]]\n" + HOUSE
near_the_house = st.tuples(st.integers(1800, 4400), st.integers(600, 2800))


@settings(max_examples=300)
@given(
    near_the_house,
    near_the_house,
    st.lists(st.integers(1, 6), min_size=1, max_size=3),
    st.booleans(),
)
def test_a_move_never_passes_a_wall_nor_goes_further_than_its_dice(start, goal, dice, whole_roll):
    game = scene(
        figure("Mabel", 5, 5), figure("Pike", 33, 23), terrain=CLUTTER, whole_roll=whole_roll
    )
    state, terrain = game.state, game.state.ground.terrain
    if start != goal and state.ground.can_stand(*start) and not state.crowded_by(*start, "Mabel"):
        mabel = state.change("Mabel", x=start[0], y=start[1])
        end = Path(state, mabel, Go(*goal)).landing(tuple(dice))
        path = line(start, end)
        assert not walls(terrain, False).intersects(path)
        assert not meets_prop(terrain, ["tree"], path)
        assert walls(terrain, False).distance(Point(end)) > 25
        slowed = path.intersects(line((2000, 1200), (2700, 1900))) or meets_prop(
            terrain, ["barrel"], path
        )
        most = sum(dice) - max(dice) * slowed
        assert path.length <= 100 * most


@settings(max_examples=200)
@given(near_the_house, near_the_house)
def test_around_every_corner_each_can_shoot_the_other_or_neither_can(a, b):
    pair = [figure(name, x / 100, y / 100) for name, (x, y) in (("Bodie", a), ("Etta", b))]
    game = scene(*pair, terrain=CLUTTER)
    ours = "fire at Etta" in game.options
    assert ours == any(shot.target == "Etta" for shot in game.aids.shots)
    assert ours == ("fire at Bodie" in game.acts("Etta").options)


@pytest.mark.parametrize("dist", [1, 12_000, 2**25 - 1, 2**25, 10**200])
def test_a_distance_is_rounded_up_exactly_however_large(dist):
    assert distance(0, 0, -dist, 0) == dist
    assert distance(0, 1, dist, 0) == dist + 1

# Hot: mypyc may compile this module, so it must define no Struct.
"""How far a roll takes a figure, by ray casting. Moves, previews and bots all use it."""

from typing import Final

from standoff.games.gunfight.model.data import Dice
from standoff.games.gunfight.model.geometry import (
    INCH,
    XY,
    Outline,
    Shape,
    any_intersecting,
    any_near,
    distance,
    interpolate,
    shapes_near_segment,
    within,
)
from standoff.games.gunfight.model.ground import Ground, first_intersecting
from standoff.games.gunfight.model.moves import Go, Leave
from standoff.games.gunfight.model.pieces import Figure
from standoff.games.gunfight.model.state import Gunfight, has_effect, serious_wounds
from standoff.games.gunfight.rules.gifts import never, total

TOLERANCE: Final = 5


class Ray:
    """A ray from a through b, which caches how far along it a figure can get."""

    def __init__(
        self,
        ground: Ground,
        ax: int,
        ay: int,
        bx: int,
        by: int,
        obstacles: list[Shape],
        solid: list[Shape],
    ) -> None:
        self.ground: Final = ground
        self.ax: Final = ax
        self.ay: Final = ay
        self.bx: Final = bx
        self.by: Final = by
        self.length: Final = distance(ax, ay, bx, by)
        self._obstacles: Final = obstacles
        self._solid: Final = solid
        # A preview tries every roll, and many come to the same length.
        self._until_obstacle: Final[dict[int, int]] = {}
        self._until_solid: Final[dict[int, int]] = {}

    def at(self, dist: int) -> XY:
        return interpolate(self.ax, self.ay, self.bx, self.by, dist, self.length)

    def reach(self, dist: int, slowed: int) -> int:
        """How much of `dist` a figure goes, if crossing an obstacle limits it to `slowed`."""
        if dist > slowed:
            if dist not in self._until_obstacle:
                self._until_obstacle[dist] = self._furthest(dist, self._obstacles, False)
            # A figure that cannot get over an obstacle can still go as far as its near side.
            dist = max(slowed, self._until_obstacle[dist])
        if dist not in self._until_solid:
            self._until_solid[dist] = self._furthest(dist, self._solid, True)
        return self._until_solid[dist]

    def _furthest(self, dist: int, shapes: list[Shape], on_table: bool) -> int:
        if not (shapes or on_table) or self._is_free(dist, shapes, on_table):
            return dist
        if shapes:
            shapes = self._candidates(dist, shapes)
        low, high = 0, dist
        while high - low > TOLERANCE:
            middle = (low + high) // 2
            if self._is_free(middle, shapes, on_table):
                low = middle
            else:
                high = middle
        return low

    def _candidates(self, dist: int, shapes: list[Shape]) -> list[Shape]:
        """The few shapes, and single walls of buildings, that the bisection needs to test."""
        x, y = self.at(dist)
        found: list[Shape] = []
        near = shapes_near_segment(shapes, self.ax, self.ay, x, y) if len(shapes) > 1 else shapes
        for shape in near:
            if isinstance(shape, Outline):
                found.extend(shapes_near_segment(shape.walls, self.ax, self.ay, x, y))
            else:
                found.append(shape)
        return found

    def _is_free(self, dist: int, shapes: list[Shape], on_table: bool) -> bool:
        x, y = self.at(dist)
        if on_table and not self.ground.on_table(x, y):
            return False
        return not shapes or any_intersecting(shapes, self.ax, self.ay, x, y) is None


_BACK_STEP: Final = 10
"""A figure that cannot stand where it would stop steps back by this much at a time."""
_ROUNDING: Final = 2
_MAX_DICE: Final = 6


def movement_dice(game: Gunfight, figure: Figure, firing: bool) -> int:
    count = 1
    if game.ground.indoors(figure.x, figure.y) is None:
        row = game.tables.classes[figure.class_]
        lost = serious_wounds(figure) + has_effect(figure, "slowed")
        count = (row.move_and_fire if firing else row.move) - lost
    return max(1, min(_MAX_DICE, count + total(game, figure, "move")))


def must_go_whole_roll(game: Gunfight, figure: Figure) -> bool:
    return game.rules.whole_roll or game.tables.classes[figure.class_].whole_roll


def falls_on(game: Gunfight, figure: Figure) -> int:
    """How many 1s make it fall."""
    if never(game, figure, "trip"):
        return _MAX_DICE + 1
    return game.tables.classes[figure.class_].falls_on


def die_lengths(dice: Dice, slowed: bool, half_die: bool) -> list[int]:
    """The length that each die gives. An obstacle costs the highest."""
    lengths = [die * INCH for die in dice]
    if slowed and len(lengths) == 1 and half_die:
        return [lengths[0] // 2]
    if slowed:
        lengths.remove(max(lengths))
    return lengths


class Path:
    """A figure's straight path toward a point. It caches results, for trying many rolls."""

    def __init__(self, game: Gunfight, figure: Figure, way: Go | Leave) -> None:
        ground, x, y = game.ground, way.x, way.y
        self._is_exit: Final = type(way) is Leave
        self._game: Final = game
        self._figure: Final = figure
        self._half_die: Final[bool] = game.rules.half_die
        self._ray: Final = Ray(ground, figure.x, figure.y, x, y, ground.obstacles, ground.solid)
        self._standing_points: Final[dict[int, XY]] = {}
        self._slow: Final[dict[XY, bool]] = {}
        self._neighbours: Final[dict[XY, tuple[bool, bool]]] = {}

    def leaves(self, dice: Dice) -> bool:
        """Whether this roll takes the figure off the table."""
        return self._is_exit and self._reach(dice, self._ray.length) == self._ray.length

    def last_standing_point(self) -> XY:
        """The point nearest the path's end with room to stand."""
        return self._standing_point(self._ray.length)

    def landing(self, dice: Dice) -> XY:
        """Where the figure stops on this roll."""
        game, ray = self._game, self._ray
        if self.leaves(dice):
            return ray.bx, ray.by
        stop = self._standing_point(self._reach(dice, ray.length))
        if not must_go_whole_roll(game, self._figure) or self._may_stop_short(dice, stop):
            return stop
        # Ignoring the last die may still leave it within reach of what it was heading for.
        least = self._without_last_die(dice, (ray.bx, ray.by)) + _ROUNDING
        if ray.length < least:
            stop = self._standing_point(self._reach(dice, least))
            near = within(ray.bx, ray.by, stop[0], stop[1], game.tables.distances.reach * INCH)
            if near and self._may_stop_short(dice, stop):
                return stop
        return self._standing_point(self._reach(dice, sum(dice) * INCH))

    def obstacle(self, dice: Dice, stop: XY) -> tuple[str, bool] | None:
        """What cost the highest die or cut the move short, and whether the figure got over it."""
        ray, obstacles = self._ray, self._game.ground.obstacles
        if (met := first_intersecting(obstacles, ray.ax, ray.ay, stop[0], stop[1])) is not None:
            return met.name, stop != (ray.ax, ray.ay)
        dist = min(ray.length, sum(dice) * INCH)
        if self._reach(dice, dist) == dist:
            return None
        x, y = ray.at(dist)
        met = first_intersecting(obstacles, ray.ax, ray.ay, x, y)
        return None if met is None else (met.name, False)

    def _reach(self, dice: Dice, wanted: int) -> int:
        slowed = sum(die_lengths(dice, True, self._half_die))
        return self._ray.reach(min(wanted, sum(dice) * INCH), slowed)

    def _standing_point(self, dist: int) -> XY:
        tried: list[int] = []
        while dist not in self._standing_points:
            if dist <= 0 or self._has_room(dist):
                self._standing_points[dist] = self._ray.at(max(0, dist))
            else:
                tried.append(dist)
                dist -= _BACK_STEP
        for further in tried:
            self._standing_points[further] = self._standing_points[dist]
        return self._standing_points[dist]

    def _has_room(self, dist: int) -> bool:
        game, ray = self._game, self._ray
        x, y = ray.at(dist)
        return (
            game.ground.can_stand(x, y)
            and game.crowded_by(x, y, self._figure.name) is None
            and game.ground.is_clear(ray.ax, ray.ay, x, y)
        )

    def _without_last_die(self, dice: Dice, stop: XY) -> int:
        if stop not in self._slow:
            ray = self._ray
            self._slow[stop] = self._game.ground.is_slow(ray.ax, ray.ay, stop[0], stop[1])
        return sum(die_lengths(dice, self._slow[stop], self._half_die)[:-1])

    def _may_stop_short(self, dice: Dice, stop: XY) -> bool:
        if stop not in self._neighbours:
            self._neighbours[stop] = self._neighbours_at(stop[0], stop[1])
        by_rival, by_thing = self._neighbours[stop]
        dist = distance(self._ray.ax, self._ray.ay, stop[0], stop[1])
        return by_rival or (by_thing and dist >= self._without_last_die(dice, stop))

    def _neighbours_at(self, x: int, y: int) -> tuple[bool, bool]:
        """Whether x,y is by another side's figure, and whether it is by scenery or a marker."""
        game, side = self._game, self._figure.side
        reach = game.tables.distances.reach * INCH
        return (
            any(one.side != side and within(x, y, one.x, one.y, reach) for one in game.fighting()),
            any(within(x, y, spot.x, spot.y, reach) for spot in game.treasure)
            or any(within(x, y, drop.x, drop.y, reach) for drop in game.drops)
            or any_near(game.ground.scenery, x, y, game.tables.distances.cover * INCH) is not None,
        )

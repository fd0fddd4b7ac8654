# Hot: mypyc may compile this module, so it must define no Struct.
"""How far a roll takes a figure. The move, its preview and the bots all ask here."""

from typing import Final

from standoff.games.gunfight.model.geometry import (
    INCH,
    XY,
    Outline,
    Shape,
    all_beside,
    any_met,
    distance,
    share_of,
    within,
)
from standoff.games.gunfight.model.ground import Ground, nearest_met
from standoff.games.gunfight.model.pieces import Figure
from standoff.games.gunfight.model.state import Gunfight, serious_wounds, suffers

NEAR_ENOUGH: Final = 5


class Ray:
    """From a, through b and on."""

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
        self.whole: Final = distance(ax, ay, bx, by)
        self._obstacles: Final = obstacles
        self._solid: Final = solid
        # A preview tries every roll, and many come to the same length.
        self._easy: Final[dict[int, int]] = {}
        self._open: Final[dict[int, int]] = {}

    def at(self, far: int) -> XY:
        return share_of(self.ax, self.ay, self.bx, self.by, far, self.whole)

    def reach(self, far: int, slowed: int) -> int:
        """How much of `far` a figure goes, if an obstacle leaves it only `slowed`."""
        if far > slowed:
            if far not in self._easy:
                self._easy[far] = self._furthest(far, self._obstacles, False)
            # A figure that cannot get over an obstacle can still go as far as its near side.
            far = max(slowed, self._easy[far])
        if far not in self._open:
            self._open[far] = self._furthest(far, self._solid, True)
        return self._open[far]

    def _furthest(self, far: int, shapes: list[Shape], on_table: bool) -> int:
        if not (shapes or on_table) or self._is_free(far, shapes, on_table):
            return far
        if shapes:
            shapes = self._candidates(far, shapes)
        low, high = 0, far
        while high - low > NEAR_ENOUGH:
            middle = (low + high) // 2
            if self._is_free(middle, shapes, on_table):
                low = middle
            else:
                high = middle
        return low

    def _candidates(self, far: int, shapes: list[Shape]) -> list[Shape]:
        """The few shapes, and single walls of buildings, that the bisection needs to test."""
        x, y = self.at(far)
        found: list[Shape] = []
        for shape in all_beside(shapes, self.ax, self.ay, x, y) if len(shapes) > 1 else shapes:
            if isinstance(shape, Outline):
                found.extend(all_beside(shape.walls, self.ax, self.ay, x, y))
            else:
                found.append(shape)
        return found

    def _is_free(self, far: int, shapes: list[Shape], on_table: bool) -> bool:
        x, y = self.at(far)
        if on_table and not self.ground.on_table(x, y):
            return False
        return not shapes or any_met(shapes, self.ax, self.ay, x, y) is None


Dice = tuple[int, ...]

_SHUFFLE: Final = 10
"""A figure that cannot stand where it would stop steps back by this much at a time."""
_ROUNDING: Final = 2


def movement_dice(game: Gunfight, figure: Figure, firing: bool) -> int:
    if game.ground.indoors(figure.x, figure.y) is not None:
        return 1
    row = game.tables.classes[figure.class_]
    lost = serious_wounds(figure) + suffers(figure, "slowed")
    return max(1, (row.move_and_fire if firing else row.move) - lost)


def must_go_whole_roll(game: Gunfight, figure: Figure) -> bool:
    return game.rules.whole_roll or game.tables.classes[figure.class_].whole_roll


def falls(game: Gunfight, figure: Figure, dice: Dice) -> bool:
    return dice.count(1) >= game.tables.classes[figure.class_].falls_on


def strides(dice: Dice, slowed: bool, half_die: bool) -> list[int]:
    """What each die is worth. An obstacle costs the highest."""
    lengths = [die * INCH for die in dice]
    if slowed and len(lengths) == 1 and half_die:
        return [lengths[0] // 2]
    if slowed:
        lengths.remove(max(lengths))
    return lengths


class Path:
    """A figure's straight line toward x,y. It keeps what it has measured, for the next roll."""

    def __init__(self, game: Gunfight, figure: Figure, x: int, y: int) -> None:
        ground = game.ground
        self._game: Final = game
        self._figure: Final = figure
        self._half_die: Final[bool] = game.rules.half_die
        self._ray: Final = Ray(ground, figure.x, figure.y, x, y, ground.obstacles, ground.solid)
        self._footings: Final[dict[int, XY]] = {}
        self._slow: Final[dict[XY, bool]] = {}
        self._havens: Final[dict[XY, tuple[bool, bool]]] = {}

    def reaches_end(self, dice: Dice) -> bool:
        return self._reach(dice, self._ray.whole) == self._ray.whole

    def last_footing(self) -> XY:
        """As near to the end as there is room to stand."""
        return self._footing(self._ray.whole)

    def landing(self, dice: Dice) -> XY:
        """Where the figure stops on this roll."""
        game, ray = self._game, self._ray
        stop = self._footing(self._reach(dice, ray.whole))
        if not must_go_whole_roll(game, self._figure) or self._may_stop_short(dice, stop):
            return stop
        # Ignoring the last die may still leave it within reach of what it was heading for.
        least = self._but_last_die(dice, (ray.bx, ray.by)) + _ROUNDING
        if ray.whole < least:
            stop = self._footing(self._reach(dice, least))
            near = within(ray.bx, ray.by, stop[0], stop[1], game.tables.distances.reach * INCH)
            if near and self._may_stop_short(dice, stop):
                return stop
        return self._footing(self._reach(dice, sum(dice) * INCH))

    def obstacle(self, dice: Dice, stop: XY) -> tuple[str, bool] | None:
        """What cost the highest die or cut the move short, and whether the figure got over it."""
        ray, obstacles = self._ray, self._game.ground.obstacles
        if (met := nearest_met(obstacles, ray.ax, ray.ay, stop[0], stop[1])) is not None:
            return met.name, stop != (ray.ax, ray.ay)
        far = min(ray.whole, sum(dice) * INCH)
        x, y = ray.at(far)
        met = nearest_met(obstacles, ray.ax, ray.ay, x, y) if self._reach(dice, far) < far else None
        return None if met is None else (met.name, False)

    def _reach(self, dice: Dice, wanted: int) -> int:
        return self._ray.reach(
            min(wanted, sum(dice) * INCH), sum(strides(dice, True, self._half_die))
        )

    def _footing(self, far: int) -> XY:
        tried: list[int] = []
        while far not in self._footings:
            if far <= 0 or self._has_room(far):
                self._footings[far] = self._ray.at(max(0, far))
            else:
                tried.append(far)
                far -= _SHUFFLE
        for further in tried:
            self._footings[further] = self._footings[far]
        return self._footings[far]

    def _has_room(self, far: int) -> bool:
        game, ray = self._game, self._ray
        x, y = ray.at(far)
        return (
            game.ground.can_stand(x, y)
            and game.crowded_by(x, y, self._figure.name) is None
            and game.ground.is_clear(ray.ax, ray.ay, x, y)
        )

    def _but_last_die(self, dice: Dice, stop: XY) -> int:
        if stop not in self._slow:
            ray = self._ray
            self._slow[stop] = self._game.ground.is_slow(ray.ax, ray.ay, stop[0], stop[1])
        return sum(strides(dice, self._slow[stop], self._half_die)[:-1])

    def _may_stop_short(self, dice: Dice, stop: XY) -> bool:
        if stop not in self._havens:
            self._havens[stop] = self._haven(stop[0], stop[1])
        by_rival, by_thing = self._havens[stop]
        far = distance(self._ray.ax, self._ray.ay, stop[0], stop[1])
        return by_rival or (by_thing and far >= self._but_last_die(dice, stop))

    def _haven(self, x: int, y: int) -> tuple[bool, bool]:
        """Whether x,y is by another side's figure, and whether it is by anything else."""
        game, side = self._game, self._figure.side
        hands = game.tables.distances.reach * INCH
        return (
            any(one.side != side and within(x, y, one.x, one.y, hands) for one in game.fighting()),
            any(within(x, y, spot.x, spot.y, hands) for spot in game.treasure)
            or any(within(x, y, drop.x, drop.y, hands) for drop in game.drops)
            or game.ground.is_by_scenery(x, y, game.tables.distances.cover * INCH),
        )

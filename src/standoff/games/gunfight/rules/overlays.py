# Hot: mypyc may compile this module, so it must define no Struct.
"""The board's costly aids: line of sight, ray casting for a roll's reach, and places in cover."""

from math import atan2, ceil, floor, pi
from typing import Final

from standoff.games.gunfight.model.geometry import (
    INCH,
    XY,
    Disc,
    Shape,
    all_near,
    along,
    any_intersecting,
    bearing,
    in_front,
    point_at,
)
from standoff.games.gunfight.model.ground import first_intersecting
from standoff.games.gunfight.model.moves import Go
from standoff.games.gunfight.model.pieces import CONSCIOUS, Figure
from standoff.games.gunfight.model.state import Gunfight
from standoff.games.gunfight.rules import refusals
from standoff.games.gunfight.rules.paths import Ray
from standoff.games.gunfight.rules.samples import shelter
from standoff.games.gunfight.rules.shots import is_hidden

_RAY_DEGREES: Final = 2
_RAYS: Final = 360 // _RAY_DEGREES
_MAX_CROSSINGS: Final = 2000
_STRIDES: Final = (1, 2, 3, 5, 9)
"""If the rays would cross more shapes than that, only every nth ray is cast."""
_ROUNDING_MARGIN: Final = 8
"""A margin larger than the rounding error between a ray and its bearing."""
_PROBE_LENGTH: Final = INCH // 5


class _Watcher:
    """A figure's fields, read once, since compiled code is slow to read a Struct's."""

    def __init__(self, figure: Figure, sees: list[str]) -> None:
        self.name: Final[str] = figure.name
        self.x: Final[int] = figure.x
        self.y: Final[int] = figure.y
        self.facing: Final[int] = figure.facing
        self.is_looking: Final = figure.status in CONSCIOUS and not figure.ducked
        self.ducked: Final = figure if figure.ducked else None
        self.sees: Final = sees

    def looks_at(self, game: Gunfight, other: "_Watcher") -> bool:
        return (
            self.is_looking
            and in_front(self.x, self.y, self.facing, other.x, other.y)
            and (other.ducked is None or not is_hidden(game, other.ducked, self.x, self.y))
        )


def sight_lines(game: Gunfight) -> dict[str, list[str]]:
    """`shots.sees` for every pair. Line of sight is symmetric, so one test serves both."""
    seen: dict[str, list[str]] = {}
    earlier: list[_Watcher] = []
    for figure in game.fighting():
        one = _Watcher(figure, [])
        seen[one.name] = one.sees
        for other in earlier:
            looks, is_looked_at = one.looks_at(game, other), other.looks_at(game, one)
            if (looks or is_looked_at) and game.ground.in_sight(one.x, one.y, other.x, other.y):
                if looks:
                    one.sees.append(other.name)
                if is_looked_at:
                    other.sees.append(one.name)
        earlier.append(one)
    return seen


def outline(
    game: Gunfight, figure: Figure, most: int, slowed: int
) -> tuple[list[XY], dict[str, list[int]]]:
    """The polygon that a roll reaches; and each refusal, with the corners where it applies."""
    ground, x, y = game.ground, figure.x, figure.y
    obstacles = _shapes_by_ray(ground.obstacles, x, y, most + INCH)
    solid = _shapes_by_ray(ground.solid, x, y, most + INCH)
    corners: list[XY] = []
    refused: dict[Shape, str] = {}
    blocked: dict[str, list[int]] = {}
    crossings = sum([len(shapes) for shapes in obstacles + solid])
    stride = next((one for one in _STRIDES if crossings <= one * _MAX_CROSSINGS), _STRIDES[-1])
    for corner, number in enumerate(range(0, _RAYS, stride)):
        to_x, to_y = point_at(x, y, number * _RAY_DEGREES, most)
        if not (obstacles[number] or solid[number]):
            end_x, end_y = along(x, y, to_x, to_y, most)
            if ground.on_table(end_x, end_y):  # most rays meet nothing, and need no casting
                corners.append((end_x, end_y))
                continue
        ray = Ray(ground, x, y, to_x, to_y, obstacles[number], solid[number])
        dist = ray.reach(most, slowed)
        corners.append(ray.at(dist))
        if not solid[number]:
            continue
        to_x, to_y = ray.at(dist + _PROBE_LENGTH)
        blocker = first_intersecting(solid[number], x, y, to_x, to_y)
        if blocker is not None and ground.on_table(to_x, to_y):
            if blocker not in refused:
                refused[blocker] = refusals.path_refusal(game, figure, Go(to_x, to_y)) or ""
            blocked.setdefault(refused[blocker], []).append(corner)
    return corners, blocked


def _shapes_by_ray(shapes: list[Shape], x: int, y: int, limit: int) -> list[list[Shape]]:
    """For each ray, the shapes that it may hit. Most have none."""
    found: list[list[Shape]] = [[] for _ in range(_RAYS)]
    for shape in all_near(shapes, x, y, limit):
        first, last = _rays_across(shape, x, y)
        for ray in range(first, last + 1):
            found[ray % _RAYS].append(shape)
    return found


def _rays_across(shape: Shape, x: int, y: int) -> tuple[int, int]:
    """The first and last rays that can touch the bounding box, not wrapped at a full turn."""
    west, east = shape.left - _ROUNDING_MARGIN - x, shape.right + _ROUNDING_MARGIN - x
    south, north = y - shape.bottom - _ROUNDING_MARGIN, y - shape.top + _ROUNDING_MARGIN
    if west <= 0 <= east and south <= 0 <= north:
        return 0, _RAYS - 1
    # Bearings wrap round at due south, so those of a box that lies there are turned by a half.
    turn = -1 if north < 0 else 1
    angles = [atan2(turn * dx, turn * dy) for dx in (west, east) for dy in (south, north)]
    start, step = _RAYS if turn > 0 else _RAYS // 2, _RAY_DEGREES * pi / 180
    return start + ceil(min(angles) / step), start + floor(max(angles) / step)


def shelters(game: Gunfight, figure: Figure, threat: Figure) -> list[tuple[str, str, XY]]:
    """For each low prop: its name, "behind" or "beside", and where to take cover by it."""
    ground, x, y, threat_at = game.ground, figure.x, figure.y, (threat.x, threat.y)
    found: list[tuple[str, str, XY]] = []
    for prop in ground.low:
        if not isinstance(prop, Disc):
            continue
        at, where = shelter(game, figure, prop, threat_at), "behind"
        is_in_the_way = any_intersecting([prop], x, y, at[0], at[1]) and prop in ground.solid
        if is_in_the_way or not ground.can_stand(at[0], at[1]):
            # In line with the threat, no straight path leads behind it. From beside it, one does.
            near, dist = bearing(prop.x, prop.y, x, y), prop.radius + INCH // 2
            sides = [point_at(prop.x, prop.y, (near + turn) % 360, dist) for turn in (80, -80, 0)]
            at, where = next((xy for xy in sides if ground.can_stand(*xy)), sides[0]), "beside"
        if ground.on_table(at[0], at[1]):
            found.append((prop.name, where, at))
    return found

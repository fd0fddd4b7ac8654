# Hot: mypyc may compile this module, so it must define no Struct.
"""Finds free points on the table, for home edges, Treasure Spots and starting places."""

from bisect import bisect_left, bisect_right
from functools import lru_cache
from itertools import product
from typing import Final

from standoff.games.gunfight.model.geometry import (
    INCH,
    XY,
    Outline,
    Segment,
    Shape,
    point_at,
    squared_distance,
    within,
)
from standoff.games.gunfight.model.ground import CLEARANCE, Ground
from standoff.games.gunfight.model.state import Gunfight

EDGES: Final = ("north", "east", "south", "west")

_MAX_POINTS: Final = 1700
"""More than the standard tables need on the largest map."""
_HOMES: Final = ("south", "north", "west", "east")
_SHARED_HOMES: Final = ("south-west", "north-east", "north-west", "south-east", "west", "east")


def edge_strip(ground: Ground, edge: str, depth: int) -> Shape:
    """Along an edge, or along half of a long one: "south-west" is the south edge's west half."""
    side, _, half = edge.partition("-")
    left = ground.width // 2 if half == "east" else 0
    right = ground.width // 2 if half == "west" else ground.width
    if side == "north":
        return Shape(edge, left, 0, right, depth)
    if side == "south":
        return Shape(edge, left, ground.depth - depth, right, ground.depth)
    if side == "west":
        return Shape(edge, 0, 0, depth, ground.depth)
    return Shape(edge, ground.width - depth, 0, ground.width, ground.depth)


def home_edge(seat: int, players: int) -> str:
    return (_HOMES if players <= len(_HOMES) else _SHARED_HOMES)[seat]


@lru_cache(maxsize=64)
def open_points(
    ground: Ground, left: int, top: int, right: int, bottom: int, step: int
) -> list[XY]:
    """The outdoor grid points where a figure can stand, thinned evenly if there are many."""
    inside = CLEARANCE + 1
    columns = _between(range(left, right + 1, step), inside, ground.width - inside)
    rows = _between(range(top, bottom + 1, step), inside, ground.depth - inside)
    # Each shape removes its own few points. Testing every point against every shape takes seconds.
    taken: set[XY] = set()
    for shape in ground.scenery:
        for x, y in _grid_points_near(shape, columns, rows):
            if (x, y) not in taken and shape.is_near(x, y, CLEARANCE):
                taken.add((x, y))
    for floor in ground.floors:
        across = _between(columns, floor.left, floor.right)
        taken.update(product(across, _between(rows, floor.top, floor.bottom)))
    points = [(x, y) for y in rows for x in columns if (x, y) not in taken]
    return points[:: len(points) // _MAX_POINTS + 1]


def _between(line: range, low: int, high: int) -> range:
    return line[bisect_left(line, low) : bisect_right(line, high)]


def _grid_points_near(shape: Shape, columns: range, rows: range) -> list[XY]:
    """The grid points that the shape could block, and a few more."""
    if isinstance(shape, Outline):
        return [point for wall in shape.walls for point in _grid_points_near(wall, columns, rows)]
    columns = _between(columns, shape.left - CLEARANCE, shape.right + CLEARANCE)
    rows = _between(rows, shape.top - CLEARANCE, shape.bottom + CLEARANCE)
    if not isinstance(shape, Segment):
        return [(x, y) for x in columns for y in rows]
    # A grid is an inch apart or more, so along the line only the nearest point across can be.
    dx, dy, step = shape.bx - shape.ax, shape.by - shape.ay, rows.step
    if abs(dx) >= abs(dy):
        start = rows.start - step // 2
        return [
            (x, rows.start + (shape.ay + (x - shape.ax) * dy // dx - start) // step * step)
            for x in columns
        ]
    start = columns.start - step // 2
    return [
        (columns.start + (shape.ax + (y - shape.ay) * dx // dy - start) // step * step, y)
        for y in rows
    ]


def strip_points(ground: Ground, strip: Shape) -> list[XY]:
    """An inch apart, so a figure that stands anywhere crowds out one of them at most."""
    return open_points(ground, strip.left, strip.top, strip.right, strip.bottom, INCH)


def free_points(game: Gunfight, strip: Shape, near: XY) -> list[XY]:
    """The strip's points where nobody stands, the nearest to `near` first."""
    x, y = near
    free = [at for at in strip_points(game.ground, strip) if not game.crowded_by(at[0], at[1], "")]
    return sorted(free, key=lambda at: squared_distance(x, y, at[0], at[1]))


def table_grid(ground: Ground) -> list[XY]:
    return open_points(ground, INCH, INCH, ground.width, ground.depth, 3 * INCH)


def treasure_grid(ground: Ground, apart: int) -> list[XY]:
    """Just inside the margin, since a spot exactly on it would be within it."""
    margin = ground.terrain.treasure_margin + 1
    return open_points(ground, margin, margin, ground.width - margin, ground.depth - margin, apart)


@lru_cache(maxsize=64)
def beside_scenery(ground: Ground) -> list[XY]:
    """Outdoor points on every side of each prop, fence and window."""
    points: list[XY] = []
    for shape in ground.low + [tall for tall in ground.opaque if tall.name.startswith("tree")]:
        x, y = (shape.left + shape.right) // 2, (shape.top + shape.bottom) // 2
        for facing in range(0, 360, 90):
            threat_x, threat_y = point_at(x, y, facing, 12 * INCH)
            points.append(shape.behind(x, y, threat_x, threat_y))
    return [(x, y) for x, y in points if ground.is_open(x, y)]


def treasure_places(ground: Ground) -> list[XY]:
    margin = ground.terrain.treasure_margin
    return [
        (x, y)
        for x, y in beside_scenery(ground)
        if margin < x < ground.width - margin and margin < y < ground.depth - margin
    ]


def spread(points: list[XY], count: int, apart: int) -> list[XY]:
    """The first `count` points that are at least `apart` from each other."""
    chosen: list[XY] = []
    for x, y in points:
        if len(chosen) == count:
            break
        if not any(within(x, y, at_x, at_y, apart - 1) for at_x, at_y in chosen):
            chosen.append((x, y))
    return chosen


def home_area(ground: Ground, edge: str) -> XY:
    """Halfway from the home edge to the middle. From a long edge that is nearer, and worse."""
    strip, (x, y) = edge_strip(ground, edge, 0), ground.middle
    return (strip.left + strip.right + 2 * x) // 4, (strip.top + strip.bottom + 2 * y) // 4


def even_areas(ground: Ground, players: int) -> list[XY]:
    """A starting area for each gang, evenly spaced round the middle."""
    (x, y), dist = ground.middle, ground.depth // 3
    return [point_at(x, y, (180 + 360 * area) // players, dist) for area in range(players)]


@lru_cache(maxsize=64)
def starting_places(ground: Ground, x: int, y: int, near: int) -> tuple[list[XY], list[XY]]:
    """Points in cover within `near` of x,y, and points in the open, the nearest first."""

    def distance_to(point: XY) -> int:
        return squared_distance(x, y, point[0], point[1])

    behind = [shape.behind(x, y, ground.middle[0], ground.middle[1]) for shape in ground.low]
    cover = [at for at in behind if distance_to(at) < near * near and ground.is_open(at[0], at[1])]
    return sorted(cover, key=distance_to), sorted(table_grid(ground), key=distance_to)

# Hot: mypyc may compile this module, so it must define no Struct.
"""Where there is room on a table: home edges, Treasure Spots, and places to start."""

from functools import lru_cache
from typing import Final

from standoff.games.gunfight.geometry import INCH, XY, Shape, heading, squared, within
from standoff.games.gunfight.ground import Ground

EDGES: Final = ("north", "east", "south", "west")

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


@lru_cache(maxsize=512)
def open_points(
    ground: Ground, left: int, top: int, right: int, bottom: int, step: int
) -> list[XY]:
    """The outdoor points of a grid where a figure could stand."""
    columns, rows = range(left, right + 1, step), range(top, bottom + 1, step)
    return [(x, y) for y in rows for x in columns if ground.is_open(x, y)]


def strip_points(ground: Ground, strip: Shape) -> list[XY]:
    """An inch apart, so a figure that stands anywhere crowds out one of them at most."""
    return open_points(ground, strip.left, strip.top, strip.right, strip.bottom, INCH)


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
            threat_x, threat_y = heading(x, y, facing, 12 * INCH)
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
    """The first so many that keep this far apart."""
    chosen: list[XY] = []
    for x, y in points:
        if len(chosen) == count:
            break
        if not any(within(x, y, at_x, at_y, apart - 1) for at_x, at_y in chosen):
            chosen.append((x, y))
    return chosen


@lru_cache(maxsize=128)
def starting_places(ground: Ground, edge: str) -> tuple[list[XY], list[XY]]:
    """Places in cover, and places in the open. The best are halfway from home to the middle."""
    strip = edge_strip(ground, edge, 0)
    mid_x, mid_y = ground.width // 2, ground.depth // 2
    x = (strip.left + strip.right + 2 * mid_x) // 4
    y = (strip.top + strip.bottom + 2 * mid_y) // 4
    shielded = [shape.behind(x, y, mid_x, mid_y) for shape in ground.low]
    shielded = [point for point in shielded if ground.is_open(point[0], point[1])]
    grid = open_points(ground, INCH, INCH, ground.width, ground.depth, 3 * INCH)

    def far(point: XY) -> int:
        return squared(x, y, point[0], point[1])

    near = (ground.width // 5) ** 2
    return sorted([at for at in shielded if far(at) < near], key=far), sorted(grid, key=far)

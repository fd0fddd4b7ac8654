# Hot: mypyc may compile this module, so it must define no Struct.
"""Exact plane geometry in hundredths of an inch. x runs east, and y south.

Every test is on integers and every shape includes its outline, so a line that only grazes a corner
gets the same answer from both ends.

Compiled, an `int` is slow to multiply when it is negative, so intersection tests use `i64`. That
cannot overflow for points on or near the table. The distance functions take any point.
"""

from __future__ import annotations

from math import atan2, cos, degrees, isqrt, radians, sin, sqrt
from typing import TYPE_CHECKING, Final

if TYPE_CHECKING:
    from mypy_extensions import i64

INCH: Final = 100

XY = tuple[int, int]

COMPASS_POINTS: Final = (
    *("north", "north-east", "east", "south-east"),
    *("south", "south-west", "west", "north-west"),
)

_MAX_EXACT_FLOAT: Final = 1 << 50
_UNIT: Final = 10_000
_ROUNDING_MARGIN: Final = 4
"""A margin larger than the rounding error of a point that was put on a line."""
_HEADINGS: Final = [
    (round(_UNIT * sin(radians(angle))), round(-_UNIT * cos(radians(angle))))
    for angle in range(360)
]


def inches(hundredths: int) -> str:
    return f"{hundredths / INCH:.2f}".rstrip("0").rstrip(".")


def point_text(x: int, y: int) -> str:
    return f"{inches(x)},{inches(y)}"


def compass_point(facing: int) -> str:
    """The nearest of eight points of the compass."""
    return COMPASS_POINTS[(facing + 22) // 45 % 8]


def squared_distance(ax: int, ay: int, bx: int, by: int) -> int:
    dx = bx - ax if bx > ax else ax - bx
    dy = by - ay if by > ay else ay - by
    return dx * dx + dy * dy


def within(ax: int, ay: int, bx: int, by: int, limit: int) -> bool:
    return squared_distance(ax, ay, bx, by) <= limit * limit


def distance(ax: int, ay: int, bx: int, by: int) -> int:
    """Rounded up, so that `distance(...) <= limit` is exact."""
    square = squared_distance(ax, ay, bx, by)
    root = int(sqrt(float(square))) if square < _MAX_EXACT_FLOAT else isqrt(square)
    return root if root * root == square else root + 1


_HEADING_LENGTHS: Final = [distance(0, 0, dx, dy) for dx, dy in _HEADINGS]


def along(ax: int, ay: int, bx: int, by: int, dist: int) -> XY:
    """The point at distance `dist` from a, on the line through b. It never rounds further."""
    return interpolate(ax, ay, bx, by, dist, distance(ax, ay, bx, by))


def interpolate(ax: int, ay: int, bx: int, by: int, dist: int, length: int) -> XY:
    """`along`, for a caller that already has the distance from a to b."""
    if length == 0:
        return ax, ay
    x = ax + (bx - ax) * dist // length if bx > ax else ax - (ax - bx) * dist // length
    y = ay + (by - ay) * dist // length if by > ay else ay - (ay - by) * dist // length
    return x, y


def bearing(ax: int, ay: int, bx: int, by: int) -> int:
    """In whole degrees, clockwise from north."""
    return round(degrees(atan2(bx - ax, ay - by))) % 360


def point_at(x: int, y: int, facing: int, dist: int) -> XY:
    """The point at distance `dist` from x,y on a bearing."""
    dx, dy = _HEADINGS[facing]
    return interpolate(x, y, x + dx, y + dy, dist, _HEADING_LENGTHS[facing])


def in_front(x: i64, y: i64, facing: int, bx: i64, by: i64) -> bool:
    """Whether b is in the 180° front arc of a figure at x,y."""
    dx, dy = _HEADINGS[facing]
    return dx * (bx - x) + dy * (by - y) >= 0


def passes_within(ax: i64, ay: i64, bx: i64, by: i64, x: i64, y: i64, limit: i64) -> bool:
    """Whether the segment from a to b comes within `limit` of x,y."""
    dx, dy = bx - ax, by - ay
    ahead, length = (x - ax) * dx + (y - ay) * dy, dx * dx + dy * dy
    if ahead <= 0:
        return within(ax, ay, x, y, limit)
    if ahead >= length:
        return within(bx, by, x, y, limit)
    offset = (x - ax) * dy - (y - ay) * dx
    return offset * offset <= limit * limit * length


class Shape:
    """An axis-aligned box. For subclasses it is the bounding box, which culls most segments."""

    def __init__(self, name: str, left: int, top: int, right: int, bottom: int) -> None:
        self.name: Final = name
        self.left: Final = left
        self.top: Final = top
        self.right: Final = right
        self.bottom: Final = bottom

    def intersects(self, ax: i64, ay: i64, bx: i64, by: i64) -> bool:
        """Whether a segment intersects the shape, given that it touches the bounding box."""
        return True

    def is_near(self, x: int, y: int, limit: int) -> bool:
        nearest_x, nearest_y = self.nearest(x, y)
        return within(x, y, nearest_x, nearest_y, limit)

    def nearest(self, x: int, y: int) -> XY:
        return min(max(x, self.left), self.right), min(max(y, self.top), self.bottom)

    def behind(self, x: int, y: int, threat_x: int, threat_y: int) -> XY:
        """Where someone at x,y would stand to put this shape between them and a threat."""
        at_x, at_y = self.nearest(x, y)
        return along(threat_x, threat_y, at_x, at_y, distance(threat_x, threat_y, at_x, at_y) + 70)


class Disc(Shape):
    def __init__(self, name: str, x: int, y: int, radius: int) -> None:
        super().__init__(name, x - radius, y - radius, x + radius, y + radius)
        self.x: Final = x
        self.y: Final = y
        self.radius: Final = radius

    def intersects(self, ax: i64, ay: i64, bx: i64, by: i64) -> bool:
        return passes_within(ax, ay, bx, by, self.x, self.y, self.radius)

    def is_near(self, x: int, y: int, limit: int) -> bool:
        return within(x, y, self.x, self.y, self.radius + limit)

    def nearest(self, x: int, y: int) -> XY:
        return along(self.x, self.y, x, y, self.radius)

    def behind(self, x: int, y: int, threat_x: int, threat_y: int) -> XY:
        dist = distance(threat_x, threat_y, self.x, self.y) + self.radius + 45
        return along(threat_x, threat_y, self.x, self.y, dist)


class Segment(Shape):
    def __init__(self, name: str, ax: int, ay: int, bx: int, by: int) -> None:
        super().__init__(name, min(ax, bx), min(ay, by), max(ax, bx), max(ay, by))
        self.ax: Final = ax
        self.ay: Final = ay
        self.bx: Final = bx
        self.by: Final = by

    def intersects(self, ax: i64, ay: i64, bx: i64, by: i64) -> bool:
        # Each must have an end on either side of the other, or on it.
        dx, dy = bx - ax, by - ay
        ex: i64 = self.bx - self.ax
        ey: i64 = self.by - self.ay
        first, second = dx * (self.ay - ay) - dy * (self.ax - ax), dx * ey - dy * ex
        third = ex * (ay - self.ay) - ey * (ax - self.ax)
        return first * (first + second) <= 0 and third * (third - second) <= 0

    def is_near(self, x: int, y: int, limit: int) -> bool:
        return passes_within(self.ax, self.ay, self.bx, self.by, x, y, limit)

    def nearest(self, x: int, y: int) -> XY:
        """Kept a little off the ends, where a fence or window would shield nobody."""
        dx, dy = self.bx - self.ax, self.by - self.ay
        length = distance(0, 0, dx, dy)
        ahead = ((x - self.ax) * dx + (y - self.ay) * dy) // length
        margin = min(INCH, length // 2)
        return along(self.ax, self.ay, self.bx, self.by, min(max(ahead, margin), length - margin))


class Outline(Shape):
    """The walls of a building, less its gaps."""

    def __init__(self, box: Shape, walls: list[Shape]) -> None:
        super().__init__(box.name, box.left, box.top, box.right, box.bottom)
        self.walls: Final = walls

    def intersects(self, ax: i64, ay: i64, bx: i64, by: i64) -> bool:
        return any_intersecting(self.walls, ax, ay, bx, by) is not None

    def is_near(self, x: int, y: int, limit: int) -> bool:
        return any_near(self.walls, x, y, limit) is not None


def any_intersecting(shapes: list[Shape], ax: i64, ay: i64, bx: i64, by: i64) -> Shape | None:
    """Any one shape that the segment from a to b intersects."""
    left, right = (ax, bx) if ax < bx else (bx, ax)
    top, bottom = (ay, by) if ay < by else (by, ay)
    for shape in shapes:
        if shape.left > right or shape.right < left or shape.top > bottom or shape.bottom < top:
            continue
        # Separating axis test on the segment's normal, doubled to stay in integers.
        offset = (bx - ax) * (shape.top + shape.bottom - 2 * ay) - (by - ay) * (
            shape.left + shape.right - 2 * ax
        )
        width = (right - left) * (shape.bottom - shape.top) + (bottom - top) * (
            shape.right - shape.left
        )
        if -width <= offset <= width and shape.intersects(ax, ay, bx, by):
            return shape
    return None


def shapes_near_segment(shapes: list[Shape], ax: i64, ay: i64, bx: i64, by: i64) -> list[Shape]:
    """Broad phase: a superset of the shapes that a segment from a to any point `along` it hits."""
    dx, dy = bx - ax, by - ay
    across, down = dx if dx > 0 else -dx, dy if dy > 0 else -dy
    beside: list[Shape] = []
    for shape in shapes:
        # As in `any_intersecting`, with each box a little larger, and doubled to stay in integers.
        wide: i64 = shape.right - shape.left + 2 * _ROUNDING_MARGIN
        deep: i64 = shape.bottom - shape.top + 2 * _ROUNDING_MARGIN
        x, y = shape.left + shape.right - 2 * ax, shape.top + shape.bottom - 2 * ay
        width = across * deep + down * wide
        if (
            -width <= dx * y - dy * x <= width
            and -wide - across <= x - dx <= wide + across
            and -deep - down <= y - dy <= deep + down
        ):
            beside.append(shape)
    return beside


def any_near(shapes: list[Shape], x: int, y: int, limit: int) -> Shape | None:
    left, top, right, bottom = x - limit, y - limit, x + limit, y + limit
    for shape in shapes:
        if shape.left > right or shape.right < left or shape.top > bottom or shape.bottom < top:
            continue
        if shape.is_near(x, y, limit):
            return shape
    return None


def all_near(shapes: list[Shape], x: int, y: int, limit: int) -> list[Shape]:
    left, top, right, bottom = x - limit, y - limit, x + limit, y + limit
    return [
        shape
        for shape in shapes
        if not (
            shape.left > right or shape.right < left or shape.top > bottom or shape.bottom < top
        )
        and shape.is_near(x, y, limit)
    ]

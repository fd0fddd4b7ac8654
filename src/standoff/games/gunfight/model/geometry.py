# Hot: mypyc may compile this module, so it must define no Struct.
"""Exact plane geometry in hundredths of an inch. x runs east, and y south.

Every test is on integers and every shape includes its outline, so a line that only grazes a corner
gets the same answer from both ends.

Compiled, an `int` is slow to multiply when it is negative, so tests of lines use `i64`, a machine
word. That is room enough for points on or near the table. Distances take any point at all.
"""

from __future__ import annotations

from math import atan2, cos, degrees, isqrt, radians, sin, sqrt
from typing import TYPE_CHECKING, Final

if TYPE_CHECKING:
    from mypy_extensions import i64

INCH: Final = 100

XY = tuple[int, int]

WINDS: Final = (
    *("north", "north-east", "east", "south-east"),
    *("south", "south-west", "west", "north-west"),
)

_EXACT_IN_A_FLOAT: Final = 1 << 50
_UNIT: Final = 10_000
_SLACK: Final = 4
"""More than two roundings can put between a point and its line."""
_HEADINGS: Final = [
    (round(_UNIT * sin(radians(angle))), round(-_UNIT * cos(radians(angle))))
    for angle in range(360)
]


def inches(hundredths: int) -> str:
    return f"{hundredths / INCH:.2f}".rstrip("0").rstrip(".")


def point_text(x: int, y: int) -> str:
    return f"{inches(x)},{inches(y)}"


def wind(facing: int) -> str:
    """The nearest of eight points of the compass."""
    return WINDS[(facing + 22) // 45 % 8]


def squared(ax: int, ay: int, bx: int, by: int) -> int:
    dx = bx - ax if bx > ax else ax - bx
    dy = by - ay if by > ay else ay - by
    return dx * dx + dy * dy


def within(ax: int, ay: int, bx: int, by: int, limit: int) -> bool:
    return squared(ax, ay, bx, by) <= limit * limit


def distance(ax: int, ay: int, bx: int, by: int) -> int:
    """Rounded up, so that `distance(...) <= limit` is exact."""
    square = squared(ax, ay, bx, by)
    root = int(sqrt(float(square))) if square < _EXACT_IN_A_FLOAT else isqrt(square)
    return root if root * root == square else root + 1


_HEADING_LENGTHS: Final = [distance(0, 0, dx, dy) for dx, dy in _HEADINGS]


def along(ax: int, ay: int, bx: int, by: int, far: int) -> XY:
    """The point so far from a, on the line through b. It is never further than that."""
    return share_of(ax, ay, bx, by, far, distance(ax, ay, bx, by))


def share_of(ax: int, ay: int, bx: int, by: int, far: int, whole: int) -> XY:
    """`along`, for a caller that knows the whole distance."""
    if whole == 0:
        return ax, ay
    x = ax + (bx - ax) * far // whole if bx > ax else ax - (ax - bx) * far // whole
    y = ay + (by - ay) * far // whole if by > ay else ay - (ay - by) * far // whole
    return x, y


def bearing(ax: int, ay: int, bx: int, by: int) -> int:
    """In whole degrees, clockwise from north."""
    return round(degrees(atan2(bx - ax, ay - by))) % 360


def heading(x: int, y: int, facing: int, far: int) -> XY:
    dx, dy = _HEADINGS[facing]
    return share_of(x, y, x + dx, y + dy, far, _HEADING_LENGTHS[facing])


def in_front(x: i64, y: i64, facing: int, bx: i64, by: i64) -> bool:
    dx, dy = _HEADINGS[facing]
    return dx * (bx - x) + dy * (by - y) >= 0


def passes_within(ax: i64, ay: i64, bx: i64, by: i64, x: i64, y: i64, limit: i64) -> bool:
    """Whether the line from a to b comes this near the point."""
    dx, dy = bx - ax, by - ay
    ahead, length = (x - ax) * dx + (y - ay) * dy, dx * dx + dy * dy
    if ahead <= 0:
        return within(ax, ay, x, y, limit)
    if ahead >= length:
        return within(bx, by, x, y, limit)
    aside = (x - ax) * dy - (y - ay) * dx
    return aside * aside <= limit * limit * length


class Shape:
    """An upright box. The other shapes lie inside theirs, which rules out most lines quickly."""

    def __init__(self, name: str, left: int, top: int, right: int, bottom: int) -> None:
        self.name: Final = name
        self.left: Final = left
        self.top: Final = top
        self.right: Final = right
        self.bottom: Final = bottom

    def meets(self, ax: i64, ay: i64, bx: i64, by: i64) -> bool:
        """For a line that is known to touch the box."""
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

    def meets(self, ax: i64, ay: i64, bx: i64, by: i64) -> bool:
        return passes_within(ax, ay, bx, by, self.x, self.y, self.radius)

    def is_near(self, x: int, y: int, limit: int) -> bool:
        return within(x, y, self.x, self.y, self.radius + limit)

    def nearest(self, x: int, y: int) -> XY:
        return along(self.x, self.y, x, y, self.radius)

    def behind(self, x: int, y: int, threat_x: int, threat_y: int) -> XY:
        far = distance(threat_x, threat_y, self.x, self.y) + self.radius + 45
        return along(threat_x, threat_y, self.x, self.y, far)


class Segment(Shape):
    def __init__(self, name: str, ax: int, ay: int, bx: int, by: int) -> None:
        super().__init__(name, min(ax, bx), min(ay, by), max(ax, bx), max(ay, by))
        self.ax: Final = ax
        self.ay: Final = ay
        self.bx: Final = bx
        self.by: Final = by

    def meets(self, ax: i64, ay: i64, bx: i64, by: i64) -> bool:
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

    def meets(self, ax: i64, ay: i64, bx: i64, by: i64) -> bool:
        return any_met(self.walls, ax, ay, bx, by) is not None

    def is_near(self, x: int, y: int, limit: int) -> bool:
        return any_near(self.walls, x, y, limit) is not None


def any_met(shapes: list[Shape], ax: i64, ay: i64, bx: i64, by: i64) -> Shape | None:
    """One of the shapes that the line from a to b touches."""
    left, right = (ax, bx) if ax < bx else (bx, ax)
    top, bottom = (ay, by) if ay < by else (by, ay)
    for shape in shapes:
        if shape.left > right or shape.right < left or shape.top > bottom or shape.bottom < top:
            continue
        # Twice the way from the line to the box's middle, against twice the box's half width.
        aside = (bx - ax) * (shape.top + shape.bottom - 2 * ay) - (by - ay) * (
            shape.left + shape.right - 2 * ax
        )
        width = (right - left) * (shape.bottom - shape.top) + (bottom - top) * (
            shape.right - shape.left
        )
        if -width <= aside <= width and shape.meets(ax, ay, bx, by):
            return shape
    return None


def all_beside(shapes: list[Shape], ax: i64, ay: i64, bx: i64, by: i64) -> list[Shape]:
    """All that a line can touch from a to a point `along` the way to b, and a few more."""
    dx, dy = bx - ax, by - ay
    across, down = dx if dx > 0 else -dx, dy if dy > 0 else -dy
    beside: list[Shape] = []
    for shape in shapes:
        # As in `any_met`, with each box a little larger, and doubled so that middles are whole.
        wide: i64 = shape.right - shape.left + 2 * _SLACK
        deep: i64 = shape.bottom - shape.top + 2 * _SLACK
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

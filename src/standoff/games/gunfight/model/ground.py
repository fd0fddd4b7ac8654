# Hot: mypyc may compile this module, so it must define no Struct.
"""The terrain as collision shapes: line of sight, blocked paths, cover and room to stand."""

from functools import lru_cache
from typing import Final

from standoff.games.gunfight.model.geometry import (
    XY,
    Disc,
    Outline,
    Segment,
    Shape,
    all_near,
    any_intersecting,
    any_near,
    bearing,
    distance,
    shapes_near_segment,
    squared_distance,
)
from standoff.games.gunfight.model.terrain import (
    OPENING_WIDTH,
    Area,
    Building,
    Terrain,
    check_terrain,
)

CLEARANCE: Final = 25
"""A figure stands more than this from scenery, and twice this from another figure."""


class Ground:
    """Immutable, so every copy of a game shares one."""

    def __init__(self, terrain: Terrain) -> None:
        self.terrain: Final = terrain
        self.width: Final[int] = terrain.width
        self.depth: Final[int] = terrain.depth
        self.middle: Final[XY] = terrain.width // 2, terrain.depth // 2
        self.floors: Final = [_box(building) for building in terrain.buildings]
        self.opaque: Final[list[Shape]] = []  # blocks sight
        self.solid: Final[list[Shape]] = []  # blocks a path
        self.low: Final[list[Shape]] = []  # gives cover
        self.obstacles: Final[list[Shape]] = []  # can be crossed, for a die
        for building, floor in zip(terrain.buildings, self.floors, strict=True):
            self.opaque.append(Outline(floor, _walls(building, building.doors + building.windows)))
            self.solid.append(Outline(floor, _walls(building, building.doors)))
            self.low.extend([_window(building, x, y) for x, y in building.windows])
        for line in terrain.lines:
            self._add(line.kind, Segment(line.name, *line.start, *line.end))
        for prop in terrain.props:
            self._add(prop.kind, Disc(prop.name, prop.x, prop.y, prop.radius))
        self.scenery: Final = self.solid + self.obstacles
        self.obstacles.extend([_box(area) for area in terrain.rough])

    def _add(self, kind: str, shape: Shape) -> None:
        (self.opaque if kind in ("wall", "tree", "rock") else self.low).append(shape)
        (self.obstacles if kind in ("fence", "barrel", "crate") else self.solid).append(shape)

    def in_sight(self, ax: int, ay: int, bx: int, by: int) -> bool:
        return any_intersecting(self.opaque, ax, ay, bx, by) is None

    def is_clear(self, ax: int, ay: int, bx: int, by: int) -> bool:
        return any_intersecting(self.solid, ax, ay, bx, by) is None

    def can_walk(self, ax: int, ay: int, bx: int, by: int) -> bool:
        return self.on_table(bx, by) and self.is_clear(ax, ay, bx, by)

    def facing_middle(self, x: int, y: int) -> int:
        return bearing(x, y, self.middle[0], self.middle[1])

    def is_slow(self, ax: int, ay: int, bx: int, by: int) -> bool:
        return any_intersecting(self.obstacles, ax, ay, bx, by) is not None

    def cover(self, x: int, y: int, threat_x: int, threat_y: int, limit: int) -> Shape | None:
        """A low obstacle or window within `limit` of x,y that lies between it and the threat."""
        return any_intersecting(all_near(self.low, x, y, limit), x, y, threat_x, threat_y)

    def indoors(self, x: int, y: int) -> Shape | None:
        return any_near(self.floors, x, y, 0)

    def on_table(self, x: int, y: int) -> bool:
        return 0 <= x <= self.width and 0 <= y <= self.depth

    def can_stand(self, x: int, y: int) -> bool:
        return (
            CLEARANCE < x < self.width - CLEARANCE
            and CLEARANCE < y < self.depth - CLEARANCE
            and any_near(self.scenery, x, y, CLEARANCE) is None
        )

    def is_open(self, x: int, y: int) -> bool:
        return self.can_stand(x, y) and self.indoors(x, y) is None

    def exits(self, x: int, y: int) -> list[XY]:
        """The nearest point of each edge, the nearest first."""
        exits = [(x, 0), (x, self.depth), (0, y), (self.width, y)]
        return [point for _, point in sorted([(squared_distance(x, y, *at), at) for at in exits])]


@lru_cache(maxsize=64)
def ground_of(terrain: Terrain) -> Ground:
    check_terrain(terrain)
    return Ground(terrain)


def first_intersecting(shapes: list[Shape], ax: int, ay: int, bx: int, by: int) -> Shape | None:
    """Roughly the first shape that the segment from a hits, to name in a refusal."""
    met = any_intersecting(shapes, ax, ay, bx, by)
    if met is None or len(shapes) == 1:
        return met
    nearest: Shape | None = None
    least = 0
    for shape in shapes_near_segment(shapes, ax, ay, bx, by):
        if any_intersecting([shape], ax, ay, bx, by) is not None:
            x, y = shape.nearest(ax, ay)
            dist = distance(ax, ay, x, y)
            if nearest is None or dist < least:
                nearest, least = shape, dist
    return nearest


def _box(area: Area) -> Shape:
    return Shape(area.name, area.left, area.top, area.right, area.bottom)


def _window(building: Building, x: int, y: int) -> Shape:
    name, half = f"a window of the {building.name}", OPENING_WIDTH // 2
    if y in (building.top, building.bottom):
        return Segment(name, x - half, y, x + half, y)
    return Segment(name, x, y - half, x, y + half)


def _walls(building: Building, gaps: tuple[XY, ...]) -> list[Shape]:
    walls: list[Shape] = []
    for y in (building.top, building.bottom):
        middles = [at_x for at_x, at_y in gaps if at_y == y]
        for start, end in _wall_segments(building.left, building.right, middles):
            walls.append(Shape(building.name, start, y, end, y))
    for x in (building.left, building.right):
        middles = [at_y for at_x, at_y in gaps if at_x == x]
        for start, end in _wall_segments(building.top, building.bottom, middles):
            walls.append(Shape(building.name, x, start, x, end))
    return walls


def _wall_segments(start: int, end: int, gaps: list[int]) -> list[XY]:
    """The parts of a wall between its gaps. Gaps that touch merge into one."""
    segments: list[XY] = []
    for middle in sorted(gaps):
        if middle - OPENING_WIDTH // 2 > start:
            segments.append((start, middle - OPENING_WIDTH // 2))
        start = middle + OPENING_WIDTH // 2
    return [*segments, (start, end)] if end > start else segments

"""The map as plain data, in hundredths of an inch, and its validation."""

from itertools import combinations
from typing import Annotated, Final, Literal

from msgspec import Meta

from standoff.engine.errors import SetupError
from standoff.games.gunfight.model.data import (
    BYSTANDER_NAMES,
    ScenarioEvent,
    Strict,
    TwoDice,
    capitalized,
)
from standoff.games.gunfight.model.geometry import INCH, XY, inches, point_text

MIN_SIDE: Final = 24
MAX_SIDE: Final = 120
MAX_BUILDINGS: Final = 24
MAX_OPENINGS: Final = 12
MAX_PIECES: Final = 200
OPENING_WIDTH: Final = 2 * INCH
"""The width of every door and window."""

PropKind = Literal["barrel", "crate", "cactus", "tree", "rock"]
# We invented these sizes.
RADIUS: Final[dict[PropKind, int]] = {
    "barrel": 60,
    "crate": 80,
    "cactus": 50,
    "tree": 120,
    "rock": 180,
}


class Area(Strict, frozen=True):
    name: str
    left: int
    top: int
    right: int
    bottom: int


class Building(Area, frozen=True):
    doors: tuple[XY, ...] = ()
    """The middle of each."""
    windows: tuple[XY, ...] = ()


class Line(Strict, frozen=True):
    name: str
    kind: Literal["wall", "fence"]
    start: XY
    end: XY


class Prop(Strict, frozen=True):
    name: str
    kind: PropKind
    x: int
    y: int
    radius: Annotated[int, Meta(ge=1, le=6 * INCH)]


class Terrain(Strict, frozen=True, kw_only=True, cache_hash=True):
    name: str
    width: int
    depth: int
    buildings: tuple[Building, ...] = ()
    lines: tuple[Line, ...] = ()
    props: tuple[Prop, ...] = ()
    rough: tuple[Area, ...] = ()
    events: TwoDice[ScenarioEvent]
    bystanders: Annotated[int, Meta(ge=0, le=len(BYSTANDER_NAMES))]
    treasure_margin: Annotated[int, Meta(ge=0)]


def check_terrain(terrain: Terrain) -> None:
    width, depth = terrain.width, terrain.depth
    size = f'{inches(width)}" by {inches(depth)}"'
    if min(width, depth) < MIN_SIDE * INCH:
        raise SetupError(f'The table is too small: it is {size}, and each side needs {MIN_SIDE}".')
    if max(width, depth) > MAX_SIDE * INCH:
        raise SetupError(f'The table is too large: it is {size}, and the limit is {MAX_SIDE}".')
    if depth > width:
        raise SetupError(f"The table is {size}. Turn it, so that its width is the long side.")
    pieces = len(terrain.lines) + len(terrain.props) + len(terrain.rough)
    if len(terrain.buildings) > MAX_BUILDINGS:
        raise SetupError(f"A table has {MAX_BUILDINGS} buildings at most.")
    if pieces > MAX_PIECES:
        raise SetupError(f"There are {pieces} pieces of scenery, and the limit is {MAX_PIECES}.")

    corners = [(capitalized(prop.name), (prop.x, prop.y)) for prop in terrain.props]
    for line in terrain.lines:
        name = capitalized(line.name)
        corners += [(name, line.start), (name, line.end)]
        if line.start == line.end:
            raise SetupError(f"{name} starts and ends at {point_text(*line.end)}.")
    for area in (*terrain.buildings, *terrain.rough):
        name = capitalized(area.name)
        corners += [(name, (area.left, area.top)), (name, (area.right, area.bottom))]
        if min(area.right - area.left, area.bottom - area.top) < 2 * INCH:
            raise SetupError(f'{name} must be at least 2" each way.')
    for name, (x, y) in corners:
        if not (0 <= x <= width and 0 <= y <= depth):
            raise SetupError(f"{name} is off the {size} table, at {point_text(x, y)}.")

    for building in terrain.buildings:
        _check_openings(building)
    for one, other in combinations(terrain.buildings, 2):
        across = min(one.right, other.right) - max(one.left, other.left)
        if across > 0 and min(one.bottom, other.bottom) > max(one.top, other.top):
            raise SetupError(f"The buildings {one.name} and {other.name} overlap.")


def _check_openings(building: Building) -> None:
    openings, half = (*building.doors, *building.windows), OPENING_WIDTH // 2
    if len(openings) > MAX_OPENINGS:
        raise SetupError(f"{building.name} has more than {MAX_OPENINGS} doors and windows.")
    for x, y in openings:
        across = building.left + half <= x <= building.right - half
        down = building.top + half <= y <= building.bottom - half
        on_a_side = down and x in (building.left, building.right)
        if not (on_a_side or (across and y in (building.top, building.bottom))):
            raise SetupError(
                f"The door or window at {point_text(x, y)} must be on a wall of {building.name}, "
                f'at least {inches(half)}" from the corner.'
            )
    for (x, y), (other_x, other_y) in combinations(openings, 2):
        if (x == other_x or y == other_y) and abs(x - other_x) + abs(y - other_y) < OPENING_WIDTH:
            raise SetupError(f"Two doors or windows of {building.name} meet at {point_text(x, y)}.")

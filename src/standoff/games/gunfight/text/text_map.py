"""Draws the table in ASCII, for terminals and forum posts."""

from functools import lru_cache
from math import ceil
from string import ascii_uppercase

from standoff.games.gunfight.model.geometry import INCH, XY, along, distance
from standoff.games.gunfight.model.pieces import BYSTANDERS, IN_FIGHT, LAWMEN, ZOMBIES, Figure
from standoff.games.gunfight.model.position import Tabletop
from standoff.games.gunfight.model.terrain import Area, Terrain

MAX_COLUMNS = 73
LEGEND = (
    "# wall  + door  = window  - fence  o barrel  x crate  y cactus  % tree, rock",
    ". rough  $ treasure  * item  ! dynamite  b bystander  l lawman  z zombie",
)
_PROPS = {"barrel": "o", "crate": "x", "cactus": "y", "tree": "%", "rock": "%"}
_NPCS = {BYSTANDERS: "b", LAWMEN: "l", ZOMBIES: "z"}
_LETTERS = ascii_uppercase + "2345"


def marks(figures: tuple[Figure, ...]) -> dict[str, str]:
    """A gang's figures come first, so each keeps its letter for the whole game."""
    return {
        figure.name: _NPCS[figure.side] if figure.side < 0 else _LETTERS[place]
        for place, figure in enumerate(figures)
    }


class _Grid:
    """A character is twice as tall as it is wide."""

    def __init__(self, terrain: Terrain) -> None:
        self.across = ceil(terrain.width / INCH / (MAX_COLUMNS - 1)) * INCH
        self.down = 2 * self.across
        columns, rows = terrain.width // self.across + 1, terrain.depth // self.down + 1
        self.rows = [[" "] * columns for _ in range(rows)]

    def put(self, x: int, y: int, mark: str) -> None:
        self.rows[self._row(y)][self._column(x)] = mark

    def fill(self, area: Area, mark: str) -> None:
        first, last = self._column(area.left), self._column(area.right)
        for row in self.rows[self._row(area.top) : self._row(area.bottom) + 1]:
            row[first : last + 1] = mark * (last + 1 - first)

    def _row(self, y: int) -> int:
        return min(len(self.rows) - 1, (2 * y + self.down - 1) // (2 * self.down))

    def _column(self, x: int) -> int:
        return min(len(self.rows[0]) - 1, (2 * x + self.across - 1) // (2 * self.across))

    def line(self, start: XY, end: XY, mark: str) -> None:
        for dist in range(0, distance(*start, *end) + 1, self.across // 2):
            self.put(*along(*start, *end, dist), mark)


@lru_cache(maxsize=16)
def _scenery(terrain: Terrain) -> tuple[str, ...]:
    grid = _Grid(terrain)
    for area in terrain.rough:
        grid.fill(area, ".")
    for line in terrain.lines:
        grid.line(line.start, line.end, "#" if line.kind == "wall" else "-")
    for house in terrain.buildings:
        for y in (house.top, house.bottom):
            grid.line((house.left, y), (house.right, y), "#")
        for x in (house.left, house.right):
            grid.line((x, house.top), (x, house.bottom), "#")
        for mark, openings in (("=", house.windows), ("+", house.doors)):
            for x, y in openings:
                grid.put(x, y, mark)
    for prop in terrain.props:
        grid.put(prop.x, prop.y, _PROPS[prop.kind])
    return tuple(map("".join, grid.rows))


def draw(table: Tabletop) -> list[str]:
    grid, mark_of = _Grid(table.terrain), marks(table.figures)
    grid.rows = [list(row) for row in _scenery(table.terrain)]
    for mark, things in (("$", table.treasure), ("*", table.drops), ("!", table.charges)):
        for thing in things:
            grid.put(thing.x, thing.y, mark)
    for figure in reversed(table.figures):
        if figure.status in IN_FIGHT:
            grid.put(figure.x, figure.y, mark_of[figure.name])
    columns = range(0, len(grid.rows[0]), 10)
    ruler = "".join(f"{column * grid.across // INCH:<10}" for column in columns)
    rows = [f"{n * grid.down // INCH:>3} |{''.join(row)}|" for n, row in enumerate(grid.rows)]
    return [f"     {ruler}".rstrip(), *rows, *LEGEND]

"""Turns a scenario file, in inches, into terrain, and generates the random town."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import count, pairwise
from typing import Annotated, Any, Final, Literal

import msgspec
from msgspec import Meta, Struct

from standoff.engine.chance import in_any_order
from standoff.engine.errors import SetupError
from standoff.engine.names import clean_name
from standoff.engine.seeded import SeededChance
from standoff.engine.toml_text import parse_toml
from standoff.engine.wording import comparison_key, quoted
from standoff.games.gunfight.model import data, terrain
from standoff.games.gunfight.model.geometry import INCH, XY
from standoff.games.gunfight.model.tables import Tables

_MAX_DEPTH: Final = 4
"""No scenario nests deeper than this, so the recursion can stop here."""
_RESERVED_NAMES: Final = re.compile(
    "loot|whisky|stick|bundle|(north|south)?(east|west)?|[ns]?[ew]?"
    "|(barrel|crate|cactus|tree|rock|fence|wall|treasure|charge)?[0-9]+"
)

# These bounds only exclude infinities. `check_terrain` checks the real ones, with clearer errors.
Number = Annotated[float, Meta(ge=-1e6, le=1e6)]
Place = tuple[Number, Number]
Path = Annotated[list[Place], Meta(min_length=2)]
Roll = Literal["2", "3", "4", "5", "6", "7", "8", "9", "10", "11", "12"]


class BuildingPlan(Struct, forbid_unknown_fields=True):
    name: str
    corners: tuple[Place, Place]
    doors: list[Place] = []
    windows: list[Place] = []


class Scenario(Struct, kw_only=True, forbid_unknown_fields=True):
    name: str
    width: Annotated[int, Meta(ge=-1_000_000, le=1_000_000)] = 72
    depth: Annotated[int, Meta(ge=-1_000_000, le=1_000_000)] = 48
    treasure_margin: Annotated[int, Meta(ge=0, le=60)] = 18
    bystanders: Annotated[int, Meta(ge=0, le=len(data.BYSTANDER_NAMES))] = len(data.BYSTANDER_NAMES)
    barrels: list[Place] = []
    crates: list[Place] = []
    cacti: list[Place] = []
    trees: list[Place] = []
    rocks: list[Place] = []
    fences: list[Path] = []
    walls: list[Path] = []
    rough: list[tuple[Place, Place]] = []
    buildings: list[BuildingPlan] = []
    events: dict[Roll, data.ScenarioEvent] = {}


@lru_cache(maxsize=32)
def read_scenario(rule: str, tables: Tables) -> terrain.Terrain:
    """The terrain of a shipped scenario, by name, or of a file, by its text."""
    if rule in data.SHIPPED:
        rule = (data.FOLDER / "scenarios" / f"{rule}.toml").read_text("utf-8")
    if not (values := parse_toml(rule, "The scenario file")):
        raise SetupError("The scenario file is empty.")
    found = terrain_of(_validated(_lowercased(values, _MAX_DEPTH, is_name=False)), tables)
    _check_names(found.buildings, tables)
    return found


def _lowercased(value: Any, depth: int, *, is_name: bool) -> Any:
    """Lowercases keys and keywords, so that any case is accepted. Names keep their case."""
    if isinstance(value, str):
        return value if is_name else " ".join(value.lower().split())
    if depth and isinstance(value, list):
        return [_lowercased(one, depth - 1, is_name=is_name) for one in value]
    if not (depth and isinstance(value, dict)):
        return value
    table: dict[str, Any] = {}
    for key, one in value.items():
        if (key := key.lower()) in table:
            raise SetupError(f"The scenario file has the key {quoted(key)} twice.")
        table[key] = _lowercased(one, depth - 1, is_name=key == "name")
    return table


def _validated(values: dict[str, Any]) -> Scenario:
    """Validates parsed TOML, and rewords msgspec's errors for the file's author."""
    try:
        return msgspec.convert(values, Scenario)
    except (msgspec.ValidationError, UnicodeError, OverflowError) as error:
        problem, _, place = str(error).partition(" - at `")
        # msgspec counts entries from 0, and people from 1.
        place = re.sub(r"\[(\d+)\]", lambda entry: f", entry {int(entry[1]) + 1}", place)
        place = re.sub(r"^key` in `|\$\.?|`|\[\.\.\.\]", "", place)
        problem = problem.replace("Object contains unknown field", "there is no such key as")
        problem = problem.replace("Object missing required field", "there must be a key")
        problem = problem.replace("Invalid enum value", "there is no such thing as")
        where = f", at {place}" if place else ""
        raise SetupError(f"In the scenario file{where}: {problem[:200]}.") from None


def terrain_of(scenario: Scenario, tables: Tables) -> terrain.Terrain:
    events = list(tables.pack.events)
    for roll, happening in scenario.events.items():
        events[int(roll) - 2] = happening
    props: dict[terrain.PropKind, list[Place]] = {
        "barrel": scenario.barrels,
        "crate": scenario.crates,
        "cactus": scenario.cacti,
        "tree": scenario.trees,
        "rock": scenario.rocks,
    }
    return terrain.Terrain(
        name=_name(scenario.name, "The scenario"),
        width=scenario.width * INCH,
        depth=scenario.depth * INCH,
        buildings=tuple(map(_building, scenario.buildings)),
        lines=(*_lines("wall", scenario.walls), *_lines("fence", scenario.fences)),
        props=tuple(
            terrain.Prop(f"{kind} {number}", kind, *_point(place), terrain.RADIUS[kind])
            for kind, places in props.items()
            for number, place in enumerate(places, 1)
        ),
        rough=tuple(
            terrain.Area(f"rough ground {number}", *_box(corners))
            for number, corners in enumerate(scenario.rough, 1)
        ),
        events=tuple(events),
        bystanders=scenario.bystanders,
        treasure_margin=scenario.treasure_margin * INCH,
    )


def _name(text: str, owner: str) -> str:
    try:
        return clean_name(text)
    except SetupError as error:
        raise SetupError(f"{owner} cannot be called {quoted(text)}. {error}") from None


def _building(plan: BuildingPlan) -> terrain.Building:
    doors, windows = tuple(map(_point, plan.doors)), tuple(map(_point, plan.windows))
    return terrain.Building(_name(plan.name, "A building"), *_box(plan.corners), doors, windows)


def _check_names(buildings: tuple[terrain.Building, ...], tables: Tables) -> None:
    taken = {comparison_key(name) for name in (*data.NPC_NAMES, *tables.deck)}
    for building in buildings:
        if (key := comparison_key(building.name)) in taken or _RESERVED_NAMES.fullmatch(key):
            raise SetupError(
                f"A building cannot be called {building.name}, since a move could mean a figure "
                "or something else by that name. Add a word."
            )
        taken.add(key)


def _lines(kind: Literal["wall", "fence"], paths: list[Path]) -> Iterator[terrain.Line]:
    segments = (segment for path in paths for segment in pairwise(map(_point, path)))
    for number, (start, end) in enumerate(segments, 1):
        yield terrain.Line(f"{kind} {number}", kind, start, end)


def _point(place: Place) -> XY:
    return round(place[0] * INCH), round(place[1] * INCH)


def _box(corners: tuple[Place, Place]) -> tuple[int, int, int, int]:
    (ax, ay), (bx, by) = map(_point, corners)
    return min(ax, bx), min(ay, by), max(ax, bx), max(ay, by)


_NAME_PREFIXES: Final = ("Bitter", "Copper", "Lonesome", "Rattler", "Sorrel", "Tinder", "Buzzard")
_NAME_SUFFIXES: Final = ("Bend", "Creek", "Flats", "Gulch", "Junction", "Springs", "Wells")
_BUILDING_NAMES: Final = (
    *("Saloon", "Bank", "Hotel", "Jail", "Store", "Livery"),
    *("Chapel", "Forge", "Depot", "Bathhouse", "Cantina", "Gazette"),
)


class _TownGenerator:
    def __init__(self, seed: int) -> None:
        self._chance, self._count = SeededChance(seed), count()
        self.trades = in_any_order(_BUILDING_NAMES, "trades", self._chance)
        self.buildings: list[BuildingPlan] = []
        self._taken: list[Place] = []

    def between(self, low: int, high: int) -> int:
        return low + self._chance.below("town", next(self._count), high - low + 1)

    def row(self, front: int, inward: int) -> None:
        """`inward` is 1 for buildings south of their fronts, and -1 for north."""
        left = self.between(8, 14)
        while (right := left + self.between(8, 13)) <= 64:
            back = front + inward * self.between(6, 10)
            door = self.between(left + 4, right - 4)
            doors: list[Place] = [(door, front)]
            windows: list[Place] = [(left + 1.5, front), (right - 1.5, front)]
            side = (left, right)[self.between(0, 1)], (front + back) // 2
            (doors if self.between(0, 1) else windows).append(side)
            if self.between(0, 1):
                doors.append((self.between(left + 2, right - 2), back))
            corners = ((left, front), (right, back))
            self.buildings.append(BuildingPlan(self.trades.pop(), corners, doors, windows))
            left = right + self.between(3, 6)

    def scatter(
        self, wanted: int, left: int, top: int, right: int, bottom: int, room: int = 3
    ) -> list[Place]:
        """Up to `wanted` random points in a box, each with `room` around it."""
        found: list[Place] = []
        for _ in range(wanted * 4):
            x, y = self.between(left, right), self.between(top, bottom)
            if len(found) < wanted and self._is_free(x, y, room):
                found.append((x, y))
                self._taken.append((x, y))
        return found

    def _is_free(self, x: int, y: int, room: int) -> bool:
        for building in self.buildings:
            (left, front), (right, back) = building.corners
            top, bottom = sorted((front, back))
            if left - room < x < right + room and top - room < y < bottom + room:
                return False
        return all(max(abs(x - at_x), abs(y - at_y)) > room for at_x, at_y in self._taken)


def random_town(seed: int) -> Scenario:
    """Generates a town from a seed: two rows of buildings along a street, and scattered props."""
    plan = _TownGenerator(seed)
    north, south = plan.between(17, 19), plan.between(29, 31)
    plan.row(north, -1)
    plan.row(south, 1)
    rails = plan.scatter(2, 14, north + 2, 56, south - 2, 2) + plan.scatter(3, 6, 5, 64, 43)
    patches = plan.scatter(2, 6, 5, 66, 43, 4)
    return Scenario(
        name=f"{_NAME_PREFIXES[plan.between(0, 6)]} {_NAME_SUFFIXES[plan.between(0, 6)]}",
        buildings=plan.buildings,
        fences=[[(x - 2, y), (x + 2, y)] for x, y in rails],
        rough=[((x - 3, y - 2), (x + 3, y + 2)) for x, y in patches],
        barrels=plan.scatter(7, 8, north + 2, 64, south - 2, 2),
        crates=plan.scatter(6, 8, north + 2, 64, south - 2, 2),
        cacti=plan.scatter(5, 4, 4, 68, 44),
        # Trees keep out of the street, so that the stagecoach can get through.
        trees=plan.scatter(2, 4, 4, 68, north - 3) + plan.scatter(2, 4, south + 3, 68, 44),
    )

"""A random town, from a seed: two rows of buildings along a street, and clutter. It is ours."""

from itertools import count
from typing import Final

from standoff.engine.chance import in_any_order
from standoff.engine.seeded import SeededChance
from standoff.games.gunfight.model.scenario import BuildingPlan, Place, Scenario

_FIRST: Final = ("Bitter", "Copper", "Lonesome", "Rattler", "Sorrel", "Tinder", "Buzzard")
_SECOND: Final = ("Bend", "Creek", "Flats", "Gulch", "Junction", "Springs", "Wells")
_TRADES: Final = (
    *("Saloon", "Bank", "Hotel", "Jail", "Store", "Livery"),
    *("Chapel", "Forge", "Depot", "Bathhouse", "Cantina", "Gazette"),
)


class _Planner:
    def __init__(self, seed: int) -> None:
        self._chance, self._count = SeededChance(seed), count()
        self.trades = in_any_order(_TRADES, "trades", self._chance)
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
        """Up to so many places in a box, each with room around it."""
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
            if (
                left - room < x < right + room
                and min(front, back) - room < y < max(front, back) + room
            ):
                return False
        return all(max(abs(x - at_x), abs(y - at_y)) > room for at_x, at_y in self._taken)


def random_town(seed: int) -> Scenario:
    plan = _Planner(seed)
    north, south = plan.between(17, 19), plan.between(29, 31)
    plan.row(north, -1)
    plan.row(south, 1)
    rails = plan.scatter(2, 14, north + 2, 56, south - 2, 2) + plan.scatter(3, 6, 5, 64, 43)
    patches = plan.scatter(2, 6, 5, 66, 43, 4)
    return Scenario(
        name=f"{_FIRST[plan.between(0, 6)]} {_SECOND[plan.between(0, 6)]}",
        buildings=plan.buildings,
        fences=[[(x - 2, y), (x + 2, y)] for x, y in rails],
        rough=[((x - 3, y - 2), (x + 3, y + 2)) for x, y in patches],
        barrels=plan.scatter(7, 8, north + 2, 64, south - 2, 2),
        crates=plan.scatter(6, 8, north + 2, 64, south - 2, 2),
        cacti=plan.scatter(5, 4, 4, 68, 44),
        # Trees keep out of the street, so that the stagecoach can get through.
        trees=plan.scatter(2, 4, 4, 68, north - 3) + plan.scatter(2, 4, south + 3, 68, 44),
    )

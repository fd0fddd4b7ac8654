# Hot: mypyc may compile this module, so it must define no Struct.
"""Ways round the scenery, for bots and strangers. A move itself is always one straight line."""

from functools import lru_cache
from heapq import heapify, heappop, heappush
from typing import Final

from standoff.games.gunfight.model.geometry import INCH, XY, Disc, along, any_met, distance
from standoff.games.gunfight.model.ground import Ground

_BERTH: Final = 70
_MOST_CORNERS: Final = 48
"""To search, and to link each to, so that a maze of a map cannot stall a table."""
_MOST_KEPT: Final = 200
"""So many searches are remembered, and the links of so many corners. A map can have a thousand."""


class Routes:
    """Corners and doorways, and which of them can be walked between."""

    def __init__(self, ground: Ground) -> None:
        self._ground: Final = ground
        self._corners: Final = [(x, y) for x, y in _corners(ground) if ground.can_stand(x, y)]
        self._links: Final[dict[int, list[XY]]] = {}
        self._found: Final[dict[tuple[int, int, int, int], XY | None]] = {}

    def next_stop(self, ax: int, ay: int, bx: int, by: int) -> XY | None:
        """Where to head for, on the way from a to b. None if no way is found."""
        blocker = any_met(self._ground.solid, ax, ay, bx, by)
        if blocker is None:
            return bx, by
        past = self._past(blocker, ax, ay, bx, by) if isinstance(blocker, Disc) else None
        if past is not None:
            return past
        # Options, aids and the bot all ask about the same few ways.
        if (ax, ay, bx, by) not in self._found:
            if len(self._found) == _MOST_KEPT:
                self._found.clear()
            self._found[ax, ay, bx, by] = self._search(ax, ay, bx, by)
        return self._found[ax, ay, bx, by]

    def _past(self, disc: Disc, ax: int, ay: int, bx: int, by: int) -> XY | None:
        dx, dy, far = bx - ax, by - ay, distance(ax, ay, bx, by)
        nearer = 1 if dx * (disc.y - ay) - dy * (disc.x - ax) > 0 else -1
        for side in (nearer, -nearer):
            wide = disc.radius + _BERTH
            x, y = along(disc.x, disc.y, disc.x + side * dy, disc.y - side * dx, wide)
            for to_x, to_y in [along(ax, ay, x, y, far), (x, y)]:
                if self._ground.on_table(to_x, to_y) and self._ground.is_clear(ax, ay, to_x, to_y):
                    return to_x, to_y
        return None

    def _search(self, ax: int, ay: int, bx: int, by: int) -> XY | None:
        """A*. The first leg is only tested when it comes up, since most never do."""
        ground, corners = self._ground, self._corners
        count = len(corners)
        ahead = [distance(x, y, bx, by) for x, y in corners]
        # Each entry is the whole way's least length, a corner and the first stop, as one number.
        queue: list[int] = []
        for corner, (x, y) in enumerate(corners):
            if (far := distance(ax, ay, x, y)) > _BERTH // 2:
                queue.append(((far + ahead[corner]) * count + corner) * count + corner)
        heapify(queue)
        reached: set[int] = set()
        while queue and len(reached) < _MOST_CORNERS:
            entry = heappop(queue)
            length, corner, first = entry // count // count, entry // count % count, entry % count
            x, y = corners[corner]
            if corner in reached or (corner == first and not ground.is_clear(ax, ay, x, y)):
                continue
            if ground.is_clear(x, y, bx, by):
                return corners[first]
            reached.add(corner)
            for other, leg in self._links_of(corner):
                if other not in reached:
                    longer = length - ahead[corner] + leg + ahead[other]
                    heappush(queue, (longer * count + other) * count + first)
        return None

    def _links_of(self, corner: int) -> list[XY]:
        if corner not in self._links:
            if len(self._links) == _MOST_KEPT:
                self._links.clear()
            ax, ay = self._corners[corner]
            legs = [(distance(ax, ay, x, y), other) for other, (x, y) in enumerate(self._corners)]
            # A stop costs the rest of that move, so each leg counts for more than its length.
            self._links[corner] = [
                (other, leg + 4 * INCH)
                for leg, other in sorted(legs)[:_MOST_CORNERS]
                if self._ground.is_clear(ax, ay, *self._corners[other])
            ]
        return self._links[corner]


@lru_cache(maxsize=32)
def routes_of(ground: Ground) -> Routes:
    return Routes(ground)


def _corners(ground: Ground) -> list[XY]:
    corners: list[XY] = []
    for building in ground.terrain.buildings:
        for x in (building.left - _BERTH, building.right + _BERTH):
            corners += [(x, building.top - _BERTH), (x, building.bottom + _BERTH)]
        for x, y in building.doors:
            dx, dy = (0, _BERTH) if y in (building.top, building.bottom) else (_BERTH, 0)
            corners += [(x + dx, y + dy), (x - dx, y - dy)]
    for line in ground.terrain.lines:
        if line.kind == "wall":
            (ax, ay), (bx, by) = line.start, line.end
            far = distance(ax, ay, bx, by) + INCH
            corners += [along(ax, ay, bx, by, far), along(bx, by, ax, ay, far)]
    return corners

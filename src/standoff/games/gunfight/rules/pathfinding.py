# Hot: mypyc may compile this module, so it must define no Struct.
"""Pathfinding round the scenery, for bots and non-player figures: A* on a visibility graph."""

from functools import lru_cache
from heapq import heapify, heappop, heappush
from typing import Final

from standoff.games.gunfight.model.geometry import INCH, XY, Disc, along, any_intersecting, distance
from standoff.games.gunfight.model.ground import Ground

_MARGIN: Final = 70
_MAX_CORNERS: Final = 48
"""Bounds the nodes searched and each node's edges, so that a maze cannot stall a table."""
_CACHE_SIZE: Final = 200
"""The size of the caches of searches and of edges. A map can have a thousand corners."""


class Pathfinder:
    """A visibility graph of corners and doorways, whose edges are found on demand."""

    def __init__(self, ground: Ground) -> None:
        self._ground: Final = ground
        self._corners: Final = [(x, y) for x, y in _corners(ground) if ground.can_stand(x, y)]
        self._edges: Final[dict[int, list[XY]]] = {}
        self._cache: Final[dict[tuple[int, int, int, int], XY | None]] = {}

    def next_waypoint(self, ax: int, ay: int, bx: int, by: int) -> XY | None:
        """The next waypoint from a to b, or None if no route is found."""
        blocker = any_intersecting(self._ground.solid, ax, ay, bx, by)
        if blocker is None:
            return bx, by
        past = self._around_disc(blocker, ax, ay, bx, by) if isinstance(blocker, Disc) else None
        if past is not None:
            return past
        # Options, aids and the bot all ask for the same few routes.
        if (ax, ay, bx, by) not in self._cache:
            if len(self._cache) == _CACHE_SIZE:
                self._cache.clear()
            self._cache[ax, ay, bx, by] = self._search(ax, ay, bx, by)
        return self._cache[ax, ay, bx, by]

    def _around_disc(self, disc: Disc, ax: int, ay: int, bx: int, by: int) -> XY | None:
        dx, dy, dist = bx - ax, by - ay, distance(ax, ay, bx, by)
        nearer = 1 if dx * (disc.y - ay) - dy * (disc.x - ax) > 0 else -1
        for side in (nearer, -nearer):
            wide = disc.radius + _MARGIN
            x, y = along(disc.x, disc.y, disc.x + side * dy, disc.y - side * dx, wide)
            for to_x, to_y in [along(ax, ay, x, y, dist), (x, y)]:
                if self._ground.can_walk(ax, ay, to_x, to_y):
                    return to_x, to_y
        return None

    def _search(self, ax: int, ay: int, bx: int, by: int) -> XY | None:
        """A*. The first leg is tested lazily, since most are never reached."""
        ground, corners = self._ground, self._corners
        count = len(corners)
        ahead = [distance(x, y, bx, by) for x, y in corners]
        # Each entry packs the estimated length, the corner and the first waypoint into one int.
        queue: list[int] = []
        for corner, (x, y) in enumerate(corners):
            if (dist := distance(ax, ay, x, y)) > _MARGIN // 2:
                queue.append(((dist + ahead[corner]) * count + corner) * count + corner)
        heapify(queue)
        reached: set[int] = set()
        while queue and len(reached) < _MAX_CORNERS:
            entry = heappop(queue)
            length, corner, first = entry // count // count, entry // count % count, entry % count
            x, y = corners[corner]
            if corner in reached or (corner == first and not ground.is_clear(ax, ay, x, y)):
                continue
            if ground.is_clear(x, y, bx, by):
                return corners[first]
            reached.add(corner)
            for other, leg in self._edges_of(corner):
                if other not in reached:
                    longer = length - ahead[corner] + leg + ahead[other]
                    heappush(queue, (longer * count + other) * count + first)
        return None

    def _edges_of(self, corner: int) -> list[XY]:
        if corner not in self._edges:
            if len(self._edges) == _CACHE_SIZE:
                self._edges.clear()
            ax, ay = self._corners[corner]
            legs = [(distance(ax, ay, x, y), other) for other, (x, y) in enumerate(self._corners)]
            # A stop costs the rest of that move, so each leg counts for more than its length.
            self._edges[corner] = [
                (other, leg + 4 * INCH)
                for leg, other in sorted(legs)[:_MAX_CORNERS]
                if self._ground.is_clear(ax, ay, *self._corners[other])
            ]
        return self._edges[corner]


@lru_cache(maxsize=32)
def pathfinder_for(ground: Ground) -> Pathfinder:
    return Pathfinder(ground)


def _corners(ground: Ground) -> list[XY]:
    corners: list[XY] = []
    for building in ground.terrain.buildings:
        for x in (building.left - _MARGIN, building.right + _MARGIN):
            corners += [(x, building.top - _MARGIN), (x, building.bottom + _MARGIN)]
        for x, y in building.doors:
            dx, dy = (0, _MARGIN) if y in (building.top, building.bottom) else (_MARGIN, 0)
            corners += [(x + dx, y + dy), (x - dx, y - dy)]
    for line in ground.terrain.lines:
        if line.kind == "wall":
            (ax, ay), (bx, by) = line.start, line.end
            dist = distance(ax, ay, bx, by) + INCH
            corners += [along(ax, ay, bx, by, dist), along(bx, by, ax, ay, dist)]
    return corners

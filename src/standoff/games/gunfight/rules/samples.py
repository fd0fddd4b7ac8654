# Hot: mypyc may compile this module, so it must define no Struct.
"""Suggests points to move to, each with its reason. A player may name any other point."""

from itertools import product
from typing import Final, Literal

from standoff.games.gunfight.model.geometry import (
    INCH,
    XY,
    Disc,
    Shape,
    along,
    any_intersecting,
    any_near,
    bearing,
    distance,
    point_at,
    squared_distance,
)
from standoff.games.gunfight.model.ground import Ground
from standoff.games.gunfight.model.moves import Go, Leave, Reposition
from standoff.games.gunfight.model.pieces import BYSTANDERS, CONSCIOUS, Figure
from standoff.games.gunfight.model.state import Gunfight
from standoff.games.gunfight.rules import refusals
from standoff.games.gunfight.rules.lull import turns_left
from standoff.games.gunfight.rules.pathfinding import pathfinder_for
from standoff.games.gunfight.rules.paths import movement_dice
from standoff.games.gunfight.rules.shots import can_fire

Goal = Literal["enemy", "loot", "treasure", "middle"]

_MAX_COVERS: Final = 3
MAX_OBSTACLE_STEPS: Final = 2
_SHELTER_OFFSETS: Final = [
    (side * turn, gap) for turn in range(0, 46, 3) for side in (1, -1) for gap in (45, 95)
]
"""Points to try behind a prop: degrees from straight behind it, and the gap from its edge."""
_SHELTER_TRIES: Final = 6
"""Bounds the tests for room to stand. The board asks about every prop, and there may be 200."""


def by_distance(figure: Figure, others: list[Figure]) -> list[Figure]:
    # Ints sort far faster than tuples, so each key packs the distance with the index.
    x, y, count = figure.x, figure.y, len(others)
    keys = [
        squared_distance(x, y, other.x, other.y) * count + place
        for place, other in enumerate(others)
    ]
    keys.sort()
    return [others[key % count] for key in keys]


def enemies(game: Gunfight, figure: Figure) -> list[Figure]:
    """The conscious enemies, the nearest first. Bystanders do not count."""
    side = figure.side
    others = [
        other
        for other in game.figures
        if other.side not in (side, BYSTANDERS) and other.status in CONSCIOUS
    ]
    return by_distance(figure, others)


def move_toward(ground: Ground, figure: Figure, x: int, y: int) -> Go | None:
    """The first leg of a route to x,y."""
    stop = pathfinder_for(ground).next_waypoint(figure.x, figure.y, x, y)
    return None if stop is None or stop == (figure.x, figure.y) else Go(stop[0], stop[1])


def moves_to_edge(ground: Ground, figure: Figure) -> list[Go | Leave]:
    """The first leg toward each of the two nearest edges."""
    ways: list[Go | Leave] = []
    for x, y in ground.exits(figure.x, figure.y)[:2]:
        if (way := move_toward(ground, figure, x, y)) is not None:
            ways.append(Leave(x, y) if (way.x, way.y) == (x, y) else way)
    return ways


def covers(ground: Ground, figure: Figure, threat: Figure, dist: int) -> list[tuple[XY, str]]:
    """The nearest places in a straight line that shield a figure from a threat."""
    x, y = figure.x, figure.y
    near: list[tuple[int, int]] = []
    for place, shape in enumerate(ground.low):
        across = shape.left - dist < x < shape.right + dist
        if across and shape.top - dist < y < shape.bottom + dist:
            at_x, at_y = shape.nearest(x, y)
            near.append((squared_distance(x, y, at_x, at_y), place))
    found: list[tuple[XY, str]] = []
    for _, place in sorted(near)[: 2 * _MAX_COVERS]:
        shape = ground.low[place]
        to_x, to_y = shape.behind(x, y, threat.x, threat.y)
        if (to_x, to_y) != (x, y) and ground.can_walk(x, y, to_x, to_y):
            found.append(((to_x, to_y), shape.name))
            if len(found) == _MAX_COVERS:
                break
    return found


def _nearest_pickups(game: Gunfight, figure: Figure, count: int) -> list[tuple[int, int, int, str]]:
    """Up to `count` Treasure Spots and dropped items: the Loot first, then the nearest."""
    x, y = figure.x, figure.y
    pickups: list[tuple[int, int, int, str]] = []
    for drop in game.drops:
        square = -1 if drop.item == "loot" else squared_distance(x, y, drop.x, drop.y)
        pickups.append((square, drop.x, drop.y, f"the dropped {drop.item}"))
    squares = [squared_distance(x, y, spot.x, spot.y) for spot in game.treasure]
    furthest = sorted(squares)[:count][-1] if squares else 0
    for place, square in enumerate(squares):
        if square <= furthest:
            spot = game.treasure[place]
            pickups.append((square, spot.x, spot.y, f"Treasure Spot {spot.number}"))
    return sorted(pickups)[:count]


def _approach(game: Gunfight, figure: Figure, rival: Figure) -> XY:
    """Where to head for a rival. For hand to hand, a point on the rival's side of its cover."""
    ground, x, y = game.ground, rival.x, rival.y
    if can_fire(game, figure) and not rival.ducked:
        return x, y
    ours = bearing(x, y, figure.x, figure.y)
    for turn in (0, 45, -45, 90, -90, 135, -135, 180):
        at_x, at_y = point_at(x, y, (ours + turn) % 360, 3 * INCH // 4)
        if ground.can_stand(at_x, at_y) and ground.is_clear(x, y, at_x, at_y):
            return at_x, at_y
    return x, y


def goals(game: Gunfight, figure: Figure) -> list[tuple[Go, Goal, str]]:
    """The first leg toward the nearest enemy, the Loot, and the nearest things worth having."""
    rivals = enemies(game, figure)
    # Non-player figures cannot win, so the nearest rival gang is always a goal too.
    nearest = [one.name for one in rivals[:1] + [one for one in rivals if one.side >= 0][:1]]
    places: list[tuple[int, int, Goal, str]] = []
    for rival in rivals:
        if rival.name in nearest or "loot" in rival.items:
            x, y = _approach(game, figure, rival)
            places.append((x, y, "loot" if "loot" in rival.items else "enemy", rival.name))
    for square, x, y, name in _nearest_pickups(game, figure, 2):
        places.append((x, y, "loot" if square < 0 else "treasure", name))
    if turns_left(game) is not None:
        places.append((game.ground.middle[0], game.ground.middle[1], "middle", "the middle"))
    ways = [(move_toward(game.ground, figure, x, y), kind, name) for x, y, kind, name in places]
    return [(way, kind, name) for way, kind, name in ways if way is not None]


def destinations(game: Gunfight, figure: Figure, dist: int) -> dict[Go | Leave, str]:
    """Never empty. `dist` is the most that the figure can move."""
    ground, rivals = game.ground, enemies(game, figure)
    found: dict[Go | Leave, str] = {}
    if "loot" in figure.items:
        for way in moves_to_edge(ground, figure):
            found.setdefault(way, "off the table")
    for toward, _, name in goals(game, figure):
        found.setdefault(toward, f"toward {name}")
    if rivals:
        for (x, y), name in covers(ground, figure, rivals[0], dist):
            found.setdefault(Go(x, y), f"behind {name}")
    for charge in game.charges:
        if distance(figure.x, figure.y, charge.x, charge.y) < 8 * INCH:
            away = bearing(charge.x, charge.y, figure.x, figure.y)
            for way in _straight_moves(ground, figure, [away, away + 70, away - 70], dist):
                found.setdefault(way, "away from the dynamite")
    if len(found) < 2:
        for way in _straight_moves(ground, figure, [0, 90, 180, 270], dist):
            found.setdefault(way, "across open ground")
    return found


def _straight_moves(ground: Ground, figure: Figure, facings: list[int], dist: int) -> list[Go]:
    ways: list[Go] = []
    for facing in facings:
        # A figure always has a little room, so the shortest of these is open.
        for length in (dist, dist // 2, 2 * INCH, 20):
            x, y = point_at(figure.x, figure.y, facing % 360, length)
            if ground.can_walk(figure.x, figure.y, x, y):
                ways.append(Go(x, y))
                break
    return ways


def repositions(game: Gunfight, figure: Figure) -> dict[Reposition, str]:
    """Candidates, which the caller must check for legality."""
    x, y, dist = figure.x, figure.y, game.tables.distances.reposition * INCH
    rivals = enemies(game, figure)
    if not rivals:
        return {}
    rival = rivals[0]
    stops: list[tuple[XY, str]] = []
    reach = game.tables.distances.reach * INCH
    for _, to_x, to_y, name in _nearest_pickups(game, figure, 1):
        if distance(x, y, to_x, to_y) < dist + reach:
            stops.append((along(x, y, to_x, to_y, min(dist, distance(x, y, to_x, to_y))), name))
    gap = distance(x, y, rival.x, rival.y)
    if reach < gap < dist + reach - 10:
        stops.append((along(x, y, rival.x, rival.y, min(dist, gap - reach * 3 // 4)), rival.name))
    stops = [(stop, f"up to {name}") for stop, name in stops]
    stops += [(stop, f"behind {name}") for stop, name in covers(game.ground, figure, rival, dist)]
    if bearing(x, y, rival.x, rival.y) != figure.facing:
        stops.append(((x, y), f"facing {rival.name}"))
    found = {
        Reposition(to_x, to_y, bearing(to_x, to_y, rival.x, rival.y)): reason
        for (to_x, to_y), reason in stops
    }
    for step in obstacle_steps(game, figure):
        found.setdefault(step, "past an obstacle")
    return found


def obstacle_steps(game: Gunfight, figure: Figure) -> dict[Reposition, Go | Leave]:
    """Repositions over or round an obstacle, for a figure whose only die it would cost."""
    ground, x, y = game.ground, figure.x, figure.y
    found: dict[Reposition, Go | Leave] = {}
    is_by_obstacle = any_near(ground.obstacles, x, y, INCH) is not None
    if not is_by_obstacle or game.rules.half_die or movement_dice(game, figure, False) > 1:
        return found
    dist = game.tables.distances.reposition * INCH
    for way in destinations(game, figure, dist):
        ahead_x, ahead_y = along(x, y, way.x, way.y, INCH)
        if len(found) == MAX_OBSTACLE_STEPS or not ground.is_slow(x, y, ahead_x, ahead_y):
            continue
        facing = bearing(x, y, way.x, way.y)
        for turn, part in product((0, 40, -40, 80, -80), (1, 2)):
            to_x, to_y = point_at(x, y, (facing + turn) % 360, dist // part)
            step = Reposition(to_x, to_y, facing)
            if refusals.action_refusal(game, figure, step) is None:
                found.setdefault(step, way)
                break
    return found


def shelter(game: Gunfight, figure: Figure, shape: Shape, threat: XY) -> XY:
    """A point behind the shape from the threat, shifted sideways if that clears the path to it."""
    ground, x, y = game.ground, figure.x, figure.y
    threat_x, threat_y = threat
    at_x, at_y = behind = shape.behind(x, y, threat_x, threat_y)
    if not isinstance(shape, Disc):
        return behind
    prop: list[Shape] = [shape]
    if any_intersecting(prop, x, y, at_x, at_y) is None and ground.can_stand(at_x, at_y):
        return behind
    away, tries = bearing(threat_x, threat_y, shape.x, shape.y), 0
    for turn, gap in _SHELTER_OFFSETS:
        at_x, at_y = point_at(shape.x, shape.y, (away + turn) % 360, shape.radius + gap)
        is_blocked = any_intersecting(prop, x, y, at_x, at_y) is not None
        if is_blocked or any_intersecting(prop, threat_x, threat_y, at_x, at_y) is None:
            continue
        if ground.can_stand(at_x, at_y):
            return at_x, at_y
        tries += 1
        if tries == _SHELTER_TRIES:
            break
    return behind

# Hot: mypyc may compile this module, so it must define no Struct.
"""Scenario events: bystanders, the stagecoach, a stampede, lawmen and zombies."""

from typing import Final

from standoff.games.gunfight.model.data import LAWMAN_NAMES, ZOMBIE_NAMES, ScenarioEvent
from standoff.games.gunfight.model.geometry import INCH, XY, Shape
from standoff.games.gunfight.model.ground import Ground
from standoff.games.gunfight.model.pieces import BYSTANDERS, LAWMEN, ZOMBIES, Figure
from standoff.games.gunfight.model.state import Gunfight
from standoff.games.gunfight.model.turn_events import Arrived, Crossed, Dodged, ScenarioEventRolled
from standoff.games.gunfight.rules.activation import Activate
from standoff.games.gunfight.rules.layout import EDGES, edge_strip, free_points
from standoff.games.gunfight.rules.wounds import aftermath, knock_down, take_hits

_ONCE_A_GAME: Final = {"lawmen": LAWMEN, "zombies": ZOMBIES}


def scenario_event(game: Gunfight) -> None:
    table, here = game.ground.terrain.events, {figure.side for figure in game.figures}
    repeats = [name for name, side in _ONCE_A_GAME.items() if side in here]
    dice = game.dice(2)
    while table[sum(dice) - 2] in repeats and not set(table) <= set(repeats):
        dice = game.dice(2)
    event: ScenarioEvent = "nothing" if table[sum(dice) - 2] in repeats else table[sum(dice) - 2]
    bystanders = game.gang(BYSTANDERS)
    if event == "bystander" and not bystanders:
        event = "nothing"
    game.tell(ScenarioEventRolled, dice, event)

    if event == "bystander":
        game.push(Activate(bystanders[game.roll("event", len(bystanders))].name, False))
    elif event == "stagecoach":
        _cross(game, event, game.tables.distances.stagecoach * INCH)
    elif event == "stampede":
        _cross(game, event, game.tables.distances.stampede * INCH)
    elif event == "lawmen":
        _arrive(game, [_newcomer(game, name, LAWMEN) for name in LAWMAN_NAMES])
    elif event == "zombies":
        names = ZOMBIE_NAMES[: game.dice(1)[0]]
        _arrive(game, [_newcomer(game, name, ZOMBIES) for name in names])


def _newcomer(game: Gunfight, name: str, side: int) -> Figure:
    card = game.tables.stranger(name, name.lower() if side == LAWMEN else "zombies")
    weapon = card.weapon if side == LAWMEN else None
    return Figure(name=name, side=side, class_=card.class_, weapon=weapon)


def _free_edge_points(game: Gunfight, edge: str) -> list[XY]:
    strip = edge_strip(game.ground, edge, game.tables.distances.home * INCH)
    middle = (strip.left + strip.right) // 2, (strip.top + strip.bottom) // 2
    return free_points(game, strip, middle)


def _arrive(game: Gunfight, group: list[Figure]) -> None:
    rooms = [(edge, points) for edge in EDGES if (points := _free_edge_points(game, edge))]
    if not rooms:
        return
    edge, points = rooms[game.roll("event", len(rooms))]
    group = group[: len(points)]
    game.figures += group
    for figure, (x, y) in zip(group, points, strict=False):
        facing = game.ground.facing_middle(x, y)
        game.change(figure.name, status="standing", x=x, y=y, facing=facing)
    game.tell(Arrived, group[0].side, edge, tuple([figure.name for figure in group]))


def clear_lanes(ground: Ground, edge: str, width: int) -> list[Shape]:
    """The lanes that cross the whole table and miss all opaque scenery."""
    if edge in ("north", "south"):
        starts = range(0, ground.width - width + 1, INCH)
        lanes = [Shape(edge, start, 0, start + width, ground.depth) for start in starts]
    else:
        starts = range(0, ground.depth - width + 1, INCH)
        lanes = [Shape(edge, 0, start, ground.width, start + width) for start in starts]
    return [lane for lane in lanes if not any(_overlap(lane, tall) for tall in ground.opaque)]


def _overlap(one: Shape, other: Shape) -> bool:
    across = one.left < other.right and other.left < one.right
    return across and one.top < other.bottom and other.top < one.bottom


def _cross(game: Gunfight, what: ScenarioEvent, width: int) -> None:
    ways = [lanes for edge in EDGES if (lanes := clear_lanes(game.ground, edge, width))]
    if not ways:
        game.tell(Crossed, what, None)
        return
    lanes = ways[game.roll("event", len(ways))]
    lane = lanes[game.roll("event", len(lanes))]
    game.tell(Crossed, what, lane.name, (lane.left, lane.top, lane.right, lane.bottom))
    nerve_tests: list[str] = []
    for figure in game.fighting():
        if lane.is_near(figure.x, figure.y, 0):
            dice = game.dice(0 if figure.status == "out" else 1)
            clear = sum(dice) >= game.tables.pack.dodge
            game.tell(Dodged, figure.name, dice, clear)
            if not clear:
                nerve_tests += take_hits(game, figure.name, 1, False)
                knock_down(game, figure.name)
    aftermath(game, nerve_tests)

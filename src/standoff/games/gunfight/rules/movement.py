# Hot: mypyc may compile this module, so it must define no Struct.
"""The effects of moving: others track the figure, aims are lost, and items are picked up."""

from collections.abc import Callable
from typing import Final

from standoff.games.gunfight.model.events import Did, Moved, PickedUp, Tracked
from standoff.games.gunfight.model.geometry import (
    INCH,
    along,
    bearing,
    distance,
    in_front,
    passes_within,
)
from standoff.games.gunfight.model.pieces import BYSTANDERS, CONSCIOUS, ZOMBIES, Figure
from standoff.games.gunfight.model.state import Gunfight
from standoff.games.gunfight.rules.landmarks import describe_point
from standoff.games.gunfight.rules.paths import TOLERANCE
from standoff.games.gunfight.rules.shots import sees
from standoff.games.gunfight.rules.wounds import lose_aim

_SIGHT_STEP: Final = 50
"""A watcher's sight of a mover is tested at steps this long."""


def furthest(dist: int, allowed: Callable[[int], bool]) -> int:
    """Bisects for about the greatest distance up to `dist` that `allowed` accepts."""
    if allowed(dist):
        return dist
    low, high = 0, dist
    while high - low > TOLERANCE:
        middle = (low + high) // 2
        low, high = (middle, high) if allowed(middle) else (low, middle)
    return low


def walk(game: Gunfight, figure: Figure, x: int, y: int, facing: int | None = None) -> None:
    """Goes in a straight line. Unless told otherwise, the figure then faces that way."""
    _pick_up(game, _travel(game, figure, x, y, facing))


def _travel(game: Gunfight, figure: Figure, x: int, y: int, facing: int | None) -> Figure:
    goes = (x, y) != (figure.x, figure.y)
    if facing is None:
        facing = bearing(figure.x, figure.y, x, y) if goes else figure.facing
    if goes or facing != figure.facing:
        game.tell(Moved, figure.name, (figure.x, figure.y), (x, y), describe_point(game, x, y))
    else:
        game.tell(Did, figure.name, "stay")
    if goes:
        lose_aim(game, figure)
        for watcher in game.figures:
            if watcher.side != figure.side and watcher.status in CONSCIOUS:
                _watch(game, watcher, figure, x, y)
    return game.change(figure.name, x=x, y=y, facing=facing)


def _watch(game: Gunfight, watcher: Figure, mover: Figure, x: int, y: int) -> None:
    """Tracking, and an aim that is lost on the way even if the mover comes back into sight."""
    near = game.tables.distances.tracking * INCH
    tracks = (
        game.rules.tracking
        and passes_within(mover.x, mover.y, x, y, watcher.x, watcher.y, near)
        and watcher.status == "standing"
        and not watcher.shaken
        and mover.side != BYSTANDERS
        and watcher.side != ZOMBIES
        and watcher.name not in game.not_tracking
    )
    if not ((tracks or watcher.aim == mover.name) and sees(game, watcher, mover)):
        return
    last, length = (mover.x, mover.y), distance(mover.x, mover.y, x, y)
    aim_target = None if watcher.aim in (None, mover.name) else game.find(watcher.aim or "")
    for dist in range(_SIGHT_STEP, length + _SIGHT_STEP, _SIGHT_STEP):
        at_x, at_y = along(mover.x, mover.y, x, y, min(dist, length))
        if not game.ground.in_sight(watcher.x, watcher.y, at_x, at_y):
            break
        if _keeps_in_front(watcher, at_x, at_y, aim_target):
            last = at_x, at_y
    facing = bearing(watcher.x, watcher.y, last[0], last[1])
    tracks = tracks and _keeps_in_front(watcher, last[0], last[1], aim_target)
    if tracks and facing != watcher.facing:
        game.change(watcher.name, facing=facing)
        game.tell(Tracked, watcher.name, mover.name)
    if watcher.aim == mover.name and last != (x, y):
        lose_aim(game, watcher)


def _keeps_in_front(watcher: Figure, x: int, y: int, aim_target: Figure | None) -> bool:
    """Whether turning to x,y keeps the aim's target in front. Or a decoy could spoil any aim."""
    facing = bearing(watcher.x, watcher.y, x, y)
    return aim_target is None or in_front(watcher.x, watcher.y, facing, aim_target.x, aim_target.y)


def _pick_up(game: Gunfight, figure: Figure) -> None:
    found = [drop for drop in game.drops if game.can_reach(figure, drop.x, drop.y)]
    if found and figure.side >= 0:
        items = tuple([drop.item for drop in found])
        game.drops = tuple([drop for drop in game.drops if drop not in found])
        game.change(figure.name, items=figure.items + items)
        game.tell(PickedUp, figure.name, items)
        if "loot" in items:
            game.break_lull()


def leave(game: Gunfight, figure: Figure, x: int, y: int) -> None:
    game.leave_fight(_travel(game, figure, x, y, None).name, "left")
    if "loot" in figure.items:
        game.win("loot", (figure.side,))

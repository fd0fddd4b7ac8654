# Hot: mypyc may compile this module, so it must define no Struct.
"""How far a roll takes a figure, and what happens as it goes."""

from collections.abc import Callable
from typing import Final

from standoff.games.gunfight.events import Did, Moved, PickedUp, Tracked
from standoff.games.gunfight.geometry import (
    INCH,
    XY,
    along,
    bearing,
    distance,
    in_front,
    passes_within,
    within,
)
from standoff.games.gunfight.injuries import serious_wounds, suffers
from standoff.games.gunfight.pieces import BYSTANDERS, IN_FIGHT, ZOMBIES, Figure
from standoff.games.gunfight.rays import NEAR_ENOUGH, Ray
from standoff.games.gunfight.shots import sees
from standoff.games.gunfight.state import Gunfight
from standoff.games.gunfight.wounds import lose_aim

Dice = tuple[int, ...]

_SHUFFLE: Final = 10
"""A figure that cannot stand where it would stop steps back by this much at a time."""
_ROUNDING: Final = 2
_GLANCE: Final = 50
"""A watcher's sight of a mover is tested at steps this long."""


def movement_dice(game: Gunfight, figure: Figure, firing: bool) -> int:
    if game.ground.indoors(figure.x, figure.y) is not None:
        return 1
    row = game.tables.classes[figure.class_]
    lost = serious_wounds(figure) + suffers(figure, "slowed")
    return max(1, (row.move_and_fire if firing else row.move) - lost)


def must_go_whole_roll(game: Gunfight, figure: Figure) -> bool:
    return game.rules.whole_roll or game.tables.classes[figure.class_].whole_roll


def strides(dice: Dice, slowed: bool) -> list[int]:
    """What each die is worth. An obstacle costs the highest die, or half of a single one."""
    lengths = [die * INCH for die in dice]
    if slowed and len(lengths) == 1:
        return [lengths[0] // 2]
    if slowed:
        lengths.remove(max(lengths))
    return lengths


def furthest(far: int, allowed: Callable[[int], bool]) -> int:
    """The greatest distance up to `far`, near enough, for a test that fails from some point on."""
    if allowed(far):
        return far
    low, high = 0, far
    while high - low > NEAR_ENOUGH:
        middle = (low + high) // 2
        low, high = (middle, high) if allowed(middle) else (low, middle)
    return low


def reach(game: Gunfight, figure: Figure, dice: Dice, x: int, y: int, wanted: int) -> int:
    """How much of `wanted` the dice give, on the line through x,y."""
    ground, far = game.ground, min(wanted, sum(dice) * INCH)
    ray = Ray(ground, figure.x, figure.y, x, y)
    return ray.reach(far, sum(strides(dice, True)), ground.obstacles, ground.solid)


def landing(game: Gunfight, figure: Figure, dice: Dice, x: int, y: int) -> XY:
    """Where a figure stops, if it heads for x,y on this roll."""
    wanted = distance(figure.x, figure.y, x, y)
    stop = _footing(game, figure, x, y, reach(game, figure, dice, x, y, wanted))
    if not must_go_whole_roll(game, figure) or _may_stop_short(game, figure, dice, stop):
        return stop
    # Ignoring the last die may still leave it within reach of what it was heading for.
    least = sum(strides(dice, game.ground.is_slow(figure.x, figure.y, x, y))[:-1]) + _ROUNDING
    if wanted < least:
        stop = _footing(game, figure, x, y, reach(game, figure, dice, x, y, least))
        near = within(x, y, stop[0], stop[1], game.tables.distances.reach * INCH)
        if near and _may_stop_short(game, figure, dice, stop):
            return stop
    return _footing(game, figure, x, y, reach(game, figure, dice, x, y, sum(dice) * INCH))


def _footing(game: Gunfight, figure: Figure, x: int, y: int, far: int) -> XY:
    ground = game.ground
    while far > 0:
        to_x, to_y = along(figure.x, figure.y, x, y, far)
        if (
            ground.can_stand(to_x, to_y)
            and game.crowded_by(to_x, to_y, figure.name) is None
            and ground.is_clear(figure.x, figure.y, to_x, to_y)
        ):
            return to_x, to_y
        far -= _SHUFFLE
    return figure.x, figure.y


def _may_stop_short(game: Gunfight, figure: Figure, dice: Dice, stop: XY) -> bool:
    x, y = stop
    hands = game.tables.distances.reach * INCH
    for other in game.figures:
        if (
            other.side != figure.side
            and other.status in IN_FIGHT
            and within(x, y, other.x, other.y, hands)
        ):
            return True
    lengths = strides(dice, game.ground.is_slow(figure.x, figure.y, x, y))
    if distance(figure.x, figure.y, x, y) < sum(lengths[:-1]):
        return False
    return (
        any(within(x, y, spot.x, spot.y, hands) for spot in game.treasure)
        or any(within(x, y, drop.x, drop.y, hands) for drop in game.drops)
        or game.ground.is_by_scenery(x, y, game.tables.distances.cover * INCH)
    )


def gets_off(game: Gunfight, figure: Figure, dice: Dice, x: int, y: int) -> bool:
    wanted = distance(figure.x, figure.y, x, y)
    return reach(game, figure, dice, x, y, wanted) == wanted


def walk(game: Gunfight, figure: Figure, x: int, y: int, facing: int | None = None) -> None:
    """Goes in a straight line. Unless told otherwise, the figure then faces that way."""
    _pick_up(game, _travel(game, figure, x, y, facing))


def _travel(game: Gunfight, figure: Figure, x: int, y: int, facing: int | None) -> Figure:
    goes = (x, y) != (figure.x, figure.y)
    if facing is None:
        facing = bearing(figure.x, figure.y, x, y) if goes else figure.facing
    if goes or facing != figure.facing:
        game.tell(Moved, figure.name, (figure.x, figure.y), (x, y))
    else:
        game.tell(Did, figure.name, "stay")
    if goes:
        for watcher in game.figures:
            if watcher.side != figure.side and watcher.status == "standing":
                _watch(game, watcher, figure, x, y)
    return game.change(figure.name, x=x, y=y, facing=facing)


def _watch(game: Gunfight, watcher: Figure, mover: Figure, x: int, y: int) -> None:
    """Tracking, and an aim that is lost on the way even if the mover comes back into sight."""
    near = game.tables.distances.tracking * INCH
    tracks = (
        game.rules.tracking
        and passes_within(mover.x, mover.y, x, y, watcher.x, watcher.y, near)
        and not watcher.shaken
        and mover.side != BYSTANDERS
        and watcher.side != ZOMBIES
        and watcher.name not in game.not_tracking
    )
    if not ((tracks or watcher.aim == mover.name) and sees(game, watcher, mover)):
        return
    last, whole = (mover.x, mover.y), distance(mover.x, mover.y, x, y)
    mark = None if watcher.aim in (None, mover.name) else game.find(watcher.aim or "")
    for far in range(_GLANCE, whole + _GLANCE, _GLANCE):
        at_x, at_y = along(mover.x, mover.y, x, y, min(far, whole))
        if not game.ground.in_sight(watcher.x, watcher.y, at_x, at_y):
            break
        if _keeps_in_front(watcher, at_x, at_y, mark):
            last = at_x, at_y
    facing = bearing(watcher.x, watcher.y, last[0], last[1])
    tracks = tracks and _keeps_in_front(watcher, last[0], last[1], mark)
    if tracks and facing != watcher.facing:
        game.change(watcher.name, facing=facing)
        game.tell(Tracked, watcher.name, mover.name)
    if watcher.aim == mover.name and last != (x, y):
        lose_aim(game, watcher)


def _keeps_in_front(watcher: Figure, x: int, y: int, mark: Figure | None) -> bool:
    """Whether turning to x,y leaves an aim whole. Otherwise a decoy could spoil any aim."""
    facing = bearing(watcher.x, watcher.y, x, y)
    return mark is None or in_front(watcher.x, watcher.y, facing, mark.x, mark.y)


def _pick_up(game: Gunfight, figure: Figure) -> None:
    found = [drop for drop in game.drops if game.can_reach(figure, drop.x, drop.y)]
    if found and figure.side >= 0:
        items = tuple([drop.item for drop in found])
        game.drops = tuple([drop for drop in game.drops if drop not in found])
        game.change(figure.name, items=figure.items + items)
        game.tell(PickedUp, figure.name, items)


def leave(game: Gunfight, figure: Figure, x: int, y: int) -> None:
    game.leave_fight(_travel(game, figure, x, y, None).name, "left")
    if "loot" in figure.items:
        game.win("loot", (figure.side,))

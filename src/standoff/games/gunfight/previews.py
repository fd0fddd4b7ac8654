"""What a move to any point, or a throw at one, would come to, from a view alone."""

from msgspec import Struct

from standoff.engine.records import Move
from standoff.games.gunfight import odds, refusals
from standoff.games.gunfight.dynamite import can_fly
from standoff.games.gunfight.geometry import INCH, XY, within
from standoff.games.gunfight.ground import ELBOW_ROOM
from standoff.games.gunfight.moves import Go, Leave, Throw
from standoff.games.gunfight.paths import Dice, Path, movement_dice, must_go_whole_roll
from standoff.games.gunfight.pieces import Figure
from standoff.games.gunfight.state import Gunfight
from standoff.games.gunfight.view import GunfightView, as_seen


class Preview(Struct, frozen=True, kw_only=True):
    refusal: str | None = None
    percent: int = 0
    """That the figure stops at the point, gets off the table, or has the point in its blast."""
    falls: int = 0
    end: XY | None = None
    """Where it stops, if the dice are down."""


def preview_of(view: GunfightView, move: Move) -> Preview | None:
    step = view.steps[-1] if view.seat in view.waiting else {"step": ""}
    if step["step"] not in ("act", "moving") or not isinstance(move, Go | Leave | Throw):
        return None
    game = as_seen(view)
    figure = game.figure(str(step["figure"]))
    if step["step"] == "moving":
        rolled = tuple(map(int, str(step["dice"])))
        return None if isinstance(move, Throw) else _of_rolled(game, figure, move, rolled)
    if reason := refusals.of_action(game, figure, move):
        return Preview(refusal=reason)
    return _of_throw(game, move) if isinstance(move, Throw) else _of_move(game, figure, move)


def _of_rolled(game: Gunfight, figure: Figure, way: Go | Leave, dice: Dice) -> Preview:
    if reason := refusals.of_path(game, figure, way):
        return Preview(refusal=reason)
    path = Path(game, figure, way.x, way.y)
    arrives = _arrives(game, figure, path, way, dice)
    end = (way.x, way.y) if arrives and isinstance(way, Leave) else path.landing(dice)
    return Preview(percent=100 * arrives, end=end)


def _of_move(game: Gunfight, figure: Figure, way: Go | Leave) -> Preview:
    count = movement_dice(game, figure, isinstance(way, Go) and way.firing)
    falls_on, path = game.tables.classes[figure.class_].falls_on, Path(game, figure, way.x, way.y)
    rolls = odds.safe_rolls(count, falls_on)
    good = sum(ways for dice, ways in rolls if _arrives(game, figure, path, way, dice))
    return Preview(
        percent=odds.percent(good / 6**count), falls=odds.percent(odds.to_fall(count, falls_on))
    )


def _arrives(game: Gunfight, figure: Figure, path: Path, way: Go | Leave, dice: Dice) -> bool:
    """A whole roll seldom ends on the very point, so for that an inch is near enough."""
    if isinstance(way, Leave):
        return path.reaches_end(dice)
    end, best = path.landing(dice), path.last_footing()
    if must_go_whole_roll(game, figure) and within(*end, way.x, way.y, INCH):
        return True
    return within(*end, *best, 0 if best == (way.x, way.y) else ELBOW_ROOM)


def _of_throw(game: Gunfight, throw: Throw) -> Preview:
    """A long scatter still leaves the point in the blast, if a wall or the edge cuts it short."""
    radius = game.tables.dynamite[throw.item].radius
    short = min(6, radius + 1) / 6
    if short == 1:
        return Preview(percent=100)
    stopped = sum(not can_fly(game, throw.x, throw.y, way, radius * INCH + 1) for way in range(360))
    return Preview(percent=odds.percent(1 - (1 - short) * (1 - stopped / 360)))

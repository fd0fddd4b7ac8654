"""Predicts the outcome of a move or a throw to any point, from a view alone."""

from msgspec import Struct
from msgspec.structs import replace

from standoff.engine.model import Move
from standoff.games.gunfight.model.data import Dice
from standoff.games.gunfight.model.geometry import INCH, XY, along, bearing, distance, within
from standoff.games.gunfight.model.ground import CLEARANCE, first_intersecting
from standoff.games.gunfight.model.moves import Go, Leave, Reposition, Throw
from standoff.games.gunfight.model.pieces import Figure
from standoff.games.gunfight.model.state import Gunfight
from standoff.games.gunfight.model.view import GunfightView
from standoff.games.gunfight.rules import odds, options
from standoff.games.gunfight.rules.actions import Moving
from standoff.games.gunfight.rules.activation import Act
from standoff.games.gunfight.rules.dynamite import can_fly
from standoff.games.gunfight.rules.paths import Path, falls_on, movement_dice, must_go_whole_roll
from standoff.games.gunfight.rules.views import public_state, question_of


class Preview(Struct, frozen=True, kw_only=True):
    refusal: str | None = None
    percent: int = 0
    """The chance that the figure stops at the point, leaves the table, or blasts the point."""
    end: XY | None = None
    """Where it stops, on these dice or else on arriving. The point itself may have no room."""
    obstacle: str | None = None
    """The first on the way, which costs a die."""
    targets: list[str] | None = None
    """For a move and fire, whom it could fire at from there."""


def preview_of(view: GunfightView, move: Move) -> Preview | None:
    step = question_of(view) if view.seat in view.waiting else None
    if not (isinstance(step, Act | Moving) and isinstance(move, Go | Leave | Reposition | Throw)):
        return None
    game = public_state(view)
    figure = game.figure(step.figure)
    if reason := step.refusal(game, figure.side, move):
        return Preview(refusal=reason)
    if isinstance(move, Reposition):
        return Preview(percent=100, end=(move.x, move.y))
    if isinstance(move, Throw):
        return _preview_throw(game, move)
    if isinstance(step, Moving):
        return _preview_rolled_move(game, figure, move, step)
    return _preview_move(game, figure, move)


def _preview_rolled_move(game: Gunfight, figure: Figure, way: Go | Leave, step: Moving) -> Preview:
    path, dice = Path(game, figure, way), step.roll()
    end = path.landing(dice)
    return Preview(
        percent=100 * _arrives(game, figure, path, way, dice),
        end=end,
        obstacle=_obstacle(game, figure, path, dice),
        targets=_targets(game, figure, end) if step.firing and not path.leaves(dice) else None,
    )


def _preview_move(game: Gunfight, figure: Figure, way: Go | Leave) -> Preview:
    firing = isinstance(way, Go) and way.firing
    count, path = movement_dice(game, figure, firing), Path(game, figure, way)
    rolls = odds.safe_rolls(count, falls_on(game, figure))
    good = sum(ways for dice, ways in rolls if _arrives(game, figure, path, way, dice))
    obstacle = _obstacle(game, figure, path, (6,) * count)
    if not good:
        return Preview(obstacle=obstacle)
    end = (way.x, way.y) if isinstance(way, Leave) else path.last_standing_point()
    return Preview(
        percent=odds.percent(good / 6**count),
        end=end,
        obstacle=obstacle,
        targets=_targets(game, figure, end) if firing else None,
    )


def _obstacle(game: Gunfight, figure: Figure, path: Path, dice: Dice) -> str | None:
    start, goal = (figure.x, figure.y), path.last_standing_point()
    end = along(*start, *goal, min(distance(*start, *goal), sum(dice) * INCH))
    met = first_intersecting(game.ground.obstacles, *start, *end)
    return None if met is None else met.name


def _targets(game: Gunfight, figure: Figure, end: XY) -> list[str]:
    facing = figure.facing if end == (figure.x, figure.y) else bearing(figure.x, figure.y, *end)
    there = replace(figure, x=end[0], y=end[1], facing=facing)
    return [target.name for target in options.targets(game, there, False)]


def _arrives(game: Gunfight, figure: Figure, path: Path, way: Go | Leave, dice: Dice) -> bool:
    """A whole roll seldom ends on the very point, so for that an inch is near enough."""
    if isinstance(way, Leave):
        return path.leaves(dice)
    end, best = path.landing(dice), path.last_standing_point()
    if must_go_whole_roll(game, figure) and within(*end, way.x, way.y, INCH):
        return True
    return within(*end, *best, 0 if best == (way.x, way.y) else CLEARANCE)


def _preview_throw(game: Gunfight, throw: Throw) -> Preview:
    """A long scatter still leaves the point in the blast, if a wall or the edge cuts it short."""
    radius = game.tables.dynamite[throw.item].radius
    short = min(6, radius + 1) / 6
    if short == 1:
        return Preview(percent=100)
    stopped = sum(not can_fly(game, throw.x, throw.y, way, radius * INCH + 1) for way in range(360))
    return Preview(percent=odds.percent(1 - (1 - short) * (1 - stopped / 360)))

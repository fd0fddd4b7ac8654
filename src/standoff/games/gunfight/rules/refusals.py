# Hot: mypyc may compile this module, so it must define no Struct.
"""Why an action is illegal. Each function returns the broken rule, or None."""

from typing import Final

from standoff.engine.model import Move
from standoff.games.gunfight.model import moves
from standoff.games.gunfight.model.data import MAX_CHARGES
from standoff.games.gunfight.model.geometry import INCH, Outline, Shape, any_near, distance, inches
from standoff.games.gunfight.model.ground import CLEARANCE, first_intersecting
from standoff.games.gunfight.model.moves import Aim, Fight, Fire, Go, Leave, Plain, Throw
from standoff.games.gunfight.model.pieces import CONSCIOUS, IN_FIGHT, Figure
from standoff.games.gunfight.model.state import Gunfight, good_arms, has_effect
from standoff.games.gunfight.rules.gifts import never
from standoff.games.gunfight.rules.shots import can_hold_gun, faces, is_hidden, weapon_dice
from standoff.games.gunfight.rules.treasure import spot_in_reach

_GUN_PROBLEMS: Final = {
    "empty": "is empty: reload it first",
    "jammed": "is jammed: fix the jam first",
    "ruined": "is ruined",
}
# Every activation tries every plain move, and strings compare far faster than Structs.
_NOTHING: Final[str] = moves.NOTHING.words
_RECOVER: Final[str] = moves.RECOVER.words
_GET_UP: Final[str] = moves.GET_UP.words
_RELOAD: Final[str] = moves.RELOAD.words
_FIX_JAM: Final[str] = moves.FIX_JAM.words
_SEARCH: Final[str] = moves.SEARCH.words
_DRINK: Final[str] = moves.DRINK.words
_MOVE: Final[str] = moves.MOVE.words
_MOVE_AND_FIRE: Final[str] = moves.MOVE_AND_FIRE.words
_DUCK: Final[str] = moves.DUCK.words


def action_refusal(game: Gunfight, figure: Figure, move: Move) -> str | None:
    if figure.status not in CONSCIOUS:
        return f"{figure.name} is in no state to act."
    words = move.words if type(move) is Plain else ""
    if words == _NOTHING:
        return None
    if reason := _posture_refusal(figure, words):
        return reason
    if words:
        return _plain_refusal(game, figure, words)
    match move:
        case moves.Reposition():
            return _reposition_refusal(game, figure, move)
        case Go():
            return _moving_refusal(game, figure, move.firing) or path_refusal(game, figure, move)
        case Leave():
            return _moving_refusal(game, figure, False) or path_refusal(game, figure, move)
        case Fire():
            return shot_refusal(game, figure, move, pivots=True)
        case Aim():
            if never(game, figure, "aim"):
                return f"{figure.name} cannot aim."
            if figure.aim == move.target:
                return f"{figure.name} is already aiming at {move.target}. Aim does not stack."
            return shot_refusal(game, figure, Fire(move.target), pivots=False)
        case Fight():
            return _target_refusal(game, figure, move.target) or _fight_refusal(game, figure, move)
        case Throw():
            return _throw_refusal(game, figure, move)
    return f"Choose {figure.name}'s action."


def _posture_refusal(figure: Figure, words: str) -> str | None:
    if words == _RECOVER:
        return None if figure.shaken or figure.ducked else f"{figure.name} has no need to recover."
    if figure.shaken:
        return f"{figure.name} must recover first."
    if figure.ducked and (figure.status == "down" or words not in (_RELOAD, _FIX_JAM, _DRINK)):
        return f"{figure.name} has ducked back, and must recover first."
    if figure.status == "down" and words != _GET_UP:
        return f"{figure.name} is down, and must get up first."
    return None


def _plain_refusal(game: Gunfight, figure: Figure, words: str) -> str | None:
    name = figure.name
    if words in (_MOVE, _MOVE_AND_FIRE):
        return _moving_refusal(game, figure, words == _MOVE_AND_FIRE)
    if words in (_RELOAD, _FIX_JAM):
        needed = "empty" if words == _RELOAD else "jammed"
        if figure.gun != needed:
            return f"{name}'s gun is {figure.gun}, not {needed}."
        return None if len(good_arms(figure)) == 2 else f"That takes both of {name}'s arms."
    if words == _GET_UP:
        return None if figure.status == "down" else f"{name} is already standing."
    if words == _DUCK:
        near, safe = game.tables.distances.cover, game.rules.safe_ducking
        shelters = game.ground.scenery if safe else game.ground.low
        if any_near(shelters, figure.x, figure.y, near * INCH):
            return None
        return f'{name} needs {"scenery" if safe else "cover"} within {near}" to duck behind.'
    if words == _SEARCH:
        if spot_in_reach(game, figure) is not None:
            return None
        return f'There is no Treasure Spot within {game.tables.distances.reach}" of {name}.'
    if words == _DRINK:
        if "whisky" not in figure.items:
            return f"{name} has no whisky."
        return None if figure.wounds else f"{name} has no wound for whisky to heal."
    return None if words == _RECOVER else f"Choose {name}'s action."


def _moving_refusal(game: Gunfight, figure: Figure, firing: bool) -> str | None:
    if has_effect(figure, "immobile"):
        return f"{figure.name} is immobile."
    if firing and never(game, figure, "move_and_fire"):
        return f"{figure.name} cannot move and fire."
    return _gun_refusal(game, figure) if firing else None


def path_refusal(game: Gunfight, figure: Figure, move: Go | Leave) -> str | None:
    ground, x, y = game.ground, move.x, move.y
    if (x, y) == (figure.x, figure.y):
        return f"{figure.name} is already there."
    if isinstance(move, Leave) and not (x in (0, ground.width) or y in (0, ground.depth)):
        return "To leave, name a point on the table's edge."
    return point_refusal(game, x, y) or _blocked_refusal(game, figure, x, y)


def point_refusal(game: Gunfight, x: int, y: int) -> str | None:
    if game.ground.on_table(x, y):
        return None
    size = f'{inches(game.ground.width)}" by {inches(game.ground.depth)}"'
    return f"That point is off the table, which is {size}."


def _blocked_refusal(game: Gunfight, figure: Figure, x: int, y: int) -> str | None:
    if not (blocker := _blocker(game.ground.solid, figure, x, y)):
        return None
    return f"The path is blocked by {blocker}: {figure.name} moves in a straight line."


def standing_refusal(game: Gunfight, name: str, x: int, y: int) -> str | None:
    if not game.ground.can_stand(x, y):
        scenery = any_near(game.ground.scenery, x, y, CLEARANCE)
        thing = "the table's edge" if scenery is None else _shape_name(scenery)
        return point_refusal(game, x, y) or f"There is no room to stand so close to {thing}."
    other = game.crowded_by(x, y, name)
    return None if other is None else f"{other.name} is standing there."


def _reposition_refusal(game: Gunfight, figure: Figure, move: moves.Reposition) -> str | None:
    x, y, limit = move.x, move.y, game.tables.distances.reposition
    dist = distance(figure.x, figure.y, x, y)
    if dist == 0:
        return None
    if has_effect(figure, "immobile"):
        return f"{figure.name} is immobile, and can only turn on the spot."
    if dist > limit * INCH:
        return f'A figure repositions {limit}" at most, and that is {inches(dist)}".'
    if reason := point_refusal(game, x, y):
        return reason
    if 2 * dist > limit * INCH and game.ground.is_slow(figure.x, figure.y, x, y):
        return f'Over an obstacle or rough ground, the limit is {inches(limit * INCH // 2)}".'
    return _blocked_refusal(game, figure, x, y) or standing_refusal(game, figure.name, x, y)


def _gun_refusal(game: Gunfight, figure: Figure) -> str | None:
    if not can_hold_gun(game, figure):
        return f"{figure.name} has not the arms to hold a {figure.weapon or 'gun'}."
    return None if figure.gun == "ready" else f"{figure.name}'s gun {_GUN_PROBLEMS[figure.gun]}."


def _target_refusal(game: Gunfight, figure: Figure, name: str) -> str | None:
    target = game.find(name)
    if target is None or target.status not in IN_FIGHT:
        return f"{name} is not in the fight."
    return f"{name} is in {figure.name}'s own gang." if target.side == figure.side else None


def shot_refusal(game: Gunfight, figure: Figure, move: Fire, *, pivots: bool) -> str | None:
    if reason := _gun_refusal(game, figure) or _target_refusal(game, figure, move.target):
        return reason
    target = game.figure(move.target)
    if is_hidden(game, target, figure.x, figure.y):
        return f"{target.name} has ducked back, out of sight."
    if blocker := _blocker(game.ground.opaque, figure, target.x, target.y):
        return f"{target.name} is out of sight, behind {blocker}."
    if not (pivots or faces(figure, target)):
        return f"{target.name} is out of sight, behind {figure.name}'s back."
    if weapon_dice(game, figure, target.x, target.y) is None:
        dist = inches(distance(figure.x, figure.y, target.x, target.y))
        return f'{target.name} is {dist}" away, out of range of a {figure.weapon}.'
    if move.blazing and never(game, figure, "blaze"):
        return f"{figure.name} cannot blaze away."
    if move.blazing and figure.aim == target.name:
        return "There is no blazing away with an aimed shot."
    return None


def _fight_refusal(game: Gunfight, figure: Figure, move: Fight) -> str | None:
    target, limit = game.figure(move.target), game.tables.distances.reach
    dist = distance(figure.x, figure.y, target.x, target.y)
    if dist > limit * INCH:
        return f'Hand to hand is within {limit}", and {target.name} is {inches(dist)}" away.'
    return _blocked_refusal(game, figure, target.x, target.y)


def _throw_refusal(game: Gunfight, figure: Figure, move: Throw) -> str | None:
    if move.item not in figure.items:
        return f"{figure.name} has no {move.item} of dynamite."
    if not good_arms(figure):
        return f"{figure.name} has no arm to throw with."
    if len(game.charges) >= MAX_CHARGES:
        return f"No more than {MAX_CHARGES} charges can be lit at once."
    dist = distance(figure.x, figure.y, move.x, move.y)
    limit = game.tables.dynamite[move.item].throw
    if dist > limit * INCH:
        return f'A {move.item} can be thrown {limit}", and that is {inches(dist)}".'
    if reason := point_refusal(game, move.x, move.y):
        return reason
    blocker = _blocker(game.ground.opaque, figure, move.x, move.y)
    return f"That point is out of sight, behind {blocker}." if blocker else None


def _blocker(shapes: list[Shape], figure: Figure, x: int, y: int) -> str | None:
    """The name of what stands between the figure and x,y."""
    shape = first_intersecting(shapes, figure.x, figure.y, x, y)
    return None if shape is None else _shape_name(shape)


def _shape_name(shape: Shape) -> str:
    return f"a wall of the {shape.name}" if isinstance(shape, Outline) else shape.name

# Hot: mypyc may compile this module, so it must define no Struct.
"""The legal actions that are offered for a figure."""

from typing import Final

from standoff.engine.model import Blank, Move, Point
from standoff.games.gunfight.model import moves
from standoff.games.gunfight.model.data import DYNAMITE
from standoff.games.gunfight.model.geometry import INCH, within
from standoff.games.gunfight.model.moves import Aim, Fight, Fire, Throw
from standoff.games.gunfight.model.pieces import Figure
from standoff.games.gunfight.model.state import Gunfight, good_arms, has_effect
from standoff.games.gunfight.rules import refusals
from standoff.games.gunfight.rules.gifts import never
from standoff.games.gunfight.rules.samples import by_distance, enemies, repositions
from standoff.games.gunfight.rules.shots import can_fire, could_see, faces, weapon_dice

_PLAIN: Final = (
    *(moves.RECOVER, moves.GET_UP, moves.RELOAD, moves.FIX_JAM, moves.SEARCH),
    *(moves.DRINK, moves.MOVE_AND_FIRE, moves.MOVE, moves.DUCK),
)
_MAX_THROW_TARGETS: Final = 3


def is_ready(figure: Figure) -> bool:
    return figure.status == "standing" and not (figure.shaken or figure.ducked)


def strangers(game: Gunfight, figure: Figure) -> list[Figure]:
    """Every other side's figures in the fight, the nearest first."""
    side = figure.side
    return by_distance(figure, [other for other in game.fighting() if other.side != side])


def targets(game: Gunfight, figure: Figure, pivots: bool) -> list[Figure]:
    """Whom the figure can shoot at, the nearest first."""
    if not can_fire(game, figure):
        return []
    return [
        other
        for other in strangers(game, figure)
        if (pivots or faces(figure, other))
        and weapon_dice(game, figure, other.x, other.y) is not None
        and could_see(game, figure, other)
    ]


def can_move_and_fire(game: Gunfight, figure: Figure) -> bool:
    return can_fire(game, figure) and not never(game, figure, "move_and_fire")


def shots_at(game: Gunfight, figure: Figure, target: Figure) -> list[Fire]:
    shot, is_steady = Fire(target.name), figure.aim == target.name or never(game, figure, "blaze")
    return [shot] if is_steady else [shot, Fire(target.name, True)]


def actions(game: Gunfight, figure: Figure) -> list[Move]:
    offered: list[Move] = []
    candidates: list[Move] = list(_PLAIN)
    if is_ready(figure):
        x, y, distances = figure.x, figure.y, game.tables.distances
        reach, stride = distances.reach * INCH, distances.reposition * INCH
        for other in game.figures:
            if within(x, y, other.x, other.y, reach) and other.side != figure.side:
                candidates.insert(0, Fight(other.name))
        for target in targets(game, figure, True):
            offered += shots_at(game, figure, target)
            if (
                figure.aim != target.name
                and faces(figure, target)
                and not never(game, figure, "aim")
            ):
                offered.append(Aim(target.name))
        for item in DYNAMITE:
            if item in figure.items:
                nearest = enemies(game, figure)[:_MAX_THROW_TARGETS]
                candidates += [Throw(item, one.x, one.y) for one in nearest]
        # Most are too far, and wording a refusal for each would be slow.
        steps = repositions(game, figure)
        candidates += [step for step in steps if within(x, y, step.x, step.y, stride)]
    offered += [move for move in candidates if refusals.action_refusal(game, figure, move) is None]
    offered.append(moves.NOTHING)
    return offered


def point_blanks(game: Gunfight, templates: list[str]) -> list[Blank]:
    corner = (game.ground.width // INCH, game.ground.depth // INCH)
    return [Point(template, (0, 0), corner) for template in templates]


def action_blanks(game: Gunfight, figure: Figure) -> list[Blank]:
    if not is_ready(figure):
        return []
    templates = ["reposition {},{} facing {}"]
    if not has_effect(figure, "immobile"):
        firing = ["move {},{} and fire"] if can_move_and_fire(game, figure) else []
        templates = ["move {},{}", *firing, *templates, "leave {},{}"]
    if good_arms(figure):
        templates += [f"throw {item} {{}},{{}}" for item in DYNAMITE if item in figure.items]
    return point_blanks(game, templates)

# Hot: mypyc may compile this module, so it must define no Struct.
"""Chooses the actions of non-player figures: bystanders, lawmen and zombies."""

from typing import Final

from standoff.games.gunfight.model import moves
from standoff.games.gunfight.model.geometry import INCH, point_at
from standoff.games.gunfight.model.moves import Action, Fight, Fire, Go
from standoff.games.gunfight.model.pieces import BYSTANDERS, LAWMEN, Figure
from standoff.games.gunfight.model.state import Gunfight
from standoff.games.gunfight.model.turn_events import BystanderRolled
from standoff.games.gunfight.rules import refusals
from standoff.games.gunfight.rules.options import strangers, targets
from standoff.games.gunfight.rules.samples import covers, enemies, move_toward, moves_to_edge
from standoff.games.gunfight.rules.shots import shot_dice

_RECOVERY: Final[list[Action | None]] = [moves.RECOVER, moves.GET_UP]
_GUN_REPAIRS: Final[list[Action | None]] = [moves.RELOAD, moves.FIX_JAM]


def choose_action(game: Gunfight, figure: Figure) -> Action:
    """The first legal action in the figure's order of preference."""
    if figure.side == BYSTANDERS:
        candidates = _bystander(game, figure)
    elif figure.side == LAWMEN:
        candidates = _lawman(game, figure)
    else:
        candidates = _RECOVERY + _close_with(game, figure, strangers(game, figure))
    for candidate in candidates:
        if candidate is not None and refusals.action_refusal(game, figure, candidate) is None:
            return candidate
    return moves.NOTHING


def _hated_first(figures: list[Figure]) -> list[Figure]:
    return sorted(figures, key=lambda figure: not figure.hated)


def _targets(game: Gunfight, figure: Figure) -> list[Figure]:
    rivals = enemies(game, figure)
    return _hated_first([one for one in targets(game, figure, True) if one in rivals])


def _close_with(game: Gunfight, figure: Figure, others: list[Figure]) -> list[Action | None]:
    if not others:
        return []
    return [Fight(others[0].name), move_toward(game.ground, figure, others[0].x, others[0].y)]


def _shots(figures: list[Figure]) -> list[Action | None]:
    return [Fire(target.name) for target in figures]


def _lawman(game: Gunfight, figure: Figure) -> list[Action | None]:
    in_range = _targets(game, figure)
    good = [one for one in in_range if shot_dice(game, figure, one, False, False) > 0]
    chase = _close_with(game, figure, _hated_first(enemies(game, figure)))
    return _RECOVERY + _GUN_REPAIRS + _shots(good) + chase + _shots(in_range)


def _bystander(game: Gunfight, figure: Figure) -> list[Action | None]:
    dice = game.dice(2)
    urge = game.tables.pack.bystander[sum(dice) - 2]
    game.tell(BystanderRolled, figure.name, dice, urge)
    candidates: list[Action | None] = []
    if urge == "hide":
        if figure.ducked:
            return []
        candidates.append(moves.DUCK)
        for threat in enemies(game, figure)[:1]:
            candidates += [Go(x, y) for (x, y), _ in covers(game.ground, figure, threat, 24 * INCH)]
    elif urge == "flee":
        candidates += moves_to_edge(game.ground, figure)
    elif urge == "wander":
        # Any short step will do: a whole-roll move goes on from it, as far as a wall.
        x, y = point_at(figure.x, figure.y, game.roll("wander", 360), 20)
        candidates.append(Go(x, y))
    else:
        candidates += _shots(_targets(game, figure))
    return _RECOVERY + candidates

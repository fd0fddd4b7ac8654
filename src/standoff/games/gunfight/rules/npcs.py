# Hot: mypyc may compile this module, so it must define no Struct.
"""What bystanders, lawmen and zombies do. They play by the same rules as everyone else."""

from typing import Final

from standoff.games.gunfight.model import moves
from standoff.games.gunfight.model.geometry import INCH, heading
from standoff.games.gunfight.model.moves import Action, Fight, Fire, Go
from standoff.games.gunfight.model.pieces import BYSTANDERS, LAWMEN, Figure
from standoff.games.gunfight.model.state import Gunfight
from standoff.games.gunfight.model.turn_events import BystanderRolled
from standoff.games.gunfight.rules import refusals
from standoff.games.gunfight.rules.options import targets
from standoff.games.gunfight.rules.samples import by_distance, covers, enemies, way_to, ways_off
from standoff.games.gunfight.rules.shots import shot_dice

_ON_ITS_FEET: Final[list[Action | None]] = [moves.RECOVER, moves.GET_UP]
_GUN_READY: Final[list[Action | None]] = [moves.RELOAD, moves.FIX_JAM]


def choose_action(game: Gunfight, figure: Figure) -> Action:
    if figure.side == BYSTANDERS:
        wishes = _bystander(game, figure)
    elif figure.side == LAWMEN:
        wishes = _lawman(game, figure)
    else:
        prey = [other for other in game.fighting() if other.side != figure.side]
        wishes = _ON_ITS_FEET + _close_with(game, figure, by_distance(figure, prey))
    for wish in wishes:
        if wish is not None and refusals.of_action(game, figure, wish) is None:
            return wish
    return moves.NOTHING


def _hated_first(figures: list[Figure]) -> list[Figure]:
    return sorted(figures, key=lambda figure: not figure.hated)


def _marks(game: Gunfight, figure: Figure) -> list[Figure]:
    rivals = enemies(game, figure)
    return _hated_first([one for one in targets(game, figure, True) if one in rivals])


def _close_with(game: Gunfight, figure: Figure, others: list[Figure]) -> list[Action | None]:
    if not others:
        return []
    return [Fight(others[0].name), way_to(game.ground, figure, others[0].x, others[0].y)]


def _lawman(game: Gunfight, figure: Figure) -> list[Action | None]:
    shots: list[Action | None] = [Fire(mark.name) for mark in _marks(game, figure)]
    good: list[Action | None] = [
        Fire(mark.name)
        for mark in _marks(game, figure)
        if shot_dice(game, figure, mark, False, False) > 0
    ]
    chase = _close_with(game, figure, _hated_first(enemies(game, figure)))
    return _ON_ITS_FEET + _GUN_READY + good + chase + shots


def _bystander(game: Gunfight, figure: Figure) -> list[Action | None]:
    dice = game.dice(2)
    urge = game.tables.bystander[sum(dice) - 2]
    game.tell(BystanderRolled, figure.name, dice, urge)
    wishes: list[Action | None] = []
    if urge == "hide":
        if figure.ducked:
            return []
        wishes.append(moves.DUCK)
        for threat in enemies(game, figure)[:1]:
            wishes += [Go(x, y) for (x, y), _ in covers(game.ground, figure, threat, 24 * INCH)]
    elif urge == "flee":
        wishes += ways_off(game.ground, figure)
    elif urge == "wander":
        # Any short step will do: a Citizen goes on for the whole roll, or as far as a wall.
        x, y = heading(figure.x, figure.y, game.roll("wander", 360), 20)
        wishes.append(Go(x, y))
    else:
        wishes += [Fire(mark.name) for mark in _marks(game, figure)]
    return _ON_ITS_FEET + wishes

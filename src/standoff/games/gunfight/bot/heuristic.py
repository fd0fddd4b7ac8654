# Hot: mypyc may compile this module, so it must define no Struct.
"""A bot that scores each option once: the harm that it can do, and how good a place it ends in."""

from typing import Final

from standoff.engine.records import Move
from standoff.games.gunfight.bot.tactics import Tactics
from standoff.games.gunfight.model import moves
from standoff.games.gunfight.model.data import STANDING_OF
from standoff.games.gunfight.model.geometry import INCH
from standoff.games.gunfight.model.pieces import Figure
from standoff.games.gunfight.model.state import Gunfight
from standoff.games.gunfight.rules.actions import Firing, Moving
from standoff.games.gunfight.rules.activation import Act
from standoff.games.gunfight.rules.paths import movement_dice
from standoff.games.gunfight.rules.samples import destinations
from standoff.games.gunfight.rules.treasure import FoundWhisky, Healing

_WINS: Final = 100.0
_FIXED: Final[dict[Move, float]] = {
    moves.KEEP_GANG: 0.5,
    moves.PASS: 0.3,
    moves.RECOVER: 1.0,
    moves.GET_UP: 1.0,
    moves.RELOAD: 0.7,
    moves.FIX_JAM: 0.6,
    moves.SEARCH: 0.75,
    moves.DUCK: -0.2,
    moves.NOTHING: -0.1,
    moves.PASS_TURN: -1.0,
}
_TYPICAL_ROLL: Final[tuple[int, ...]] = (4, 3, 4, 3, 4, 3)


def scores(game: Gunfight, options: list[Move]) -> list[float]:
    step = game.steps[-1]
    if not isinstance(step, (Act, Moving, Firing, FoundWhisky, Healing)):
        return [_choice(game, move, place) for place, move in enumerate(options)]
    tactics = Tactics(game, game.figure(step.figure))
    if isinstance(step, Moving):
        return [_way(tactics, move, step.roll(), step.firing) for move in options]
    return [_action(tactics, move, isinstance(step, Firing)) for move in options]


def _choice(game: Gunfight, move: Move, place: int) -> float:
    """For the questions that are not about one figure's action."""
    if isinstance(move, moves.Deploy):
        return -0.03 * place  # places in cover come first
    if not isinstance(move, moves.Name):
        return _FIXED.get(move, 0.0)
    if move.verb == "pick":
        deck = game.tables.character_deck()
        return float(next(STANDING_OF[card.class_] for card in deck if card.name == move.figure))
    figure = game.figure(move.figure)
    if move.verb == "refuse":
        # The better of two fresh cards is more often than not better than a Gunman.
        return 2.0 - STANDING_OF[figure.class_]
    return _urgency(game, figure)


def _urgency(game: Gunfight, figure: Figure) -> float:
    if figure.status == "out":
        return -1.0
    tactics = Tactics(game, figure)
    if "loot" in figure.items or tactics.blast_risk(figure):
        return 3.0
    if figure.status == "down" or figure.shaken or figure.ducked:
        return tactics.danger(figure)
    return tactics.best_shot(figure, pivots=True, moved=False)


def _action(tactics: Tactics, move: Move, moved: bool) -> float:
    game, figure = tactics.game, tactics.figure
    if isinstance(move, moves.Fire):
        return tactics.shot(figure, game.figure(move.target), move.blazing, moved)
    if isinstance(move, moves.Aim):
        return tactics.aim(game.figure(move.target))
    if isinstance(move, moves.Fight):
        return tactics.fight(game.figure(move.target))
    if isinstance(move, moves.Throw):
        return tactics.throw(move)
    if isinstance(move, moves.Reposition):
        return tactics.step(move)
    if isinstance(move, moves.Heal):
        wound = move.wound
        return 2.0 * (wound.effect == "immobile") + wound.serious + 0.5 * bool(wound.effect)
    if move in (moves.MOVE, moves.MOVE_AND_FIRE):
        firing = move == moves.MOVE_AND_FIRE
        dice = _TYPICAL_ROLL[: movement_dice(game, figure, firing)]
        ways = destinations(game, figure, sum(dice) * INCH)
        return max([_way(tactics, way, dice, firing) for way in ways])
    if move == moves.DRINK:
        bad = any(wound.serious or wound.effect for wound in figure.wounds)
        return 0.9 if bad else 0.15
    return _FIXED.get(move, 0.0)


def _way(tactics: Tactics, way: Move, dice: tuple[int, ...], firing: bool) -> float:
    figure = tactics.figure
    if not isinstance(way, moves.Go | moves.Leave):
        return tactics.best_shot(figure, pivots=False, moved=True) if firing else -0.1
    path = tactics.path(way)
    if isinstance(way, moves.Leave) and path.reaches_end(dice):
        return _WINS
    x, y = path.landing(dice)
    return tactics.gain(x, y, None, way, firing=firing)

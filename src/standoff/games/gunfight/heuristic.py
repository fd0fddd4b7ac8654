"""A bot that scores each option once: the harm that it can do, and how good a place it ends in."""

from collections.abc import Sequence
from random import Random

from standoff.engine.records import Move
from standoff.games.gunfight import moves
from standoff.games.gunfight.data import STANDING_OF
from standoff.games.gunfight.geometry import INCH
from standoff.games.gunfight.movement import gets_off, landing, movement_dice
from standoff.games.gunfight.pieces import Figure
from standoff.games.gunfight.samples import destinations
from standoff.games.gunfight.state import Gunfight
from standoff.games.gunfight.tactics import Tactics
from standoff.games.gunfight.view import GunfightView, as_seen

_WINS = 100.0
_FIXED: dict[Move, float] = {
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
_TYPICAL_ROLL = (4, 3, 4, 3, 4, 3)
_WHIM = 0.04
"""Enough to break ties, so that two bots do not dance round a corner for ever."""


class Heuristic:
    def __init__(self, seed: int) -> None:
        self._random = Random(seed).random

    def choose(self, view: GunfightView, options: Sequence[Move]) -> Move:
        game, step = as_seen(view), view.steps[-1]
        if step["step"] in ("act", "moving", "firing", "found_whisky", "healing"):
            tactics = Tactics(game, game.figure(str(step["figure"])))
            if step["step"] == "moving":
                dice, firing = tuple(map(int, str(step["dice"]))), bool(step["firing"])
                scores = [_way(tactics, move, dice, firing) for move in options]
            else:
                scores = [_action(tactics, move, step["step"] == "firing") for move in options]
        else:
            scores = [_choice(game, move, place) for place, move in enumerate(options)]
        scores = [score + _WHIM * self._random() for score in scores]
        return options[scores.index(max(scores))]


def _choice(game: Gunfight, move: Move, place: int) -> float:
    """For the questions that are not about one figure's action."""
    if isinstance(move, moves.Deploy):
        return -0.03 * place  # places in cover come first
    if not isinstance(move, moves.Name):
        return _FIXED.get(move, 0.0)
    if move.verb == "pick":
        deck = game.tables.character_deck()
        return next(STANDING_OF[card.class_] for card in deck if card.name == move.figure)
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
    match move:
        case moves.Fire():
            return tactics.shot(figure, game.figure(move.target), move.blazing, moved)
        case moves.Aim():
            return tactics.aim(game.figure(move.target))
        case moves.Fight():
            return tactics.fight(game.figure(move.target))
        case moves.Throw():
            return tactics.throw(move)
        case moves.Reposition():
            return tactics.gain(move.x, move.y, move.facing)
        case moves.Heal(wound=wound):
            return 2.0 * (wound.effect == "immobile") + wound.serious + 0.5 * bool(wound.effect)
        case moves.MOVE | moves.MOVE_AND_FIRE:
            firing = move == moves.MOVE_AND_FIRE
            dice = _TYPICAL_ROLL[: movement_dice(game, figure, firing)]
            ways = destinations(game, figure, sum(dice) * INCH)
            return max(_way(tactics, way, dice, firing) for way in ways)
        case moves.DRINK:
            bad = any(wound.serious or wound.effect for wound in figure.wounds)
            return 0.9 if bad else 0.15
        case moves.Plain():
            return _FIXED.get(move, 0.0)
    return 0.0


def _way(tactics: Tactics, way: Move, dice: tuple[int, ...], firing: bool) -> float:
    game, figure = tactics.game, tactics.figure
    if not isinstance(way, moves.Go | moves.Leave):
        return tactics.best_shot(figure, pivots=False, moved=True) if firing else -0.1
    if isinstance(way, moves.Leave) and gets_off(game, figure, dice, way.x, way.y):
        return _WINS
    x, y = landing(game, figure, dice, way.x, way.y)
    return tactics.gain(x, y, None, way, firing=firing)

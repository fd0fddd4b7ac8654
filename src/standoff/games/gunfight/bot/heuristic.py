# Hot: mypyc may compile this module, so it must define no Struct.
"""The heuristic bot. It scores each option once, by the harm done and the place reached."""

from __future__ import annotations

from typing import Final

from msgspec.structs import replace

from standoff.engine.model import Move
from standoff.games.gunfight.bot.worth import replacement_worth, triggers_value, worths
from standoff.games.gunfight.model import moves
from standoff.games.gunfight.model.geometry import INCH, bearing, distance
from standoff.games.gunfight.model.moves import Go, Leave, Reposition, Throw
from standoff.games.gunfight.model.pieces import BYSTANDERS, ZOMBIES, Charge, Figure
from standoff.games.gunfight.model.state import Gunfight, has_effect
from standoff.games.gunfight.model.tables import BIT
from standoff.games.gunfight.rules import lull, samples, shots
from standoff.games.gunfight.rules.actions import Firing, Moving
from standoff.games.gunfight.rules.activation import Act
from standoff.games.gunfight.rules.combat import ONES_TO_JAM, hand_to_hand_dice, shots_left
from standoff.games.gunfight.rules.dynamite import is_exposed
from standoff.games.gunfight.rules.gifts import Attack, gifts_of, hit_shift, never
from standoff.games.gunfight.rules.options import is_ready
from standoff.games.gunfight.rules.paths import Path, movement_dice
from standoff.games.gunfight.rules.treasure import FoundWhisky, Healing

_WIN_SCORE: Final = 100.0
_FIXED_SCORES: Final[dict[Move, float]] = {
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
        return [_score_choice(game, move, place) for place, move in enumerate(options)]
    evaluator = Evaluator(game, game.figure(step.figure))
    if isinstance(step, Moving):
        return [_score_move(evaluator, move, step.roll(), step.firing) for move in options]
    return [_score_action(evaluator, move, isinstance(step, Firing)) for move in options]


def _score_choice(game: Gunfight, move: Move, place: int) -> float:
    """Scores an option of a question that is not about one figure's action."""
    if isinstance(move, moves.Deploy):
        return -0.03 * place  # places in cover come first
    if not isinstance(move, moves.Name):
        return _FIXED_SCORES.get(move, 0.0)
    if move.verb == "pick":
        return worths(game.rules)[move.figure]
    if move.verb == "refuse":
        gain = replacement_worth(game.rules) - worths(game.rules)[move.figure]
        return _FIXED_SCORES[moves.KEEP_GANG] + gain
    return _urgency(game, game.figure(move.figure))


def _urgency(game: Gunfight, figure: Figure) -> float:
    if figure.status == "out":
        return -1.0
    evaluator = Evaluator(game, figure)
    if "loot" in figure.items or evaluator.blast_risk(figure):
        return 3.0
    if figure.status == "down" or figure.shaken or figure.ducked:
        return evaluator.danger(figure)
    return evaluator.best_shot(figure, pivots=True, moved=False)


def _score_action(evaluator: Evaluator, move: Move, moved: bool) -> float:
    game, figure = evaluator.game, evaluator.figure
    if isinstance(move, moves.Fire):
        return evaluator.shot(figure, game.figure(move.target), move.blazing, moved)
    if isinstance(move, moves.Aim):
        return evaluator.aim(game.figure(move.target))
    if isinstance(move, moves.Fight):
        return evaluator.fight(game.figure(move.target))
    if isinstance(move, moves.Throw):
        return evaluator.throw(move)
    if isinstance(move, moves.Reposition):
        return evaluator.step(move)
    if isinstance(move, moves.Heal):
        wound = move.wound
        return 2.0 * (wound.effect == "immobile") + wound.serious + 0.5 * bool(wound.effect)
    if move in (moves.MOVE, moves.MOVE_AND_FIRE):
        firing = move == moves.MOVE_AND_FIRE
        dice = _TYPICAL_ROLL[: movement_dice(game, figure, firing)]
        ways = samples.destinations(game, figure, sum(dice) * INCH)
        return max([_score_move(evaluator, way, dice, firing) for way in ways])
    if move == moves.DRINK:
        bad = any(wound.serious or wound.effect for wound in figure.wounds)
        return 0.9 if bad else 0.15
    return _FIXED_SCORES.get(move, 0.0)


def _score_move(evaluator: Evaluator, way: Move, dice: tuple[int, ...], firing: bool) -> float:
    figure = evaluator.figure
    if not isinstance(way, moves.Go | moves.Leave):
        return evaluator.best_shot(figure, pivots=False, moved=True) if firing else -0.1
    path = evaluator.path(way)
    if path.leaves(dice):
        return _WIN_SCORE
    x, y = path.landing(dice)
    return evaluator.gain(x, y, bearing(figure.x, figure.y, x, y), way, firing)


_MAX_RIVALS: Final = 4
"""Only this many of the nearest enemies are evaluated."""
_THROUGH_COVER: Final = 2 / 3
_HARM_A_COLUMN: Final = 1.35
"""How much worse a hit is taken to be, one column further along the hit table."""
# Weights, tuned by self-play with one changed at a time.
_DANGER_WEIGHT: Final = 0.9
_NEXT_SHOT_WEIGHT: Final = 0.45
_BLAZING_PENALTY: Final = 0.12
_ENEMY_WEIGHT: Final = 0.35
_TREASURE_WEIGHT: Final = 0.5
_AIM_WEIGHT: Final = 0.15
_RECKLESS_AFTER: Final = 6
"""After a lull this long, a figure ignores danger. Otherwise two might never close in."""
_MIDDLE_WEIGHT: Final = 3.0


def _target_value(target: Figure) -> float:
    if target.side == BYSTANDERS:
        return -1.0
    if target.side == ZOMBIES:
        return 0.4
    if "loot" in target.items:
        return 3.0
    return 0.3 if target.status == "out" else 0.7 if target.side < 0 else 1.0


def _has_aimed_gift(game: Gunfight, figure: Figure) -> bool:
    gifts = [gift for kind in game.tables.gifts for gift in gifts_of(game, figure, kind)]
    return any(gift.when & BIT["aimed"] for gift in gifts)


class Evaluator:
    """Evaluates shots and places for one figure, in roughly expected hits."""

    def __init__(self, game: Gunfight, figure: Figure) -> None:
        self.game: Final = game
        self.figure: Final = figure
        self._rivals: Final = samples.enemies(game, figure)[:_MAX_RIVALS]
        quiet = max(0, lull.quiet_rounds(game) - 1)
        self._recklessness: Final = min(1.0, quiet / (_RECKLESS_AFTER - 1))
        self._current_value: float | None = None
        self._paths: Final[dict[Go | Leave, Path]] = {}
        self._obstacle_steps: dict[Reposition, Go | Leave] | None = None
        self._goal_values: dict[Go | Leave, float] | None = None

    # Harm

    def _expected_hits(self, shooter: Figure, target: Figure, blazing: bool, moved: bool) -> float:
        dice = shots.shot_dice(self.game, shooter, target, blazing, moved)
        hits = dice / 6 if dice else 16 / 216
        if not self.game.tables.gifts:
            covered = shots.cover_of(self.game, target, shooter.x, shooter.y) is not None
            return hits * _THROUGH_COVER if covered else hits
        shot = Attack(shooter, target, True, blazing, moved)
        through = 1.0 if shots.cover_against(self.game, shot) is None else _THROUGH_COVER
        harm = hits * through * self._harm(target, shot)
        return harm + triggers_value(self.game, shot, 1 - (5 / 6) ** dice if dice else hits, 0.0)

    def _harm(self, victim: Figure, attack: Attack) -> float:
        return _HARM_A_COLUMN ** max(-5, min(3, hit_shift(self.game, victim, attack)))

    def shot(self, shooter: Figure, target: Figure, blazing: bool, moved: bool) -> float:
        if target.side == BYSTANDERS:  # even a miss makes the shooter Hated
            return _target_value(target)
        game = self.game
        value = self._expected_hits(shooter, target, blazing, moved) * _target_value(target)
        if not blazing:
            return value
        # About a third of blazes empty the gun, and the more dice the likelier a jam.
        if not (never(game, shooter, "run_empty") or shots_left(game, shooter) == 1):
            steady = self._expected_hits(shooter, target, False, moved)
            actions = game.tables.weapons[shooter.weapon or ""].reload
            value = value - _BLAZING_PENALTY - 0.35 * actions * steady
        if never(game, shooter, "jam"):
            return value
        dice = shots.shot_dice(game, shooter, target, True, moved)
        return value - 0.05 * max(0, dice - ONES_TO_JAM)

    def _in_range(self, shooter: Figure, target: Figure) -> bool:
        return (
            shots.weapon_dice(self.game, shooter, target.x, target.y) is not None
            and self.game.ground.in_sight(shooter.x, shooter.y, target.x, target.y)
            and not shots.is_hidden(self.game, target, shooter.x, shooter.y)
        )

    def best_shot(self, shooter: Figure, *, pivots: bool, moved: bool) -> float:
        best = 0.0
        for rival in self._rivals if shots.can_fire(self.game, shooter) else []:
            if (pivots or shots.faces(shooter, rival)) and self._in_range(shooter, rival):
                best = max(best, self.shot(shooter, rival, False, moved))
                if not never(self.game, shooter, "blaze"):
                    best = max(best, self.shot(shooter, rival, True, moved))
        return best

    def aim(self, target: Figure) -> float:
        """Aim lasts over several shots, if the target stays put and the aimer is left alone."""
        cover = shots.cover_of(self.game, target, self.figure.x, self.figure.y)
        stays = cover is not None or has_effect(target, "immobile")
        safe = self.danger(self.figure) < 0.2
        value = _AIM_WEIGHT * (1 + stays + safe) * _target_value(target)
        is_last = shots_left(self.game, self.figure) == 1
        if not (is_last or _has_aimed_gift(self.game, self.figure)):
            return value
        # Aiming gives up a shot now, unless that would have been followed by a reload anyway.
        now = self.shot(self.figure, target, False, False)
        later = self.shot(replace(self.figure, aim=target.name), target, False, False)
        return max(value, (later - now * (not is_last)) * (0.9 if safe else 0.5))

    def fight(self, target: Figure) -> float:
        game, figure = self.game, self.figure
        attack = Attack(figure, target, False)
        ours = hand_to_hand_dice(game, figure, attack)
        wins = ours / max(1, ours + hand_to_hand_dice(game, target, attack))
        dealt = wins * self._harm(target, attack) * _target_value(target)
        taken = 0.5 * (1 - wins) * self._harm(figure, attack)
        return dealt - taken + triggers_value(game, attack, wins, 1 - wins)

    def throw(self, move: Throw) -> float:
        """Discounted, since figures that can move will run, and the charge may scatter."""
        charge, value = Charge(0, move.item, move.x, move.y), 0.0
        for other in self.game.fighting():
            if is_exposed(self.game, other, charge):
                pinned = other.status != "standing" or has_effect(other, "immobile")
                is_ours = other.side == self.figure.side
                prize = -1.5 if is_ours else max(0.0, _target_value(other))
                value += prize * (0.9 if pinned else 0.5)
        return value

    # Places

    def path(self, way: Go | Leave) -> Path:
        if way not in self._paths:
            self._paths[way] = Path(self.game, self.figure, way)
        return self._paths[way]

    def blast_risk(self, figure: Figure) -> float:
        return float(sum([is_exposed(self.game, figure, charge) for charge in self.game.charges]))

    def danger(self, figure: Figure) -> float:
        hits = 0.0
        for rival in self._rivals:
            if shots.can_fire(self.game, rival) and self._in_range(rival, figure):
                weight = 1.0 if is_ready(rival) else 0.3
                hits += self._expected_hits(rival, figure, False, False) * weight
        return hits

    def _middle_value(self, figure: Figure) -> float:
        """The value of holding the middle with the figure there. It grows during a lull."""
        game, left = self.game, lull.turns_left(self.game)
        if left is None:
            return 0.0
        others = [one for one in lull.contenders(game) if one.name != figure.name]
        nearest = min([figure, *others], key=lambda one: lull.squared_distance_to_middle(game, one))
        return _MIDDLE_WEIGHT / left if nearest.side == figure.side else 0.0

    def _place_value(self, figure: Figure) -> float:
        value = -_DANGER_WEIGHT * (1 - self._recklessness) * self.danger(figure)
        value += self._middle_value(figure) - 1.5 * self.blast_risk(figure)
        if "loot" not in figure.items:
            value += _NEXT_SHOT_WEIGHT * self.best_shot(figure, pivots=True, moved=False)
        for drop in self.game.drops:
            if self.game.can_reach(figure, drop.x, drop.y):
                value += 5.0 if drop.item == "loot" else 0.3
        for spot in self.game.treasure:
            if self.game.can_reach(figure, spot.x, spot.y):
                return value + 0.45
        return value

    def gain(self, x: int, y: int, facing: int, way: Go | Leave | None, firing: bool) -> float:
        """The value of ending a move at x,y, relative to staying put."""
        figure = self.figure
        if self._current_value is None:
            self._current_value = self._place_value(figure)
        there = replace(figure, x=x, y=y, facing=facing, aim=None)
        gain = self._place_value(there) - self._current_value
        if firing:
            gain += self.best_shot(there, pivots=False, moved=True)
        if way is not None and (goal_value := self._goal_value(way)):
            before = distance(figure.x, figure.y, way.x, way.y)
            nearer = before - distance(x, y, way.x, way.y)
            # A corner reached is worth a full move, however near it was.
            gain += goal_value * min(1.0, nearer / min(before, 10 * INCH))
        return gain

    def step(self, move: Reposition) -> float:
        if self._obstacle_steps is None:
            self._obstacle_steps = samples.obstacle_steps(self.game, self.figure)
        way = self._obstacle_steps.get(move)
        progress = 0.0 if way is None else self._goal_value(way) / 2
        return self.gain(move.x, move.y, move.facing, None, False) + progress

    def _goal_value(self, way: Go | Leave) -> float:
        """The value of progress toward a goal, before reaching it pays anything."""
        if self._goal_values is None:
            self._goal_values = self._find_goal_values()
        return self._goal_values.get(way, 0.0)

    def _find_goal_values(self) -> dict[Go | Leave, float]:
        game, figure = self.game, self.figure
        if "loot" in figure.items:
            return dict(zip(samples.moves_to_edge(game.ground, figure), (4.0, 3.0), strict=False))
        unarmed = figure.gun == "ruined" or not shots.can_hold_gun(game, figure)
        has_no_shot = self.best_shot(figure, pivots=True, moved=False) < 0.2
        closing_in = _ENEMY_WEIGHT * (1 + self._recklessness) if has_no_shot else 0.0
        middle = _MIDDLE_WEIGHT / (lull.turns_left(game) or 1)
        by_goal = {
            "loot": 1.5,
            "enemy": 0.6 if unarmed else closing_in,
            "middle": 0.0 if self._middle_value(figure) else middle,
            "treasure": _TREASURE_WEIGHT if has_no_shot else 0.1,
        }
        values: dict[Go | Leave, float] = {}
        for way, goal, _ in samples.goals(game, figure):
            values[way] = max(by_goal[goal], values.get(way, 0.0))
        return values

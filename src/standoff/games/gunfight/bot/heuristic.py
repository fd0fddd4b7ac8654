# Hot: mypyc may compile this module, so it must define no Struct.
"""A bot that scores each option once: the harm that it can do, and how good a place it ends in."""

from __future__ import annotations

from typing import Final

from msgspec.structs import replace

from standoff.engine.records import Move
from standoff.games.gunfight.model import moves
from standoff.games.gunfight.model.data import STANDING_OF
from standoff.games.gunfight.model.geometry import INCH, bearing, distance
from standoff.games.gunfight.model.moves import Go, Leave, Reposition, Throw
from standoff.games.gunfight.model.pieces import BYSTANDERS, ZOMBIES, Charge, Figure
from standoff.games.gunfight.model.state import Gunfight, suffers
from standoff.games.gunfight.rules.actions import Firing, Moving
from standoff.games.gunfight.rules.activation import Act
from standoff.games.gunfight.rules.combat import ONES_TO_JAM, hand_to_hand_dice
from standoff.games.gunfight.rules.dynamite import is_exposed
from standoff.games.gunfight.rules.lull import contenders, off_middle, quiet_rounds, turns_left
from standoff.games.gunfight.rules.paths import Path, movement_dice
from standoff.games.gunfight.rules.samples import clambers, destinations, enemies, goals, ways_off
from standoff.games.gunfight.rules.shots import (
    can_fire,
    can_hold_gun,
    cover_of,
    faces,
    is_hidden,
    shot_dice,
    weapon_dice,
)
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


_RIVALS: Final = 4
"""Only so many of the nearest enemies are weighed."""
_THROUGH_COVER: Final = 2 / 3
# Set by playing the bot against itself with one weight changed.
_CAUTION: Final = 0.9
_PROSPECT: Final = 0.45
_WASTE: Final = 0.12
_HUNT: Final = 0.35
_GREED: Final = 0.5
_PATIENCE: Final = 0.15
_RESTLESS: Final = 6
"""After a lull this long, a figure minds no danger. Else two might never close in."""
_MIDDLE: Final = 3.0


class Tactics:
    def __init__(self, game: Gunfight, figure: Figure) -> None:
        self.game: Final = game
        self.figure: Final = figure
        self._rivals: Final = enemies(game, figure)[:_RIVALS]
        self._restless: Final = min(1.0, max(0, quiet_rounds(game) - 1) / (_RESTLESS - 1))
        self._here: float | None = None
        self._paths: Final[dict[Go | Leave, Path]] = {}
        self._clambers: dict[Reposition, Go | Leave] | None = None
        self._pulls: dict[Go | Leave, float] | None = None

    # Harm

    def _prize(self, target: Figure) -> float:
        if target.side == BYSTANDERS:
            return -1.0
        if target.side == ZOMBIES:
            return 0.4
        if "loot" in target.items:
            return 3.0
        return 0.3 if target.status == "out" else 0.7 if target.side < 0 else 1.0

    def _hits(self, shooter: Figure, target: Figure, blazing: bool, moved: bool) -> float:
        dice = shot_dice(self.game, shooter, target, blazing, moved)
        hits = dice / 6 if dice else 16 / 216
        covered = cover_of(self.game, target, shooter.x, shooter.y) is not None
        return hits * _THROUGH_COVER if covered else hits

    def shot(self, shooter: Figure, target: Figure, blazing: bool, moved: bool) -> float:
        if target.side == BYSTANDERS:  # even a miss makes the shooter Hated
            return self._prize(target)
        worth = self._hits(shooter, target, blazing, moved) * self._prize(target)
        if not blazing:
            return worth
        # About a third of blazes empty the gun, and the more dice the likelier a jam.
        dice = shot_dice(self.game, shooter, target, True, moved)
        steady = self._hits(shooter, target, False, moved)
        return worth - _WASTE - 0.35 * steady - 0.05 * max(0, dice - ONES_TO_JAM)

    def _in_range(self, shooter: Figure, target: Figure) -> bool:
        return (
            weapon_dice(self.game, shooter, target.x, target.y) is not None
            and self.game.ground.in_sight(shooter.x, shooter.y, target.x, target.y)
            and not is_hidden(self.game, target, shooter.x, shooter.y)
        )

    def best_shot(self, shooter: Figure, *, pivots: bool, moved: bool) -> float:
        best = 0.0
        for rival in self._rivals if can_fire(self.game, shooter) else []:
            if (pivots or faces(shooter, rival)) and self._in_range(shooter, rival):
                steady = self.shot(shooter, rival, False, moved)
                best = max(best, steady, self.shot(shooter, rival, True, moved))
        return best

    def aim(self, target: Figure) -> float:
        """Aim lasts over several shots, if the target stays put and the aimer is left alone."""
        stays = suffers(target, "immobile") or cover_of(self.game, target, *self._at()) is not None
        safe = self.danger(self.figure) < 0.2
        return _PATIENCE * (1 + stays + safe) * self._prize(target)

    def _at(self) -> tuple[int, int]:
        return self.figure.x, self.figure.y

    def fight(self, target: Figure) -> float:
        ours, theirs = (
            hand_to_hand_dice(self.game, self.figure),
            hand_to_hand_dice(self.game, target),
        )
        wins = ours / max(1, ours + theirs)
        return wins * self._prize(target) - 0.5 * (1 - wins)

    def throw(self, move: Throw) -> float:
        """Those who can will run from it, and it may scatter."""
        charge, worth = Charge(0, move.item, move.x, move.y), 0.0
        for other in self.game.fighting():
            if is_exposed(self.game, other, charge):
                pinned = other.status != "standing" or suffers(other, "immobile")
                prize = -1.5 if other.side == self.figure.side else max(0.0, self._prize(other))
                worth += prize * (0.9 if pinned else 0.5)
        return worth

    # Places

    def path(self, way: Go | Leave) -> Path:
        if way not in self._paths:
            self._paths[way] = Path(self.game, self.figure, way.x, way.y)
        return self._paths[way]

    def blast_risk(self, figure: Figure) -> float:
        return float(sum([is_exposed(self.game, figure, charge) for charge in self.game.charges]))

    def danger(self, figure: Figure) -> float:
        hits = 0.0
        for rival in self._rivals:
            if can_fire(self.game, rival) and self._in_range(rival, figure):
                ready = rival.status == "standing" and not (rival.shaken or rival.ducked)
                hits += self._hits(rival, figure, False, False) * (1.0 if ready else 0.3)
        return hits

    def _middle_worth(self, figure: Figure) -> float:
        """Of the gang's holding the middle, with the figure there. More as the lull runs out."""
        game, left = self.game, turns_left(self.game)
        if left is None:
            return 0.0
        others = [one for one in contenders(game) if one.name != figure.name]
        nearest = min([figure, *others], key=lambda one: off_middle(game, one))
        return _MIDDLE / left if nearest.side == figure.side else 0.0

    def _worth(self, figure: Figure) -> float:
        worth = -_CAUTION * (1 - self._restless) * self.danger(figure)
        worth += self._middle_worth(figure) - 1.5 * self.blast_risk(figure)
        if "loot" not in figure.items:
            worth += _PROSPECT * self.best_shot(figure, pivots=True, moved=False)
        for drop in self.game.drops:
            if self.game.can_reach(figure, drop.x, drop.y):
                worth += 5.0 if drop.item == "loot" else 0.3
        for spot in self.game.treasure:
            if self.game.can_reach(figure, spot.x, spot.y):
                return worth + 0.45
        return worth

    def gain(
        self,
        x: int,
        y: int,
        facing: int | None,
        way: Go | Leave | None = None,
        *,
        firing: bool = False,
    ) -> float:
        """What it is worth to end a move there, against staying put."""
        figure = self.figure
        if self._here is None:
            self._here = self._worth(figure)
        if facing is None:
            facing = bearing(figure.x, figure.y, x, y)
        there = replace(figure, x=x, y=y, facing=facing, aim=None)
        gain = self._worth(there) - self._here
        if firing:
            gain += self.best_shot(there, pivots=False, moved=True)
        if way is not None and (pull := self._pull(way)):
            before = distance(figure.x, figure.y, way.x, way.y)
            nearer = before - distance(x, y, way.x, way.y)
            # A corner reached is worth a full move, however near it was.
            gain += pull * min(1.0, nearer / min(before, 10 * INCH))
        return gain

    def step(self, move: Reposition) -> float:
        if self._clambers is None:
            self._clambers = clambers(self.game, self.figure)
        way = self._clambers.get(move)
        return self.gain(move.x, move.y, move.facing) + (0 if way is None else self._pull(way) / 2)

    def _pull(self, way: Go | Leave) -> float:
        """How much the figure wants to get on along this way, with nothing yet to show for it."""
        if self._pulls is None:
            self._pulls = self._find_pulls()
        return self._pulls.get(way, 0.0)

    def _find_pulls(self) -> dict[Go | Leave, float]:
        game, figure = self.game, self.figure
        if "loot" in figure.items:
            return dict(zip(ways_off(game.ground, figure), (4.0, 3.0), strict=False))
        unarmed = figure.gun == "ruined" or not can_hold_gun(game, figure)
        out_of_it = self.best_shot(figure, pivots=True, moved=False) < 0.2
        pulls: dict[Go | Leave, float] = {}
        for way, kind, _ in goals(game, figure):
            if kind == "loot":
                pull = 1.5
            elif kind == "enemy":
                pull = 0.6 if unarmed else _HUNT * (1 + self._restless) if out_of_it else 0.0
            elif kind == "middle":
                pull = 0.0 if self._middle_worth(figure) else _MIDDLE / (turns_left(game) or 1)
            else:
                pull = _GREED if out_of_it else 0.1
            pulls[way] = max(pull, pulls.get(way, 0.0))
        return pulls

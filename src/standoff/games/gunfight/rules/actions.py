# Hot: mypyc may compile this module, so it must define no Struct.
"""Performs a legal action, and asks the two questions that can follow a movement roll."""

from typing import Final

from standoff.engine.model import Blank, Move, Seat
from standoff.engine.state import NOBODY, Question
from standoff.games.gunfight.model import moves
from standoff.games.gunfight.model.data import Dice
from standoff.games.gunfight.model.events import Aimed, Did, FixedJam, RolledMove, Slowed
from standoff.games.gunfight.model.geometry import INCH
from standoff.games.gunfight.model.moves import Action, Fire, Go, Leave, Plain
from standoff.games.gunfight.model.pieces import Figure
from standoff.games.gunfight.model.state import Gunfight
from standoff.games.gunfight.rules import combat, dynamite, movement, options, refusals, treasure
from standoff.games.gunfight.rules.paths import Path, falls_on, movement_dice, must_go_whole_roll
from standoff.games.gunfight.rules.samples import destinations
from standoff.games.gunfight.rules.wounds import aftermath, lose_aim

_CHANGES: Final[dict[str, dict[str, object]]] = {
    moves.RECOVER.words: {"shaken": False, "ducked": False},
    moves.GET_UP.words: {"status": "standing"},
    moves.DUCK.words: {"ducked": True},
    moves.NOTHING.words: {},
}


def perform(game: Gunfight, figure: Figure, action: Action) -> None:
    aim = figure.aim
    if aim is not None and game.rules.fragile_aim and action not in (moves.NOTHING, Fire(aim)):
        figure = game.change(figure.name, aim=None)
    nerve_tests: list[str] = []
    if isinstance(action, Fire):
        nerve_tests = combat.fire(game, figure, game.figure(action.target), action.blazing, False)
    elif isinstance(action, moves.Fight):
        nerve_tests = combat.fight(game, figure, game.figure(action.target))
    elif isinstance(action, moves.Aim):
        game.change(figure.name, aim=action.target)
        game.tell(Aimed, figure.name, action.target)
    elif isinstance(action, moves.Reposition):
        movement.walk(game, figure, action.x, action.y, action.facing)
    elif isinstance(action, moves.Throw):
        dynamite.throw(game, figure, action.item, action.x, action.y)
    elif isinstance(action, Plain):
        _perform_plain(game, figure, action)
    else:
        _roll_to_move(game, figure, isinstance(action, Go) and action.firing, action)
    aftermath(game, nerve_tests)


def _perform_plain(game: Gunfight, figure: Figure, action: Plain) -> None:
    if action in (moves.MOVE, moves.MOVE_AND_FIRE):
        _roll_to_move(game, figure, action == moves.MOVE_AND_FIRE, None)
    elif action == moves.SEARCH:
        treasure.search(game, figure)
    elif action == moves.DRINK:
        treasure.drink(game, figure)
    elif action == moves.RELOAD:
        _reload(game, figure)
    elif action == moves.FIX_JAM:
        dice = game.dice(1)
        gun = game.change(figure.name, gun=game.tables.pack.jam[dice[0] - 1], shots_fired=0).gun
        game.tell(FixedJam, figure.name, dice, gun)
    else:
        game.change(figure.name, **_CHANGES[action.words])
        game.tell(Did, figure.name, action.words)


def _reload(game: Gunfight, figure: Figure) -> None:
    assert figure.weapon is not None
    if figure.loading + 1 < game.tables.weapons[figure.weapon].reload:
        game.change(figure.name, loading=figure.loading + 1)
        game.tell(Did, figure.name, "keep loading")
    else:
        game.change(figure.name, gun="ready", shots_fired=0, loading=0)
        game.tell(Did, figure.name, "reload")


def _roll_to_move(game: Gunfight, figure: Figure, firing: bool, way: Go | Leave | None) -> None:
    dice = game.dice(movement_dice(game, figure, firing))
    fell = dice.count(1) >= falls_on(game, figure)
    game.tell(RolledMove, figure.name, dice, fell)
    if fell:
        lose_aim(game, figure)
        game.change(figure.name, status="down", shaken=True)
    elif way is None:
        game.push(Moving(figure.name, "".join([str(die) for die in dice]), firing))
    else:
        _move(game, figure, dice, firing, way)


def _move(game: Gunfight, figure: Figure, dice: Dice, firing: bool, way: Move) -> None:
    x, y = figure.x, figure.y
    if isinstance(way, Go | Leave):
        path = Path(game, figure, way)
        x, y = path.landing(dice)
        if game.log is not None and (met := path.obstacle(dice, (x, y))) is not None:
            halved = len(dice) == 1 and game.rules.half_die
            game.tell(Slowed, figure.name, met[0], max(dice), halved, met[1])
        if path.leaves(dice):
            movement.leave(game, figure, x, y)
            return
    movement.walk(game, figure, x, y)
    if firing:
        game.push(Firing(figure.name))


class Moving(Question[Gunfight]):
    """Asks where to move, after the roll. `dice` has one digit for each die."""

    def __init__(self, figure: str, dice: str, firing: bool) -> None:
        self.figure: Final = figure
        self.dice: Final = dice
        self.firing: Final = firing

    def roll(self) -> Dice:
        return tuple([int(die) for die in self.dice])

    def awaited(self, game: Gunfight) -> tuple[Seat, ...]:
        return (game.figure(self.figure).side,)

    def options(self, game: Gunfight, seat: Seat) -> list[Move]:
        figure = game.figure(self.figure)
        ways: list[Move] = list(destinations(game, figure, sum(self.roll()) * INCH))
        return ways if must_go_whole_roll(game, figure) else [*ways, moves.STAY]

    def blanks(self, game: Gunfight, seat: Seat) -> list[Blank]:
        return options.point_blanks(game, ["move {},{}", "leave {},{}"])

    def refusal(self, game: Gunfight, seat: Seat, move: Move) -> str | None:
        figure = game.figure(self.figure)
        if move == moves.STAY:
            whole = must_go_whole_roll(game, figure)
            return f"{figure.name} must move the whole roll." if whole else None
        if isinstance(move, Leave) or (isinstance(move, Go) and not move.firing):
            return refusals.path_refusal(game, figure, move)
        return f"{figure.name} has rolled to move. Say only where to, as in: move 31,20."

    def answer(self, game: Gunfight, seat: Seat, move: Move) -> None:
        _move(game, game.figure(self.figure), self.roll(), self.firing, move)
        aftermath(game, [])


class Firing(Question[Gunfight]):
    """The second half of move and fire. The figure faces the way that it went."""

    def __init__(self, figure: str) -> None:
        self.figure: Final = figure

    def awaited(self, game: Gunfight) -> tuple[Seat, ...]:
        figure = game.figure(self.figure)
        return (figure.side,) if options.targets(game, figure, False) else NOBODY

    def resolve(self, game: Gunfight) -> None:
        game.tell(Did, self.figure, "find no target")

    def options(self, game: Gunfight, seat: Seat) -> list[Move]:
        figure = game.figure(self.figure)
        targets = options.targets(game, figure, False)
        shots = [options.shots_at(game, figure, one) for one in targets]
        return [*[shot for both in shots for shot in both], moves.HOLD_FIRE]

    def refusal(self, game: Gunfight, seat: Seat, move: Move) -> str | None:
        if isinstance(move, Fire):
            return refusals.shot_refusal(game, game.figure(self.figure), move, pivots=False)
        return None if move == moves.HOLD_FIRE else f"{self.figure} has moved: fire, or hold fire."

    def answer(self, game: Gunfight, seat: Seat, move: Move) -> None:
        if isinstance(move, Fire):
            shooter, target = game.figure(self.figure), game.figure(move.target)
            aftermath(game, combat.fire(game, shooter, target, move.blazing, True))
        else:
            game.tell(Did, self.figure, "hold fire")

# Hot: mypyc may compile this module, so it must define no Struct.
"""The rules of liar: its state and its steps."""

from typing import Final

from standoff.engine.chance import Chance
from standoff.engine.records import Move, Result, Seat
from standoff.engine.state import ONLY, Question, State, Step
from standoff.games.liar.records import Call, Called, Claimed, Position, Raise, Rolled, Rules

RAISES: Final = (1, 2, 3)


class Liar(State):
    def __init__(
        self, rules: Rules, names: tuple[str, ...], chance: Chance, position: Position
    ) -> None:
        super().__init__(names, rules.cap, chance)
        self.rules = rules
        self.dice = position.dice
        self.claim = position.claim

    def position(self) -> Position:
        return Position(self.dice, self.claim)

    def copy(self) -> "Liar":
        twin = Liar(self.rules, self.names, self.chance, self.position())
        twin.copy_progress(self)
        return twin

    def most(self) -> int:
        return self.rules.sides * len(self.names)


class Roll(Step[Liar]):
    def __init__(self) -> None:
        pass

    def resolve(self, game: Liar) -> None:
        game.dice = tuple([1 + game.roll("dice", game.rules.sides) for _ in game.names])
        for seat, die in enumerate(game.dice):
            game.confide((seat,), Rolled(die))
        game.push(Turn(0))


class Turn(Question[Liar]):
    def __init__(self, seat: Seat) -> None:
        self.seat: Final = seat

    def awaited(self, game: Liar) -> tuple[Seat, ...]:
        return ONLY[self.seat]

    def options(self, game: Liar, seat: Seat) -> list[Move]:
        moves = [*map(Raise, RAISES), Call()]
        return [move for move in moves if self.refusal(game, seat, move) is None]

    def refusal(self, game: Liar, seat: Seat, move: Move) -> str | None:
        if not isinstance(move, Raise):
            return None if game.claim > game.most() // 2 else "That claim is too low to call."
        if move.by not in RAISES:
            return "Raise by 1, 2 or 3."
        return None if game.claim + move.by <= game.most() else "The dice cannot make that much."

    def answer(self, game: Liar, seat: Seat, move: Move) -> None:
        players, total = len(game.names), sum(game.dice)
        if isinstance(move, Raise):
            game.claim += move.by
            game.tell(Claimed, seat, game.claim)
            game.push(Turn((seat + 1) % players))
        else:
            winner = seat if total < game.claim else (seat - 1) % players
            game.tell(Called, seat, total, winner)
            game.end(Result((winner,)))


def start(rules: Rules, names: tuple[str, ...], chance: Chance) -> Liar:
    game = Liar(rules, names, chance, Position((), 0))
    game.push(Roll())
    return game

"""The rules of liar: its state, its steps, and what each viewer sees."""

from dataclasses import dataclass

from standoff.sdk import (
    Chance,
    Move,
    Question,
    Result,
    Seat,
    SetupError,
    State,
    Step,
    StepTags,
    Viewer,
)

from standoff_liar.model import Call, Called, Claimed, LiarView, Position, Raise, Rolled, Rules

RAISES = (1, 2, 3)
MOVES: list[Move] = [*map(Raise, RAISES), Call()]


class Liar(State):
    def __init__(
        self, rules: Rules, names: tuple[str, ...], chance: Chance, position: Position
    ) -> None:
        super().__init__(names, rules.cap, chance)
        self.rules = rules
        self.dice = position.dice
        self.claim = position.claim

    def copy(self) -> "Liar":
        twin = Liar(self.rules, self.names, self.chance, Position(self.dice, self.claim))
        twin.copy_progress(self)
        return twin

    def highest_total(self) -> int:
        return self.rules.sides * len(self.names)


class Roll(Step[Liar]):
    def resolve(self, game: Liar) -> None:
        game.dice = tuple(1 + game.roll("dice", game.rules.sides) for _ in game.names)
        for seat, die in enumerate(game.dice):
            game.confide((seat,), Rolled(die))
        game.push(Turn(0))


@dataclass(frozen=True)
class Turn(Question[Liar]):
    seat: Seat

    def awaited(self, game: Liar) -> tuple[Seat, ...]:
        return (self.seat,)

    def options(self, game: Liar, seat: Seat) -> list[Move]:
        return [move for move in MOVES if self.refusal(game, seat, move) is None]

    def refusal(self, game: Liar, seat: Seat, move: Move) -> str | None:
        highest = game.highest_total()
        if not isinstance(move, Raise):
            return None if game.claim > highest // 2 else "That claim is too low to call."
        if move.by not in RAISES:
            return "Raise by 1, 2 or 3."
        return None if game.claim + move.by <= highest else "The dice cannot make that much."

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


STEPS = StepTags({"roll": Roll, "turn": Turn})


def start(rules: Rules, names: tuple[str, ...], chance: Chance) -> Liar:
    game = Liar(rules, names, chance, Position((), 0))
    game.push(Roll())
    return game


def view_of(game: Liar, viewer: Viewer) -> LiarView:
    return LiarView(
        *STEPS.view_fields(game, viewer),
        rules=game.rules,
        claim=game.claim,
        dice=tuple(
            die if at == viewer or game.result else None for at, die in enumerate(game.dice)
        ),
    )


def imagine(view: LiarView, chance: Chance) -> Liar:
    sides = view.rules.sides
    dice = [die or 1 + chance.below("unseen", seat, sides) for seat, die in enumerate(view.dice)]
    return Liar(view.rules, view.names, chance, Position(tuple(dice), view.claim))


def check_state(game: Liar) -> None:
    faces = range(1, game.rules.sides + 1)
    if len(game.dice) != len(game.names) or not all(die in faces for die in game.dice):
        raise SetupError("The dice do not fit the table.")
    if not 0 <= game.claim <= game.highest_total():
        raise SetupError("The dice cannot make what is claimed.")
    if game.result is None and [type(step) for step in game.steps] != [Turn]:
        raise SetupError("It must be one player's turn.")
    STEPS.check(game.steps, {"seat": range(len(game.names))})

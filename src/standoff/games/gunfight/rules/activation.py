# Hot: mypyc may compile this module, so it must define no Struct.
"""One figure's activation: it declares an action, bonus cards may interrupt, then it resolves."""

from typing import Final, cast

from standoff.engine.model import Blank, Move, Seat
from standoff.engine.state import NOBODY, Question, Step
from standoff.games.gunfight.model import moves
from standoff.games.gunfight.model.data import capitalized
from standoff.games.gunfight.model.events import ActionLost, Declaration
from standoff.games.gunfight.model.moves import Action, Go, Name, Reposition, Throw
from standoff.games.gunfight.model.pieces import CONSCIOUS, IN_FIGHT, Figure
from standoff.games.gunfight.model.state import Gunfight
from standoff.games.gunfight.model.turn_events import BonusMoved
from standoff.games.gunfight.rules import options, refusals
from standoff.games.gunfight.rules.actions import perform
from standoff.games.gunfight.rules.landmarks import describe_point
from standoff.games.gunfight.rules.npcs import choose_action
from standoff.games.gunfight.rules.wounds import try_to_come_round


def activate(game: Gunfight, name: str, claims: bool) -> None:
    """Pushes an activation, followed by a chance to spend bonus cards."""
    game.push(bonus_window(game, None))
    game.push(Activate(name, claims))


def bonus_window(game: Gunfight, declarer: Seat | None) -> "Interrupt":
    return Interrupt(len(game.tables.bonus_cards), declarer)


def place_bonus(game: Gunfight, card: str) -> None:
    if any(other == card for other, _ in game.bonus):
        game.tell(BonusMoved, "already_out", card)
    else:
        game.bonus += ((card, None),)
        game.tell(BonusMoved, "placed", card)


def _may_use(game: Gunfight, figure: Figure, card: str) -> bool:
    return figure.status in CONSCIOUS and game.rank(figure.class_) >= game.rank(card)


class Activate(Step[Gunfight]):
    def __init__(self, figure: str, claims: bool) -> None:
        self.figure: Final = figure
        self.claims: Final = claims

    def resolve(self, game: Gunfight) -> None:
        figure = game.figure(self.figure)
        if figure.status not in IN_FIGHT:
            return
        if figure.side >= 0 and figure.last_active is not None:
            game.longest_wait = max(game.longest_wait, game.activations - figure.last_active)
        game.activations += 1
        game.change(figure.name, last_active=game.activations)
        if self.claims and figure.side >= 0:
            self._claim(game, figure)
        game.push(Act(figure.name))

    def _claim(self, game: Gunfight, figure: Figure) -> None:
        for place, (card, holder) in enumerate(game.bonus):
            if holder is None and _may_use(game, figure, card):
                game.bonus = (*game.bonus[:place], (card, figure.side), *game.bonus[place + 1 :])
                game.passing = tuple([seat for seat in game.passing if seat != figure.side])
                game.tell(BonusMoved, "claimed", card, figure.name)


class Act(Question[Gunfight]):
    def __init__(self, figure: str) -> None:
        self.figure: Final = figure

    def awaited(self, game: Gunfight) -> tuple[Seat, ...]:
        figure = game.figure(self.figure)
        must_recover = figure.shaken and not (figure.ducked and game.rules.safe_ducking)
        chooses = figure.status in CONSCIOUS and not must_recover
        return (figure.side,) if chooses and figure.side >= 0 else NOBODY

    def resolve(self, game: Gunfight) -> None:
        figure = game.figure(self.figure)
        if figure.status == "out":
            try_to_come_round(game, figure.name)
        elif figure.status in CONSCIOUS:
            action = choose_action(game, figure) if figure.side < 0 else moves.RECOVER
            _declare(game, figure, action)

    def options(self, game: Gunfight, seat: Seat) -> list[Move]:
        return options.actions(game, game.figure(self.figure))

    def blanks(self, game: Gunfight, seat: Seat) -> list[Blank]:
        return options.action_blanks(game, game.figure(self.figure))

    def refusal(self, game: Gunfight, seat: Seat, move: Move) -> str | None:
        return refusals.action_refusal(game, game.figure(self.figure), move)

    def answer(self, game: Gunfight, seat: Seat, move: Move) -> None:
        _declare(game, game.figure(self.figure), cast(Action, move))


def _declare(game: Gunfight, figure: Figure, action: Action) -> None:
    window = bonus_window(game, figure.side if figure.side >= 0 else None)
    if action == moves.NOTHING or not window.awaited(game):
        perform(game, figure, action)
        return
    place = ""
    if isinstance(action, Go | Reposition | Throw):
        place = describe_point(game, action.x, action.y)
    game.tell(Declaration, figure.name, action, place)
    game.declared += (action,)
    game.push(Declared(figure.name))
    game.push(window)


class Declared(Step[Gunfight]):
    """An action that has waited for bonus cards. They may have made it illegal."""

    def __init__(self, figure: str) -> None:
        self.figure: Final = figure

    def resolve(self, game: Gunfight) -> None:
        action, game.declared = game.declared[-1], game.declared[:-1]
        figure = game.figure(self.figure)
        if reason := refusals.action_refusal(game, figure, action):
            game.tell(ActionLost, figure.name, reason)
        else:
            perform(game, figure, action)


class Interrupt(Question[Gunfight]):
    """Asks about each bonus card that is held, from the highest rank down.

    `left` is how many ranks are still to be asked about. Nobody interrupts their own action.
    """

    def __init__(self, left: int, declarer: Seat | None) -> None:
        self.left: Final = left
        self.declarer: Final = declarer

    def card(self, game: Gunfight) -> tuple[str, Seat] | None:
        best: tuple[str, Seat] | None = None
        for card, holder in game.bonus:
            if (
                holder is not None
                and holder != self.declarer
                and holder not in game.passing
                and (-1 if best is None else game.rank(best[0])) < game.rank(card) < self.left
                and any(_may_use(game, figure, card) for figure in game.gang(holder))
            ):
                best = card, holder
        return best

    def asked_about(self, game: Gunfight) -> str:
        held = self.card(game)
        assert held is not None
        return held[0]

    def awaited(self, game: Gunfight) -> tuple[Seat, ...]:
        held = self.card(game)
        return NOBODY if held is None else (held[1],)

    def options(self, game: Gunfight, seat: Seat) -> list[Move]:
        card = self.asked_about(game)
        able = [Name("bonus", one.name) for one in game.gang(seat) if _may_use(game, one, card)]
        return [*able, moves.PASS, moves.PASS_TURN]

    def refusal(self, game: Gunfight, seat: Seat, move: Move) -> str | None:
        if move in self.options(game, seat):
            return None
        card = capitalized(self.asked_about(game))
        if isinstance(move, Name) and move.verb == "bonus":
            return f"The {card} bonus card needs a conscious {card} or better from your own gang."
        return f"Spend your {card} bonus card now, or pass."

    def why_not_asked(self, game: Gunfight, seat: Seat) -> str:
        return "A bonus card may cut in first"

    def answer(self, game: Gunfight, seat: Seat, move: Move) -> None:
        card = self.asked_about(game)
        if isinstance(move, Name):
            game.bonus = tuple([held for held in game.bonus if held[0] != card])
            game.tell(BonusMoved, "spent", card, move.figure)
            game.push(bonus_window(game, self.declarer))
            game.push(Activate(move.figure, False))
            return
        if move == moves.PASS_TURN:
            game.passing += (seat,)
        game.push(Interrupt(game.rank(card), self.declarer))

# Hot: mypyc may compile this module, so it must define no Struct.
"""What special cards do. No effect sets off another or asks a question, so none needs a step."""

from typing import Final

from standoff.engine.model import Seat
from standoff.engine.state import ONLY
from standoff.games.lastcard.model import events
from standoff.games.lastcard.model.deck import Action, CardType, Test
from standoff.games.lastcard.model.moves import Play
from standoff.games.lastcard.model.state import LastCard

_AGAIN: Final = 1000
"""Another turn, counted as more skips than any card has."""


class Cause:
    """Who set off some effects, and with what. It also serves to look ahead at a play."""

    def __init__(
        self, game: LastCard, seat: Seat, target: Seat | None, card: CardType, covered: CardType
    ) -> None:
        self.game: Final = game
        self.seat: Final = seat
        self.target: Final[Seat] = seat if target is None else target
        self.card: Final = card
        self.covered: Final = covered
        self.step = 1 if game.clockwise else -1
        self.supposed: list[int] | None = None  # the sizes of the hands, when looking ahead

    def size(self, seat: Seat) -> int:
        return len(self.game.hands[seat]) if self.supposed is None else self.supposed[seat]

    def neighbour(self, places: int) -> Seat:
        return (self.seat + places * self.step) % len(self.game.hands)

    def seats(self, who: str) -> tuple[Seat, ...]:
        """In order of play."""
        if who == "next":
            return ONLY[self.neighbour(1)]
        if who == "chosen":
            return ONLY[self.target]
        if who == "you":
            return ONLY[self.seat]
        if who == "previous":
            return ONLY[self.neighbour(-1)]
        others = [self.neighbour(places) for places in range(1, len(self.game.hands))]
        if who == "others":
            return tuple(others)
        if who == "everyone":
            return (self.seat, *others)
        sizes = [self.size(other) for other in others]
        return ONLY[others[sizes.index(min(sizes) if who == "fewest" else max(sizes))]]

    def allows(self, action: Action) -> bool:
        return len(action.tests) == 0 or all(self._passes(test) for test in action.tests)

    def _passes(self, test: Test) -> bool:
        hands, card, covered = self.game.hands, self.card, self.covered
        if test.kind == "players":
            return test.at_least <= len(hands) <= test.at_most
        if test.kind == "holds":
            return test.at_least <= self.size(self.seats(test.who)[0]) <= test.at_most
        if test.card == "number":
            return covered.rank.number >= 0
        if test.card == "special":
            return covered.rank.is_special
        if test.card == "own_kind":
            return covered.rank is card.rank
        return (covered.suit == card.suit) == (test.card == "own_suit")


def lay(game: LastCard, seat: Seat, move: Play) -> Seat:
    """Makes a play, with its effects unless it empties the hand. Says who acts next."""
    cards, covered = move.cards, game.top()
    for name in cards:
        game.discard(seat, name)
    game.named = move.suit
    if game.log is not None:
        game.tell(events.Played, seat, cards, move.suit, move.target)
    card = game.top()
    if not game.hands[seat] or not (card.rank.effects or covered.rank.when_covered):
        return game.after(seat)
    cause = Cause(game, seat, move.target, card, covered)
    skips = _apply(cause, card.rank.effects)
    skips += _apply(cause, covered.rank.when_covered)
    if skips >= _AGAIN:
        game.tell(events.WentAgain, seat)
        return seat
    following = game.after(seat)
    for _ in range(min(skips, len(game.hands) - 1)):
        game.tell(events.Skipped, following)
        following = game.after(following)
    return following


def after_taking(game: LastCard, seat: Seat, card: CardType) -> None:
    if card.rank.when_taken:
        _apply(Cause(game, seat, None, card, card), card.rank.when_taken)


def _apply(cause: Cause, actions: list[Action]) -> int:
    """Returns how many players are to be skipped."""
    game, seat, skips = cause.game, cause.seat, 0
    for action in actions:
        do = action.do
        if do == "name_suit" or not cause.allows(action):
            continue
        if do == "skip":
            skips += action.amount
        elif do == "again":
            skips += _AGAIN
        elif do == "reverse":
            game.clockwise, cause.step = not game.clockwise, -cause.step
            game.tell(events.Reversed, game.clockwise)
        elif do == "stack":
            game.owed += action.amount
            if game.owed:
                game.tell(events.Stacked, game.owed)
        elif do == "pass_hands":
            game.pass_hands()
        elif do == "shed":
            game.shed(seat, game.named or cause.card.suit)
        else:
            for other in cause.seats(action.who):
                _apply_to(game, seat, action, other)
    return skips


def _apply_to(game: LastCard, seat: Seat, action: Action, other: Seat) -> None:
    if action.do == "draw":
        game.draw(other, action.amount, "penalty")
    elif action.do == "swap":
        game.swap(seat, other)
    elif action.do == "give":
        game.hand_over(seat, other, action.amount)
    elif action.do == "steal":
        game.hand_over(other, seat, action.amount)
    elif action.to == "everyone":
        game.show(other, None)
    elif other != seat:
        game.show(other, seat)

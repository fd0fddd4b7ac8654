"""The events of lastcard, each with its log sentence."""

from collections.abc import Sequence

from standoff.engine.model import Event, Seat, SeatEvent
from standoff.engine.wording import join_words, pluralize
from standoff.games.lastcard.model.moves import Card, Suit


def _the(cards: Sequence[Card]) -> str:
    return join_words(f"the {card}" for card in cards)


class RoundBegan(Event, frozen=True, tag="round"):
    number: int
    seat: Seat

    def sentence(self, names: Sequence[str]) -> str:
        return f"Round {self.number} is dealt, and {names[self.seat]} goes first."


class Flipped(SeatEvent, frozen=True, tag="flipped"):
    cards: tuple[Card, ...]

    def sentence(self, names: Sequence[str]) -> str:
        return f"{names[self.seat]} turns up {_the(self.cards)}."


class Drew(SeatEvent, frozen=True, tag="drew"):
    """`cards` is None for all but the player. `cause` is "deal", "turn" or "penalty"."""

    count: int
    cards: tuple[Card, ...] | None
    cause: str

    def sentence(self, names: Sequence[str]) -> str:
        if self.count == 0:
            return f"{names[self.seat]} is let off: there is nothing to draw."
        verb = {"deal": "is dealt", "turn": "draws", "penalty": "has to draw"}[self.cause]
        what = pluralize(self.count, "card") if self.cards is None else _the(self.cards)
        return f"{names[self.seat]} {verb} {what}."


class Refilled(SeatEvent, frozen=True, tag="refilled"):
    count: int

    def sentence(self, names: Sequence[str]) -> str:
        return f"{names[self.seat]}'s pile gets {pluralize(self.count, 'card')} from the stock."


class Reshuffled(Event, frozen=True, tag="reshuffled"):
    count: int

    def sentence(self, names: Sequence[str]) -> str:
        return f"The stock is made up with {pluralize(self.count, 'shuffled discard')}."


class Took(SeatEvent, frozen=True, tag="took"):
    card: Card
    uncovered: Card

    def sentence(self, names: Sequence[str]) -> str:
        return f"{names[self.seat]} takes the {self.card}, and uncovers the {self.uncovered}."


class Played(SeatEvent, frozen=True, tag="played"):
    cards: tuple[Card, ...]
    suit: Suit | None
    target: Seat | None

    def sentence(self, names: Sequence[str]) -> str:
        naming = "" if self.suit is None else f", and names {self.suit}"
        aim = "" if self.target is None else f" on {names[self.target]}"
        return f"{names[self.seat]} plays {_the(self.cards)}{aim}{naming}."


class Skipped(SeatEvent, frozen=True, tag="skipped"):
    def sentence(self, names: Sequence[str]) -> str:
        return f"{names[self.seat]} misses a turn."


class Reversed(Event, frozen=True, tag="reversed"):
    clockwise: bool

    def sentence(self, names: Sequence[str]) -> str:
        return f"Play now runs {'' if self.clockwise else 'counter'}clockwise."


class Swapped(SeatEvent, frozen=True, tag="swapped"):
    target: Seat

    def sentence(self, names: Sequence[str]) -> str:
        return f"{names[self.seat]} and {names[self.target]} exchange hands."


class Received(SeatEvent, frozen=True, tag="received"):
    """The hand that another player gave up. Only its new holder hears of it."""

    cards: tuple[Card, ...]

    def sentence(self, names: Sequence[str]) -> str:
        return f"{names[self.seat]} now holds {_the(self.cards)}."


class HandsPassed(Event, frozen=True, tag="hands_passed"):
    clockwise: bool

    def sentence(self, names: Sequence[str]) -> str:
        return "Every hand goes to the next player."


class Handed(SeatEvent, frozen=True, tag="handed"):
    """`cards` is None for all but the two players."""

    target: Seat
    count: int
    cards: tuple[Card, ...] | None

    def sentence(self, names: Sequence[str]) -> str:
        what = pluralize(self.count, "card") if self.cards is None else _the(self.cards)
        return f"{names[self.target]} gets {what} from {names[self.seat]}."


class Showed(SeatEvent, frozen=True, tag="showed"):
    """`target` is None for everyone. `cards` is None for those who may not look."""

    target: Seat | None
    cards: tuple[Card, ...] | None

    def sentence(self, names: Sequence[str]) -> str:
        viewer = "everyone" if self.target is None else names[self.target]
        what = "their hand" if self.cards is None else _the(self.cards)
        return f"{names[self.seat]} shows {viewer} {what}."


class Shed(SeatEvent, frozen=True, tag="shed"):
    cards: tuple[Card, ...]

    def sentence(self, names: Sequence[str]) -> str:
        return f"{names[self.seat]} also discards {_the(self.cards)}."


class Stacked(Event, frozen=True, tag="stacked"):
    owed: int

    def sentence(self, names: Sequence[str]) -> str:
        return f"The penalty stands at {pluralize(self.owed, 'card')}."


class WentAgain(SeatEvent, frozen=True, tag="went_again"):
    def sentence(self, names: Sequence[str]) -> str:
        return f"{names[self.seat]} gets another turn."


class Called(SeatEvent, frozen=True, tag="called"):
    def sentence(self, names: Sequence[str]) -> str:
        return f'{names[self.seat]} calls "Last Card!"'


class Caught(SeatEvent, frozen=True, tag="caught"):
    target: Seat

    def sentence(self, names: Sequence[str]) -> str:
        return f'{names[self.seat]} catches {names[self.target]}, who did not call "Last Card".'


class LetGo(SeatEvent, frozen=True, tag="let_go"):
    target: Seat

    def sentence(self, names: Sequence[str]) -> str:
        return f"{names[self.seat]} lets {names[self.target]}'s missed call go."


class Passed(SeatEvent, frozen=True, tag="passed"):
    def sentence(self, names: Sequence[str]) -> str:
        return f"{names[self.seat]} has no play and nothing to draw, and passes."


class OutOfTurns(Event, frozen=True, tag="out_of_turns"):
    turns: int

    def sentence(self, names: Sequence[str]) -> str:
        return f"Nobody is out after {pluralize(self.turns, 'turn')}, so the fewest cards win."


class RoundWon(Event, frozen=True, tag="round_won"):
    number: int
    winners: tuple[Seat, ...]
    blocked: bool
    wins: tuple[int, ...]

    def sentence(self, names: Sequence[str]) -> str:
        who = join_words(names[seat] for seat in self.winners)
        verb = "wins" if len(self.winners) == 1 else "share"
        how = "Everyone has passed. With the fewest cards, " if self.blocked else ""
        score = ", ".join(f"{name} {won}" for name, won in zip(names, self.wins, strict=True))
        return f"{how}{who} {verb} round {self.number}. The score: {score}."


class Ended(Event, frozen=True, tag="ended"):
    """There are no winners if the game hit the cap."""

    winners: tuple[Seat, ...]
    wins: int

    def sentence(self, names: Sequence[str]) -> str:
        if not self.winners:
            return "The move cap is reached, so the game stops unfinished."
        who, rounds = (
            join_words(names[seat] for seat in self.winners),
            pluralize(self.wins, "round"),
        )
        if len(self.winners) == 1:
            return f"{who} takes the game, with {rounds} won."
        return f"{who} share the game, with {rounds} each."

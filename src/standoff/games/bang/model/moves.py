"""The moves of bang, and their texts."""

from collections.abc import Sequence

from msgspec import Struct

from standoff.engine.model import Move, Seat
from standoff.games.bang.model.data import SHOOT, Card, Character


class Held(Struct, frozen=True, gc=False):
    """One of a player's own cards. Floats count as held."""

    card: Card
    floating: bool = False

    def __str__(self) -> str:
        return f"floating {self.card}" if self.floating else self.card


class Pick(Move, frozen=True, tag="pick"):
    character: Character

    def text(self, names: Sequence[str]) -> str:
        return f"pick {self.character}"


class Play(Move, frozen=True, tag="play"):
    """A card with no target."""

    card: Card

    def text(self, names: Sequence[str]) -> str:
        return f"play {self.card}"


class Shoot(Move, frozen=True, tag="shoot"):
    target: Seat
    card: Card = SHOOT

    def text(self, names: Sequence[str]) -> str:
        return f"shoot {names[self.target]}" + ("" if self.card == SHOOT else f" with {self.card}")


class PlayOn(Move, frozen=True, tag="play_on"):
    """A Duel or a Prison."""

    card: Card
    target: Seat

    def text(self, names: Sequence[str]) -> str:
        return f"{self.card.lower()} {names[self.target]}"


class Take(Move, frozen=True, tag="take"):
    """A Steal or a Destroy. `loot` is None for a blind pick from a hidden hand."""

    card: Card
    target: Seat
    place: str
    loot: Card | None

    def text(self, names: Sequence[str]) -> str:
        return (
            f"{self.card.lower()} {self.loot or 'a card'} from {names[self.target]} ({self.place})"
        )


class Float(Move, frozen=True, tag="float"):
    card: Card

    def text(self, names: Sequence[str]) -> str:
        return f"float {self.card}"


class TakeBack(Move, frozen=True, tag="take_back"):
    card: Card

    def text(self, names: Sequence[str]) -> str:
        return f"take back {self.card}"


class Heal(Move, frozen=True, tag="heal"):
    """Ketchum's ability."""

    cards: tuple[Held, ...]

    def text(self, names: Sequence[str]) -> str:
        return "heal with " + " and ".join(map(str, self.cards))


class Answer(Move, frozen=True, tag="answer"):
    """Cards put up against a Duel, or against a shot when Misses are live."""

    cards: tuple[Held, ...]

    def text(self, names: Sequence[str]) -> str:
        return "answer with " + " and ".join(map(str, self.cards))


class Discard(Move, frozen=True, tag="discard"):
    held: Held

    def text(self, names: Sequence[str]) -> str:
        return f"discard {self.held}"


class TakeHit(Move, frozen=True, tag="take_hit"):
    def text(self, names: Sequence[str]) -> str:
        return "take the hit"


class Pass(Move, frozen=True, tag="pass"):
    """Ketchum lets a chance to heal go by."""


class EndTurn(Move, frozen=True, tag="end_turn"):
    """Plays no more cards. Discarding down may follow."""


TAKE_HIT = TakeHit()
PASS = Pass()
END_TURN = EndTurn()


def in_order(cards: Sequence[Held]) -> tuple[Held, ...]:
    """The one order in which a move lists several cards."""
    return tuple(sorted(cards, key=lambda held: (held.floating, held.card)))

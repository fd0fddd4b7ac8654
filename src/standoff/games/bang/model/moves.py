"""The moves of bang, and their texts."""

from collections.abc import Sequence

from msgspec import Struct

from standoff.engine.model import Move, Seat
from standoff.games.bang.model.terms import Card, Character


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
    """The turn's Shoot. A `plain` card is the one that a verb stands for when none is named."""

    target: Seat
    card: Card
    plain: bool

    def text(self, names: Sequence[str]) -> str:
        return f"shoot {names[self.target]}" + ("" if self.plain else f" with {self.card}")


class PlayOn(Move, frozen=True, tag="play_on"):
    """Any other card with a target. The plain Duel and Prison have a `verb`."""

    card: Card
    target: Seat
    verb: str

    def text(self, names: Sequence[str]) -> str:
        return f"{self.verb or f'play {self.card} on'} {names[self.target]}"


class Take(Move, frozen=True, tag="take"):
    """A card that steals or destroys. `loot` is None for a blind pick from a hidden hand."""

    card: Card
    target: Seat
    place: str
    loot: Card | None
    verb: str
    plain: bool

    def text(self, names: Sequence[str]) -> str:
        text = f"{self.verb} {self.loot or 'a card'} from {names[self.target]} ({self.place})"
        return text if self.plain else f"{text} with {self.card}"


class Choose(Move, frozen=True, tag="choose"):
    """The card for an effect to steal or destroy, where no earlier move has named it."""

    target: Seat
    place: str
    loot: Card | None

    def text(self, names: Sequence[str]) -> str:
        return f"take {self.loot or 'a card'} from {names[self.target]} ({self.place})"


class Use(Move, frozen=True, tag="use"):
    """The ability of a character, or of a card in play."""

    source: str
    target: Seat | None = None

    def text(self, names: Sequence[str]) -> str:
        return f"use {self.source}" + ("" if self.target is None else f" on {names[self.target]}")


class Float(Move, frozen=True, tag="float"):
    card: Card

    def text(self, names: Sequence[str]) -> str:
        return f"float {self.card}"


class TakeBack(Move, frozen=True, tag="take_back"):
    card: Card

    def text(self, names: Sequence[str]) -> str:
        return f"take back {self.card}"


class Heal(Move, frozen=True, tag="heal"):
    """The ability that works at any time."""

    cards: tuple[Held, ...]

    def text(self, names: Sequence[str]) -> str:
        return "heal with " + " and ".join(map(str, self.cards))


class Answer(Move, frozen=True, tag="answer"):
    """Cards put up against a Duel or a demand, or against a shot when Misses are live."""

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
    """Lets a chance to heal go by."""


class EndTurn(Move, frozen=True, tag="end_turn"):
    """Plays no more cards. Discarding down may follow."""


TAKE_HIT = TakeHit()
PASS = Pass()
END_TURN = EndTurn()

"""The moves of lastcard, and their texts."""

from collections.abc import Sequence

from standoff.engine.model import Move, Seat

# Plain strings, which read well in views and saves. A card is "RANK of SUIT".
Card = str
Suit = str


class Play(Move, frozen=True, tag="play"):
    """One card, or a set whose last card is the new top. `call` is the cry of "Last Card"."""

    cards: tuple[Card, ...]
    suit: Suit | None = None
    target: Seat | None = None
    call: bool = False
    swaps: bool = False
    """Whether hands are exchanged with the target, which changes only the wording."""

    def text(self, names: Sequence[str]) -> str:
        # The call comes first, so that a player's name is always the end of the text.
        words = ("last card: play " if self.call else "play ") + " and ".join(self.cards)
        if self.suit is not None:
            words += f" naming {self.suit}"
        if self.target is not None:
            words += f" {'with' if self.swaps else 'on'} {names[self.target]}"
        return words


class Draw(Move, frozen=True, tag="draw"):
    """Takes the top card of the player's own pile, or all of a stacked penalty."""


class Take(Move, frozen=True, tag="take"):
    def text(self, names: Sequence[str]) -> str:
        return "take the discard"


class Pass(Move, frozen=True, tag="pass"):
    """Ends a turn with no play and nothing to draw, or lets a missed call go."""


class Catch(Move, frozen=True, tag="catch"):
    target: Seat

    def text(self, names: Sequence[str]) -> str:
        return f"catch {names[self.target]}"


DRAW = Draw()
TAKE = Take()
PASS = Pass()

"""The shells, and who has seen which."""

from typing import Annotated

from msgspec import Meta, Struct

from standoff.engine.model import Seat, Viewer
from standoff.games.shotgun.model.data import BLANK, LIVE, Shell

Index = Annotated[int, Meta(ge=0)]


class Peek(Struct, frozen=True, gc=False, forbid_unknown_fields=True):
    """One look at a shell. It is kept until the reload, or its removal would leak which shell."""

    seat: Seat
    spent: Index
    """How many shells were spent at the time."""
    index: Index | None
    """The shell's place in the whole load, from 0. A view has None for another's Burner Phone."""

    def seen_by(self, viewer: Viewer) -> "Peek":
        # Everyone can tell which shell a Magnifying Glass is held to.
        if viewer == self.seat or self.index == self.spent:
            return self
        return Peek(self.seat, self.spent, None)


class Magazine(Struct, frozen=True, gc=False, forbid_unknown_fields=True):
    """One load of shells. Immutable, so copies of a game share it. A reload replaces it."""

    shells: tuple[Shell, ...]
    """As printed, in firing order, the spent ones too."""
    spent: Index = 0
    inverted: bool = False
    """Whether the next shell acts as its opposite."""
    peeks: tuple[Peek, ...] = ()

    def left(self) -> int:
        return len(self.shells) - self.spent

    def next_shell(self) -> Shell:
        return self.shells[self.spent]

    def advanced(self) -> "Magazine":
        return Magazine(self.shells, self.spent + 1, False, self.peeks)

    def flipped(self) -> "Magazine":
        return Magazine(self.shells, self.spent, not self.inverted, self.peeks)

    def shown_to(self, seat: Seat, place: int) -> "Magazine":
        """After a look at the shell that is `place` after the next."""
        peek = Peek(seat, self.spent, self.spent + place)
        return Magazine(self.shells, self.spent, self.inverted, (*self.peeks, peek))

    def known_to(self, viewer: Viewer) -> tuple[Shell | None, ...]:
        """The shells left, the next first: each as printed, or None if the viewer cannot tell."""
        known: list[Shell | None] = [None] * self.left()
        for peek in self.peeks:
            if peek.seat == viewer and peek.index is not None and peek.index >= self.spent:
                known[peek.index - self.spent] = self.shells[peek.index]
        rest = self.shells[self.spent :]
        # The counts are public, so whoever has placed all of one kind has placed the other too.
        if any(known.count(face) == rest.count(face) for face in (LIVE, BLANK)):
            return rest
        return tuple(known)


def acts_live(shell: Shell, inverted: bool) -> bool:
    return (shell == LIVE) != inverted


def live_odds(known: tuple[Shell | None, ...], live_left: int, inverted: bool) -> tuple[int, int]:
    """The chance that the next shell acts as a live one, as a numerator and a denominator."""
    if not known:
        return 0, 1
    if known[0] is not None:
        return int(acts_live(known[0], inverted)), 1
    live, unknown = live_left - known.count(LIVE), known.count(None)
    return unknown - live if inverted else live, unknown

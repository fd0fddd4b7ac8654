"""The shells, and who has seen which."""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from standoff.engine.model import Seat, Viewer
from standoff.games.shotgun.model.pieces import Shell

Index = Annotated[int, Meta(ge=0)]


class Peek(Struct, frozen=True, gc=False, forbid_unknown_fields=True, omit_defaults=True):
    """One look at a shell. It outlasts the shell, or its removal would leak which that was."""

    seat: Seat
    spent: Index
    """How many shells were spent at the time."""
    index: Index | None
    """The shell's place in the whole load, from 0. A view has None for another's random look."""
    among: tuple[Index, ...] = ()
    """Where others can tell that it is. Without these: the next, or any that then came after it."""

    def is_open(self) -> bool:
        """Whether everyone can tell which shell it was."""
        return len(self.among) == 1 if self.among else self.index == self.spent

    def places(self, size: int) -> Sequence[int]:
        """Each index that it may have for all that others know, in a load of this size."""
        return self.among or ([self.spent] if self.is_open() else range(self.spent + 1, size))

    def seen_by(self, viewer: Viewer) -> "Peek":
        if viewer == self.seat or self.is_open():
            return self
        return Peek(self.seat, self.spent, None, self.among)


class Magazine(Struct, frozen=True, gc=False, forbid_unknown_fields=True):
    """One load of shells. Immutable, so copies of a game share it. A reload replaces it.

    Shells move only in plain sight, or in a shuffle of them all. So a viewer either knows a shell,
    or holds it as likely to be live as any other unknown one.
    """

    shells: tuple[Shell, ...]
    """As printed, in firing order, the spent ones too."""
    spent: Index = 0
    inverted: bool = False
    """Whether the next shell acts as its opposite. That ends when another shell is next."""
    peeks: tuple[Peek, ...] = ()
    shown: tuple[Index, ...] = ()
    """The shells that everyone saw before they were spent."""

    def left(self) -> int:
        return len(self.shells) - self.spent

    def next_shell(self) -> Shell:
        return self.shells[self.spent]

    def flipped(self) -> "Magazine":
        return Magazine(self.shells, self.spent, not self.inverted, self.peeks, self.shown)

    def shown_to(self, seat: Seat, place: int, at_random: bool) -> "Magazine":
        """After a look at the shell that is `place` after the next."""
        index = self.spent + place
        peek = Peek(seat, self.spent, index, (index,) if place and not at_random else ())
        return Magazine(self.shells, self.spent, self.inverted, (*self.peeks, peek), self.shown)

    def shown_to_all(self, place: int) -> "Magazine":
        return replace(self, shown=tuple(sorted({*self.shown, self.spent + place})))

    def with_spare(self, shell: Shell, place: int) -> "Magazine":
        order = list(range(len(self.shells)))
        order.insert(self.spent + place, len(self.shells))
        return self._moved((*self.shells, shell), order).shown_to_all(place)

    def buried(self) -> "Magazine":
        order = list(range(len(self.shells)))
        order.append(order.pop(self.spent))
        return self._moved(self.shells, order)

    def _moved(self, shells: tuple[Shell, ...], order: list[int]) -> "Magazine":
        """`order` lists indexes of `shells`. What anyone knows of a shell moves with it."""
        new: dict[int | None, int] = {old: index for index, old in enumerate(order)}
        peeks = []
        for peek in self.peeks:
            among = tuple(sorted([new[old] for old in peek.places(len(self.shells))]))
            peeks.append(Peek(peek.seat, peek.spent, new[peek.index], among))
        return Magazine(
            tuple([shells[old] for old in order]),
            self.spent,
            self.inverted and order[self.spent] == self.spent,
            tuple(peeks),
            tuple(sorted([new[old] for old in self.shown])),
        )

"""Figures, wounds and markers. Each record is frozen, so states and views share them."""

from typing import Annotated, Final, Literal

from msgspec import Meta, field

from standoff.games.gunfight.model.data import Dynamite, Gun, Item, Location, Strict

# A figure's side is its player's seat, or one of these.
BYSTANDERS: Final = -1
LAWMEN: Final = -2
ZOMBIES: Final = -3
GROUP_NAMES: Final = {BYSTANDERS: "bystanders", LAWMEN: "lawmen", ZOMBIES: "zombies"}

Status = Literal["undeployed", "standing", "down", "out", "dead", "gave_up", "left"]
"""Out is knocked out: such a figure is still in the fight, and may come round."""
CONSCIOUS: Final = ("standing", "down")
IN_FIGHT: Final = ("standing", "down", "out")

Facing = Annotated[int, Meta(ge=0, lt=360)]


class _Piece(Strict, frozen=True, gc=False):
    pass


class Wound(_Piece, frozen=True):
    """A blue stone if it is serious, and otherwise a red one."""

    location: Location
    serious: bool
    effect: Literal["slowed", "immobile", "useless"] | None = None

    def text(self) -> str:
        words = f"{'serious' if self.serious else 'flesh'} {self.location.replace('_', ' ')}"
        return f"{words} {self.effect}" if self.effect else words


class Figure(_Piece, frozen=True, kw_only=True):
    name: str
    side: int
    class_: str = field(name="class")
    weapon: str | None
    status: Status = "undeployed"
    x: int = 0
    y: int = 0
    facing: Facing = 0
    wounds: tuple[Wound, ...] = ()
    shaken: bool = False
    """The green stone: it must recover."""
    ducked: bool = False
    gun: Gun = "ready"
    hated: bool = False
    aim: str | None = None
    items: tuple[Item, ...] = ()
    due: bool = False
    """Whether it has yet to act this turn: its player still holds a card for it."""
    last_active: int | None = None
    """The game's count of activations at this figure's last one."""
    shots_fired: int = 0
    """Since it was loaded. Counted only for a weapon that holds so many."""
    loading: int = 0
    """Actions spent so far on a slow reload."""
    triggered: tuple[int, ...] = ()
    """Each use of a limited trigger, by its place among the figure's triggers."""


class TreasureSpot(_Piece, frozen=True):
    number: int
    x: int
    y: int


class Drop(_Piece, frozen=True):
    item: Item
    x: int
    y: int


class Charge(_Piece, frozen=True):
    """Lit dynamite."""

    number: int
    item: Dynamite
    x: int
    y: int
    fuse: str | None = None
    """Its card, once that has been shown."""

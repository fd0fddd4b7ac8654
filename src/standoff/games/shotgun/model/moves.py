"""The moves of shotgun, and their texts."""

from collections.abc import Sequence

from standoff.engine.model import Move, Seat
from standoff.games.shotgun.model.pieces import Item


class Fire(Move, frozen=True, tag="fire"):
    target: Seat

    def text(self, names: Sequence[str]) -> str:
        return f"fire {names[self.target]}"


class Play(Move, frozen=True, tag="play"):
    item: Item
    target: Seat | None = None

    def text(self, names: Sequence[str]) -> str:
        return f"play {self.item}" + ("" if self.target is None else f" on {names[self.target]}")


class Discard(Move, frozen=True, tag="discard"):
    """Makes room in a full hand for the card that is due."""

    item: Item

    def text(self, names: Sequence[str]) -> str:
        return f"discard {self.item}"


class SkipDraw(Move, frozen=True, tag="skip_draw"):
    """Keeps a full hand, and goes without the card that is due."""


class TakeShot(Move, frozen=True, tag="take_shot"):
    def text(self, names: Sequence[str]) -> str:
        return "take the shot"


SKIP_DRAW = SkipDraw()
TAKE_SHOT = TakeShot()

"""What a desk keeps. These are stored as JSON, so fields are only ever added."""

from typing import Literal

from msgspec import Struct

from standoff.engine.records import Seat
from standoff.forum.formats import Style
from standoff.forum.orders import Order
from standoff.forum.records import Paused, Remark


class Mark(Struct, frozen=True, order=True):
    """How far a reader has been told: the first step and the first remark that are still news."""

    step: int = 0
    remark: int = 0
    prompt: int = 0
    """The prompt that a private message put to its seat."""


class Told(Struct, frozen=True):
    """The last message to a reader ran from `start` to `end`."""

    start: Mark = Mark()
    end: Mark = Mark()


class Noted(Struct, frozen=True):
    step: int
    remark: Remark


class Seen(Struct, frozen=True):
    """A post that was applied, with the last step that the game then had."""

    step: int
    fingerprint: str


class Desk(Struct, frozen=True, kw_only=True):
    moderator: str
    style: Style
    nicknames: dict[str, Seat] = {}
    orders: dict[Seat, list[Order]] = {}
    held: list[Paused] = []
    posts: list[Seen] = []
    remarks: list[Noted] = []
    """It only grows, since marks count along it."""
    thread: Told = Told()
    seats: dict[Seat, Told] = {}
    webhook: Mark | None = None
    """None while the desk is off the webhook."""


class Entry(Struct, frozen=True):
    """Something that a person entered, which neither the key nor a move decided."""

    what: str
    text: str


Plays = Literal["post", "browser", "bot"]

"""A desk's stored state. It is JSON, so fields are only ever added."""

from typing import Literal

from msgspec import Struct

from standoff.engine.model import Seat
from standoff.forum.formats import Style
from standoff.forum.orders import Order
from standoff.forum.records import Paused, Remark

MOST_STEPS = 20_000
"""A desk keeps them all in memory, to write its messages from."""


class Cursor(Struct, frozen=True, order=True):
    """How far a recipient has been told: the first step and the first remark not yet sent."""

    step: int = 0
    remark: int = 0
    prompt: int = 0
    """The prompt that a private message put to its seat."""

    def __str__(self) -> str:
        return f"{self.step}.{self.remark}.{self.prompt}"


class SentRange(Struct, frozen=True):
    """The last message to a recipient ran from `start` to `end`."""

    start: Cursor = Cursor()
    end: Cursor = Cursor()


class StepRemark(Struct, frozen=True):
    step: int
    remark: Remark


class AppliedPost(Struct, frozen=True):
    """A post that was applied, with the last step that the game then had."""

    step: int
    fingerprint: str


class Desk(Struct, frozen=True, kw_only=True):
    moderator: str
    style: Style
    nicknames: dict[str, Seat] = {}
    orders: dict[Seat, list[Order]] = {}
    held: list[Paused] = []
    posts: list[AppliedPost] = []
    """The latest, as are `remarks`."""
    remarks: list[StepRemark] = []
    forgotten: int = 0
    """How many remarks came before those. Cursors count them too."""
    unfinished: bool = False
    """Whether more automatic moves are due than the last transaction could hold."""
    thread: SentRange = SentRange()
    seats: dict[Seat, SentRange] = {}
    links: dict[Seat, int] = {}
    """For each seat link that has not been sent, the step that made it."""
    webhook: Cursor | None = None
    """None while the desk is off the webhook."""
    webhook_thread: str | None = None
    """The thread that the webhook has opened for this game in a forum channel."""
    webhook_trouble: str | None = None
    """Why its last try failed."""


class ManualEntry(Struct, frozen=True):
    """A manual entry, which neither the shuffle key nor a move decided."""

    what: str
    text: str


PlayMode = Literal["post", "browser", "bot"]

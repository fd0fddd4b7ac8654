"""The stored rows, as typed records. Their fields are the columns in `schema`."""

from collections.abc import Sequence
from typing import Any, Protocol, TypeVar

from msgspec import Struct

from standoff.bots.levels import DEFAULT_BOT
from standoff.engine.chance import Outcome
from standoff.engine.model import Seat, Viewer
from standoff.forum.records import Paused
from standoff.storage.desk_state import Desk, ManualEntry


class TableRow(Struct, frozen=True, kw_only=True):
    id: str
    game: str
    players: int
    preset: str
    rules: dict[str, Any]
    """Every house rule, so that a later change of defaults changes no table."""
    opening: str | None = None
    """A pasted roster and deck to start from, with `turn` naming who goes first."""
    turn: str | None = None
    shuffle_key: bytes
    host_hash: str
    """Empty once the table has been handed over."""
    host_place: int | None = None
    """The person whose own token has the host's powers."""
    made_at: float

    code: str
    """The join code, which a game night's tables (its rematches) share. `number` counts them."""
    number: int = 1
    next: str | None = None
    wins: dict[str, int] = {}
    """The night's score before this game, by name. -1 cancels this game's win for a leaver."""

    bot: str = DEFAULT_BOT
    """The bot for seats that no person takes. A stand-in is always the default bot."""
    clock: int | None = None
    deadlines: dict[Seat, float] = {}
    paused_at: float | None = None
    stopped_for: float = 0
    """The seconds of pause and downtime since the last move, which an undo does not charge."""
    undos: dict[Seat, int] = {}
    """How many moves each seat has taken back."""
    timed_out: list[Seat] = []
    """Those who have let a clock run out, and have not moved since."""
    bot_due: bool = False
    """A bot is to move, now or when a clock runs out, so the table must be loaded unasked."""
    due_at: float = 0
    """When that is."""
    waiting: list[Seat] | None = None
    """Lets a summary skip decoding the state. None in the lobby, and in rows from schema 0001."""

    version: int = 1
    """For optimistic locking: it rises with every change. 0 until the table is stored."""
    edition: str = ""
    """A random epoch, renewed by a restore or an import, after which `version` may repeat."""
    changed_at: float = 0
    """When anything last happened at it."""
    desk: Desk | None = None
    """If it has one, the host is its moderator."""


class Person(Struct, frozen=True, kw_only=True):
    """Someone at a table. With no token, bot or `by_post`, an unclaimed name on a roster."""

    place: int
    """The order of arrival. Seats are drawn when the game starts."""
    name: str
    token_hash: str | None = None
    bot: str | None = None
    seat: Seat | None = None
    stand_in: bool = False
    """A bot plays for them until they come back."""
    by_post: bool = False


class LogRow(Struct, frozen=True):
    """An event and its sentence, which is stored so that history reads the same after upgrades."""

    text: str
    event: dict[str, Any]
    audience: tuple[Viewer, ...]


class MoveSummary(Struct, frozen=True, kw_only=True):
    """A move without its snapshot. The set-up (number 0) and undos are rows with no seat."""

    number: int
    seat: Seat | None = None
    prompt: int | None = None
    """None for an extra."""
    said: str | None = None
    """The text as it was sent, to recognise a retry. `move` is its standard form."""
    move: str | None = None
    bot: str | None = None
    time_left: float | None = None
    """What was on the mover's clock. If they undo, it has gone on running."""
    back_to: int | None = None
    """For an undo or a rewind: the earlier move from which the game continues."""
    follows: bool = False
    """Whether it was stored together with the row before."""
    by_hand: list[ManualEntry] = []
    outcomes: list[Outcome]
    log: list[LogRow]
    made_at: float

    @property
    def is_extra(self) -> bool:
        return self.seat is not None and self.prompt is None


class MoveRow(MoveSummary, frozen=True, kw_only=True):
    """A move, with a snapshot of the game after it."""

    prompts: list[int]
    """The last prompt number given to each seat."""
    state: bytes
    """A saved match, which carries its format version, compressed with zlib.

    With a user's pack its rules are empty, and the table's stand for them.
    """
    held: list[Paused] = []
    """In the first row of a change: the posts paused before it, for a rewind to bring back."""


class ChatRow(Struct, frozen=True, kw_only=True):
    """A chat message. With no name, it is a system notice."""

    number: int
    place: int | None = None
    name: str | None = None
    text: str
    at: float


class _Step(Protocol):
    @property
    def back_to(self) -> int | None: ...


S = TypeVar("S", bound=_Step)


def without_undone(steps: Sequence[S]) -> list[S]:
    """The steps of a whole game that were not taken back."""
    kept, number = [], len(steps) - 1
    while number >= 0:
        kept.append(step := steps[number])
        number = number - 1 if step.back_to is None else step.back_to
    return kept[::-1]

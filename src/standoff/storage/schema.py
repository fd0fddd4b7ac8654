"""What the database holds. Every change here needs a migration."""

from collections.abc import Sequence
from typing import Any, Protocol, TypeVar

import sqlalchemy as sa
from msgspec import Struct

from standoff.bots.levels import USUAL_BOT
from standoff.engine.chance import Outcome
from standoff.engine.records import Seat, Viewer
from standoff.forum.records import Paused
from standoff.storage.desk_state import Desk, Entry

METADATA = sa.MetaData()

# SQLite uses a partial index only for a query that has its very words.
HAS_A_DESK, HAS_A_BOT_DUE = sa.text("desk IS NOT NULL"), sa.text("bot_due")

TABLES = sa.Table(
    "tables",
    METADATA,
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("game", sa.Text, nullable=False),
    sa.Column("players", sa.Integer, nullable=False),
    sa.Column("preset", sa.Text, nullable=False),
    sa.Column("rules", sa.JSON, nullable=False),
    sa.Column("opening", sa.Text),
    sa.Column("turn", sa.Text),
    sa.Column("shuffle_key", sa.LargeBinary, nullable=False),
    sa.Column("host_hash", sa.Text, nullable=False),
    sa.Column("bot_due", sa.Boolean, nullable=False),
    sa.Column("made_at", sa.Double, nullable=False),
    sa.Column("code", sa.Text, nullable=False),
    sa.Column("number", sa.Integer, nullable=False),
    sa.Column("next", sa.Text),
    sa.Column("wins", sa.JSON, nullable=False),
    sa.Column("host_place", sa.Integer),
    sa.Column("clock", sa.Integer),
    sa.Column("deadlines", sa.JSON, nullable=False),
    sa.Column("paused_at", sa.Double),
    sa.Column("waiting", sa.JSON),
    sa.Column("version", sa.Integer, nullable=False),
    sa.Column("desk", sa.JSON(none_as_null=True)),
    sa.Column("bot", sa.Text, nullable=False),
    sa.Column("edition", sa.Text, nullable=False),
    sa.Column("changed_at", sa.Double, nullable=False),
    sa.Column("due_at", sa.Double, nullable=False),
    sa.Column("stopped_for", sa.Double, nullable=False),
    sa.Column("undos", sa.JSON, nullable=False),
    sa.Column("timed_out", sa.JSON, nullable=False),
    sa.Index("games_of_a_night", "code", "number", unique=True),
    sa.Index("desks", "id", sqlite_where=HAS_A_DESK, postgresql_where=HAS_A_DESK),
    sa.Index("bots_due", "id", sqlite_where=HAS_A_BOT_DUE, postgresql_where=HAS_A_BOT_DUE),
)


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
    """The join code, which the tables of one night share. `number` counts them."""
    number: int = 1
    next: str | None = None
    wins: dict[str, int] = {}
    """The night's score before this game, by name. -1 cancels this game's win for a leaver."""

    bot: str = USUAL_BOT
    """The bot that takes any seat of its own. A stand-in is always the usual one."""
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
    """A bot is to move, now or when a clock runs out, so the table must wake by itself."""
    due_at: float = 0
    """When that is."""
    waiting: list[Seat] | None = None
    """Saves a summary from reading the state. None in the lobby, and in rows from 0001."""

    version: int = 1
    """Rises with every change, so that no process writes over another's. 0 until it is stored."""
    edition: str = ""
    """A new random text whenever a restore or an import rewrites its history."""
    changed_at: float = 0
    """When anything last happened at it."""
    desk: Desk | None = None
    """If it has one, the host is its moderator."""


PEOPLE = sa.Table(
    "people",
    METADATA,
    sa.Column("table_id", sa.Text, sa.ForeignKey("tables.id"), primary_key=True),
    sa.Column("place", sa.Integer, primary_key=True),
    sa.Column("name", sa.Text, nullable=False),
    sa.Column("token_hash", sa.Text),
    sa.Column("bot", sa.Text),
    sa.Column("seat", sa.Integer),
    sa.Column("stand_in", sa.Boolean, nullable=False),
    sa.Column("by_post", sa.Boolean, nullable=False),
)


class Person(Struct, frozen=True, kw_only=True):
    """Someone at a table. With no token, bot or post, a name on a pasted roster, still free."""

    place: int
    """The order of arrival. Seats are drawn when the game starts."""
    name: str
    token_hash: str | None = None
    bot: str | None = None
    seat: Seat | None = None
    stand_in: bool = False
    """A bot plays for them until they come back."""
    by_post: bool = False


MOVES = sa.Table(
    "moves",
    METADATA,
    sa.Column("table_id", sa.Text, sa.ForeignKey("tables.id"), primary_key=True),
    sa.Column("number", sa.Integer, primary_key=True),
    sa.Column("seat", sa.Integer),
    sa.Column("prompt", sa.Integer),
    sa.Column("said", sa.Text),
    sa.Column("move", sa.Text),
    sa.Column("outcomes", sa.JSON, nullable=False),
    sa.Column("log", sa.JSON, nullable=False),
    sa.Column("prompts", sa.JSON, nullable=False),
    sa.Column("state", sa.LargeBinary, nullable=False),
    sa.Column("made_at", sa.Double, nullable=False),
    sa.Column("bot", sa.Text),
    sa.Column("time_left", sa.Double),
    sa.Column("back_to", sa.Integer),
    sa.Column("follows", sa.Boolean, nullable=False),
    sa.Column("by_hand", sa.JSON, nullable=False),
    sa.Column("held", sa.JSON, nullable=False),
    sa.UniqueConstraint("table_id", "seat", "prompt", name="one_answer_a_prompt"),
)


class LogRow(Struct, frozen=True):
    """An event as it was told. The sentence is kept, so history reads the same after upgrades."""

    text: str
    event: dict[str, Any]
    audience: tuple[Viewer, ...]


class MoveNote(Struct, frozen=True, kw_only=True):
    """One move. Number 0 is the set-up, which is nobody's move, and neither is going back."""

    number: int
    seat: Seat | None = None
    prompt: int | None = None
    """None for an extra."""
    said: str | None = None
    """The text as it was sent, to know a repeat by. `move` is its standard form."""
    move: str | None = None
    bot: str | None = None
    time_left: float | None = None
    """What was on the mover's clock. If they undo, it has gone on running."""
    back_to: int | None = None
    """The earlier move after which the game goes on."""
    follows: bool = False
    """Whether it was stored together with the row before."""
    by_hand: list[Entry] = []
    outcomes: list[Outcome]
    log: list[LogRow]
    made_at: float

    @property
    def is_extra(self) -> bool:
        return self.seat is not None and self.prompt is None


class MoveRow(MoveNote, frozen=True, kw_only=True):
    """A move, and the table after it."""

    prompts: list[int]
    """The last prompt number given to each seat."""
    state: bytes
    """A saved match, which carries its format version, compressed with zlib."""
    held: list[Paused] = []
    """In the first row of a change: the posts paused before it, for a rewind to bring back."""


class _Step(Protocol):
    @property
    def back_to(self) -> int | None: ...


S = TypeVar("S", bound=_Step)


def standing(steps: Sequence[S]) -> list[S]:
    """The steps of a whole game that were not taken back."""
    kept, number = [], len(steps) - 1
    while number >= 0:
        kept.append(step := steps[number])
        number = number - 1 if step.back_to is None else step.back_to
    return kept[::-1]


CHAT = sa.Table(
    "chat",
    METADATA,
    sa.Column("table_id", sa.Text, sa.ForeignKey("tables.id"), primary_key=True),
    sa.Column("number", sa.Integer, primary_key=True),
    sa.Column("place", sa.Integer),
    sa.Column("name", sa.Text),
    sa.Column("text", sa.Text, nullable=False),
    sa.Column("at", sa.Double, nullable=False),
)


class ChatRow(Struct, frozen=True, kw_only=True):
    """Something said. With no name, the table itself announces it."""

    number: int
    place: int | None = None
    name: str | None = None
    text: str
    at: float


HEARTBEAT = sa.Table("heartbeat", METADATA, sa.Column("at", sa.Double, nullable=False))
"""One row: when a server was last known to be up. It belongs to no table, so no backup has it."""

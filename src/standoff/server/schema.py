"""What the database holds. Every change here needs a migration."""

from typing import Any

import sqlalchemy as sa
from msgspec import Struct

from standoff.engine.chance import Outcome
from standoff.engine.records import Seat, Viewer

METADATA = sa.MetaData()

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
    bot_due: bool = False
    made_at: float


PEOPLE = sa.Table(
    "people",
    METADATA,
    sa.Column("table_id", sa.Text, sa.ForeignKey("tables.id"), primary_key=True),
    sa.Column("place", sa.Integer, primary_key=True),
    sa.Column("name", sa.Text, nullable=False),
    sa.Column("token_hash", sa.Text),
    sa.Column("bot", sa.Text),
    sa.Column("seat", sa.Integer),
)


class Person(Struct, frozen=True, kw_only=True):
    """Someone at a table. With neither token nor bot, a name on a pasted roster, still free."""

    place: int
    """The order of arrival. Seats are drawn when the game starts."""
    name: str
    token_hash: str | None = None
    bot: str | None = None
    seat: Seat | None = None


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
    sa.UniqueConstraint("table_id", "seat", "prompt", name="one_answer_a_prompt"),
)


class LogRow(Struct, frozen=True):
    """An event as it was told. The sentence is kept, so history reads the same after upgrades."""

    text: str
    event: dict[str, Any]
    audience: tuple[Viewer, ...]


class MoveRow(Struct, frozen=True, kw_only=True):
    """One move and the state after it. Number 0 is the set-up, which is nobody's move."""

    number: int
    seat: Seat | None = None
    prompt: int | None = None
    said: str | None = None
    """The text as it was sent, to know a repeat by. `move` is its standard form."""
    move: str | None = None
    outcomes: list[Outcome]
    log: list[LogRow]
    prompts: list[int]
    """The last prompt number given to each seat."""
    state: bytes
    """A saved match, which carries its format version, compressed with zlib."""
    made_at: float

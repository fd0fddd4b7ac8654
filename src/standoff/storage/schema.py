"""The SQL tables. Every change here needs a migration."""

import sqlalchemy as sa


class _TextWithoutNul(sa.TypeDecorator[str]):
    """Pasted text may contain NUL, which PostgreSQL's text cannot."""

    impl = sa.Text
    cache_ok = True

    def process_bind_param(self, value: str | None, dialect: sa.Dialect) -> str | None:
        return value and value.replace("\0", "\ufffd")


TEXT = sa.Text().with_variant(_TextWithoutNul(), "postgresql")

METADATA = sa.MetaData()

# SQLite uses a partial index only for a query with the same WHERE term.
HAS_A_DESK, HAS_A_BOT_DUE = sa.text("desk IS NOT NULL"), sa.text("bot_due")

TABLES = sa.Table(
    "tables",
    METADATA,
    sa.Column("id", TEXT, primary_key=True),
    sa.Column("game", TEXT, nullable=False),
    sa.Column("players", sa.Integer, nullable=False),
    sa.Column("preset", TEXT, nullable=False),
    sa.Column("rules", sa.JSON, nullable=False),
    sa.Column("opening", TEXT),
    sa.Column("turn", TEXT),
    sa.Column("shuffle_key", sa.LargeBinary, nullable=False),
    sa.Column("host_hash", TEXT, nullable=False),
    sa.Column("bot_due", sa.Boolean, nullable=False),
    sa.Column("made_at", sa.Double, nullable=False),
    sa.Column("code", TEXT, nullable=False),
    sa.Column("number", sa.Integer, nullable=False),
    sa.Column("next", TEXT),
    sa.Column("wins", sa.JSON, nullable=False),
    sa.Column("host_place", sa.Integer),
    sa.Column("clock", sa.Integer),
    sa.Column("deadlines", sa.JSON, nullable=False),
    sa.Column("paused_at", sa.Double),
    sa.Column("waiting", sa.JSON),
    sa.Column("version", sa.Integer, nullable=False),
    sa.Column("desk", sa.JSON(none_as_null=True)),
    sa.Column("bot", TEXT, nullable=False),
    sa.Column("edition", TEXT, nullable=False),
    sa.Column("changed_at", sa.Double, nullable=False),
    sa.Column("due_at", sa.Double, nullable=False),
    sa.Column("stopped_for", sa.Double, nullable=False),
    sa.Column("undos", sa.JSON, nullable=False),
    sa.Column("timed_out", sa.JSON, nullable=False),
    sa.Index("games_of_a_night", "code", "number", unique=True),
    sa.Index("desks", "id", sqlite_where=HAS_A_DESK, postgresql_where=HAS_A_DESK),
    sa.Index("bots_due", "id", sqlite_where=HAS_A_BOT_DUE, postgresql_where=HAS_A_BOT_DUE),
)

PEOPLE = sa.Table(
    "people",
    METADATA,
    sa.Column("table_id", TEXT, sa.ForeignKey("tables.id"), primary_key=True),
    sa.Column("place", sa.Integer, primary_key=True),
    sa.Column("name", TEXT, nullable=False),
    sa.Column("token_hash", TEXT),
    sa.Column("bot", TEXT),
    sa.Column("seat", sa.Integer),
    sa.Column("stand_in", sa.Boolean, nullable=False),
    sa.Column("by_post", sa.Boolean, nullable=False),
)

MOVES = sa.Table(
    "moves",
    METADATA,
    sa.Column("table_id", TEXT, sa.ForeignKey("tables.id"), primary_key=True),
    sa.Column("number", sa.Integer, primary_key=True),
    sa.Column("seat", sa.Integer),
    sa.Column("prompt", sa.Integer),
    sa.Column("said", TEXT),
    sa.Column("move", TEXT),
    sa.Column("outcomes", sa.JSON, nullable=False),
    sa.Column("log", sa.JSON, nullable=False),
    sa.Column("prompts", sa.JSON, nullable=False),
    sa.Column("state", sa.LargeBinary, nullable=False),
    sa.Column("made_at", sa.Double, nullable=False),
    sa.Column("bot", TEXT),
    sa.Column("time_left", sa.Double),
    sa.Column("back_to", sa.Integer),
    sa.Column("follows", sa.Boolean, nullable=False),
    sa.Column("by_hand", sa.JSON, nullable=False),
    sa.Column("held", sa.JSON, nullable=False),
    sa.UniqueConstraint("table_id", "seat", "prompt", name="one_answer_a_prompt"),
)

CHAT = sa.Table(
    "chat",
    METADATA,
    sa.Column("table_id", TEXT, sa.ForeignKey("tables.id"), primary_key=True),
    sa.Column("number", sa.Integer, primary_key=True),
    sa.Column("place", sa.Integer),
    sa.Column("name", TEXT),
    sa.Column("text", TEXT, nullable=False),
    sa.Column("at", sa.Double, nullable=False),
)

HEARTBEAT = sa.Table("heartbeat", METADATA, sa.Column("at", sa.Double, nullable=False))
"""One row: when a server was last known to be up. It is part of no game, so backups skip it."""

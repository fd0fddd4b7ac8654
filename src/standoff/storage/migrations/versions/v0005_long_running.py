"""Columns for eviction, expiry and restores, and the NOTIFY trigger for several servers."""

import json
from contextlib import suppress

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"

LAST_CHANGE = """
UPDATE tables SET changed_at = (
    SELECT max(at) FROM (
        SELECT tables.made_at AS at
        UNION ALL SELECT max(made_at) FROM moves WHERE table_id = tables.id
        UNION ALL SELECT max(at) FROM chat WHERE table_id = tables.id
    ) AS times
)
"""

# As a trigger, it also tells the servers of what a command or a hand-written query changes.
NOTIFY_TRIGGER = """
CREATE FUNCTION announce_table() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF TG_OP = 'DELETE' THEN
        PERFORM pg_notify('standoff_tables', json_build_array(OLD.id, 0, '')::text);
    ELSE
        PERFORM pg_notify(
            'standoff_tables', json_build_array(NEW.id, NEW.version, NEW.edition)::text
        );
    END IF;
    RETURN NULL;
END $$;
CREATE TRIGGER announce AFTER INSERT OR UPDATE OR DELETE ON tables
    FOR EACH ROW EXECUTE FUNCTION announce_table()
"""


def upgrade() -> None:
    op.add_column("tables", sa.Column("edition", sa.Text, nullable=False, server_default=""))
    op.add_column("tables", sa.Column("changed_at", sa.Double, nullable=False, server_default="0"))
    op.add_column("tables", sa.Column("due_at", sa.Double, nullable=False, server_default="0"))
    op.execute(LAST_CHANGE)
    _backfill_due_at(op.get_bind())
    due, desk = sa.text("bot_due"), sa.text("desk IS NOT NULL")
    op.create_index("bots_due", "tables", ["id"], sqlite_where=due, postgresql_where=due)
    op.drop_index("desks", "tables")
    op.create_index("desks", "tables", ["id"], sqlite_where=desk, postgresql_where=desk)
    if op.get_bind().dialect.name == "postgresql":
        op.execute(NOTIFY_TRIGGER)


def _backfill_due_at(db: sa.Connection) -> None:
    """Where only a clock is running. A table left at 0 is loaded at once, which is always safe."""
    timed = "SELECT id, CAST(deadlines AS TEXT) FROM tables WHERE bot_due"
    bots = "SELECT seat FROM people WHERE table_id = :id AND (bot IS NOT NULL OR stand_in)"
    for table_id, text in db.execute(sa.text(timed)).all():
        with suppress(ValueError, TypeError, AttributeError):  # none, or damaged
            deadlines = {int(seat): float(at) for seat, at in json.loads(text).items()}
            if deadlines.keys().isdisjoint(db.scalars(sa.text(bots), {"id": table_id}).all()):
                update = sa.text("UPDATE tables SET due_at = :at WHERE id = :id")
                db.execute(update, {"at": min(deadlines.values()), "id": table_id})

"""Join codes, nights of several games, clocks, stand-ins, undo, and chat."""

import secrets
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    added: list[tuple[str, sa.Column[Any]]] = [
        ("tables", sa.Column("code", sa.Text, nullable=False, server_default="")),
        ("tables", sa.Column("number", sa.Integer, nullable=False, server_default="1")),
        ("tables", sa.Column("next", sa.Text)),
        ("tables", sa.Column("wins", sa.JSON, nullable=False, server_default="{}")),
        ("tables", sa.Column("host_place", sa.Integer)),
        ("tables", sa.Column("clock", sa.Integer)),
        ("tables", sa.Column("deadlines", sa.JSON, nullable=False, server_default="{}")),
        ("tables", sa.Column("paused_at", sa.Double)),
        ("tables", sa.Column("waiting", sa.JSON)),
        ("people", sa.Column("stand_in", sa.Boolean, nullable=False, server_default=sa.false())),
        ("moves", sa.Column("bot", sa.Text)),
        ("moves", sa.Column("time_left", sa.Double)),
        ("moves", sa.Column("back_to", sa.Integer)),
    ]
    for table, column in added:
        op.add_column(table, column)
    op.create_table(
        "chat",
        sa.Column("table_id", sa.Text, sa.ForeignKey("tables.id"), primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("place", sa.Integer),
        sa.Column("name", sa.Text),
        sa.Column("text", sa.Text, nullable=False),
        sa.Column("at", sa.Double, nullable=False),
    )
    op.execute(
        "UPDATE moves SET bot = (SELECT bot FROM people"
        " WHERE people.table_id = moves.table_id AND people.seat = moves.seat)"
    )
    _backfill_codes(op.get_bind())
    op.create_index("games_of_a_night", "tables", ["code", "number"], unique=True)


def _backfill_codes(db: sa.Connection) -> None:
    ids = list(db.scalars(sa.text("SELECT id FROM tables")))
    codes: set[str] = set()
    while len(codes) < len(ids):
        codes.add("".join(secrets.choice("BCDFGHJKLMNPQRSTVWXZ") for _ in range(6)))
    for table_id, code in zip(ids, codes, strict=True):
        update = sa.text("UPDATE tables SET code = :code WHERE id = :id")
        db.execute(update, {"code": code, "id": table_id})

"""Moderated tables, and a row version for optimistic locking."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    added: list[tuple[str, sa.Column[Any]]] = [
        ("tables", sa.Column("version", sa.Integer, nullable=False, server_default="1")),
        ("tables", sa.Column("desk", sa.JSON)),
        ("people", sa.Column("by_post", sa.Boolean, nullable=False, server_default=sa.false())),
        ("moves", sa.Column("follows", sa.Boolean, nullable=False, server_default=sa.false())),
        ("moves", sa.Column("by_hand", sa.JSON, nullable=False, server_default="[]")),
        ("moves", sa.Column("held", sa.JSON, nullable=False, server_default="[]")),
    ]
    for table, column in added:
        op.add_column(table, column)
    op.create_index("desks", "tables", ["id", "version"], sqlite_where=sa.text("desk IS NOT NULL"))

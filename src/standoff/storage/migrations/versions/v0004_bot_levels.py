"""Which bot a table seats, kept from its lobby to its rematch."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.add_column("tables", sa.Column("bot", sa.Text, nullable=False, server_default="heuristic"))
    op.execute(
        "UPDATE tables SET bot = 'random' "
        "WHERE id IN (SELECT table_id FROM people WHERE bot = 'random')"
    )

"""The heartbeat, and columns that keep clocks fair across downtime, undos and timeouts."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.add_column("tables", sa.Column("stopped_for", sa.Double, nullable=False, server_default="0"))
    op.add_column("tables", sa.Column("undos", sa.JSON, nullable=False, server_default="{}"))
    op.add_column("tables", sa.Column("timed_out", sa.JSON, nullable=False, server_default="[]"))
    op.create_table("heartbeat", sa.Column("at", sa.Double, nullable=False))
    op.execute("INSERT INTO heartbeat (at) VALUES (0)")

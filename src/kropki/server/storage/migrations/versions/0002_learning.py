"""Reviews, and each visitor's progress through lessons and puzzles."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "reviews",
        sa.Column("digest", sa.String(64), primary_key=True),
        sa.Column("record", sa.Text, nullable=False),
        sa.Column("state", sa.Text, nullable=False),
    )
    op.create_table(
        "exercises",
        sa.Column("visitor", sa.String(32), sa.ForeignKey("visitors.id"), primary_key=True),
        sa.Column("name", sa.String(100), primary_key=True),
        sa.Column("solved", sa.Boolean, nullable=False),
        sa.Column("about", sa.JSON),
        sa.Column("added", sa.Double, nullable=False),
    )

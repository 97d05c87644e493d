"""The studies that people keep."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_table(
        "studies",
        sa.Column("id", sa.String(32), primary_key=True),
        sa.Column("owner", sa.String(32), sa.ForeignKey("visitors.id"), nullable=False),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("versions", sa.Text, nullable=False),
        sa.Column("updated", sa.Double, nullable=False),
        sa.Column("size", sa.Integer, nullable=False),
        sa.Column("listing", sa.JSON, nullable=False),
        sa.Column("record", sa.Text, nullable=False),
    )
    op.create_index("studies_by_owner", "studies", ["owner"])

"""What has been said and done about milestones and sprints."""

import sqlalchemy as sa
from alembic import op
from sqlalchemy.dialects.postgresql import JSONB

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    owner = sa.ForeignKey("channels.id", onupdate="CASCADE", ondelete="CASCADE")
    op.create_table(
        "milestone_events",
        sa.Column("channel", sa.Text(), owner, primary_key=True),
        sa.Column("id", sa.Text(), primary_key=True),
        sa.Column("body", JSONB(), nullable=False),
    )

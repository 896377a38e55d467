"""What the bot's posts quote, what has been withdrawn, and apps' posts that are credited to nobody."""

import sqlalchemy as sa
from alembic import op
from sqlalchemy.dialects.postgresql import JSONB

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.add_column("messages", sa.Column("uncredited", sa.Boolean(), server_default="false", nullable=False))
    op.create_table(
        "quotations",
        _channel(),
        sa.Column("direct", sa.Text(), primary_key=True),
        sa.Column("id", sa.Text(), primary_key=True),
        sa.Column("thread", sa.Text()),
        sa.Column("at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("is_file", sa.Boolean(), nullable=False),
        sa.Column("origins", sa.ARRAY(sa.Text()), nullable=False),
        sa.Column("removed", sa.ARRAY(sa.Text()), nullable=False),
        sa.Column("lines", JSONB(), nullable=False),
        sa.Column("revision", sa.Integer(), nullable=False),
        sa.Column("checked", sa.Boolean(), nullable=False),
    )
    op.create_index("quotations_by_post", "quotations", ["id"])
    op.create_table(
        "withdrawn",
        _channel(),
        sa.Column("origin", sa.Text(), primary_key=True),
        sa.Column("at", sa.DateTime(timezone=True), nullable=False),
    )


def _channel() -> sa.Column[str]:
    owner = sa.ForeignKey("channels.id", onupdate="CASCADE", ondelete="CASCADE")
    return sa.Column("channel", sa.Text(), owner, primary_key=True)

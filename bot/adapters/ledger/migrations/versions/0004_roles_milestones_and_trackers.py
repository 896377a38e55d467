"""Roles, concerns, milestones, linked trackers, feeds of leave, tokens, and decisions that hold several rules."""

import sqlalchemy as sa
from alembic import op
from sqlalchemy.dialects.postgresql import JSONB

revision = "0004"
down_revision = "0003"

_RULES_FROM_RULE = """
    UPDATE decisions SET body = body - 'rule' || jsonb_build_object('rules', CASE
        WHEN jsonb_typeof(body -> 'rule') = 'object' THEN jsonb_build_array(body -> 'rule') ELSE '[]'
    END)
"""


def upgrade() -> None:
    op.create_table(
        "roles",
        _channel(),
        sa.Column("id", sa.Text(), primary_key=True),
        sa.Column("person", sa.Text(), nullable=False),
        sa.Column("body", JSONB(), nullable=False),
    )
    op.create_table(
        "concerns",
        _channel(),
        sa.Column("person", sa.Text(), primary_key=True),
        sa.Column("by", sa.Text(), primary_key=True),
        sa.Column("until", sa.DateTime(timezone=True), nullable=False),
    )
    op.create_table(
        "milestone_events",
        _channel(),
        sa.Column("id", sa.Text(), primary_key=True),
        sa.Column("body", JSONB(), nullable=False),
    )
    op.execute(_RULES_FROM_RULE)
    _add_trackers()


def _add_trackers() -> None:
    op.create_table(
        "tracker_links",
        _channel(),
        sa.Column("id", sa.Text(), primary_key=True),
        sa.Column("body", JSONB(), nullable=False),
    )
    op.create_table(
        "linked_tickets",
        _channel(),
        sa.Column("id", sa.Text(), primary_key=True),
        sa.Column("project", sa.Text(), nullable=False),
        sa.Column("owner", sa.Text()),
        sa.Column("is_open", sa.Boolean(), nullable=False),
        sa.Column("people", sa.ARRAY(sa.Text()), nullable=False),
        sa.Column("names", sa.ARRAY(sa.Text()), nullable=False),
        sa.Column("body", JSONB(), nullable=False),
    )
    op.create_index("linked_tickets_by_person", "linked_tickets", ["people"], postgresql_using="gin")
    op.create_index("linked_tickets_by_name", "linked_tickets", ["names"], postgresql_using="gin")
    op.create_table(
        "feeds", sa.Column("id", sa.Text(), primary_key=True), sa.Column("body", JSONB(), nullable=False)
    )
    op.create_table(
        "tokens",
        sa.Column("person", sa.Text(), primary_key=True),
        sa.Column("hash", sa.Text(), nullable=False),
        sa.Column("made", sa.DateTime(timezone=True), nullable=False),
    )


def _channel() -> sa.Column[str]:
    owner = sa.ForeignKey("channels.id", onupdate="CASCADE", ondelete="CASCADE")
    return sa.Column("channel", sa.Text(), owner, primary_key=True)

"""What the bot's posts quote, what has been withdrawn, more about each message, and tickets as input to the fold."""

import sqlalchemy as sa
from alembic import op
from sqlalchemy.dialects.postgresql import JSONB

revision = "0003"
down_revision = "0002"

_TICKETS_FROM_RECORDS = """
    INSERT INTO tickets (channel, id, owner, body)
    SELECT channel, id, person, jsonb_build_object(
        'id', id, 'key', body -> 'reference', 'owner', person, 'title', body -> 'text',
        'created', body -> 'opened', 'resolved', body -> 'finished'
    )
    FROM records WHERE kind = 'ticket' AND body IS NOT NULL
"""
# A record's checksum does not cover its source, so the banks stay as they are.
_SOURCES_FROM_REFERENCES = """
    UPDATE records SET body = body - 'reference' || jsonb_build_object('source', jsonb_build_object(
        'kind', 'ticket', 'key', body -> 'reference', 'ts', '', 'at', body -> 'seen', 'day', left(body ->> 'seen', 10)
    ))
    WHERE kind = 'ticket' AND body IS NOT NULL
"""
# A restore loads the agenda's rows without moving its sequence on.
_SKIP_USED_CHORE_IDS = (
    "SELECT setval('agenda_id_seq', greatest(max(id), nextval('agenda_id_seq'))) FROM agenda"
)
# The chore gives stored work its timeline, and tickets their work. A purged channel has no name and no work.
_REFOLD_EVERY_CHANNEL = """
    INSERT INTO agenda (duty, channel, person, subject, due_at, run_at)
    SELECT 'refold', id, '', '', joined_at, joined_at FROM channels WHERE name <> ''
"""


def upgrade() -> None:
    _extend_messages()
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
    _add_tickets()
    op.execute(_SKIP_USED_CHORE_IDS)
    op.execute(_REFOLD_EVERY_CHANNEL)


def _extend_messages() -> None:
    op.add_column("messages", sa.Column("uncredited", sa.Boolean(), server_default="false", nullable=False))
    op.add_column("messages", sa.Column("remembered", sa.Text()))
    op.add_column("messages", sa.Column("concerns", sa.ARRAY(sa.Text()), server_default="{}", nullable=False))
    op.create_index("messages_concerning", "messages", ["concerns"], postgresql_using="gin")
    op.create_index(
        "messages_by_thread", "messages", ["channel", "thread"], postgresql_where="thread IS NOT NULL"
    )


def _add_tickets() -> None:
    op.create_table(
        "tickets",
        _channel(),
        sa.Column("id", sa.Text(), primary_key=True),
        sa.Column("owner", sa.Text(), nullable=False),
        sa.Column("body", JSONB(), nullable=False),
    )
    op.add_column("work", sa.Column("evidence_only", sa.Boolean(), server_default="false", nullable=False))
    for index, column in (("work_by_owner", "owner"), ("work_by_end", "ended")):
        op.drop_index(index)
        op.create_index(index, "work", ["channel", column], postgresql_where="NOT evidence_only")
    op.execute(_TICKETS_FROM_RECORDS)
    op.execute(_SOURCES_FROM_REFERENCES)


def _channel() -> sa.Column[str]:
    owner = sa.ForeignKey("channels.id", onupdate="CASCADE", ondelete="CASCADE")
    return sa.Column("channel", sa.Text(), owner, primary_key=True)

"""The schema. A `body` column holds a whole domain value; the columns beside it exist to be searched."""

from typing import Any

from sqlalchemy import (
    ARRAY,
    BigInteger,
    Boolean,
    Column,
    Date,
    DateTime,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    Table,
    Text,
    UniqueConstraint,
)
from sqlalchemy.dialects.postgresql import JSONB

metadata = MetaData()
Moment = DateTime(timezone=True)
Json = JSONB(none_as_null=True)


def _channel(*, primary_key: bool = True, nullable: bool = False) -> Column[str]:
    # Slack can give a channel a new id. One update then moves all that belongs to it.
    owner = ForeignKey("channels.id", onupdate="CASCADE", ondelete="CASCADE")
    return Column("channel", Text, owner, primary_key=primary_key, nullable=nullable)


def _key(name: str, kind: Any = Text) -> Column[Any]:
    return Column(name, kind, primary_key=True)


def _required(name: str, kind: Any = Text, default: str | None = None) -> Column[Any]:
    return Column(name, kind, nullable=False, server_default=default)


workspace = Table("workspace", metadata, _key("id"))

channels = Table(
    "channels",
    metadata,
    _key("id"),
    _required("name"),
    _required("bank"),
    _required("joined_at", Moment),
    _required("settings", Json),
    Column("left_at", Moment),
    Column("read_until", Moment),
    Column("erased_until", Moment),
    Column("bookmark", Json),
    Column("weights", Json),
)

people = Table("people", metadata, _key("id"), _required("body", Json))

# Everyone whom a channel's records name has a row; `present` tells its members from the rest.
members = Table(
    "members",
    metadata,
    _channel(),
    _key("person"),
    _required("present", Boolean),
    Column("last_active", Moment),
    Column("standing", Json),
    Index("members_by_person", "person"),
)

# Chatter and deleted messages keep only their ids, so that a late event cannot bring back an old text.
messages = Table(
    "messages",
    metadata,
    _channel(),
    _key("ts"),
    _required("version"),
    Column("thread", Text),
    Column("author", Text),
    Column("text", Text),
    Column("body", Json),
    _required("deleted", Boolean, "false"),
    _required("imported", Boolean, "false"),
    _required("awaits_model", Boolean, "false"),
    _required("awaits_links", Boolean, "false"),
    _required("uncredited", Boolean, "false"),
    Column("remembered", Text),
    # The people whose work the reading speaks of, besides the author's own account.
    _required("concerns", ARRAY(Text), "{}"),
    Index("messages_concerning", "concerns", postgresql_using="gin"),
    Index("messages_by_thread", "channel", "thread", postgresql_where="thread IS NOT NULL"),
    Index("messages_by_author", "channel", "author"),
    Index("messages_awaiting", "channel", postgresql_where="awaits_model OR awaits_links"),
)

marks = Table(
    "marks",
    metadata,
    _channel(),
    _key("id"),
    _required("person"),
    _required("by"),
    _required("body", Json),
)

links = Table("links", metadata, _channel(), _key("item"), _required("earlier"), _required("person"))

tickets = Table("tickets", metadata, _channel(), _key("id"), _required("owner"), _required("body", Json))

work = Table(
    "work",
    metadata,
    _channel(),
    _key("id"),
    _required("owner"),
    _required("item_ids", ARRAY(Text)),
    Column("ended", Moment),
    _required("checksum"),
    _required("body", Json),
    _required("evidence_only", Boolean, "false"),
    # Imported tickets can far outnumber the rest, and these two indexes serve reads that leave them out.
    Index("work_by_owner", "channel", "owner", postgresql_where="NOT evidence_only"),
    Index("work_by_end", "channel", "ended", postgresql_where="NOT evidence_only"),
    Index("work_by_item", "item_ids", postgresql_using="gin"),
)

absences = Table(
    "absences",
    metadata,
    _key("id"),
    _required("person"),
    _channel(primary_key=False, nullable=True),
    Column("ts", Text),
    _required("at", Moment),
    _required("first", Date),
    Column("last", Date),
    _required("called_off", Boolean, "false"),
    Index("absences_by_person", "person"),
    Index("absences_by_message", "channel", "ts"),
)

proposals = Table(
    "proposals",
    metadata,
    _key("id"),
    _channel(primary_key=False),
    _required("body", Json),
    Index("proposals_by_channel", "channel"),
)

decisions = Table(
    "decisions",
    metadata,
    _key("id"),
    _channel(primary_key=False),
    _required("body", Json),
    Index("decisions_by_channel", "channel"),
)

roles = Table("roles", metadata, _channel(), _key("id"), _required("person"), _required("body", Json))

# A worry about someone's workload. Its words are never stored.
concerns = Table("concerns", metadata, _channel(), _key("person"), _key("by"), _required("until", Moment))

milestone_events = Table("milestone_events", metadata, _channel(), _key("id"), _required("body", Json))

tracker_links = Table("tracker_links", metadata, _channel(), _key("id"), _required("body", Json))

linked_tickets = Table(
    "linked_tickets",
    metadata,
    _channel(),
    _key("id"),
    _required("project"),
    Column("owner", Text),
    _required("is_open", Boolean),
    # Those whose fold it is input to, even if they never name it.
    _required("people", ARRAY(Text)),
    # Its keys, and the targets that it is in.
    _required("names", ARRAY(Text)),
    _required("body", Json),
    Index("linked_tickets_by_person", "people", postgresql_using="gin"),
    Index("linked_tickets_by_name", "names", postgresql_using="gin"),
)

feeds = Table("feeds", metadata, _key("id"), _required("body", Json))

tokens = Table("tokens", metadata, _key("person"), _required("hash"), _required("made", Moment))

# What the bank should hold. A row with no body is yet to be removed from it.
records = Table(
    "records",
    metadata,
    _channel(),
    _key("id"),
    _required("kind"),
    _required("person"),
    _required("seen", Moment),
    Column("body", Json),
    _required("checksum"),
    _required("retained", Boolean),
    Index("records_by_time", "channel", "seen"),
    Index("records_behind", "channel", postgresql_where="NOT retained"),
)

digests = Table(
    "digests",
    metadata,
    _channel(),
    _key("day", Date),
    _required("at", Moment),
    _required("ts"),
    Column("detail_ts", Text),
    _required("body", Json),
)

told = Table("told", metadata, _channel(), _key("work"), _required("body", Json))

posts = Table(
    "posts",
    metadata,
    _key("key"),
    _required("kind"),
    _required("recipient"),
    _required("at", Moment),
    Column("ts", Text),
    _required("claims", Json),
    Index("posts_by_recipient", "recipient", "kind"),
)

# Which lines of the bot's posts come from what. These two tables hold fingerprints, and no words or ids of people.
quotations = Table(
    "quotations",
    metadata,
    _channel(),
    _key("direct"),
    _key("id"),
    Column("thread", Text),
    _required("at", Moment),
    _required("is_file", Boolean),
    _required("origins", ARRAY(Text)),
    _required("removed", ARRAY(Text)),
    _required("lines", Json),
    _required("revision", Integer),
    _required("checked", Boolean),
    Index("quotations_by_post", "id"),
)

withdrawn = Table("withdrawn", metadata, _channel(), _key("origin"), _required("at", Moment))

agenda = Table(
    "agenda",
    metadata,
    _key("id", BigInteger),
    _required("duty"),
    _channel(primary_key=False, nullable=True),
    _required("person"),
    _required("subject"),
    _required("due_at", Moment),
    _required("run_at", Moment),
    _required("queued", Boolean, "false"),
    _required("failures", Integer, "0"),
    _required("revision", Integer, "0"),
    UniqueConstraint(
        "duty", "channel", "person", "subject", name="one_chore", postgresql_nulls_not_distinct=True
    ),
    Index("agenda_by_time", "run_at"),
)

# The payload is cleared once it is handled; the key stays a while, to recognise a redelivery.
inbox = Table("inbox", metadata, _key("key"), _required("at", Moment), Column("payload", Json))

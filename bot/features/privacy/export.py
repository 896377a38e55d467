"""All that is held about a person, as a JSON file."""

import json
from collections.abc import Mapping, Sequence
from datetime import date, datetime
from typing import Any

from bot.core.posts import File
from bot.queries.personal import PersonalData

Rows = Mapping[str, Sequence[Mapping[str, Any]]]

ABOUT = {
    "people": "Your Slack profile as I know it, and your preferences.",
    "members": "The channels that I know you from, and what your updates there say about your load.",
    "messages": "Messages about work, each with what I read in it and what memory holds of it.",
    "work": "The tasks and blockers that I follow.",
    "tickets": "Tickets that were imported from a tracker's export.",
    "ticket_work": "What happened to each of those tickets. It counts as experience, and never as load.",
    "marks": "Corrections and clicks, such as marking a blocker as resolved.",
    "links": "Wordings that I took for the same piece of work.",
    "absences": "Days away, and days that you called off. No reason is kept with them.",
    "proposals": "Tasks that were put to a team, with the verdict and what the ranking saw of you.",
    "decisions": "Decisions, and the rules among them.",
    "milestone_events": "What was said and done about milestones and sprints.",
    "linked_tickets": "Tickets and pull requests from a linked tracker.",
    "tokens": "When you made your token for a coding assistant.",
    "roles": "What I have been told that someone does or knows.",
    "concerns": "That a concern about a workload stands, and until when. Its words are not kept.",
    "records": "The sentences in a channel's memory bank, imported tickets included.",
    "posts": "When I wrote to you, or named you in a channel. The text is not kept.",
    "agenda": "Messages that I have yet to send you.",
    "inbox": "What you have sent me and I have not finished with, such as this request.",
    "digests": "Where a digest listed you.",
    "told": "When a digest last reported a risk.",
    "channels": "Channels whose settings name you.",
}
_BOOKKEEPING = {"checksum", "retained", "awaits_model", "awaits_links", "queued", "failures", "revision"}


def as_file(data: PersonalData, now: datetime) -> File:
    """The export as a JSON file, with a section for each table."""
    person = data.person.id
    document = {
        "person": person,
        "name": data.person.name,
        "exported_at": now,
        "channels": {channel.id: channel.name for channel in data.channels},
        "yours": _sections(person, data.own),
        "naming_you": _sections(person, data.others),
    }
    content = json.dumps(document, indent=2, ensure_ascii=False, default=_iso) + "\n"
    return File(f"standup-pm-my-data-{now:%Y-%m-%d}.json", "Your data in Standup PM", content.encode())


def _sections(person: str, tables: Rows) -> dict[str, Any]:
    return {
        table: {"about": ABOUT[table], "rows": [_shown(person, table, row) for row in rows]}
        for table, rows in tables.items()
        if rows
    }


def _shown(person: str, table: str, row: Mapping[str, Any]) -> dict[str, Any]:
    """A row as it is exported, without bookkeeping, the ranking's view of others, or Slack's credentials."""
    shown = {name: value for name, value in row.items() if name not in _BOOKKEEPING}
    if table == "inbox":
        shown["payload"] = {name: row["payload"].get(name) for name in ("type", "command", "text", "event")}
    elif table == "messages" and row["author"] != person and (body := row["body"]):
        shown["body"] = body | {"reading": body["reading"] | {"strained": False}}
    elif table == "tokens":
        del shown["hash"]
    elif table == "channels":
        shown = {"id": row["id"], "settings": row["settings"]}
    elif table == "records" and (body := row["body"]):
        # Released exports give a ticket's key in this field.
        shown["body"] = body | {"reference": (body["source"] or {}).get("key")}
    elif table == "concerns" and row["by"] != person:
        shown = {"until": row["until"]}
    elif table == "decisions":
        # Released exports give a decision's one rule in this field.
        shown["body"] = row["body"] | {"rule": next(iter(row["body"]["rules"]), None)}
    elif table == "proposals":
        body, signals = row["body"], row["body"]["signals"]
        mine = signals and {name: signals[name].get(person) for name in ("people", "support")}
        shown["body"] = body | {"signals": mine}
        if body["private"] and person not in (body["asked_by"], body["suggested"]):
            shown["body"] = {"private": True}
    return shown


def _iso(value: date) -> str:
    return value.isoformat()

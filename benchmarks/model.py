"""What the stand-in model says: replies of a real one's length, which pass the bot's checks."""

import json
from collections.abc import Iterator
from typing import Any

Json = dict[str, Any]

_UNDER_HEADINGS = {
    "Yesterday": "finished",
    "Done": "finished",
    "Today": "started",
    "Next": "started",
    "Blockers": "waits",
    "Blocked": "waits",
}


def answer(request: Json) -> Json | str:
    """Makes the stand-in's reply to one of the bot's requests."""
    if "response_format" not in request:
        return "They have done the most work like this lately, so I would give it to them."
    reply = {
        "Recommendation": _recommendation,
        "LookUps": _look_ups,
        "Response": _response,
        "Events": _events,
        "Plan": _plan,
    }
    return reply[kind_of(request)](data_of(request))


def data_of(request: Json) -> Json:
    """The JSON that a request gives the model to work on."""
    return dict(json.loads(request["messages"][-1]["content"]))


def kind_of(request: Json) -> str:
    """The name of the schema that a request asks for."""
    return str(request["response_format"]["json_schema"]["name"])


def _recommendation(data: Json) -> Json:
    owner = data["shortlist"][0]["person"]
    theirs = [fact for fact in data["evidence"] if fact["who"] == owner]
    return {"owner": owner, "reasons": _sentences(theirs[:3]), "why_not_first": None}


def _look_ups(data: Json) -> Json:
    topic = data["question"].partition(" the ")[2] or data["question"]
    wanted: Json = {"topic": topic[:100], "people": [], "first": None, "last": None}
    return {"look_ups": [wanted | {"kind": kind} for kind in ("status", "decisions", "blockers")]}


def _response(data: Json) -> Json:
    return {
        "sentences": _sentences([fact for fact in data["evidence"] if "what" in fact][:5]),
        "unknown": None,
    }


def _events(data: Json) -> Json:
    return {"events": [event for message in data["messages"] for event in _events_in(message, data["open"])]}


def _events_in(message: Json, open_items: list[str]) -> Iterator[Json]:
    """An event for each entry of an update, and one for any other message."""
    blank = {"message": message["id"], "item": None, "title": None, "who": None, "date": None, "flag": None}
    kind = "progressed"
    for line in message["text"].splitlines():
        heading, colon, rest = line.partition(":")
        kind = _UNDER_HEADINGS.get(heading, kind)
        for entry in (rest if colon and heading in _UNDER_HEADINGS else line).split("; "):
            if quote := entry.strip("- ").partition(",")[0][:80]:
                subject = quote.partition(" the ")[2][:40] or quote
                item = next((each.split()[0] for each in open_items if subject in each), None)
                said = "no_blockers" if quote == "none" else kind
                yield blank | {"kind": said, "quote": quote, "item": item, "title": None if item else quote}


def _plan(data: Json) -> Json:
    tasks = [{"title": line[:80], "covers": [label], "after": []} for label, line in data.items()]
    return {"tasks": tasks[:8], "background": []}


def _sentences(facts: list[Json]) -> list[Json]:
    return [
        {"text": f"{fact['who']} has reported on this work: {fact['what'][:120]}.", "cites": [fact["id"]]}
        for fact in facts
    ]

"""What the stand-in model says: replies of a real one's length, which pass the bot's checks."""

import json
from typing import Any

Json = dict[str, Any]


def answer(request: Json) -> Json | str:
    """Makes the stand-in's reply to one of the bot's requests."""
    if "response_format" not in request:
        return "They have done the most work like this lately, so I would give it to them."
    reply = {"Recommendation": _recommendation, "Response": _response, "Findings": _findings, "Plan": _plan}
    return reply[kind_of(request)](json.loads(request["messages"][-1]["content"]))


def kind_of(request: Json) -> str:
    """The name of the schema that a request asks for."""
    return str(request["response_format"]["json_schema"]["name"])


def _recommendation(data: Json) -> Json:
    owner = data["shortlist"][0]["person"]
    theirs = [fact for fact in data["evidence"] if fact["who"] == owner]
    return {"owner": owner, "reasons": _sentences(theirs[:3]), "why_not_first": None}


def _response(data: Json) -> Json:
    return {"sentences": _sentences(data["evidence"][:5])}


def _findings(data: Json) -> Json:
    quote = data["message"].partition(",")[0][:200]
    return {
        "items": [{"kind": "doing", "quote": quote, "same_as": None, "first_day": None, "last_day": None}]
    }


def _plan(data: Json) -> Json:
    tasks = [{"title": line[:80], "covers": [label]} for label, line in data.items()]
    return {"tasks": tasks[:8], "background": []}


def _sentences(facts: list[Json]) -> list[Json]:
    return [
        {"text": f"{fact['who']} has reported on this work: {fact['what'][:120]}.", "cites": [fact["id"]]}
        for fact in facts
    ]

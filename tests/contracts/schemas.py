"""Holds the clients' requests and the stand-ins' replies against the vendors' own schemas.

The real clients read a board that has one of everything, and each exchange is checked. `docs/trackers.md` says where
the schemas come from.
"""

import asyncio
import gzip
import json
import re
from collections import Counter
from datetime import date, timedelta
from pathlib import Path

import graphql
import httpx
import typer
from openapi_schema_validator import OAS30Validator

from bot.adapters.trackers.github import GitHub
from bot.adapters.trackers.jira import Jira
from bot.adapters.trackers.linear import Linear
from bot.core.clock import wall_clock
from bot.core.trackers import Cursor
from standup_pm.sandbox.trackers import Goal, TrackerSandbox, User

# Jira's specification leaves an issue's fields untyped, and has their types apart.
JIRA_FIELDS = {
    "status": "StatusDetails",
    "assignee": "UserDetails",
    "resolution": "Resolution",
    "issuelinks": "IssueLink",
    "fixVersions": "Version",
}


def read(path):
    return (gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()).decode()


def fill(board):
    ann, day = User("ann", "ann@example.com"), date(2027, 3, 12)
    goals = [Goal(1, "Release", day), Goal(2, "Sprint", day, "sprint", is_over=True)]
    for prefix in ("PAY-", "acme/pay#"):
        first = board.ticket(f"{prefix}1")
        for number, state in enumerate(("doing", "done", "dropped", "duplicate"), 2):
            board.ticket(
                f"{prefix}{number}", state=state, assignee=ann, due=day, goals=goals, blocked_by=[first]
            )
    board.pull("acme/pay#6", state="draft", reviewer=None)
    board.pull("acme/pay#6", state="open", reviewer=ann, assignee=ann, goals=goals)
    board.pull("acme/pay#7", state="merged")


async def exchanges():
    """Every reply, with its request, of each way in which a client reads."""
    replies = []

    async def keep(reply):
        await reply.aread()
        replies.append(reply)

    async with (
        TrackerSandbox(wall_clock) as sandbox,
        httpx.AsyncClient(event_hooks={"response": [keep]}) as http,
    ):
        fill(sandbox.board)
        url, token, sandbox.conditions.page_size = sandbox.url, sandbox.token, 3
        for client, project in (
            (GitHub(http, f"{url}/api/v3", token, wall_clock), "acme/pay"),
            (Jira(http, url, sandbox.jira_email, token), "PAY"),
            (Linear(http, f"{url}/graphql", token, wall_clock), "PAY"),
        ):
            await client.check(project)
            pages = [each async for each in client.changed(project, Cursor(wall_clock() - timedelta(days=1)))]
            pages += [each async for each in client.open(project)]
            await client.again(project, [ticket for page in pages for ticket in page.tickets])
    return replies


def graphql_faults(schema, reply):
    """The query is run on the vendor's schema with the reply as its data, and must give that reply back."""
    sent, data = json.loads(reply.request.content), reply.json()["data"]

    def type_of(value, *_):
        return value.get("__typename") or ("User" if "login" in value else "PullRequest")

    result = graphql.graphql_sync(
        schema, sent["query"], data, variable_values=sent["variables"], type_resolver=type_of
    )
    yield from (each.message for each in result.errors or ())
    if result.data != data:
        yield "The reply has fields that were not asked for, or lacks some that were."


def type_faults(specification, schema, value):
    validator = OAS30Validator({**schema, "components": specification["components"]})
    return (
        f"{e.json_path}: {e.message[:200]}" for e in validator.iter_errors(value) if not is_a_known_gap(e)
    )


def is_a_known_gap(error):
    """GitHub marks choices as nullable without listing null. Inside an issue, Jira gives only a link's other end."""
    is_null = error.validator == "enum" and error.instance is None and error.schema.get("nullable")
    return is_null or error.message == "'outwardIssue' is a required property"


def rest_faults(specification, path, reply):
    """None if the specification does not have the path."""
    request = reply.request
    templates = (
        each for each in specification["paths"] if re.fullmatch(re.sub(r"\{\w+\}", "[^/]+", each), path)
    )
    if not (template := min(templates, key=lambda each: each.count("{"), default=None)):
        return None
    operation, shared = specification["paths"][template][request.method.lower()], specification["components"]
    parameters = [
        shared["parameters"][e["$ref"].split("/")[-1]] if "$ref" in e else e
        for e in operation.get("parameters", ())
    ]
    allowed = {each["name"]: each["schema"].get("enum") for each in parameters}
    # A link to the next page is the server's own, and is followed as it is.
    asked = {} if "after" in request.url.params else request.url.params
    faults = [
        f"{k}={v} is not offered"
        for k, v in asked.items()
        if k not in allowed or v not in (allowed[k] or [v])
    ]
    for part, body in (
        (operation.get("requestBody"), request.content),
        (operation["responses"]["200"], reply.content),
    ):
        if part:
            faults += type_faults(
                specification, part["content"]["application/json"]["schema"], json.loads(body)
            )
    for issue in reply.json()["issues"] if b'"issues"' in reply.content else ():
        for name, kind in JIRA_FIELDS.items():
            value, schema = issue["fields"][name] or [], {"$ref": f"#/components/schemas/{kind}"}
            for each in value if isinstance(value, list) else [value]:
                faults += type_faults(specification, schema, each)
    return faults


def check(github_rest: Path, github_graphql: Path, jira: Path, linear: Path):
    """Exits with 1 if a request or a reply departs from its schema."""
    queried = {
        "/api/graphql": graphql.build_schema(read(github_graphql), assume_valid=True),
        "/graphql": graphql.build_schema(read(linear), assume_valid=True),
    }
    specifications = {"/api/v3": json.loads(read(github_rest)), "/rest": json.loads(read(jira))}
    outcomes = Counter()
    for reply in asyncio.run(exchanges()):
        if (path := reply.request.url.path) in queried:
            faults = list(graphql_faults(queried[path], reply))
        else:
            specification = next(each for start, each in specifications.items() if path.startswith(start))
            faults = rest_faults(specification, path.removeprefix("/api/v3"), reply)
        verdicts = ["not in the file given"] if faults is None else [f"WRONG {e}" for e in faults] or ["ok"]
        outcomes.update((re.sub(r"\d+$", "N", path), each) for each in verdicts)
    for (path, verdict), times in outcomes.items():
        print(f"{times:3} × {path}: {verdict}")
    raise typer.Exit(any(verdict.startswith("WRONG") for _, verdict in outcomes))


if __name__ == "__main__":
    typer.run(check)

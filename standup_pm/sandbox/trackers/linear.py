"""Linear's GraphQL API, for the one query that lists issues."""

from datetime import datetime

from aiohttp import web

from standup_pm.sandbox.trackers.board import Board, Goal, Item, Json, in_utc, uuid
from standup_pm.sandbox.trackers.conditions import Conditions

_TYPES = {"todo": "unstarted", "doing": "started", "done": "completed", "dropped": "canceled"}


class Linear:
    """Answers requests to `/graphql`."""

    def __init__(self, board: Board, conditions: Conditions, key: str) -> None:
        self._board, self._conditions, self._key = board, conditions, key

    def routes(self) -> list[web.RouteDef]:
        return [web.post("/graphql", self._graphql)]

    async def _graphql(self, request: web.Request) -> web.Response:
        if self._conditions.revoked or request.headers.get("Authorization") != self._key:
            return _error("AUTHENTICATION_ERROR")
        if (until := self._conditions.limited_until) and self._conditions.is_limited(self._board.clock()):
            reset = str(int(until.timestamp() * 1000))
            return _error(
                "RATELIMITED", {"X-RateLimit-Requests-Remaining": "0", "X-RateLimit-Requests-Reset": reset}
            )
        variables = (await request.json())["variables"]
        if variables["filter"].keys() - {"team", "updatedAt", "state", "id"}:
            return _error("GRAPHQL_VALIDATION_FAILED")
        return web.json_response(self.answer(variables))

    def answer(self, variables: Json) -> Json:
        """The query's text is not read. `make schemas` holds the answer against it."""
        wanted = variables["filter"]
        found = [each for each in self._board.of(wanted["team"]["key"]["eq"]) if _passes(each, wanted)]
        found.sort(key=lambda each: (each.updated, each.id), reverse=True)
        start = int(variables.get("after") or 0)
        end = start + min(50, self._conditions.page_size)
        more = {"hasNextPage": end < len(found), "endCursor": str(end) if found else None}
        teams = [{"id": uuid(variables["team"])}] * (variables["team"] in self._board.projects)
        issues = {"pageInfo": more, "nodes": [_issue(each) for each in found[start:end]]}
        return {"data": {"teams": {"nodes": teams}, "issues": issues}}


def _error(code: str, headers: dict[str, str] | None = None) -> web.Response:
    errors = [{"message": code.capitalize(), "extensions": {"code": code}}]
    return web.json_response({"errors": errors}, status=400, headers=headers)


def _passes(item: Item, wanted: Json) -> bool:
    return (
        ("updatedAt" not in wanted or item.updated >= datetime.fromisoformat(wanted["updatedAt"]["gte"]))
        and ("state" not in wanted or _state(item)["type"] not in wanted["state"]["type"]["nin"])
        and ("id" not in wanted or uuid(item.id) in wanted["id"]["in"])
    )


def _state(item: Item) -> Json:
    return {"type": _TYPES.get(item.state, item.state)}


def _brief(item: Item) -> Json:
    return {"id": uuid(item.id), "identifier": item.key, "title": item.title, "state": _state(item)}


def _goal(goal: Goal) -> Json:
    ended = f"{goal.day}T17:00:00.000Z"
    common = {"id": uuid(goal.id), "name": goal.name or None, "completedAt": ended if goal.is_over else None}
    if goal.kind == "sprint":
        return common | {"number": goal.id, "endsAt": ended}
    return common | {
        "targetDate": goal.day and str(goal.day),
        "targetDateResolution": None,
        "canceledAt": None,
    }


def _issue(item: Item) -> Json:
    closed, goals = in_utc(item.closed, "milliseconds"), {each.kind: _goal(each) for each in item.goals}
    user = item.assignee
    return _brief(item) | {
        "previousIdentifiers": [],
        "url": f"https://linear.example/issue/{item.key}",
        "createdAt": in_utc(item.created, "milliseconds"),
        "updatedAt": in_utc(item.updated, "milliseconds"),
        "completedAt": closed if item.state == "done" else None,
        "canceledAt": None if item.state == "done" else closed,
        "archivedAt": None,
        "trashed": None,
        "dueDate": item.due and str(item.due),
        "assignee": user and {"id": uuid(user.login), "email": user.email or f"{user.login}@linear.example"},
        "cycle": goals.get("sprint"),
        "project": goals.get("release"),
        "inverseRelations": {
            "nodes": [{"type": "blocks", "issue": _brief(each)} for each in item.blocked_by]
        },
    }

"""Jira Cloud, as version 3 of its API, and Jira Data Center, as version 2."""

import json
import re
from base64 import b64encode
from collections.abc import Callable, Sequence
from datetime import datetime, timedelta, timezone

from aiohttp import web

from standup_pm.sandbox.trackers.board import Board, Goal, Item, Json, User, uuid
from standup_pm.sandbox.trackers.conditions import Conditions

EMAIL = "reader@example.com"
SPRINT_FIELD = "customfield_10417"
# The account's zone, in which times are given and a quoted time is read.
ZONE = timezone(timedelta(hours=-8))
# Teams name their statuses as they like, and only the category can be relied on.
_STATUSES = {"todo": ("Done next", "new"), "doing": ("Cooking", "indeterminate")}
_RESOLUTIONS = {"dropped": "Won't Do", "duplicate": "Duplicate"}
_EXPIRED = {"X-Seraph-LoginReason": "AUTHENTICATED_FAILED"}


class Jira:
    """Answers requests to `/rest/api`."""

    def __init__(self, board: Board, conditions: Conditions, token: str) -> None:
        self._board, self._conditions, self._token = board, conditions, token

    def routes(self) -> list[web.RouteDef]:
        return [
            web.get("/rest/api/{version}/myself", self._myself),
            web.get("/rest/api/{version}/field", self._fields),
            web.get("/rest/api/{version}/project/{key}", self._project),
            web.get("/rest/api/{version}/search", self._search),
            web.get("/rest/api/{version:3}/search/jql", self._search),
            web.post("/rest/api/{version:3}/issue/bulkfetch", self._fetch),
        ]

    async def _myself(self, request: web.Request) -> web.Response:
        if not self._is_signed_in(request):
            raise _error(
                web.HTTPUnauthorized, "Client must be authenticated to access this resource.", _EXPIRED
            )
        return web.json_response(self._user(User("reader", EMAIL), _is_cloud(request)))

    async def _fields(self, request: web.Request) -> web.Response:
        sprint = {"type": "array", "custom": "com.pyxis.greenhopper.jira:gh-sprint", "customId": 10417}
        fields: list[Json] = [{"id": "issuekey", "name": "Key"}]
        fields += [{"id": SPRINT_FIELD, "name": "Iteration", "schema": sprint}] * self._is_signed_in(request)
        return web.json_response(fields, headers={} if self._is_signed_in(request) else _EXPIRED)

    async def _project(self, request: web.Request) -> web.Response:
        if not self._is_signed_in(request) or (key := request.match_info["key"]) not in self._board.projects:
            raise _error(web.HTTPNotFound, "No project could be found with that key.")
        return web.json_response({"id": "10000", "key": key, "name": key})

    async def _search(self, request: web.Request) -> web.Response:
        query, is_cloud = request.query, _is_cloud(request)
        if is_cloud and not request.path.endswith("/jql"):
            raise _error(web.HTTPGone, "The requested API has been removed.")
        if not self._is_signed_in(request):
            return web.json_response({"issues": [], "isLast": True}, headers=_EXPIRED)
        condition, _, order = query["jql"].partition(" ORDER BY ")
        if order != "key ASC" or query.get("nextPageToken") == "":
            raise _error(
                web.HTTPBadRequest, "Pages repeat unless they are ordered by key and begin with no token."
            )
        tests = [self._test(each, query.get("validateQuery") != "false") for each in condition.split(" AND ")]
        found = [e for e in self._board.items.values() if "/" not in e.project and all(t(e) for t in tests)]
        found.sort(key=lambda each: (each.project, each.number))
        start = int(query.get("nextPageToken", "at0")[2:] if is_cloud else query.get("startAt", 0))
        end = start + min(int(query.get("maxResults", 50)), self._conditions.page_size)
        issues = [self.issue_json(e, query.get("fields", "").split(","), is_cloud) for e in found[start:end]]
        if not is_cloud:
            return web.json_response({"startAt": start, "total": len(found), "issues": issues})
        token = {"nextPageToken": f"at{0 if self._conditions.repeats_token else end}"}
        return web.json_response(
            {"issues": issues, "isLast": end >= len(found)} | (token if end < len(found) else {})
        )

    async def _fetch(self, request: web.Request) -> web.Response:
        body = await request.json()
        if len(ids := body["issueIdsOrKeys"]) > 100:
            raise _error(web.HTTPBadRequest, "No more than 100 issues can be fetched.")
        found = [e for e in self._board.items.values() if str(e.id) in ids and self._is_signed_in(request)]
        return web.json_response({"issues": [self.issue_json(each, body["fields"], True) for each in found]})

    def _test(self, clause: str, validating: bool) -> Callable[[Item], bool]:
        """One clause of JQL."""
        if project := re.fullmatch(r'project = "(\w+)"', clause):
            if project[1] not in self._board.projects:
                raise _error(
                    web.HTTPBadRequest, f"The value '{project[1]}' does not exist for the field 'project'."
                )
            return lambda item: item.project == project[1]
        if updated := re.fullmatch(r'updated >= (?:(\d+)|"([\d: -]+)")', clause):
            quoted = updated[2] and datetime.fromisoformat(updated[2]).replace(tzinfo=ZONE)
            since = quoted or datetime.fromtimestamp(int(updated[1]) / 1000, ZONE)
            return lambda item: item.updated >= since
        if listed := re.fullmatch(r"id in \(([\d,]+)\)", clause):
            ids = set(map(int, listed[1].split(",")))
            if validating and ids - {each.id for each in self._board.items.values()}:
                raise _error(web.HTTPBadRequest, "An issue does not exist for the field 'id'.")
            return lambda item: item.id in ids
        if clause == "statusCategory != Done":
            return lambda item: item.is_open
        raise _error(web.HTTPBadRequest, "Error in the JQL Query.")

    def _is_signed_in(self, request: web.Request) -> bool:
        now = self._board.clock()
        if (until := self._conditions.limited_until) and self._conditions.is_limited(now):
            wait = {"Retry-After": str(int((until - now).total_seconds()))}
            raise _error(web.HTTPTooManyRequests, "Rate limit exceeded.", wait)
        basic = b64encode(f"{EMAIL}:{self._token}".encode()).decode()
        wanted = f"Basic {basic}" if _is_cloud(request) else f"Bearer {self._token}"
        return request.headers.get("Authorization") == wanted and not self._conditions.revoked

    def issue_json(self, item: Item, wanted: Sequence[str], is_cloud: bool) -> Json:
        """Only the fields that were asked for. A ticket that is done has no resolution, as in some workflows."""
        fields = {
            **_brief(item)["fields"],
            "resolution": {"id": "2", "name": _RESOLUTIONS[item.state]}
            if item.state in _RESOLUTIONS
            else None,
            "resolutiondate": _time(item.closed),
            "created": _time(item.created),
            "updated": _time(item.updated),
            "assignee": item.assignee and self._user(item.assignee, is_cloud),
            "duedate": item.due and str(item.due),
            "issuelinks": [{"id": "1", "type": _BLOCKS, "inwardIssue": _brief(e)} for e in item.blocked_by],
            "fixVersions": [_version(each) for each in item.goals if each.kind == "release"],
            SPRINT_FIELD: [_sprint(each, is_cloud) for each in item.goals if each.kind == "sprint"] or None,
        }
        return _brief(item) | {"fields": {name: fields[name] for name in wanted if name in fields}}

    def _user(self, user: User, is_cloud: bool) -> Json:
        known = {"accountId": uuid(user.login)} if is_cloud else {"key": "JIRAUSER1", "name": user.login}
        email = {"emailAddress": user.email} if user.email else {}
        return {"displayName": user.login.title(), "active": True, **known, **email}


_BLOCKS = {"id": "10000", "name": "Blocks", "inward": "is blocked by", "outward": "blocks"}


def _is_cloud(request: web.Request) -> bool:
    return request.match_info["version"] == "3"


def _error(kind: type[web.HTTPError], message: str, headers: dict[str, str] | None = None) -> web.HTTPError:
    body = json.dumps({"errorMessages": [message], "errors": {}})
    return kind(text=body, content_type="application/json", headers=headers)


def _time(moment: datetime | None) -> str | None:
    return f"{moment.astimezone(ZONE):%Y-%m-%dT%H:%M:%S.%f}"[:-3] + "-0800" if moment else None


def _brief(item: Item) -> Json:
    name, category = _STATUSES.get(item.state, ("Out the door", "done"))
    status = {"id": "1", "name": name, "statusCategory": {"id": 1, "key": category}}
    return {"id": str(item.id), "key": item.key, "fields": {"summary": item.title, "status": status}}


def _version(goal: Goal) -> Json:
    day = {"releaseDate": str(goal.day)} if goal.day else {}
    return {"id": str(goal.id), "name": goal.name, "released": goal.is_over, **day}


def _sprint(goal: Goal, is_cloud: bool) -> Json | str:
    state, end = "closed" if goal.is_over else "active", f"{goal.day}T17:00:00.000Z" if goal.day else None
    if is_cloud:
        return {"id": goal.id, "name": goal.name, "state": state} | ({"endDate": end} if end else {})
    parts = (
        f"id={goal.id},rapidViewId=1,state={state.upper()},name={goal.name},endDate={end or '<null>'},goal="
    )
    return f"com.atlassian.greenhopper.service.sprint.Sprint@1f[{parts}]"

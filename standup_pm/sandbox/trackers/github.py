"""GitHub's issues by REST and its pull requests by GraphQL, at Enterprise Server's paths."""

import json
from base64 import b64decode, b64encode
from datetime import datetime
from hashlib import sha256

from aiohttp import web

from standup_pm.sandbox.trackers.board import Board, Goal, Item, Json, User, in_utc
from standup_pm.sandbox.trackers.conditions import Conditions

SITE = "https://github.example"
# Past this page, a list can be followed only by the cursor in its `Link` header.
LAST_NUMBERED_PAGE = 2
_PARAMETERS = {"state", "since", "sort", "direction", "per_page", "page", "after"}
_REASONS = {"done": "completed", "dropped": "not_planned", "duplicate": "duplicate"}
_USER_URLS = ("avatar", "html", "followers", "following", "gists", "starred", "subscriptions")
_MORE_USER_URLS = ("organizations", "repos", "events", "received_events")


class GitHub:
    """Answers requests to `/api/v3` and `/api/graphql`."""

    def __init__(self, board: Board, conditions: Conditions, token: str) -> None:
        self._board, self._conditions, self._token = board, conditions, token

    def routes(self) -> list[web.RouteDef]:
        places = ("/api/v3/repos/{owner}/{name}", "/api/v3/repositories/{id}")
        return [
            *(web.get(f"{each}/issues", self._issues) for each in places),
            *(web.get(f"{each}/issues/{{number}}", self._issue) for each in places),
            web.post("/api/graphql", self._graphql),
        ]

    async def _issues(self, request: web.Request) -> web.Response:
        project, query = self._repository(request), request.query
        page, size = (
            int(query.get("page", 1)),
            min(int(query.get("per_page", 30)), self._conditions.page_size),
        )
        if query.keys() - _PARAMETERS or (page > LAST_NUMBERED_PAGE and "after" not in query):
            raise _error(web.HTTPUnprocessableEntity, "Validation Failed")
        state, since = query.get("state", "open"), query.get("since")
        items = [
            each
            for each in self._board.of(project)
            if state in ("all", "open" if each.is_open else "closed")
            and (not since or each.updated >= datetime.fromisoformat(since))
        ]
        by_update = query.get("sort") == "updated"
        items.sort(
            key=lambda e: (e.updated if by_update else e.created, e.id),
            reverse=query.get("direction") != "asc",
        )
        body = json.dumps([issue_json(each) for each in items[(page - 1) * size : page * size]])
        headers = {"ETag": f'W/"{sha256(body.encode()).hexdigest()}"'}
        if request.headers.get("If-None-Match") == headers["ETag"]:
            return web.Response(status=304, headers=headers)
        if page * size < len(items):
            following = request.url.update_query(page=page + 1, after=_cursor(page * size))
            headers["Link"] = f'<{following}>; rel="next"'
        return web.json_response(text=body, headers=headers)

    async def _issue(self, request: web.Request) -> web.Response:
        if item := self._board.items.get(f"{self._repository(request)}#{request.match_info['number']}"):
            return web.json_response(issue_json(item))
        raise _error(web.HTTPGone, "This issue was deleted")

    def _repository(self, request: web.Request) -> str:
        self._authenticate(request)
        if limit := self._limit():
            raise _error(web.HTTPForbidden, "API rate limit exceeded", limit)
        if request.headers.get("X-GitHub-Api-Version", "2022-11-28") != "2022-11-28":
            raise _error(web.HTTPBadRequest, "That API version is not supported")
        if id := request.match_info.get("id"):
            return self._board.projects[int(id)]
        if (project := "{owner}/{name}".format_map(request.match_info)) not in self._board.projects:
            raise _error(web.HTTPNotFound, "Not Found")
        if self._conditions.renamed:
            place = f"repositories/{self._board.projects.index(project)}"
            raise web.HTTPMovedPermanently(str(request.url).replace(f"repos/{project}", place))
        return project

    async def _graphql(self, request: web.Request) -> web.Response:
        self._authenticate(request)
        if limit := self._limit():
            errors = [{"type": "RATE_LIMITED", "message": "API rate limit exceeded"}]
            return web.json_response({"errors": errors}, headers=limit)
        body = await request.json()
        return web.json_response(self.answer(body["query"], body["variables"]))

    def answer(self, query: str, variables: Json) -> Json:
        """It knows two queries by their names. `make schemas` holds its answers against their text."""
        if query.startswith("query SomePulls"):
            pulls = {f"PR_{each.id}": each for each in self._board.items.values() if each.is_pull}
            shown = [pulls[id] for id in variables["ids"] if id in pulls]
            data: Json = {"nodes": [_pull(pulls[id]) if id in pulls else None for id in variables["ids"]]}
            errors = ["NOT_FOUND"] * (len(shown) < len(variables["ids"]))
        elif (project := "{owner}/{name}".format_map(variables)) in self._board.projects:
            states, start = variables["states"], int(b64decode(variables["after"] or _cursor(0)))
            found = [e for e in self._board.of(project) if e.is_pull and (not states or _state(e) in states)]
            found.sort(key=lambda each: (each.updated, each.id), reverse=True)
            end = start + min(50, self._conditions.page_size)
            shown, errors = found[start:end], []
            more = {"hasNextPage": end < len(found), "endCursor": _cursor(end) if shown else None}
            data = {"repository": {"pullRequests": {"pageInfo": more, "nodes": list(map(_pull, shown))}}}
        else:
            data, shown, errors = {"repository": None}, [], ["NOT_FOUND"]
        errors += ["FORBIDDEN" for each in shown if None in each.asked]
        return {"data": data} | ({"errors": [{"type": e, "message": e} for e in errors]} if errors else {})

    def _authenticate(self, request: web.Request) -> None:
        if not request.headers.get("User-Agent"):
            raise _error(web.HTTPForbidden, "Please make sure your request has a User-Agent header")
        if self._conditions.revoked or request.headers.get("Authorization") != f"Bearer {self._token}":
            raise _error(web.HTTPUnauthorized, "Bad credentials")

    def _limit(self) -> dict[str, str]:
        if (until := self._conditions.limited_until) and self._conditions.is_limited(self._board.clock()):
            return {"x-ratelimit-remaining": "0", "x-ratelimit-reset": str(int(until.timestamp()))}
        return {}


def _error(kind: type[web.HTTPError], message: str, headers: dict[str, str] | None = None) -> web.HTTPError:
    body = {"message": message, "documentation_url": f"{SITE}/docs", "status": str(kind.status_code)}
    return kind(text=json.dumps(body), content_type="application/json", headers=headers)


def _cursor(position: int) -> str:
    return b64encode(str(position).encode()).decode()


def _url(item: Item) -> str:
    return f"{SITE}/{item.project}/{'pull' if item.is_pull else 'issues'}/{item.number}"


def _due(goal: Goal) -> str | None:
    return f"{goal.day}T08:00:00Z" if goal.day else None


def _user(user: User) -> Json:
    urls = {f"{each}_url": f"{SITE}/{user.login}" for each in (*_USER_URLS, *_MORE_USER_URLS)}
    known = {"login": user.login, "id": 1, "node_id": f"U_{user.login}", "type": "User", "site_admin": False}
    return known | urls | {"url": f"{SITE}/{user.login}", "gravatar_id": ""}


def _milestone(goal: Goal, item: Item) -> Json:
    return {
        **dict.fromkeys(("url", "html_url", "labels_url"), f"{SITE}/{item.project}/milestone/{goal.id}"),
        **dict.fromkeys(("created_at", "updated_at"), in_utc(item.created)),
        **dict.fromkeys(("description", "creator", "closed_at")),
        **dict.fromkeys(("open_issues", "closed_issues"), 0),
        **dict.fromkeys(("id", "number"), goal.id),
        "node_id": f"MI_{goal.id}",
        "title": goal.name,
        "state": "closed" if goal.is_over else "open",
        "due_on": _due(goal),
    }


def issue_json(item: Item) -> Json:
    urls = dict.fromkeys(("url", "html_url", "diff_url", "patch_url"), _url(item))
    merged = {"merged_at": in_utc(item.closed) if item.state == "merged" else None}
    return {
        **dict.fromkeys(
            ("url", "html_url", "repository_url", "labels_url", "comments_url", "events_url"), _url(item)
        ),
        "id": item.id,
        "node_id": f"I_{item.id}",
        "number": item.number,
        "title": item.title,
        "state": "open" if item.is_open else "closed",
        "state_reason": _REASONS.get(item.state),
        "user": None,
        "labels": [],
        "assignee": _user(item.assignee) if item.assignee else None,
        "assignees": [_user(item.assignee)] if item.assignee else [],
        "milestone": _milestone(item.goals[0], item) if item.goals else None,
        "locked": False,
        "comments": 0,
        "author_association": "MEMBER",
        "created_at": in_utc(item.created),
        "updated_at": in_utc(item.updated),
        "closed_at": in_utc(item.closed),
        **({"pull_request": urls | merged} if item.is_pull else {}),
    }


def _state(pull: Item) -> str:
    return "OPEN" if pull.is_open else pull.state.upper()


def _pull(pull: Item) -> Json:
    requests = {user: {"requestedReviewer": user and {"login": user.login}} for user in pull.asked}
    events = [
        {"__typename": "ReviewRequestedEvent", "createdAt": in_utc(at), **requests[user]}
        for user, at in pull.asked.items()
    ]
    events += [{"__typename": "ReadyForReviewEvent", "createdAt": in_utc(pull.made_ready)}] * bool(
        pull.made_ready
    )
    goals = ({"number": e.id, "title": e.name, "dueOn": _due(e), "closed": e.is_over} for e in pull.goals)
    return {
        "id": f"PR_{pull.id}",
        "number": pull.number,
        "url": _url(pull),
        "title": pull.title,
        "state": _state(pull),
        "isDraft": pull.state == "draft",
        "createdAt": in_utc(pull.created),
        "updatedAt": in_utc(pull.updated),
        "closedAt": in_utc(pull.closed),
        "author": pull.assignee and {"login": pull.assignee.login},
        "milestone": next(goals, None),
        "reviewRequests": {"nodes": list(requests.values())},
        "timelineItems": {"nodes": events},
    }

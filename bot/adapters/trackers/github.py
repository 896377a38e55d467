"""GitHub and GitHub Enterprise Server. Issues come by REST, and pull requests by GraphQL, which tells of reviews."""

from collections.abc import AsyncIterator, Sequence
from datetime import UTC, datetime

import httpx

from bot.adapters.trackers.base import (
    Json,
    Page,
    Paging,
    TrackerUnavailable,
    day,
    moment,
    parsing,
    require_success,
    seconds,
    send,
)
from bot.core.clock import Clock
from bot.core.trackers import Account, Cursor, Fault, Hold, Service, Snapshot, Stage, Target, account

API_URL = "https://api.github.com"
_PULL = """
fragment Pull on PullRequest {
  id number url title state isDraft createdAt updatedAt closedAt
  author { login }
  milestone { number title dueOn closed }
  reviewRequests(first: 10) { nodes { requestedReviewer { ... on User { login } } } }
  timelineItems(last: 20, itemTypes: [REVIEW_REQUESTED_EVENT, READY_FOR_REVIEW_EVENT]) {
    nodes {
      __typename
      ... on ReviewRequestedEvent { createdAt requestedReviewer { ... on User { login } } }
      ... on ReadyForReviewEvent { createdAt }
    }
  }
}"""
PULLS = (
    """query Pulls($owner: String!, $name: String!, $states: [PullRequestState!], $after: String) {
  repository(owner: $owner, name: $name) {
    pullRequests(first: 50, after: $after, states: $states, orderBy: {field: UPDATED_AT, direction: DESC}) {
      pageInfo { hasNextPage endCursor }
      nodes { ...Pull }
    }
  }
}"""
    + _PULL
)
SOME_PULLS = "query SomePulls($ids: [ID!]!) { nodes(ids: $ids) { ...Pull } }" + _PULL
AT_A_TIME = 50
_STAGES = {"OPEN": Stage.DOING, "MERGED": Stage.DONE, "CLOSED": Stage.DROPPED}


class GitHub:
    """The `Tracker` for GitHub. A project is `owner/name`."""

    def __init__(self, client: httpx.AsyncClient, url: str, token: str, clock: Clock) -> None:
        self._client, self._url, self._clock = client, url.rstrip("/"), clock
        self._graphql_url = f"{self._url.removesuffix('/v3')}/graphql"
        self._headers = {
            "Authorization": f"Bearer {token}",
            "Accept": "application/vnd.github+json",
            "User-Agent": "standup-pm",
            "X-GitHub-Api-Version": "2022-11-28",
        }

    async def changed(self, project: str, cursor: Cursor) -> AsyncIterator[Page]:
        since = f"{cursor.since.astimezone(UTC):%Y-%m-%dT%H:%M:%SZ}"
        async for page in self.issues(project, {"state": "all", "since": since}, cursor.etag):
            yield page
        async for page in self._pulls(project, None, cursor.since):
            yield page

    async def open(self, project: str) -> AsyncIterator[Page]:
        async for page in self.issues(project, {"state": "open"}):
            yield Page(page.tickets)
        async for page in self._pulls(project, ["OPEN"], None):
            yield page

    async def again(self, project: str, tickets: Sequence[Snapshot]) -> list[Snapshot]:
        found, pulls = [], [each.id for each in tickets if each.is_pull]
        for start in range(0, len(pulls), AT_A_TIME):
            data = await self._query(SOME_PULLS, ids=pulls[start : start + AT_A_TIME])
            with parsing():
                found += [_pull(project, each) for each in data["nodes"] if each]
        for ticket in (each for each in tickets if not each.is_pull):
            reply = await self._get(f"{self._url}/repos/{project}/issues/{ticket.key.rpartition('#')[2]}")
            if reply.status_code not in (404, 410):
                require_success(reply)
                with parsing():
                    # A transferred issue answers from its new place, under another id.
                    found += [each for each in [_issue(project, reply.json())] if each.id == ticket.id]
        return found

    async def check(self, project: str) -> None:
        require_success(await self._get(f"{self._url}/repos/{project}/issues", params={"per_page": 1}))

    async def issues(self, project: str, wanted: dict[str, str], etag: str = "") -> AsyncIterator[Page]:
        """The issues, newest change first, so that the first page's tag changes whenever anything has."""
        query = wanted | {"sort": "updated", "direction": "desc", "per_page": "100"}
        headers = {"If-None-Match": etag} if etag else {}
        reply = await self._get(f"{self._url}/repos/{project}/issues", params=query, headers=headers)
        first_tag, paging = reply.headers.get("etag", ""), Paging()
        while reply.status_code != httpx.codes.NOT_MODIFIED:
            require_success(reply)
            with parsing():
                page = Page([_issue(project, e) for e in reply.json() if "pull_request" not in e], first_tag)
            yield page
            if not (following := reply.links.get("next", {}).get("url")):
                return
            if httpx.URL(following).netloc != httpx.URL(self._url).netloc:
                raise TrackerUnavailable(Fault.UNREADABLE)
            paging.follow(following)
            reply = await self._get(following)

    async def _pulls(
        self, project: str, states: list[str] | None, since: datetime | None
    ) -> AsyncIterator[Page]:
        (owner, name), after, paging = project.split("/"), None, Paging()
        while True:
            data = await self._query(PULLS, owner=owner, name=name, states=states, after=after)
            if data.get("repository") is None:
                raise TrackerUnavailable(Fault.NOT_FOUND)
            with parsing():
                listed = data["repository"]["pullRequests"]
                pulls = [_pull(project, each) for each in listed["nodes"] if each]
                after = listed["pageInfo"]["hasNextPage"] and listed["pageInfo"]["endCursor"]
            news = [each for each in pulls if since is None or each.updated >= since]
            yield Page(news)
            if not after or len(news) < len(pulls):
                return
            paging.follow(after)

    async def _get(self, url: str, params: Json = None, headers: Json = None) -> httpx.Response:
        reply = await send(self._client, "GET", url, params=params, headers=self._headers | (headers or {}))
        if reply.status_code in (403, 429) and (
            reply.status_code == 429 or self._wait(reply) or "rate limit" in reply.text
        ):
            raise TrackerUnavailable(Fault.RATE_LIMITED, self._wait(reply))
        return reply

    async def _query(self, query: str, **variables: object) -> Json:
        """The reply's data. An error beside good data, as for a team that the token cannot see, is passed over."""
        body = {"query": query, "variables": variables}
        reply = await send(self._client, "POST", self._graphql_url, json=body, headers=self._headers)
        if reply.status_code == 403 and self._wait(reply):
            raise TrackerUnavailable(Fault.RATE_LIMITED, self._wait(reply))
        require_success(reply)
        with parsing():
            document = reply.json()
            if any("RATE_LIMIT" in each.get("type", "") for each in document.get("errors", ())):
                raise TrackerUnavailable(Fault.RATE_LIMITED, self._wait(reply))
            return dict(document["data"])

    def _wait(self, reply: httpx.Response) -> float | None:
        reset = seconds(reply, "x-ratelimit-reset") if seconds(reply, "x-ratelimit-remaining") == 0 else None
        return seconds(reply, "retry-after") or (reset and max(1, reset - self._clock().timestamp()))


def _key(project: str, number: int) -> str:
    return f"{project.partition('/')[2]}#{number}"


def _user(user: Json) -> Account:
    """Only a login is known. The email address that GitHub gives is the public one, and is not verified."""
    return account(Service.GITHUB, (user or {}).get("login"))


def _targets(number: int, title: str, due: str | None, is_over: bool) -> tuple[Target, ...]:
    return (Target(f"milestone-{number}", title, on, is_over),) if (on := day(due)) else ()


def _issue(project: str, issue: Json) -> Snapshot:
    """An issue has no state for being under way, so an open one is to do until its assignee speaks of it."""
    closed = Stage.DROPPED if issue.get("state_reason") in ("not_planned", "duplicate") else Stage.DONE
    goal = issue.get("milestone")
    return Snapshot(
        str(issue["id"]),
        _key(project, issue["number"]),
        issue["html_url"],
        issue["title"],
        Stage.TODO if issue["state"] == "open" else closed,
        datetime.fromisoformat(issue["created_at"]),
        datetime.fromisoformat(issue["updated_at"]),
        moment(issue.get("closed_at")),
        _user(next(iter(issue.get("assignees") or ()), None)),
        targets=_targets(goal["number"], goal["title"], goal["due_on"], goal["state"] == "closed")
        if goal
        else (),
    )


def _pull(project: str, pull: Json) -> Snapshot:
    events = [each for each in pull["timelineItems"]["nodes"] if each]
    goal, created = pull["milestone"], datetime.fromisoformat(pull["createdAt"])

    def review(reviewer: Json) -> Hold:
        """It counts from when it was last asked for, or from when the draft became ready."""
        login = (reviewer or {}).get("login")
        asked = (
            e
            for e in events
            if "requestedReviewer" not in e or (e["requestedReviewer"] or {}).get("login") == login
        )
        since = max((datetime.fromisoformat(each["createdAt"]) for each in asked), default=created)
        return Hold(account(Service.GITHUB, login or "a team")[0], since, _user(reviewer))

    return Snapshot(
        pull["id"],
        _key(project, pull["number"]),
        pull["url"],
        pull["title"],
        Stage.TODO if pull["isDraft"] and pull["state"] == "OPEN" else _STAGES[pull["state"]],
        created,
        datetime.fromisoformat(pull["updatedAt"]),
        moment(pull["closedAt"]),
        _user(pull["author"]),
        is_pull=True,
        holds=tuple(
            review((each or {}).get("requestedReviewer"))
            for each in (pull["reviewRequests"] or {}).get("nodes", ())
        ),
        targets=_targets(goal["number"], goal["title"], goal["dueOn"], goal["closed"]) if goal else (),
    )

"""Linear."""

from collections.abc import AsyncIterator, Iterator, Sequence
from datetime import datetime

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
from bot.core.trackers import Cursor, Fault, Hold, Service, Snapshot, Stage, Target, account

API_URL = "https://api.linear.app/graphql"
# About 2,000 of the 10,000 points that one query may cost.
ISSUES = """query Issues($filter: IssueFilter!, $team: String!, $after: String) {
  teams(first: 1, filter: {key: {eq: $team}}) { nodes { id } }
  issues(first: 50, after: $after, orderBy: updatedAt, includeArchived: true, filter: $filter) {
    pageInfo { hasNextPage endCursor }
    nodes {
      id identifier previousIdentifiers url title createdAt updatedAt completedAt canceledAt archivedAt trashed dueDate
      state { type }
      assignee { id email }
      cycle { id number name endsAt completedAt }
      project { id name targetDate targetDateResolution completedAt canceledAt }
      inverseRelations(first: 10) { nodes { type issue { id identifier title state { type } } } }
    }
  }
}"""
AT_A_TIME = 50
_STAGES = {
    "started": Stage.DOING,
    "completed": Stage.DONE,
    "canceled": Stage.DROPPED,
    "duplicate": Stage.DROPPED,
}


class Linear:
    """The `Tracker` for Linear. A project here is one of its teams."""

    def __init__(self, client: httpx.AsyncClient, url: str, key: str, clock: Clock) -> None:
        self._client, self._url, self._key, self._clock = client, url, key, clock

    def changed(self, project: str, cursor: Cursor) -> AsyncIterator[Page]:
        return self._issues(project, updatedAt={"gte": cursor.since.isoformat()})

    def open(self, project: str) -> AsyncIterator[Page]:
        return self._issues(project, state={"type": {"nin": ["completed", "canceled", "duplicate"]}})

    async def again(self, project: str, tickets: Sequence[Snapshot]) -> list[Snapshot]:
        found: list[Snapshot] = []
        for start in range(0, len(tickets), AT_A_TIME):
            async for page in self._issues(
                project, id={"in": [each.id for each in tickets[start : start + AT_A_TIME]]}
            ):
                found += page.tickets
        return found

    async def check(self, project: str) -> None:
        async for _ in self.changed(project, Cursor(self._clock())):
            pass

    async def _issues(self, project: str, **wanted: object) -> AsyncIterator[Page]:
        variables: Json = {"team": project, "filter": {"team": {"key": {"eq": project}}, **wanted}}
        paging = Paging()
        while True:
            data = await self._query(variables)
            with parsing():
                if not data["teams"]["nodes"]:
                    raise TrackerUnavailable(Fault.NOT_FOUND)
                page, more = (
                    Page([_issue(each) for each in data["issues"]["nodes"]]),
                    data["issues"]["pageInfo"],
                )
                variables["after"] = more["hasNextPage"] and more["endCursor"]
            yield page
            if not variables["after"]:
                return
            paging.follow(variables["after"])

    async def _query(self, variables: Json) -> Json:
        body, headers = {"query": ISSUES, "variables": variables}, {"Authorization": self._key}
        reply = await send(self._client, "POST", self._url, json=body, headers=headers)
        if reply.status_code not in (200, 400):
            require_success(reply)
        with parsing():
            document = reply.json()
            codes = {(each.get("extensions") or {}).get("code") for each in document.get("errors") or ()}
            if "RATELIMITED" in codes:
                reset = seconds(reply, "x-ratelimit-requests-reset")
                raise TrackerUnavailable(
                    Fault.RATE_LIMITED, reset and max(1, reset / 1000 - self._clock().timestamp())
                )
            # Data that comes with errors may lack tickets, which would then be missed for good.
            if codes:
                raise TrackerUnavailable(
                    Fault.REFUSED if "AUTHENTICATION_ERROR" in codes else Fault.UNREADABLE
                )
            return document["data"]


def _stage(issue: Json) -> Stage:
    return _STAGES.get(issue["state"]["type"], Stage.TODO)


def _issue(issue: Json) -> Snapshot:
    stage, user, key = _stage(issue), issue["assignee"] or {}, issue["identifier"]
    is_put_away = issue["trashed"] or (issue["archivedAt"] and stage.is_open)
    blockers = (each["issue"] for each in issue["inverseRelations"]["nodes"] if each["type"] == "blocks")

    def named(blocker: Json) -> str:
        """The title of another team's issue is not the channel's to see."""
        is_same_team = key.rpartition("-")[0] == blocker["identifier"].rpartition("-")[0]
        return f"{blocker['identifier']} {blocker['title'] * is_same_team}".strip()

    return Snapshot(
        issue["id"],
        key,
        issue["url"],
        issue["title"],
        Stage.DROPPED if is_put_away else stage,
        datetime.fromisoformat(issue["createdAt"]),
        datetime.fromisoformat(issue["updatedAt"]),
        moment(issue["completedAt"] or issue["canceledAt"]),
        account(Service.LINEAR, user.get("id"), email=user.get("email")),
        day(issue["dueDate"]),
        holds=tuple(Hold(each["id"], blocker=named(each)) for each in blockers if _stage(each).is_open),
        targets=tuple(_targets(issue["cycle"], issue["project"])),
        other_keys=tuple(issue["previousIdentifiers"]),
    )


def _targets(cycle: Json, project: Json) -> Iterator[Target]:
    if cycle and (on := day(cycle["endsAt"])):
        yield Target(
            cycle["id"], cycle["name"] or f"Cycle {cycle['number']:g}", on, bool(cycle["completedAt"])
        )
    # A date with a resolution stands for a month or a quarter.
    if project and not project["targetDateResolution"] and (on := day(project["targetDate"])):
        yield Target(
            project["id"], project["name"], on, bool(project["completedAt"] or project["canceledAt"])
        )

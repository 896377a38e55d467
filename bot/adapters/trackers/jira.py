"""Jira Cloud and Jira Data Center."""

import re
from base64 import b64encode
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
    send,
)
from bot.core.trackers import Cursor, Fault, Hold, Service, Snapshot, Stage, Target, account

FIELDS = "summary,status,resolution,resolutiondate,created,updated,assignee,duedate,issuelinks,fixVersions"
AT_A_TIME = 100
_SPRINT_FIELD = "com.pyxis.greenhopper.jira:gh-sprint"
_NOT_DONE = re.compile(
    r"won.?t|duplicate|cancel|declin|reject|invalid|obsolete|cannot|incomplete|abandon", re.I
)
# Data Center gives a sprint as text, in which a name may hold commas.
_SPRINT_PART = re.compile(r"[\[,](\w+)=(.*?)(?=,\w+=|\]$)", re.S)


class Jira:
    """The `Tracker` for Jira. With an email address it is Cloud, and without one Data Center."""

    def __init__(
        self, client: httpx.AsyncClient, url: str, email: str | None, token: str, site: str | None = None
    ) -> None:
        """`site` is where people open tickets, if `url` is Atlassian's gateway for scoped tokens."""
        self._client, self._site, self._is_cloud = client, (site or url).rstrip("/"), email is not None
        self._api = f"{url.rstrip('/')}/rest/api/{3 if self._is_cloud else 2}"
        basic = b64encode(f"{email}:{token}".encode()).decode()
        self._headers = {
            "Authorization": f"Basic {basic}" if email else f"Bearer {token}",
            "Accept": "application/json",
        }
        self._sprint_fields: list[str] | None = None

    def changed(self, project: str, cursor: Cursor) -> AsyncIterator[Page]:
        # A quoted time would be read in the account's own zone.
        return self._search(f'project = "{project}" AND updated >= {round(cursor.since.timestamp() * 1000)}')

    def open(self, project: str) -> AsyncIterator[Page]:
        return self._search(f'project = "{project}" AND statusCategory != Done')

    async def again(self, project: str, tickets: Sequence[Snapshot]) -> list[Snapshot]:
        found: list[Snapshot] = []
        for start in range(0, len(tickets), AT_A_TIME):
            ids = [each.id for each in tickets[start : start + AT_A_TIME]]
            if self._is_cloud:
                body = {"issueIdsOrKeys": ids, "fields": (await self._fields()).split(",")}
                found += self._tickets(await self._call("POST", "/issue/bulkfetch", json=body))
            else:
                # Without this, one id that no longer exists fails the whole query.
                async for page in self._search(f"id in ({','.join(ids)})", validateQuery="false"):
                    found += page.tickets
        return [each for each in found if each.key.rpartition("-")[0] == project]

    async def check(self, project: str) -> None:
        await self._call("GET", "/myself")
        await self._call("GET", f"/project/{project}")

    async def _search(self, condition: str, **more: str) -> AsyncIterator[Page]:
        query: dict[str, object] = {
            "jql": f"{condition} ORDER BY key ASC",
            "fields": await self._fields(),
            **more,
        }
        query["maxResults"], paging, seen = AT_A_TIME, Paging(), 0
        while True:
            reply = await self._call("GET", "/search/jql" if self._is_cloud else "/search", params=query)
            tickets = self._tickets(reply)
            if not (seen := seen + len(tickets)) and not reply.get("nextPageToken"):
                # With a token that has expired, a search can succeed as nobody and find nothing.
                await self._call("GET", "/myself")
            yield Page(tickets)
            if self._is_cloud and reply.get("nextPageToken"):
                query["nextPageToken"] = following = reply["nextPageToken"]
            elif not self._is_cloud and tickets and seen < reply.get("total", 0):
                query["startAt"] = following = seen
            else:
                return
            paging.follow(following)

    async def _fields(self) -> str:
        """The fields to ask for. The one for sprints has another id on each site."""
        if self._sprint_fields is None:
            every = await self._call("GET", "/field")
            with parsing():
                self._sprint_fields = [
                    e["id"] for e in every if (e.get("schema") or {}).get("custom") == _SPRINT_FIELD
                ]
        return ",".join([FIELDS, *self._sprint_fields])

    async def _call(self, method: str, path: str, **options: Json) -> Json:
        reply = await send(self._client, method, self._api + path, headers=self._headers, **options)
        if re.search("FAILED|DENIED", reply.headers.get("X-Seraph-LoginReason", "")):
            raise TrackerUnavailable(Fault.REFUSED)
        if reply.status_code == 400 and "for the field 'project'" in reply.text:
            raise TrackerUnavailable(Fault.NOT_FOUND)
        require_success(reply)
        with parsing():
            return reply.json()

    def _tickets(self, reply: Json) -> list[Snapshot]:
        with parsing():
            return [self._ticket(each) for each in reply["issues"]]

    def _ticket(self, issue: Json) -> Snapshot:
        fields = issue["fields"]
        user, stage = fields.get("assignee") or {}, _stage(fields)
        links = (
            each
            for each in fields.get("issuelinks") or ()
            if each["type"]["name"].lower().startswith("block")
        )
        blockers = (each["inwardIssue"] for each in links if each.get("inwardIssue"))
        sprints = [each for name in self._sprint_fields or () for each in fields.get(name) or ()]
        return Snapshot(
            issue["id"],
            issue["key"],
            f"{self._site}/browse/{issue['key']}",
            fields["summary"],
            stage,
            datetime.fromisoformat(fields["created"]),
            datetime.fromisoformat(fields["updated"]),
            None if stage.is_open else moment(fields.get("resolutiondate")),
            account(Service.JIRA, user.get("accountId"), user.get("name"), email=user.get("emailAddress")),
            day(fields.get("duedate")),
            holds=tuple(
                Hold(each["id"], blocker=_blocker(issue["key"], each))
                for each in blockers
                if _stage(each["fields"]).is_open
            ),
            targets=tuple(_targets(fields.get("fixVersions") or (), sprints)),
        )


def _stage(fields: Json) -> Stage:
    """By the category of its status, since teams name their statuses as they like."""
    category = fields["status"]["statusCategory"]["key"]
    if category != "done":
        return Stage.DOING if category == "indeterminate" else Stage.TODO
    return Stage.DROPPED if _NOT_DONE.search((fields.get("resolution") or {}).get("name", "")) else Stage.DONE


def _blocker(key: str, blocker: Json) -> str:
    """The title of another project's ticket is not the channel's to see."""
    is_same_project = key.rpartition("-")[0] == blocker["key"].rpartition("-")[0]
    return f"{blocker['key']} {blocker['fields']['summary'] * is_same_project}".strip()


def _targets(versions: Sequence[Json], sprints: Sequence[Json]) -> Iterator[Target]:
    for version in versions:
        if on := day(version.get("releaseDate")):
            yield Target(f"version-{version['id']}", version["name"], on, bool(version.get("released")))
    for each in sprints:
        sprint = dict(_SPRINT_PART.findall(each)) if isinstance(each, str) else each
        if on := day((sprint.get("endDate") or "").replace("<null>", "")):
            yield Target(f"sprint-{sprint['id']}", sprint["name"], on, sprint["state"].lower() == "closed")

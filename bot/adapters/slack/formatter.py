"""Writes people's words, names, dates and links as mrkdwn. Nothing that a person wrote goes out any other way."""

import re
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from datetime import date, datetime

from bot.adapters.slack.blocks import escape
from bot.adapters.slack.tracing import tag
from bot.core.calendar import MONTHS, WEEKDAYS
from bot.core.commands import Commands
from bot.core.origins import Origin
from bot.core.team import Team
from bot.core.text import LABELLED_LINK, MENTION, URL, link_label, shorten
from bot.core.updates import Period, Source, SourceKind
from bot.core.work import NOBODY, Work
from bot.tracking.availability import Obstacle, ObstacleKind
from bot.tracking.facts import UNLINKED, Claim, Fact, Status
from bot.tracking.load import reported_load

QUOTE = 200
# A reply that is shorter than this is shown with the start of what it answers.
SELF_CONTAINED, OF_A_PARENT = 80, 50
LONGEST_URL = 400
_TOKEN = re.compile(f"({MENTION.pattern}|{LABELLED_LINK.pattern}|{URL.pattern})")
_PAST_TENSE = re.compile(
    r"(?:I )?(?:\w+[^\We]ed|(?:re)?(?:wrote|built)|made|sent|ran|sped|drew|got|did|took)\b", re.I
)
_MONTHS = [name[:3].title() for name in MONTHS]
_WEEKDAYS = [name[:3].title() for name in WEEKDAYS]
# From this age on, "18 Jan" could be taken for the wrong year.
_DAYS_WITHOUT_YEAR = 300


def count(number: int, noun: str) -> str:
    """A number with its noun, such as "1 task" or "3 tasks"."""
    return f"{number} {noun}{'' if number == 1 else 's'}"


def listed(items: Iterable[str], last: str = "and") -> str:
    """Joins items as in "a, b and c"."""
    *others, final = list(items) or [""]
    return f"{', '.join(others)} {last} {final}" if others else final


def weekdays(days: Collection[int]) -> str:
    """Names weekdays, as in "Mon–Fri" or "Mon, Thu"."""
    for first in days:
        if 2 < len(days) < 7 and all((first + n) % 7 in days for n in range(len(days))):
            return f"{_WEEKDAYS[first]}–{_WEEKDAYS[(first + len(days) - 1) % 7]}"
    return ", ".join(_WEEKDAYS[day] for day in sorted(days))


def date_words(day: date, today: date) -> str:
    """A date such as "18 Jan", with its year if it is far from today."""
    year = f" {day.year}" if abs((day - today).days) > _DAYS_WITHOUT_YEAR else ""
    return f"{day.day} {_MONTHS[day.month - 1]}{year}"


def day_words(day: date, today: date) -> str:
    """A date with its weekday, such as "Mon 18 Jan"."""
    return f"{_WEEKDAYS[day.weekday()]} {date_words(day, today)}"


def period_words(period: Period, today: date) -> str:
    first, last = day_words(period.first, today), day_words(period.last, today)
    return f"on {first}" if first == last else f"from {first} to {last}"


def local_time(moment: datetime) -> str:
    """A moment that Slack shows in each reader's own time zone."""
    return f"<!date^{int(moment.timestamp())}^{{date_short_pretty}} at {{time}}|{moment:%d %b %H:%M} UTC>"


def written(text: str, plain: Callable[[str], str], token: Callable[[str], str]) -> str:
    """Rewrites text by passing each mention and link through `token`, and all between them through `plain`."""
    pieces, position = [], 0
    for match in _TOKEN.finditer(text):
        pieces += [plain(text[position : match.start()]), token(match[0])]
        position = match.end()
    return "".join([*pieces, plain(text[position:])])


@dataclass(frozen=True)
class Formatter:
    """Writes one team's words, names, dates and sources as mrkdwn, escaped and tagged for redaction."""

    team: Team
    workspace_url: str
    commands: Commands

    def tag(self, kind: Origin, *values: str | None) -> str:
        """An invisible note of what a line is made from, so that it is redacted when any of that is withdrawn."""
        return tag(self.team.channel.id, *(kind.of(value) for value in values if value))

    def name(self, person: str) -> str:
        """The person's name as plain text, since a mention would notify them at any hour."""
        return self.tag(Origin.NAME, person) + escape(self.team.name(person))

    def words(self, text: str, limit: int = QUOTE) -> str:
        """Writes a wording that the ledger holds, shortened, escaped and tagged."""
        return self.tag(Origin.WORDS, text) + self.prose(text, limit)

    def prose(self, text: str, limit: int = QUOTE) -> str:
        """Writes words that the ledger does not hold. The caller tags their line with what they rest on."""
        return written(shorten(text, limit).replace("**", "*"), escape, self._token)

    def verbatim(self, text: str, notifying: bool = True) -> str:
        """Writes text whole, for a post in its author's name. A mention notifies as if they had posted it."""
        return written(
            text,
            escape,
            lambda token: token if notifying and MENTION.fullmatch(token) else self._token(token),
        )

    def quote(self, text: str, limit: int = QUOTE) -> str:
        return f"“{self.words(text, limit)}”"

    def day(self, day: date) -> str:
        return day_words(day, self.team.today)

    def period(self, period: Period) -> str:
        return period_words(period, self.team.today)

    def due(self, day: date | None) -> str:
        """A suffix such as ", due Fri 22 Jan", or nothing without a date."""
        return f", due {self.day(day)}" if day else ""

    def url(self, source: Source) -> str:
        """The address of a Slack message in this channel."""
        channel = self.team.channel.id
        url = f"{self.workspace_url.rstrip('/')}/archives/{channel}/p{source.ts.replace('.', '')}"
        return url + (f"?thread_ts={source.thread}&cid={channel}" if source.thread else "")

    def link(self, source: Source) -> str:
        """Cites a source with its date, as a link if it has an address: "18 Jan", or "OPS-12, 18 Jan"."""
        day = date_words(source.day, self.team.today)
        if source.kind is SourceKind.MESSAGE:
            return self.tag(Origin.MESSAGE, source.ts) + self._address(self.url(source), day)
        if source.kind is SourceKind.CALENDAR_ENTRY:
            # The entry itself may give the reason for an absence, so it is neither named nor linked.
            return f"calendar, {day}"
        label = f"{source.key or source.kind.replace('_', ' ')}, {day}"
        return self._address(source.url, label) if source.url else escape(label)

    def ticket(self, ticket: Source | None) -> str:
        """A suffix that links to a ticket by its key, or nothing."""
        return f", {self._address(ticket.url, ticket.key)}" if ticket and ticket.url and ticket.key else ""

    def tracker_ages(self, only_faults: bool = False) -> list[str]:
        """For each linked tracker, how old the view of it is."""
        lines = []
        for link in (each for each in self.team.links if each.fault or not each.read_at or not only_faults):
            age = f"as of {local_time(link.read_at)}" if link.read_at else "has not been read yet"
            warning = f", and may be out of date: {link.fault}" if link.fault else ""
            lines.append(f"{':warning: ' * bool(warning)}{escape(str(link.project))} {age}{warning}.")
        return lines

    def cite(self, fact: Fact) -> str:
        """The link to a fact's source, or only its date if it has none."""
        return self.link(fact.source) if fact.source else date_words(fact.at.date(), self.team.today)

    def fact_without_person(self, fact: Fact, limit: int | None = None) -> str:
        """Writes a fact without its person, as in "finished “…” (18 Jan)"."""
        if fact.away:
            # The message may give the reason, so an absence is never linked.
            if fact.away.last < self.team.today or not fact.back:
                return f"was away {self.period(fact.away)}"
            return f"is away {self.period(fact.away)}, back {self.day(fact.back)}"
        limit = limit or (2 * QUOTE if fact.status in (Status.DECIDED, Status.SAID) else QUOTE)
        quote = f"“{self.tag(Origin.WORDS, fact.text)}{self.prose(fact.words, limit)}”"
        is_a_wait = fact.status in (Status.BLOCKED, Status.WAS_BLOCKED)
        since = f"{self.link(fact.since)}, " if fact.since and is_a_wait else ""
        is_dating = fact.due and fact.status in (Status.SET_DATE, Status.MOVED_DATE)
        day = f" to {self.day(fact.due)}" if fact.due and is_dating else self.due(fact.due)
        line = f"{self._verb(fact)} {quote}{day} ({since}{self.cite(fact)}{self.ticket(fact.ticket)})"
        line += f" · {fact.risk}" * bool(fact.risk)
        if fact.solution:
            line += f", and got past it: {self.quote(fact.solution)}"
        if fact.chosen_over:
            line += f", chosen in place of {self.name(fact.chosen_over)}"
        return line + (f" because {self.quote(fact.reason, 2 * QUOTE)}" if fact.reason else "")

    def fact(self, fact: Fact, limit: int | None = None) -> str:
        who = "Nobody" if fact.person == NOBODY else self.name(fact.person)
        return f"{who} {self.fact_without_person(fact, limit)}"

    def fix(self, solved: Work) -> str:
        """Says how a blocker like the one at hand was solved, without naming who solved it."""
        how = f": {self.quote(solved.solution)}" if solved.solution else f", {self.quote(solved.text)}"
        return f"got past something similar on {self.link(solved.ended_in or solved.latest)}{how}"

    def claims(self, claims: Sequence[Claim]) -> list[str]:
        """Writes each of the model's sentences as a line with its citations."""
        return [
            self.resting_on(claim.cites)
            + self.prose(claim.text, 500)
            + self._citations([fact for fact in claim.cites if fact.status not in UNLINKED][:4])
            for claim in claims
        ]

    def resting_on(self, facts: Iterable[Fact]) -> str:
        """The tags for a line that puts these facts in other words."""
        return "".join(
            self.tag(Origin.WORDS, fact.text, fact.solution, fact.reason) + self.tag(Origin.NAME, fact.person)
            for fact in facts
        )

    def load(self, person: str) -> str:
        """Says how many open tasks the person has, and as of which update."""
        tasks, latest = reported_load(self.team, person), self.team.status(person).latest
        amount = count(len(tasks), "open task") if tasks else "no open tasks"
        if source := latest or next((task.latest for task in tasks), None):
            return f"{amount} as of {self.link(source)}"
        return "no update yet, so load unknown"

    def obstacle(self, obstacle: Obstacle) -> str:
        """Says why someone cannot take a task, without their name. An absence is never linked, to hide its reason."""
        back = self.day(obstacle.back_on) if obstacle.back_on else ""
        said = self.team.status(obstacle.person).said_overloaded
        if obstacle.decision:
            decision = obstacle.decision
            return (
                f"is kept off this by a decision of {self.name(decision.by)}'s ({self.link(decision.source)})"
            )
        if obstacle.declined:
            return f"has declined this ({self.link(obstacle.declined)})"
        if obstacle.work:
            return f"has been on {self.quote(obstacle.work.text)} since {self.link(obstacle.work.first)}"
        match obstacle.why:
            case ObstacleKind.AWAY:
                return f"is away, back {back}" if back else "is away"
            case ObstacleKind.AWAY_WHEN_DUE:
                return f"will be away when it is due, back {back}"
            case ObstacleKind.OVERLOADED:
                return (
                    f"reported a full plate ({self.link(said)})"
                    if said
                    else f"has {self.load(obstacle.person)}"
                )
            case _:
                return "is no longer in this channel"

    def _citations(self, facts: Sequence[Fact]) -> str:
        return f" ({', '.join(dict.fromkeys(map(self.cite, facts)))})" if facts else ""

    def _verb(self, fact: Fact) -> str:
        if fact.person == NOBODY:
            return "has taken"
        if fact.status is Status.BLOCKED and fact.waiting_on:
            return f"is waiting on {self.name(fact.waiting_on)}:"
        if fact.replying_to and len(fact.words) < SELF_CONTAINED:
            return f"replied to “{self.prose(fact.replying_to, OF_A_PARENT)}”:"
        says_so_itself = fact.status in (Status.FINISHED, Status.WORKED) and _PAST_TENSE.match(fact.text)
        return "reported" if says_so_itself else fact.status

    def _token(self, token: str) -> str:
        if mention := MENTION.fullmatch(token):
            return self.name(mention[1])
        link = LABELLED_LINK.fullmatch(token)
        return self._address(link[2], link[1]) if link else self._address(token, link_label(token))

    def _address(self, url: str, label: str) -> str:
        return f"<{escape(url)}|{escape(label)}>" if len(url) <= LONGEST_URL else escape(label)

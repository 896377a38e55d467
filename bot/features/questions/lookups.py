"""The facts that answer a question: from the ledger for what is true now, from memory for what happened."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from datetime import time

from bot.core.calendar import DAY
from bot.core.team import Team
from bot.core.text import mentioned
from bot.core.updates import Period
from bot.core.work import State, WorkKind
from bot.features.questions.models import Answer
from bot.language.questions import Intent, Question
from bot.queries.decisions import standing_decisions
from bot.queries.insights import insights
from bot.queries.search import search, search_messages
from bot.queries.viewer import Viewer
from bot.queries.work import recent_work, work_since
from bot.tracking.availability import obstacle
from bot.tracking.facts import Fact, Status, decision_fact, experience, work_fact
from bot.tracking.load import has_room
from bot.tracking.risks import STALE_DAYS, risks

ON_A_TOPIC = 8
ALWAYS_SHOWN = 3
NEAR_THE_BEST = 0.7
RECENT_WORK = 5
WORTH_PICKING_UP = 5
_TROUBLE = (Status.BLOCKED, Status.WAS_BLOCKED, Status.FINISHED_LATE, Status.HANDED_OVER)
_FINISHED = (Status.FINISHED, Status.FINISHED_LATE)
_CURRENT = (Status.WORKING, Status.GIVEN, Status.BLOCKED)
# In a summary of changes, what a reader can least afford to miss comes first.
_URGENCY = (Status.DECIDED, Status.BLOCKED, Status.GIVEN, *_FINISHED)


async def find(viewer: Viewer, team: Team, question: Question) -> Answer:
    """Run the look-up that answers this kind of question."""
    lookups = _Lookups(viewer, team, question)
    match question.intent:
        case Intent.ABSENCES:
            return lookups.absences()
        case Intent.ROOM:
            return lookups.room()
        case Intent.OVERLOAD:
            room = lookups.room()
            return replace(room, lead=f"I tell only the person themselves of an overload. {room.lead}")
        case Intent.ATTENDANCE:
            return Answer(lead="I keep no list of who has not posted. Silence only means that I don't know.")
        case Intent.NEXT_TASK:
            return await lookups.next_task()
        case _ if question.topic:
            return await lookups.on_topic()
        case Intent.DECISIONS:
            return await lookups.decisions()
        case Intent.PATTERN:
            return await lookups.trouble()
        case Intent.RISKS:
            return lookups.risks()
        case Intent.BLOCKERS if not question.period:
            return lookups.blockers()
        case Intent.CURRENT_WORK | Intent.ANYTHING if not question.period and question.people:
            return await lookups.current_work()
        case Intent.CURRENT_WORK if not question.period:
            return Answer(tuple(work_fact(work) for work in team.work if not team.is_gone(work.owner)))
        case Intent.EXPERTS:
            return Answer(lead="Who knows about what? Name a subject, and I'll look.")
        case _:
            return await lookups.changes()


async def with_insights(viewer: Viewer, team: Team, question: Question, found: Answer) -> Answer:
    """Adds each of Hindsight's insights as a hint for the model, and the records that it rests on as facts."""
    pattern = question.text if question.intent is Intent.PATTERN else None
    topic = question.topic if found.facts and not (question.people or question.period) else None
    for insight in await insights(viewer, team, pattern, topic):
        facts = tuple(dict.fromkeys([*found.facts, *insight.facts]))
        found = replace(found, facts=facts, hints=(*found.hints, insight.text))
    return found


@dataclass(frozen=True)
class _Lookups:
    """One look-up for each kind of question."""

    viewer: Viewer
    team: Team
    question: Question

    async def on_topic(self) -> Answer:
        question = self.question
        found = await search(self.viewer, self.team, question.topic)
        facts = self._asked_about(found.facts)
        if not facts and len(question.people) == 1:
            found = await search(self.viewer, self.team, question.topic, question.people[0])
            facts = self._asked_about(found.facts)
        if not facts and question.period and question.intent in (Intent.ANYTHING, Intent.DECISIONS):
            # In "may we deploy on Friday?", the day is not when anything was said. Each fact shows its date.
            timeless = replace(question, period=None)
            return await replace(self, question=timeless).on_topic()
        answer = Answer(memory_behind=found.memory_behind)
        if question.intent is Intent.EXPERTS:
            by_person = {p: done for p, done in experience(facts).items() if not self.team.is_gone(p)}
            facts = [fact for done in by_person.values() for fact in done[:2]]
            return self._with_whereabouts(replace(answer, facts=tuple(facts[:ON_A_TOPIC])), by_person)
        # Of two decisions on one subject, the later is the likelier to hold.
        newest_first = iter(
            sorted((f for f in facts if f.status is Status.DECIDED), key=lambda f: f.at, reverse=True)
        )
        facts = [next(newest_first) if fact.status is Status.DECIDED else fact for fact in facts]
        wanted = self._of_wanted_kind(facts)
        if facts and not wanted:
            answer = replace(answer, lead=_NONE_OF_THAT_KIND[question.intent])
        closest = _closest(wanted or facts, found.strengths)
        if question.intent in (Intent.ANYTHING, Intent.DECISIONS, Intent.PATTERN):
            said = self._asked_about(await search_messages(self.viewer, self.team, question.topic))
            cited = {fact.source for fact in closest}
            closest += tuple(fact for fact in said[:ALWAYS_SHOWN] if fact.source not in cited)
        answer = replace(answer, facts=closest)
        return self._with_whereabouts(answer, question.people)

    async def current_work(self) -> Answer:
        people = self.question.people
        facts = [work_fact(work) for work in self.team.work if work.owner in people]
        lead = "" if facts else "I know of nothing open."
        if not facts or self.question.intent is Intent.ANYTHING:
            for person in people:
                facts += await recent_work(self.viewer, self.team, person, RECENT_WORK)
        return self._with_whereabouts(Answer(tuple(dict.fromkeys(facts)), lead=lead), people)

    def blockers(self) -> Answer:
        people = self.question.people
        team = self.team
        held_up = [
            work_fact(work)
            for work in team.work
            if work.kind is WorkKind.BLOCKER and not work.not_a_risk and team.age(work.heard) < STALE_DAYS
            if not people or work.owner in people or work.waiting_on in people
        ]
        return Answer(tuple(held_up), lead="" if held_up else self._none("open blocker"))

    def risks(self) -> Answer:
        facts = self._of_wanted_kind(
            [fact for work in self.team.work if self._concerns_them(fact := work_fact(work))]
        )
        lead = "These are blocked, late, stalled or uncovered:" if facts else self._none("risk")
        return Answer(tuple(facts), lead=lead)

    async def decisions(self) -> Answer:
        standing = await standing_decisions(self.viewer, self.team)
        return Answer(tuple(self._asked_about(map(decision_fact, standing))))

    async def changes(self) -> Answer:
        team = self.team
        period = self.question.period or Period(team.today - 7 * DAY, team.today)
        work = await work_since(self.viewer, team, team.calendar.moment(period.first - DAY, time()))
        standing = await standing_decisions(self.viewer, team)
        # What was finished on a day is reported on the next.
        day_after = next(team.calendar.working_days(period.last + DAY))
        moved = (
            each
            for each in work
            if not each.routine
            if each.first.day in period
            or each.latest.day in period
            or (each.state is State.FINISHED and each.latest.day == day_after)
        )
        facts = [*map(work_fact, moved), *(decision_fact(d) for d in standing if d.source.day in period)]
        facts = self._of_wanted_kind([fact for fact in facts if self._concerns_them(fact)])
        order = {status: place for place, status in enumerate(_URGENCY)}
        facts.sort(key=lambda fact: (order.get(fact.status, len(order)), -fact.at.timestamp()))
        return Answer(tuple(facts))

    async def trouble(self) -> Answer:
        """What was blocked, late or handed over in the last 90 days."""
        work = await work_since(self.viewer, self.team, self.team.now - 90 * DAY)
        facts = self._of_wanted_kind(self._asked_about(map(work_fact, reversed(work))))
        return Answer(tuple(facts))

    def absences(self) -> Answer:
        team, people = self.team, self.question.people
        asked = self.question.period or Period(team.today, team.today + (90 if people else 14) * DAY)
        away = tuple(
            (person, period)
            for person in sorted(team.members.intersection(people or team.members), key=team.name)
            for period in team.absences.get(person, ())
            if period.first <= asked.last and period.last >= asked.first
        )
        return Answer(absences=away, lead="" if away else "I know of no absence then.")

    def room(self) -> Answer:
        """Who has room for more work."""
        if self.question.people:
            return self._with_whereabouts(Answer(loads=self.question.people), self.question.people)
        free = tuple(person for person in self.team.candidates if has_room(self.team, person))
        return Answer(
            loads=free, lead="These people have room:" if free else "I know of nobody with room right now."
        )

    async def next_task(self) -> Answer:
        """What others wait on them for, what they were given, and stuck work that they have the history for."""
        team, people = self.team, self.question.people
        facts = [work_fact(work) for work in team.work if work.waiting_on in people]
        own = [work for work in team.work if work.owner in people and (work.assigned or work.due)]
        facts += map(work_fact, sorted(own, key=lambda work: (work.due is None, work.due)))
        memory_behind = False
        for risk in [each for each in risks(team) if each.work.owner not in people][:WORTH_PICKING_UP]:
            found = await search(self.viewer, team, risk.work.text)
            memory_behind |= found.memory_behind
            if did := next((done[0] for p, done in experience(found.facts).items() if p in people), None):
                facts += [work_fact(risk.work), did]
        lead = (
            "In order: what others are waiting for, what is promised, and stuck work beside the history for it."
            if facts
            else "Nothing is waiting or promised, and I see no stuck work that fits."
        )
        return Answer(tuple(dict.fromkeys(facts)), lead=lead, memory_behind=memory_behind)

    def _none(self, kind: str) -> str:
        has_read = self.team.channel.read_until is not None
        return f"I know of no {kind} there." if has_read else "I am still reading this channel."

    def _asked_about(self, facts: Iterable[Fact]) -> list[Fact]:
        period = self.question.period
        in_time = (f for f in facts if not period or self.team.calendar.day_of(f.at) in period)
        return [fact for fact in in_time if self._concerns_them(fact)]

    def _concerns_them(self, fact: Fact) -> bool:
        people = set(self.question.people)
        return not people or bool(people & {fact.person, *mentioned(fact.text)})

    def _of_wanted_kind(self, facts: list[Fact]) -> list[Fact]:
        if self.question.intent is Intent.RISKS:
            at_risk = {risk.work.id for risk in risks(self.team)}
            return [fact for fact in facts if fact.id in at_risk]
        wanted = _STATUSES.get(self.question.intent)
        return [fact for fact in facts if not wanted or fact.status in wanted]

    def _with_whereabouts(self, answer: Answer, people: Iterable[str]) -> Answer:
        found = (obstacle(self.team, person, None) for person in people)
        return replace(answer, obstacles=tuple(each for each in found if each and each.rules_out))


def _closest(facts: list[Fact], strengths: Mapping[str, float]) -> tuple[Fact, ...]:
    """The facts without a long tail of faint matches, which would only make the answer harder to find."""
    floor = NEAR_THE_BEST * max((strengths[fact.id] for fact in facts), default=0)
    tail = (fact for fact in facts[ALWAYS_SHOWN:ON_A_TOPIC] if strengths[fact.id] >= floor)
    return (*facts[:ALWAYS_SHOWN], *tail)


_STATUSES: dict[Intent, tuple[Status, ...]] = {
    Intent.DECISIONS: (Status.DECIDED,),
    Intent.BLOCKERS: (Status.BLOCKED, Status.WAS_BLOCKED),
    Intent.PATTERN: _TROUBLE,
    Intent.FINISHED_WORK: _FINISHED,
    Intent.CURRENT_WORK: _CURRENT,
}
_NONE_OF_THAT_KIND = {
    Intent.DECISIONS: "No decision is recorded on that. This is the related work:",
    Intent.BLOCKERS: "I know of no blocker on that. This is the related work:",
    Intent.RISKS: "I know of no risk on that. This is where it stands:",
    Intent.PATTERN: "I know of no trouble with that. This is how related work went:",
    Intent.FINISHED_WORK: "Nothing on that is reported as finished. This is where it stands:",
    Intent.CURRENT_WORK: "Nobody reports being on that now. This is its history:",
}

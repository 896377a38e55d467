"""Weighing a shortlist against the team's roles, decisions and history."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date
from itertools import zip_longest
from typing import Any

from bot.adapters.model.evidence import RULES, PromptEvidence, Sentence
from bot.adapters.model.prompt import Prompt, Rejected, Schema
from bot.adapters.slack.formatter import period_words
from bot.core.calendar import DAY
from bot.core.team import Team
from bot.features.assign.rules import Advice, Candidate
from bot.tracking.facts import Claim, Fact
from bot.tracking.fit import Confidence
from bot.tracking.load import reported_load
from bot.tracking.track_record import TrackRecord, TrackRecords

EVIDENCE_EACH = 5
OTHER_DECISIONS = 5
MOST_REASONS = 3
ABSENCES_AHEAD = 21 * DAY

_TRACK_RECORD = re.compile(
    r"\b(?:late|lateness|overdue|overr[au]n|slip\w*|miss(?:ed|es|ing)|behind|delay\w*|on[ -]time|track record|badly"
    r"|(?:un)?reliabl\w+|deadlines?|unfinished)\b",
    re.I,
)


class Recommendation(Schema):
    """The model's choice of owner, or of none, with its reasons."""

    owner: str | None
    reasons: list[Sentence]
    why_not_first: Sentence | None


class AssignPrompt(Prompt[Recommendation, Advice]):
    """Asks the model to choose an owner from the shortlist, and checks that its reasons cite evidence."""

    schema = Recommendation
    instructions = f"""\
You are a project manager choosing who should take a task. `shortlist` holds the people who may, in the order of a
search by wording, which can be fooled by a shared word and can miss a trade. Judge from the evidence what each
person does, and put in `owner` the label of the one whose work or role is really of this kind. Between equals,
keep the order, unless a decision, an earlier choice, `busy`, `away` or `like_this` speaks against it. If the task
is outside all their trades, `owner` is null and `reasons` is empty: do not guess. In `reasons` give one to three
sentences: why the owner fits, and any decision that affects how the task is done. `why_not_first` is null unless
a decision or an earlier choice made you pass over the first. `like_this` counts how similar tasks went. It is
private, so never mention it, or anyone's lateness. Write in the language of the evidence.
{RULES}"""

    def __init__(
        self,
        team: Team,
        task: str,
        due: date | None,
        advice: Advice,
        standing: Sequence[Fact],
        track_records: TrackRecords,
    ) -> None:
        by_strength = zip_longest(*(each.evidence[:EVIDENCE_EACH] for each in advice.shortlist))
        strongest, *further = ([fact for fact in facts if fact] for facts in by_strength)
        facts = [
            *strongest,
            *advice.decisions,
            *(f for facts in further for f in facts),
            *standing[:OTHER_DECISIONS],
        ]
        self._team, self._task, self._due, self._advice = team, task, due, advice
        self._track_records = track_records
        self._evidence = PromptEvidence(team, facts, task)

    def data(self, room: int) -> dict[str, Any]:
        shortlist = list(map(self._entry, self._advice.shortlist))
        due = {"due": f"{self._due:%a %Y-%m-%d}"} if self._due else {}
        return self._evidence.data(
            room, task=self._evidence.words(self._task, 500), **due, shortlist=shortlist
        )

    def check(self, reply: Recommendation) -> Advice:
        if reply.owner is None:
            if self._advice.confidence is Confidence.HIGH:
                raise Rejected("no owner, in spite of strong evidence")
            return self._advice.without_an_owner()
        owner = self._evidence.person(reply.owner)
        chosen = next((each for each in self._advice.shortlist if each.person == owner), None)
        if chosen is None:
            raise Rejected("an owner who is not eligible")
        reasons = tuple(self._claims([*reply.reasons[:MOST_REASONS], *filter(None, [reply.why_not_first])]))
        if not any(fact in chosen.evidence for claim in reasons for fact in claim.cites):
            raise Rejected("no evidence for the owner")
        return replace(self._advice.led_by(owner), reasons=reasons)

    def _entry(self, candidate: Candidate) -> dict[str, Any]:
        team, person = self._team, candidate.person
        record = self._track_records.get(person, TrackRecord())
        horizon = self._due or team.today + ABSENCES_AHEAD
        absences = (
            each
            for each in team.absences.get(person, ())
            if team.today <= each.last and each.first <= horizon
        )
        counts = {"on_time": len(record.went_well), "late_or_handed_over": len(record.went_badly)}
        more = {
            "busy": candidate.obstacle is not None,
            "away": [period_words(each, team.today) for each in absences],
            "like_this": counts if record.episodes else None,
        }
        entry = {"person": self._evidence.label(person), "open_tasks": len(reported_load(team, person))}
        return entry | {name: value for name, value in more.items() if value}

    def _claims(self, sentences: Sequence[Sentence]) -> Iterator[Claim]:
        """The sentences that their evidence supports, and that give away nothing of a track record."""
        for sentence in sentences:
            with suppress(Rejected):
                claim = self._evidence.claim(sentence)
                given = " ".join([self._task, *(fact.words for fact in claim.cites)]).lower()
                if all(word.lower() in given for word in _TRACK_RECORD.findall(claim.text)):
                    yield claim

"""Who should take a task: fit first, then availability."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date

from bot.core.team import Team
from bot.tracking.availability import Obstacle, obstacle, rule_for
from bot.tracking.decisions import Decision
from bot.tracking.facts import Claim, Fact, Status, decision_fact, experience
from bot.tracking.fit import Confidence, Ranking
from bot.tracking.load import has_room, is_strained, reported_load

SHORTLIST = 4
# With this much evidence, all of it one person's, an area depends on them.
SOLE_KNOWLEDGE = 3


@dataclass(frozen=True)
class Candidate:
    """A person who has done work like the task, and whatever keeps them from taking it."""

    person: str
    evidence: tuple[Fact, ...]
    """Strongest first."""
    obstacle: Obstacle | None = None


@dataclass(frozen=True)
class Pairing:
    """The only person who knows an area, and a free teammate who could learn it from them."""

    expert: str
    learner: str


@dataclass(frozen=True)
class Advice:
    """Who should take a task, who else could, and who was passed over."""

    eligible: tuple[Candidate, ...]
    """Those who may be the owner, best first. Empty when nobody who can take it has evidence."""
    reserve: Candidate | None
    """Someone with evidence who yields to the eligible, as the runner-up of last resort."""
    passed_over: tuple[Candidate, ...]
    """Those who fit better than the owner, but cannot take it now."""
    decisions: tuple[Fact, ...]
    with_room: tuple[str, ...]
    pairing: Pairing | None = None
    confidence: Confidence = Confidence.LOW
    reasons: tuple[Claim, ...] = ()
    """In the model's words, when it has weighed the shortlist."""

    @property
    def owner(self) -> Candidate | None:
        return self.eligible[0] if self.eligible else None

    @property
    def runner_up(self) -> Candidate | None:
        return self.eligible[1] if len(self.eligible) > 1 else self.reserve

    def led_by(self, person: str) -> "Advice":
        """The same advice with another eligible person as owner, and therefore with low confidence."""
        eligible = tuple(sorted(self.eligible, key=lambda candidate: candidate.person != person))
        if eligible == self.eligible:
            return self
        return replace(self, eligible=eligible, confidence=Confidence.LOW)


def advise(
    team: Team,
    ranking: Ranking,
    among_free: Ranking,
    evidence: Sequence[Fact],
    rules: Sequence[Decision],
    due: date | None,
    refused: Mapping[str, Obstacle],
) -> Advice:
    """Combine the ranking with people's availability into advice.

    `evidence` is all that bears on the task, strongest first; `rules` are the standing rules that do.

    The order is `ranking`'s, which has everyone. The confidence is in the choice `among_free` people.
    """
    fitting = [
        replace(each, obstacle=refused.get(each.person, each.obstacle))
        for each in _by_fit(team, ranking, evidence, rules, due)
    ]
    able = [each for each in fitting if not (each.obstacle and each.obstacle.rules_out)]
    # Someone who is exhausted yields to others who are free, and no reason is given.
    free = sorted((each for each in able if not each.obstacle), key=lambda e: is_strained(team, e.person))
    eligible = [each for each in free if _is_kept_on(each.person, rules)] or free or able
    ahead = fitting[: fitting.index(eligible[0])] if eligible else fitting
    passed_over = [each for each in ahead if each.obstacle]
    with_room = tuple(person for person in _with_room(team, rules, due) if person not in refused)
    return Advice(
        eligible=tuple(eligible[:SHORTLIST]),
        reserve=next((each for each in able if each not in eligible and each not in passed_over), None),
        passed_over=tuple(passed_over),
        decisions=tuple(fact for fact in evidence if fact.status is Status.DECIDED),
        with_room=with_room,
        pairing=_pairing(fitting, able, with_room),
        confidence=_confidence(among_free, eligible, rules),
    )


def spread(advice: Advice, shares: Mapping[str, float], taken: Mapping[str, int]) -> Advice:
    """Choose an owner within a plan, where each task that a person already has halves their claim to the next."""
    if not advice.eligible:
        return advice
    claims = {
        each.person: shares.get(each.person, 0) / 2 ** taken.get(each.person, 0) for each in advice.eligible
    }
    return advice.led_by(max(claims, key=lambda person: claims[person]))


def _by_fit(
    team: Team, ranking: Ranking, evidence: Sequence[Fact], rules: Sequence[Decision], due: date | None
) -> list[Candidate]:
    """Everyone with evidence, best fit first. A standing rule that keeps someone on the area puts them ahead."""
    facts = experience(evidence)
    order = [person for person in ranking.people if person in facts]
    strongest = next(iter(facts), None)
    if strongest and strongest in team.people and team.is_gone(strongest):
        order.insert(0, strongest)
    for decision in reversed(rules):
        if decision.rule and decision.rule.keeps_on and decision == rule_for(decision.rule.person, rules):
            person = decision.rule.person
            facts.setdefault(person, []).insert(0, decision_fact(decision))
            order = [person, *(other for other in order if other != person)]
    return [Candidate(person, tuple(facts[person]), obstacle(team, person, due, rules)) for person in order]


def _is_kept_on(person: str, rules: Sequence[Decision]) -> bool:
    ruling = rule_for(person, rules)
    return bool(ruling and ruling.rule and ruling.rule.keeps_on)


def _with_room(team: Team, rules: Sequence[Decision], due: date | None) -> tuple[str, ...]:
    free = (p for p in team.candidates if has_room(team, p) and not obstacle(team, p, due, rules))
    return tuple(sorted(free, key=lambda person: (len(reported_load(team, person)), team.name(person))))


def _pairing(
    fitting: Sequence[Candidate], able: Sequence[Candidate], with_room: Sequence[str]
) -> Pairing | None:
    if len(fitting) != 1 or not able or len(able[0].evidence) < SOLE_KNOWLEDGE:
        return None
    expert = able[0].person
    return next((Pairing(expert, person) for person in with_room if person != expert), None)


def _confidence(ranking: Ranking, eligible: Sequence[Candidate], rules: Sequence[Decision]) -> Confidence:
    if not eligible or eligible[0].obstacle:
        return Confidence.LOW
    if _is_kept_on(eligible[0].person, rules):
        return Confidence.HIGH
    # The ranking's confidence is in its own first choice, and says nothing for a second.
    return ranking.confidence if ranking.people[:1] == (eligible[0].person,) else Confidence.LOW

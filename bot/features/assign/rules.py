"""Who should take a task: fit first, then availability."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date

from bot.core.team import Team
from bot.tracking.availability import Obstacle, ObstacleKind, obstacle
from bot.tracking.decisions import Decision
from bot.tracking.facts import Claim, Fact, Status, decision_fact
from bot.tracking.fit import Confidence, Ranking
from bot.tracking.load import has_room, is_strained, reported_load
from bot.tracking.standing_rules import rule_for
from bot.tracking.track_record import TrackRecords

SHORTLIST = 4
SHOWN_TO_THE_MODEL = 10
# Someone who only seems busy or stalled yields to a free person with at least this share of their chance.
COMPARABLE = 0.33
# The amount of evidence that is more than one faint match.
SOUND = 0.4
ON_TIME_TO_BE_SURER = 2
# With this much evidence, all of it one person's, an area depends on them.
SOLE_KNOWLEDGE = 3


@dataclass(frozen=True)
class Limits:
    """What narrows the choice of owner for one task."""

    due: date | None
    rules: Sequence[Decision]
    """The standing rules that bear on it."""
    refused: Mapping[str, Obstacle]

    def obstacle(self, team: Team, person: str) -> Obstacle | None:
        return self.refused.get(person) or obstacle(team, person, self.due, self.rules)

    def keeps_on(self, person: str) -> bool:
        ruling = rule_for(person, self.rules)
        return bool(ruling and ruling[1].keeps_on)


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
    shortlist: tuple[Candidate, ...] = ()
    """Those among whom a model may choose: the eligible, and others who are free."""
    is_ruled: bool = False
    """A standing rule names the owner."""
    is_the_models: bool = False
    """A model has found that nobody fits."""

    @property
    def owner(self) -> Candidate | None:
        return self.eligible[0] if self.eligible else None

    @property
    def runner_up(self) -> Candidate | None:
        return self.eligible[1] if len(self.eligible) > 1 else self.reserve

    def led_by(self, person: str) -> "Advice":
        """The same advice with another person as owner, and therefore with low confidence."""
        chosen = next(each for each in (*self.eligible, *self.shortlist) if each.person == person)
        if chosen == self.owner:
            return self
        others = (each for each in self.eligible if each != chosen)
        return replace(self, eligible=(chosen, *others), confidence=Confidence.LOW, pairing=None)

    def without_an_owner(self) -> "Advice":
        return replace(self, eligible=(), reserve=None, pairing=None, is_the_models=True)

    def widened(self, team: Team, free: Sequence[str], backgrounds: Mapping[str, Sequence[Fact]]) -> "Advice":
        """The advice with its `shortlist`, in which each person's evidence is followed by their background."""
        first = {each.person: each for each in self.eligible}
        rested = [person for person in free if not is_strained(team, person)]
        # A rule leaves no choice, and a model must not bring back someone who yields without a reason given.
        people = [
            each
            for each in first
            if each in rested or not is_strained(team, each) or not set(first) & set(rested)
        ]
        people += (
            [] if self.is_ruled else [each for each in rested if each not in first and each in backgrounds]
        )
        shortlist = []
        for person in people[:SHOWN_TO_THE_MODEL]:
            known = first.get(person, Candidate(person, ()))
            roles = [fact for fact in backgrounds.get(person, ()) if fact.status is Status.HAS_ROLE]
            facts = {
                f.id: f for f in (*known.evidence[:2], *roles, *backgrounds.get(person, ()), *known.evidence)
            }
            shortlist.append(replace(known, evidence=tuple(facts.values())))
        return replace(self, shortlist=tuple(shortlist))

    def in_the_light_of(self, track_records: TrackRecords) -> "Advice":
        """The advice, a step less sure if such work has gone badly for the owner, and surer if it has gone well."""
        record = track_records.get(self.owner.person) if self.owner and not self.owner.obstacle else None
        levels, step = list(Confidence), 0
        if record and record.went_badly:
            step = -1 if len(record.went_badly) >= len(record.went_well) else 0
        elif record and len(record.went_well) >= ON_TIME_TO_BE_SURER:
            step = 1
        return replace(
            self, confidence=levels[max(0, min(len(levels) - 1, levels.index(self.confidence) + step))]
        )


def advise(
    team: Team,
    ranking: Ranking,
    among_free: Ranking,
    evidence: Mapping[str, Sequence[Fact]],
    amounts: Mapping[str, float],
    decisions: Sequence[Fact],
    limits: Limits,
) -> Advice:
    """Combine the ranking with people's availability into advice.

    `evidence` is that of each person who has enough, and `amounts` says how much. The order is `ranking`'s,
    which has everyone. The confidence is in the choice `among_free` people.
    """
    fitting = _by_fit(team, ranking, evidence, limits)
    able = [each for each in fitting if not (each.obstacle and each.obstacle.rules_out)]
    best_free = max((ranking.shares.get(each.person, 0.0) for each in able if not each.obstacle), default=0.0)

    def stays(each: Candidate) -> bool:
        is_far_ahead = best_free < COMPARABLE * ranking.shares.get(each.person, 0.0)
        return not each.obstacle or (is_far_ahead and _is_inferred(team, each.obstacle))

    def place(each: Candidate) -> int:
        """Someone who is exhausted or stretched yields, with no reason given, but not to faint evidence."""
        return (
            1
            if is_strained(team, each.person)
            else 2 * (any_strained and amounts.get(each.person, 1) < SOUND)
        )

    any_strained = any(is_strained(team, each.person) for each in able)
    free = sorted(filter(stays, able), key=place)
    kept_on = [each for each in able if limits.keeps_on(each.person) and (each in free or not free)]
    eligible = kept_on or free or able
    ahead = fitting[: fitting.index(eligible[0])] if eligible else fitting
    passed_over = [each for each in ahead if each.obstacle and each not in eligible]
    with_room = _with_room(team, limits)
    return Advice(
        eligible=tuple(eligible[:SHORTLIST]),
        reserve=next((each for each in able if each not in eligible and each not in passed_over), None),
        passed_over=tuple(passed_over),
        decisions=tuple(decisions),
        with_room=with_room,
        pairing=_pairing(fitting, able, with_room),
        confidence=_confidence(among_free, eligible, limits),
        is_ruled=bool(kept_on),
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
    team: Team, ranking: Ranking, evidence: Mapping[str, Sequence[Fact]], limits: Limits
) -> list[Candidate]:
    """Everyone with evidence, best fit first. A standing rule that keeps someone on the area puts them ahead."""
    facts = {person: tuple(own) for person, own in evidence.items()}
    order = [person for person in ranking.people if person in facts]
    strongest = next(iter(facts), None)
    if strongest and strongest in team.people and team.is_gone(strongest):
        order.insert(0, strongest)
    for decision in reversed(limits.rules):
        for rule in decision.rules:
            if rule.keeps_on and rule_for(rule.person, limits.rules) == (decision, rule):
                facts[rule.person] = (decision_fact(decision), *facts.get(rule.person, ()))
                order = [rule.person, *(other for other in order if other != rule.person)]
    return [Candidate(person, facts[person], limits.obstacle(team, person)) for person in order]


def _is_inferred(team: Team, found: Obstacle) -> bool:
    """Whether the bot has only worked the obstacle out, from a count of tasks or from one task's age."""
    is_counted = found.why is ObstacleKind.OVERLOADED and not team.status(found.person).said_overloaded
    return is_counted or found.why is ObstacleKind.STALLED


def _with_room(team: Team, limits: Limits) -> tuple[str, ...]:
    free = (
        person for person in team.candidates if has_room(team, person) and not limits.obstacle(team, person)
    )
    return tuple(sorted(free, key=lambda person: (len(reported_load(team, person)), team.name(person))))


def _pairing(
    fitting: Sequence[Candidate], able: Sequence[Candidate], with_room: Sequence[str]
) -> Pairing | None:
    if len(fitting) != 1 or not able or len(able[0].evidence) < SOLE_KNOWLEDGE:
        return None
    expert = able[0].person
    return next((Pairing(expert, person) for person in with_room if person != expert), None)


def _confidence(ranking: Ranking, eligible: Sequence[Candidate], limits: Limits) -> Confidence:
    if not eligible or eligible[0].obstacle:
        return Confidence.LOW
    if limits.keeps_on(eligible[0].person):
        return Confidence.HIGH
    # The ranking's confidence is in its own first choice, and says nothing for a second.
    return ranking.confidence if ranking.people[:1] == (eligible[0].person,) else Confidence.LOW

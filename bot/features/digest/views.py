"""The morning digest: a top-level post, and the detail for its thread."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field

from bot.adapters.slack.blocks import context, message, section, sections
from bot.adapters.slack.formatter import Formatter, count, listed
from bot.core.milestones import MilestoneEvent
from bot.core.origins import Origin
from bot.core.posts import Block, Message, PostKind
from bot.core.work import State, Work
from bot.features.digest import heard_views, risk_views
from bot.features.milestones import one_line, threat_fact
from bot.tracking.digests import LEADING, DigestPlan, HelpOffer, PlannedEntry, PlannedRisk
from bot.tracking.facts import Fact, work_fact
from bot.tracking.milestones.fold import Milestone
from bot.tracking.milestones.outlook import Outlook, Verdict
from bot.tracking.risks import is_a_review

IN_THREAD = 15
CLEARED_SHOWN, THREATS_SHOWN = 3, 2
_CLEARED = {State.FINISHED: "Cleared", State.HANDED_OVER: "Handed over"}
PARTIAL = ":warning: I couldn't check Slack for updates that I may have missed, so this may be incomplete."
MEMORY_BEHIND = ":warning: Memory is behind, so I couldn't look for earlier fixes or for helpers."


def _outcome(work: Work, clicker: str | None) -> str:
    """What became of work that the digest listed and that is a risk no longer."""
    if clicker and work.state is State.FINISHED:
        return f":white_check_mark: Since cleared by {clicker}"
    if work.is_cleared:
        return f":white_check_mark: Since {_CLEARED[work.state].lower()}"
    if work.state is State.DROPPED:
        return ":wastebasket: Since dropped"
    if work.not_a_risk:
        return ":white_check_mark: Not a risk" + (f", says {clicker}" if clicker else "")
    return "Still open, but no longer listed"


@dataclass(frozen=True)
class DigestView:
    """Draws a digest from its plan and from the work as it now stands."""

    fmt: Formatter
    plan: DigestPlan
    work: Mapping[str, Work]
    """Work whose message was deleted is missing, and leaves no trace here."""
    facts: Mapping[str, Fact]
    live: frozenset[str]
    """The ids of the work that is a risk still."""
    clickers: Mapping[str, str] = field(default_factory=dict)
    """Who clicked each piece of work off the digest, by its id."""
    decisions: Sequence[heard_views.HeardDecision] = ()
    outlooks: Sequence[Outlook] = ()
    announced: Sequence[tuple[Milestone, MilestoneEvent]] = ()

    def top(self) -> Message:
        """The top-level post, with the leading risks."""
        claims = {"risks": [asdict(risk) for risk in self.plan.risks]}
        heard = {
            "new action item": sum(id in self.work for id in self.plan.actions),
            "new decision": len(self.decisions),
            "milestone change": len(self.announced),
        }
        also = [count(number, noun) for noun, number in heard.items() if number]
        return message(*self._top("in the thread", also), kind=PostKind.DIGEST, claims=claims)

    def detail(self) -> Message | None:
        """The reply in its thread, with absences and the other risks, if there are any."""
        blocks = self._detail()
        return message(*blocks) if blocks else None

    def heard(self) -> Message | None:
        """The reply in its thread that lists new action items and decisions, if there are any."""
        items = [self.work[id] for id in self.plan.actions if id in self.work and self.work[id].action]
        return heard_views.heard(self.fmt, items, self.decisions, self.announced)

    def whole(self) -> Message:
        """Both parts in one message, for showing in private."""
        return message(*self._top("below"), *self._detail())

    def _top(self, elsewhere: str, also: Sequence[str] = ()) -> list[Block | None]:
        points = self._points()
        warnings = [PARTIAL] * self.plan.partial + [MEMORY_BEHIND] * self.plan.memory_behind
        warnings += self.fmt.tracker_ages(only_faults=True)
        cleared = self._cleared()
        more = [count(len(points) - LEADING, "more risk")] * (len(points) > LEADING)
        more += [f"{len(cleared) - CLEARED_SHOWN} more cleared"] * (len(cleared) > CLEARED_SHOWN)
        more += also
        notes = [*cleared[:CLEARED_SHOWN], *self._workload()]
        return [
            section(f"*Digest for {self.fmt.day(self.plan.day)}* · {self._summary(points)}"),
            context(*warnings) if warnings else None,
            *sections(line for each in self.outlooks for line in self._milestone(each)),
            *(block for point in points[:LEADING] for block in self._point(point)),
            *sections(notes),
            context(f"{listed(more)} {elsewhere}.") if more else None,
        ]

    def _detail(self) -> list[Block]:
        rest = self._points()[LEADING:]
        fmt = self.fmt
        away = listed(f"{fmt.name(person)} (back {fmt.day(back)})" for person, back in self.plan.away)
        unshown = Counter(str(point.risks[0].kind) for point in rest[IN_THREAD:])
        tally = listed(f"{number} {kind}" for kind, number in unshown.items())
        return [
            *sections([f":palm_tree: *Away:* {away}"] * bool(away)),
            *([context(f"Too many to list, so left out: {tally}.")] if unshown else []),
            *(block for point in rest[:IN_THREAD] for block in self._point(point)),
            *sections(self._cleared()[CLEARED_SHOWN:]),
        ]

    def _milestone(self, found: Outlook) -> list[str]:
        """A milestone's line, with what threatens it and is not among the risks below."""
        listed_below = {
            id for risk in self.plan.risks if risk.work in self.work for id in self.work[risk.work].item_ids
        }
        facts = [
            threat_fact(self.fmt.team, each) for each in found.threats if each.work.id not in listed_below
        ]
        facts = [*found.doubts, *facts]
        if found.verdict is Verdict.LATE and not found.threats:
            facts = list(map(work_fact, found.left))
        shown = () if found.milestone.ended else facts[:THREATS_SHOWN]
        return [one_line(self.fmt, found), *(f"• {self.fmt.fact(fact, 100)}" for fact in shown)]

    def _points(self) -> list[PlannedEntry]:
        return [point for point in self.plan.points if self._known(point)]

    def _known(self, point: PlannedEntry) -> list[tuple[PlannedRisk, Work]]:
        return [(risk, self.work[risk.work]) for risk in point.risks if risk.work in self.work]

    def _summary(self, points: Sequence[PlannedEntry]) -> str:
        if not points:
            updates = f" in {count(self.plan.updates, 'new update')}" * bool(self.plan.updates)
            if any(each.verdict in (Verdict.AT_RISK, Verdict.LATE) for each in self.outlooks):
                return "a milestone needs attention."
            is_partial = self.plan.partial or self.fmt.tracker_ages(only_faults=True)
            return "my view is incomplete today." if is_partial else f"no risks{updates}."
        new = sum(point.new for point in points)
        return count(len(points), "risk") + f", {new} new" * bool(new)

    def _point(self, point: PlannedEntry) -> list[Block]:
        fmt, known = self.fmt, self._known(point)
        live = [(risk, work) for risk, work in known if risk.work in self.live]
        if not live:
            return [self._ended([work for _, work in known])]
        lines = [
            risk_views.headline(fmt, live, point.new),
            *(risk_views.quoted(fmt, work) for _, work in live[:3]),
        ]
        step = self._precedent(point) or risk_views.next_step(fmt, *live[0])
        return [section(*lines, step), risk_views.buttons(fmt, live)]

    def _ended(self, work: Sequence[Work]) -> Block:
        """An entry that is over. One that a click ended says who clicked, and can be undone."""
        names = {id: self.fmt.name(person) for id, person in self.clickers.items()}
        lines = [f"{_outcome(each, names.get(each.id))}: {self._named(each)}" for each in work[:3]]
        clicked = [
            each.id for each in work if each.id in names and (each.not_a_risk or each.state is State.FINISHED)
        ]
        return section(*lines, accessory=risk_views.undo_button(clicked)) if clicked else context(*lines)

    def _precedent(self, point: PlannedEntry) -> str | None:
        fmt, solved = self.fmt, self.work.get(point.precedent or "")
        if not solved:
            return None
        name = fmt.name(solved.owner)
        step = "see if the same fix applies" if solved.owner == point.risks[0].person else f"ask {name}"
        return f":bulb: Next: {step}. {name} {fmt.fix(solved)}"

    def _cleared(self) -> list[str]:
        cleared = (self.work[each] for each in self.plan.cleared if each in self.work)
        return [
            f":white_check_mark: *{_CLEARED[w.state]}:* {self._named(w)}" for w in cleared if w.is_cleared
        ]

    def _named(self, work: Work) -> str:
        link = self.fmt.link(work.ended_in or work.latest)
        return f"{self.fmt.name(work.owner)}, {self.fmt.quote(work.text, 120)} ({link})"

    def _workload(self) -> list[str]:
        offers = [self._offer(each, "help with") for each in self.plan.offers if each.work in self.live]
        hand_offs = [self._offer(each, "take") for each in self.plan.hand_offs]
        return [line for line in (*offers, *hand_offs) if line]

    def _offer(self, offer: HelpOffer, verb: str) -> str | None:
        fmt, work, evidence = self.fmt, self.work.get(offer.work), self.facts.get(offer.evidence)
        if not (work and work.is_open and evidence):
            return None
        if is_a_review(work):
            change = fmt.prose(work.text.removeprefix("Review of "), 80)
            return (
                f":eyes: *{fmt.name(offer.helper)} is free and knows this,* and could review {fmt.name(work.owner)}'s "
                f"{fmt.tag(Origin.WORDS, work.text)}“{change}”: {fmt.fact(evidence)}."
            )
        return (
            f":raised_hand: *{fmt.name(offer.helper)} has room,* and could {verb} {fmt.name(work.owner)}'s "
            f"{fmt.quote(work.text, 80)} ({fmt.link(work.latest)}): {fmt.fact(evidence)}."
        )

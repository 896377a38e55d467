"""An invented team of ten at a parcel carrier, and what it writes. The same seed gives the same words."""

from dataclasses import dataclass
from itertools import cycle
from random import Random

AREAS = {
    "Anouk": "route planner, depot map, driver shifts, fuel forecast, toll calculator, traffic feed",
    "Baraka": "label printer, barcode scanner, sorting belt, weighing station, pallet registry, dock doors",
    "Chiyo": "tracking page, delivery photos, arrival estimate, pickup lockers, doorstep signature, SMS sender",
    "Dagny": "invoice run, VAT ledger, refund desk, price list, fuel surcharge, credit notes",
    "Emeka": "customs forms, tariff codes, sanctions screening, export licence, duty estimate, broker portal",
    "Farid": "courier app, offline sync, battery monitor, push gateway, camera module, van checklist",
    "Greta": "merchant API, webhook relay, shop plugin, returns portal, address book, bulk upload",
    "Hemi": "build farm, staging cluster, log shipper, secrets vault, load balancer, backup rotation",
    "Ines": "demand model, damage classifier, warehouse dashboard, churn report, event pipeline, fraud score",
    "Jonas": "support inbox, claims wizard, help centre, call routing, satisfaction survey, chat widget",
}
NAMES = tuple(AREAS)

# Each verb is given as it is planned and as it is reported.
_VERBS = """add/added, fix/fixed, rewrite/rewrote, test/tested, document/documented, simplify/simplified,
migrate/migrated, profile/profiled, redesign/redesigned, review/reviewed, ship/shipped"""
_THINGS = """retry policy, audit trail, CSV export, rate limiter, search index, error messages, permission checks,
date handling, cache warm-up, pagination, alert thresholds, input validation, translations, dark theme, rollback
script, health probe, duplicate detection, currency rounding, session expiry, archive job, keyboard shortcuts,
usage metrics, feature flags, schema upgrade, queue consumer, PDF layout, onboarding tour, timeout handling, access
logs, weekly summary, postcode lookup, holiday calendar, consent banner, smoke tests, memory leak, sort order"""
_SETTINGS = """for Norway, for large merchants, on older tablets, behind the proxy, for night shifts, in peak season,
for frozen goods, for rural depots, after a failover, for oversized parcels, for the Lisbon hub, on slow networks,
for trial accounts, during stocktaking, for same-day orders, for partner carriers"""
_WAITS = ("credentials", "a security review", "test data", "a legal answer", "new hardware", "the contract")
_SOURCES = ("the vendor", "finance", "the platform group", "procurement", "the Rotterdam depot")
_LAYOUTS = (
    ("Yesterday: {}", "Today: {}", "Blockers: {}", "; "),
    ("Done:\n- {}", "Next:\n- {}", "Blocked: {}", "\n- "),
)
_PROSE = (
    "most of my morning went into the {}, and I have not seen the end of it",
    "the {} turned out to be a deeper hole than anyone thought, so that is where I am",
)
_REMARKS = (
    "about halfway through the {}, the first part is in review",
    "the {} fails only on the second run, so I suspect that the cache keeps a stale key",
    "pushed a fix for the {}, and I will watch the error rate after the deploy",
    "does the {} need a migration, or can the old rows stay as they are?",
    "the {} is taking longer than I said, since the test data has gaps and the import has to be redone",
)
_QUESTIONS = (
    "who knows about the {}?",
    "what happened with the {}?",
    "who worked on the {} lately?",
    "has the {} held us up before?",
    "what is the latest on the {}?",
)


@dataclass(frozen=True)
class Task:
    """An invented task, worded as a plan, as a report that it is done, and as a bare subject."""

    plan: str
    report: str
    subject: str


class Team:
    """Writes the team's updates, tasks and questions, and remembers each person's open tasks."""

    def __init__(self, seed: int) -> None:
        self.pieces_of_work = 0
        self._random = Random(seed)
        self._open: dict[str, list[Task]] = {name: [] for name in NAMES}
        self._questions = cycle(_QUESTIONS)

    def update(self, name: str) -> str:
        """Writes a person's next update, in which most of their last plans are done and there are new ones."""
        random = self._random
        done = [task for task in self._open[name] if random.random() < 0.75]
        going = [task for task in self._open[name] if task not in done]
        new = [self._task(name) for _ in range(max(1, random.choice((2, 3, 3)) - len(going)))]
        blocked = random.random() < 0.08
        self._open[name] = going + new
        self.pieces_of_work += len(new) + blocked

        past, plans, blockers, between = _LAYOUTS[NAMES.index(name) % len(_LAYOUTS)]
        wait = (
            f"waiting for {random.choice(_WAITS)} from {random.choice(_SOURCES)} for the {self._part(name)}"
        )
        lines = [
            past.format(between.join(task.report for task in done)) if done else "",
            plans.format(between.join(task.plan for task in self._open[name])),
            blockers.format(wait if blocked else "none"),
        ]
        return "\n".join(filter(None, lines))

    def prose(self, name: str) -> str:
        """Writes an update with no headings."""
        return self._random.choice(_PROSE).format(self._task(name).subject)

    def remark(self, name: str) -> str:
        """Writes a message about one of the person's open tasks."""
        return self._random.choice(_REMARKS).format(self._random.choice(self._open[name]).subject)

    def task(self) -> str:
        return self._task(self._random.choice(NAMES)).plan

    def question(self) -> str:
        return next(self._questions).format(self._part(self._random.choice(NAMES)))

    def _task(self, name: str) -> Task:
        random = self._random
        do, did = random.choice(_listed(_VERBS)).split("/")
        subject = f"{self._part(name)} {random.choice(_listed(_THINGS))}"
        if random.random() < 0.7:
            subject += f" {random.choice(_listed(_SETTINGS))}"
        return Task(f"{do} the {subject}", f"{did} the {subject}", subject)

    def _part(self, name: str) -> str:
        """Picks a part of the product, which is usually in the person's own area."""
        owner = name if self._random.random() < 0.85 else self._random.choice(NAMES)
        return self._random.choice(_listed(AREAS[owner]))


def _listed(text: str) -> list[str]:
    return " ".join(text.split()).split(", ")

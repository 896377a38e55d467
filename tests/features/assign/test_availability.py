"""What keeps a person from a task, and what goes with a task that changes hands."""

from dataclasses import replace
from datetime import date, timedelta

from shop import FORMATTER, NOW, PEOPLE, SOURCE, TEAM, fact

from bot.adapters.slack.tracing import visible
from bot.core.absences import Notice, correcting, periods
from bot.core.updates import Period
from bot.core.work import Work, WorkKind
from bot.features.assign.rules import Limits, advise
from bot.tracking.availability import obstacle, refusals
from bot.tracking.fit import Confidence, Ranking
from bot.tracking.proposals import Proposal, Verdict

ASKED = Proposal("p", "C1", "recalibrate the freezer alarms", "U3", SOURCE)
DECLINED = replace(ASKED, verdict=Verdict.DECLINED, decided_by="U1", decided_at=NOW)


def test_whoever_declined_a_task_is_passed_over_for_it():
    ranking = Ranking(("U1", "U2"), {"U1": 0.8, "U2": 0.2}, Confidence.HIGH)
    evidence = {"U1": [fact("U1", "freezer alarms")], "U2": [fact("U2", "freezer seals")]}
    limits = Limits(None, [], refusals(TEAM, ASKED.text, [DECLINED]))
    advice = advise(TEAM, ranking, ranking, evidence, {"U1": 0.8, "U2": 0.5}, [], limits)

    assert advice.owner.person == "U2"
    assert visible(FORMATTER.obstacle(advice.passed_over[0].obstacle)).startswith(
        "has declined this (<https://"
    )


def test_a_refusal_is_of_one_task_and_for_a_time():
    assert not refusals(TEAM, "order new freezer shelves", [DECLINED])
    assert not refusals(replace(TEAM, now=NOW + timedelta(days=31)), ASKED.text, [DECLINED])


def test_an_out_of_office_status_counts_only_until_it_expires():
    def tom_until(expiry):
        tom = replace(PEOPLE["U1"], out_of_office=True, status_expires=expiry)
        return obstacle(replace(TEAM, people=PEOPLE | {"U1": tom}), "U1", None)

    assert tom_until(NOW + timedelta(hours=1)).rules_out
    assert tom_until(NOW - timedelta(hours=1)) is None


def test_a_hand_over_keeps_a_date_that_is_still_to_come():
    friday = date(2027, 3, 12)
    work = Work("w", WorkKind.TASK, "U1", ASKED.text, SOURCE, SOURCE, SOURCE, ("w",), due=friday)

    assert ASKED.taking_over(work, today=friday).due == friday
    assert ASKED.taking_over(work, today=date(2027, 3, 15)).due is None
    assert replace(ASKED, due=date(2027, 4, 1)).taking_over(work, friday).due == date(2027, 4, 1)


def test_an_earlier_last_day_shortens_an_absence():
    booked = Notice(SOURCE.at, date(2027, 3, 8), date(2027, 3, 19))
    corrected = correcting(periods([booked]), Period(date(2027, 3, 10), date(2027, 3, 12)), NOW)

    assert periods([booked, *corrected]) == (Period(date(2027, 3, 8), date(2027, 3, 12)),)

"""Home's areas and limits, and the settings as a form, without any server."""

from dataclasses import fields, replace
from datetime import UTC, datetime, time, timedelta

import pytest

from bot.adapters.slack.formatter import Formatter
from bot.core.channels import Channel, ChannelSettings, Nudges, Questions, Thresholds
from bot.core.commands import Commands
from bot.core.people import Person
from bot.core.records import Record, RecordKind
from bot.core.team import Team
from bot.core.updates import Source
from bot.core.work import Work, WorkKind
from bot.features.briefings.morning_views import morning_brief
from bot.features.home.overview_views import ChannelOverview
from bot.features.home.rules import overview
from bot.features.home.views import home
from bot.features.settings import form
from bot.features.settings.views import FIELDS
from bot.tracking.areas import specialties
from standup_pm.sandbox.slack.blockkit import checked_blocks, checked_view

NOW = datetime(2027, 3, 2, 9, tzinfo=UTC)
ME = Person("U1", "Ines")
UNUSUAL = ChannelSettings(
    timezone="Asia/Dubai",
    digest_at=time(7, 45),
    days=frozenset({6, 0}),
    holidays="DE-BY",
    nudges=Nudges.OFF,
    thresholds=Thresholds(11, 12, 13, 14, 15, 16),
    paused=True,
    review=False,
    conversation=True,
    collecting=True,
    remind_at=time(0),
    remind_on=frozenset({0}),
    questions=Questions("Shipped?", "Next?", "Stuck?", ("Demo?", "Kudos, anyone?")),
    observers=frozenset({"U1", "W2"}),
    retention_days=30,
)


def areas_of(*texts):
    records = [
        Record(str(n), RecordKind.TASK, ME.id, text, NOW, NOW + timedelta(days=n))
        for n, text in enumerate(texts)
    ]
    return [(area.name, len(area.records)) for area in specialties(records)]


def test_an_area_is_a_subject_that_several_tasks_share():
    assert areas_of(
        "fixed gift card expiry",
        "gift cards in the app",
        "fixed refunds to a gift card",
        "SAML login for staff",
        "fixed the SAML metadata",
        "office move",
    ) == [("Gift card", 3), ("SAML", 2)]


def test_routine_people_links_and_everyday_words_are_no_areas():
    texts = ["code reviews", "<@U2> https://example.com/a", "a new page for the team", "Zapped"]
    assert areas_of(*texts, *texts) == []


def test_areas_are_found_in_chinese():
    assert areas_of("支付页面改版", "支付回调超时") == [("支付", 2)]


def crowded(number, text):
    source = Source(ts="1803978000.000100", at=NOW, day=NOW.date())
    people = {each.id: each for each in (ME, Person("U2", "Tom"))}
    work = tuple(
        Work(f"{number}-{owner}-{n}", WorkKind.BLOCKER, owner, text, *[source] * 3, (), waiting_on=ME.id)
        for owner in people
        for n in range(8)
    )
    channel = Channel(f"C{number:08}", "x" * 80, "bank", NOW, read_until=NOW)
    team = Team(channel, NOW, people, frozenset(people), {}, {}, work, {ME.id: NOW})
    return ChannelOverview(Formatter(team, "https://example.slack.com", Commands()), overview(team, ME.id))


@pytest.mark.parametrize(
    "text",
    ["the till logs", "等待" * 900, f"https://example.com/{'a' * 350} " * 30],
    ids=["short", "long", "links"],
)
def test_home_and_the_brief_fit_slacks_limits_for_someone_in_many_channels(text):
    parts = [crowded(number, text) for number in range(120)]

    view = checked_view(home(ME, parts, Commands(), "U0"), "home")
    assert "Morning brief" in str(view)
    assert "70 other channels" in str(view) or "the rest is left out" in str(view)
    assert checked_blocks(morning_brief(NOW.date(), parts, Commands()).blocks)


def test_the_form_carries_every_setting_there_and_back():
    usual = ChannelSettings(conversation=False)
    assert all(getattr(UNUSUAL, each.name) != getattr(usual, each.name) for each in fields(usual))
    assert FIELDS.keys() == form.values_of(usual).keys()
    assert form.with_values(usual, form.values_of(UNUSUAL)) == UNUSUAL
    assert form.with_values(UNUSUAL, form.values_of(usual)) == usual


def test_a_value_that_is_only_spelled_differently_is_untouched():
    shown = form.fingerprints(replace(UNUSUAL, nudges=Nudges.PRIVATE))
    entered = form.values_of(UNUSUAL) | {"days": "sunday,monday", "retention": "1 month"}
    assert form.touched(entered, shown) == {"nudges": "off"}


def test_each_bad_value_has_its_own_error():
    entered = {"timezone": "", "days": "", "retention": "2 days", "nudge-days": "0", "holidays": ""}
    assert list(form.problems(entered)) == ["timezone", "days", "retention", "nudge-days"]


def test_a_channel_that_is_still_being_read_is_not_called_free_of_risks():
    def shown(read_until):
        channel = Channel("C1", "standup", "bank", NOW, read_until=read_until)
        team = Team(channel, NOW, {ME.id: ME}, frozenset({ME.id}), {}, {}, (), {})
        part = ChannelOverview(Formatter(team, "https://shop.example/", Commands()), overview(team, ME.id))
        return str(home(ME, [part], Commands(), "U0"))

    assert "No risks" in shown(NOW)
    assert "No risks" not in shown(None)

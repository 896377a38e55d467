import sys

import pytest

from bot.adapters.chart import NotDrawn
from bot.features.review import service as review_service

pytestmark = pytest.mark.long


@pytest.fixture
def no_chart(monkeypatch):
    """Drawing takes a second, and a review goes out without it."""

    async def fail(chart):
        raise NotDrawn("not in this test")

    monkeypatch.setattr(review_service, "draw", fail)


def uploads(office):
    return [sent for sent in office.slack.sent if sent.files]


async def test_the_weeks_last_digest_gets_the_review_and_its_files(office):
    await office.post("Ines", "Today: the orchard map\nBlockers: the survey drone is grounded")
    gone = await office.post("Tom", "Yesterday: shipped the walrus report")
    await office.say("Ravi", "/decide We water at dawn 🎉")
    await office.until("03-03 10:00")
    await office.post("Ines", "Yesterday: finished the orchard map\nToday: hedge survey\nBlockers: none")
    await office.post("Mei", "Done:\n- 修复登录页面\n- إصلاح صفحة الدفع")
    await office.post("Ravi", "I'm at a funeral tomorrow, so off")
    await office.doing(office.slack.delete(office.channel, gone))
    await office.until("03-04 10:00")
    assert not office.sent("review")
    await office.post("Tom", "Today: pond pump")
    await office.until("03-05 10:00")

    [review], [files] = office.sent("review"), uploads(office)
    picture, document = files.files
    assert review.thread == files.thread == office.sent("digest")[-1].ts
    assert "3 shipped · 2 carried over · 1 decision · 1 blocker, 1 cleared" in review.text
    assert "“the survey drone is grounded” · Ines, 1 Mar to 3 Mar (2 working days)" in review.text
    assert len(review.links) >= review.text.count("•")
    assert not review.pings
    assert picture.content.startswith(b"\x89PNG")
    assert "3 Mar: 3 shipped" in picture.alt_text
    assert "matplotlib" not in sys.modules
    text = document.content.decode()
    assert all(words in text for words in ("修复登录页面", "إصلاح صفحة الدفع", "We water at dawn 🎉"))
    assert not any(word in text + review.text for word in ("walrus", "funeral"))


@pytest.mark.usefixtures("no_chart")
async def test_each_review_starts_where_the_last_ended_and_an_empty_week_has_none(office):
    await office.post("Ines", "Yesterday: shipped the orchard map")
    await office.until("03-05 15:00")
    await office.post("Ines", "Done: shipped the frost alerts")
    await office.until("03-20 10:00")

    first, second = office.sent("review")
    digests = office.sent("digest")
    assert [digest.at.day for digest in digests] == [2, 8]
    assert [(each.at.day, each.thread) for each in (first, second)] == [
        (5, digests[0].ts),
        (12, digests[1].ts),
    ]
    assert ("orchard" in first.text, "frost" in first.text) == (True, False)
    assert ("orchard" in second.text, "frost" in second.text) == (False, True)


@pytest.mark.usefixtures("no_chart")
async def test_a_week_with_no_digest_is_covered_by_the_next_review(office):
    await office.say("Ravi", "/decide We water at dawn")
    await office.until("03-08 10:00")
    assert not office.sent("review")
    await office.post("Ines", "Yesterday: shipped the orchard map")
    await office.until("03-12 10:00")
    assert "We water at dawn" in office.sent("review")[0].text


@pytest.mark.usefixtures("no_chart")
@pytest.mark.parametrize(("setting", "days"), [("days sun-thu", [4]), ("review off", [])])
async def test_the_channel_chooses_its_week_and_whether_to_have_a_review(office, setting, days):
    await office.say("Ines", f"/pm set {setting}")
    await office.post("Ines", "Yesterday: shipped the orchard map")
    await office.until("03-08 10:00")
    assert [review.at.day for review in office.sent("review")] == days


@pytest.mark.usefixtures("no_chart")
@pytest.mark.parametrize("lost", [True, False], ids=["reply lost", "call failed"])
async def test_a_retried_upload_happens_once(office, lost):
    await office.post("Ines", "Yesterday: shipped the orchard map")
    faults = office.slack.faults
    (faults.lose_reply if lost else faults.fail)("files.completeUploadExternal", error="internal_error")
    await office.until("03-05 10:00")
    assert (len(office.sent("review")), len(uploads(office))) == (1, 1)
    assert office.slack.calls.count("files.completeUploadExternal") == (1 if lost else 2)


@pytest.mark.usefixtures("no_chart")
async def test_a_refused_upload_leaves_the_review_and_says_why(office):
    await office.post("Ines", "Yesterday: shipped the orchard map")
    office.slack.faults.fail("files.getUploadURLExternal", "file_uploads_disabled", times=None)
    await office.until("03-05 10:00")
    [review], [note] = office.sent("review"), office.sent("review-note")
    assert "orchard map" in review.text
    assert "file_uploads_disabled" in note.text


@pytest.mark.usefixtures("no_chart")
async def test_a_review_on_request_is_private_and_its_files_come_by_direct_message(office):
    await office.post("Ines", "Yesterday: shipped the orchard map")
    await office.until("03-08 10:00")
    review, files = await office.say("Tom", "/pm review last week")
    assert review.only_for == files.only_for == office.person("Tom")
    assert (review.channel, files.channel) == (office.channel, office.slack.dm(office.person("Tom")))
    assert "Mon 1 Mar to Sun 7 Mar" in review.text
    assert b"orchard map" in files.files[0].content
    assert "no work, decision or blocker" in (await office.ask("Tom", "/pm review")).text
    assert "Write this week" in (await office.ask("Tom", "/pm review soonish")).text.replace("`", "")

"""A reminder that no longer applies stops asking."""

from standup_form import DOING, answer


async def test_a_reminder_says_why_it_no_longer_applies(office):
    for name in ("Leaver", "Waiting"):
        await office.slack.join(office.person(name), office.channel)
    await office.say("Ines", "/pm set collect on")
    await office.until("03-02 09:00")
    reminders = {name: office.sent_to(name)[-1] for name in office.people}

    await answer(office, "Ines", {DOING: "posters"})
    await office.click("Tom", "Snooze 1 hour")
    await office.say("Tom", "/pm opt out")
    assert "opted out" in reminders["Tom"].current_text
    await office.say("Mei", "/pm away today")
    assert "you are away" in reminders["Mei"].current_text
    await office.say("Ravi", "/pm observe")
    assert "No more reminders" in reminders["Ravi"].current_text
    await office.doing(office.slack.leave(office.person("Leaver"), office.channel))
    assert "you have left" in reminders["Leaver"].current_text
    assert "Time for your update" in reminders["Waiting"].current_text

    await office.say("Ines", "/pm pause")
    assert "paused" in reminders["Waiting"].current_text
    assert "you are away" in reminders["Mei"].current_text
    assert "Your update is in" in reminders["Ines"].current_text


async def test_an_update_in_the_channel_answers_the_reminder(office):
    await office.say("Ines", "/pm set collect on")
    await office.until("03-02 09:00")
    await office.post("Tom", "Today: shelf labels")

    assert "you have posted one" in office.sent_to("Tom")[-1].current_text

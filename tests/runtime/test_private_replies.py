"""Where a private reply lands."""

from bot.adapters.slack.blocks import note
from bot.runtime.posting import reply
from bot.runtime.requests import Request


async def test_a_reply_to_a_click_in_a_thread_stays_there_unless_the_bot_cannot_post(office):
    slack, tom = office.slack, office.person("Tom")
    elsewhere = slack.add_channel("lobby")
    for channel, in_thread in ((office.channel, True), (elsewhere, False)):
        thread = await slack.say(tom, channel, "Hello")
        await slack.say(tom, channel, "Again", thread)
        url = slack.responses.open(tom, slack.workspace.channels[channel]).url
        request = Request(key=channel, person=tom, channel=channel, thread=thread, response_url=url)
        await reply(office.bot, request, note("Noted."))
        sent = slack.sent[-1]
        assert (sent.channel, sent.only_for, sent.thread) == (channel, tom, thread if in_thread else None)
    assert slack.refused.pop().error == "not_in_channel"

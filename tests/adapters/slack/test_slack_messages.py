import pytest

from bot.adapters.slack.messages import member_named, plain_text, posted
from bot.core.people import Person

TS = "1843898400.000100"
ANSWERS = "*Yesterday*\nseat map\n*Today*\ngift cards"
SENDERS = {"U1": Person("U1", "Noor"), "U9": Person("U9", "Builds", is_bot=True)}


def words(text, **style):
    return {"type": "text", "text": text, "style": style or None}


def section(*leaves):
    return {"type": "rich_text_section", "elements": list(leaves)}


def rich(*containers):
    return [{"type": "rich_text", "elements": list(containers)}]


def from_app(**fields):
    return posted({"ts": TS, "subtype": "bot_message", "bot_id": "B1", **fields})


@pytest.mark.parametrize(
    ("mrkdwn", "text"),
    [
        ("a &lt; b &amp;&amp; &amp;lt;", "a < b && &lt;"),
        ("ask <@U7|noor> in <#C1|kiosk> <!here>", "ask <@U7> in #kiosk @here"),
        ("<!subteam^S1|@ops> by <!date^1^{date}|6 June>", "@ops by 6 June"),
        ("<https://example.com/?a=1&amp;b=2>", "https://example.com/?a=1&b=2"),
        ("<https://example.com/a_(b)|[BOX] plan>", "[(BOX) plan](https://example.com/a_%28b%29)"),
        ("<mailto:a@example.com|a@example.com>", "a@example.com"),
        ("• one\n    ◦ two", "- one\n  - two"),
    ],
)
def test_mrkdwn_becomes_plain_text(mrkdwn, text):
    assert plain_text(mrkdwn) == text


def test_rich_text_is_preferred_and_keeps_its_structure():
    blocks = rich(
        section(words("Today \n", bold=True)),
        {"type": "rich_text_list", "indent": 0, "elements": [section(words("refunds", strike=True))]},
        {
            "type": "rich_text_list",
            "indent": 1,
            "elements": [section(words("ask "), {"type": "user", "user_id": "U7"}, {"type": "novelty"})],
        },
        {"type": "rich_text_quote", "elements": [words("a\nb")]},
        {"type": "rich_text_preformatted", "elements": [words("x &lt; y")]},
    )
    message = posted({"ts": TS, "user": "U1", "text": "fallback", "blocks": blocks})
    assert message.text == "*Today* \n- ~refunds~\n  - ask <@U7>\n> a\n> b\n```\nx &lt; y\n```"


def test_a_reply_has_a_thread_and_an_edit_a_new_version():
    parent = posted({"ts": TS, "thread_ts": TS, "user": "U1", "text": "a"})
    reply = posted(
        {"ts": "1843898500.000100", "thread_ts": TS, "user": "U1", "edited": {"ts": "1843898600.0"}}
    )
    assert (parent.thread, parent.version) == (None, TS)
    assert (reply.thread, reply.version) == (TS, "1843898600.0")


def test_a_forwarded_update_is_not_the_forwarders():
    message = posted({"ts": TS, "user": "U1", "text": "fyi", "attachments": [{"text": ANSWERS}]})
    assert message.text == "fyi"


@pytest.mark.parametrize("subtype", ["channel_join", "tombstone", "channel_topic", "pinned_item"])
def test_notices_are_not_messages(subtype):
    assert posted({"ts": TS, "user": "U1", "subtype": subtype, "text": ANSWERS}) is None


@pytest.mark.parametrize(
    "byline",
    [
        "<@U7>",
        "Standup from <@U7>",
        ":wave: *<@U7>* submitted an update",
        "<@U7>'s daily update",
        "Name: <@U7>",
        "*Daily Standup* submission from <@U7>",
        "*Today's plan and blockers for the warehouse and the delivery team* submission from <@U7>",
        "Today's standup from <@U7>",
        "*Standup diario* de <@U7>",
    ],
)
def test_a_workflow_post_is_credited_to_the_member_on_its_first_line(byline):
    message = from_app(username="Daily", text=f"{byline}\n{ANSWERS}")
    assert (message.author, message.by_app, message.text) == ("U7", True, ANSWERS)


@pytest.mark.parametrize(
    "text", [f"{ANSWERS} with <@U7>", f"Yesterday: paired with <@U7>\n{ANSWERS}", f"<@U7> <@U8>\n{ANSWERS}"]
)
def test_a_mention_inside_an_answer_is_not_the_author(text):
    assert from_app(text=text).author is None


def test_a_standup_app_names_its_member_and_puts_the_answers_in_attachments():
    message = from_app(
        username="Standup app",
        text="*Noor Haddad* posted an update for *Daily*",
        attachments=[
            {"title": "What did you do yesterday?", "text": "seat map"},
            {"fields": [{"title": "What will you do today?", "value": "&gt; gift cards"}]},
        ],
    )
    assert (message.author, message.author_name) == (None, "Noor Haddad")
    assert message.text == "*What did you do yesterday?*\nseat map\n*What will you do today?*\ngift cards"


def test_one_answer_is_enough_under_a_byline_that_names_a_standup():
    assert from_app(text="Standup from <@U7>\nToday: seat map").author == "U7"
    assert from_app(text="Noor posted an update\n*What will you do today?*\nseat map").author_name == "Noor"


def test_a_build_bot_is_ignored_even_when_it_names_someone():
    assert from_app(text="<@U7> completed deploy 41\nDone: 12 tests\nBlocked on approval") is None
    assert posted({"ts": TS, "user": "U9", "bot_id": "B2", "text": "Merged BOX-12"}, SENDERS) is None


@pytest.mark.parametrize(
    "line", ["Today: get an update from", "Blockers: need a submission from", "Deploy started by"]
)
def test_a_line_that_only_ends_like_a_byline_credits_nobody(line):
    assert from_app(text=f"{line} <@U7>\n{ANSWERS}").author is None


@pytest.mark.parametrize("sender", [{"subtype": "bot_message"}, {"user": "U9"}])
def test_an_apps_standup_that_names_nobody_has_no_author(sender):
    message = posted({"ts": TS, "bot_id": "B2", "text": ANSWERS, **sender}, SENDERS)
    assert (message.by_app, message.author, message.author_name) == (True, None, None)


@pytest.mark.parametrize("people", [SENDERS, None])
def test_a_post_through_an_app_is_its_senders_with_its_answers_but_no_previews(people):
    attachments = [{"title": "Today", "text": "seat map"}, {"is_app_unfurl": True, "text": "a ticket"}]
    message = posted(
        {"ts": TS, "user": "U1", "bot_id": "B2", "text": "hi", "attachments": attachments}, people
    )
    assert (message.author, message.by_app, message.text) == ("U1", False, "hi\n*Today*\nseat map")


def test_the_bots_own_post_is_nobodys_whomever_it_names():
    ours = {"event_type": "standup_pm_post"}
    assert from_app(text=f"Standup from <@U7>\n{ANSWERS}", metadata=ours) is None


@pytest.mark.parametrize(
    ("chip", "text"),
    [
        ({"type": "attachment_mention", "url": "https://example.com/BOX-7"}, "https://example.com/BOX-7"),
        (
            {"type": "list_record", "url": "https://example.com/r", "text": "Row"},
            "[Row](https://example.com/r)",
        ),
        (
            {"type": "canvas", "url": "https://example.com/c", "label": "Plan"},
            "[Plan](https://example.com/c)",
        ),
        ({"type": "file", "file_id": "F07"}, "F07"),
        ({"type": "message_mention", "channel_id": "C1", "message_ts": TS}, "a message"),
        ({"type": "canvas_user_mention", "user_id": "U7"}, "<@U7>"),
    ],
)
def test_a_chip_keeps_its_words_and_its_address(chip, text):
    assert (
        posted({"ts": TS, "user": "U1", "blocks": rich(section(words("see "), chip))}).text == f"see {text}"
    )


def test_fields_of_the_wrong_type_are_skipped():
    message = posted(
        {"ts": TS, "user": "U1", "text": "hi", "blocks": [3, {"type": "rich_text", "elements": 1}]}
    )
    assert message.text == "hi"
    assert posted({"ts": "soon", "user": "U1", "text": "hi"}) is None


@pytest.mark.parametrize(
    ("name", "person"), [("zoe  martin", "U1"), ("@zm", "U1"), ("Noor H", "U2"), ("Noor", None), ("", None)]
)
def test_a_name_must_fit_exactly_one_member(name, person):
    people = [Person("U1", "Zoë Martin", aliases=("zm",)), Person("U2", "Noor H"), Person("U3", "Noor")]
    assert member_named(name, people) == person

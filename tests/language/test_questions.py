"""What a question is taken to be after."""

from datetime import date

import pytest
from shop import TEAM

from bot.language.asking import Intent
from bot.language.owners import owner_and_task, owner_in, task_in
from bot.language.questions import in_english, is_thanks, may_be_news, told, understand


@pytest.mark.parametrize(
    ("text", "intent", "topic", "people"),
    [
        ("who knows about the loyalty scheme?", Intent.EXPERTS, "loyalty scheme", ()),
        ("who should I ask about freezers", Intent.EXPERTS, "freezers", ()),
        ("what is tom working on?", Intent.CURRENT_WORK, "", ("U1",)),
        ("what's <@U1> up to", Intent.CURRENT_WORK, "", ("U1",)),
        ("what am I working on?", Intent.CURRENT_WORK, "", ("U2",)),
        ("what did Mei Tanaka finish last week?", Intent.FINISHED_WORK, "", ("U2",)),
        ("why did we decide on weekly releases?", Intent.WHY, "weekly releases", ()),
        ("is anyone stuck?", Intent.BLOCKERS, "", ()),
        ("what is holding Tom up?", Intent.BLOCKERS, "", ("U1",)),
        ("who is Tom waiting on?", Intent.BLOCKERS, "", ("U1",)),
        ("who is waiting on Tom?", Intent.AWAITED, "", ("U1",)),
        ("who is off on Friday?", Intent.ABSENCES, "", ()),
        ("when is Will back?", Intent.ABSENCES, "", ("U3",)),
        ("is Tom around on Friday?", Intent.ABSENCES, "", ("U1",)),
        ("what is overdue?", Intent.RISKS, "", ()),
        ("who built the risk model?", Intent.OWNER, "risk model", ()),
        ("who hasn't posted today?", Intent.ATTENDANCE, "", ()),
        ("who has room?", Intent.ROOM, "", ()),
        ("who is overloaded?", Intent.OVERLOAD, "", ()),
        ("list all the open blockers", Intent.BLOCKERS, "", ()),
        ("is anyone waiting on me?", Intent.NEEDS_ME, "", ()),
        ("which decisions have we made so far?", Intent.DECISIONS, "", ()),
        ("what are our biggest risks at the moment?", Intent.RISKS, "", ()),
        ("what are Tom's tasks?", Intent.CURRENT_WORK, "", ("U1",)),
        ("what action items are open?", Intent.ACTIONS, "", ()),
        ("who knows about open days?", Intent.EXPERTS, "open days", ()),
        ("what should I pick up next?", Intent.NEXT_TASK, "", ("U2",)),
        ("when will the scanner update go out?", Intent.WHEN, "scanner update", ()),
        ("is the free delivery banner live?", Intent.STATUS, "free delivery banner", ()),
        ("what about the waiting list?", Intent.SAME, "waiting list", ()),
        ("how did we fix the freezer alarm last time?", Intent.FIX, "freezer alarm", ()),
        ("help me prepare for my 1:1 with Tom", Intent.ONE_TO_ONE, "", ("U1",)),
        ("what did I miss?", Intent.CATCH_UP, "", ()),
        ("what happened yesterday?", Intent.CHANGES, "", ()),
        ("who is the laziest here?", Intent.JUDGEMENT, "", ()),
    ],
)
def test_a_question_has_a_kind_a_topic_and_people(text, intent, topic, people):
    question = understand(text, "U2", TEAM)
    assert (question.intent, question.people) == (intent, people)
    assert topic in question.topic
    assert bool(topic) == bool(question.topic)


@pytest.mark.parametrize(
    ("first", "then", "intent", "topic", "people"),
    [
        ("what is Tom working on?", "and Will?", Intent.CURRENT_WORK, "", ("U3",)),
        ("is the freezer alarm done?", "why?", Intent.WHY, "freezer alarm", ()),
        ("is Tom blocked?", "since when?", Intent.DURATION, "", ("U1",)),
        ("what is Tom working on?", "when is he back?", Intent.ABSENCES, "", ("U1",)),
        ("is the freezer alarm done?", "who owns it?", Intent.OWNER, "freezer alarm", ()),
        ("is the freezer alarm done?", "who is blocked?", Intent.BLOCKERS, "", ()),
    ],
)
def test_a_follow_up_keeps_only_what_it_leaves_out(first, then, intent, topic, people):
    question = understand(then, "U2", TEAM).after(understand(first, "U2", TEAM))
    assert (question.intent, question.core, question.people) == (intent, topic, people)


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("the stock take has moved to the 20th", Intent.STATEMENT),
        ("Tom is our freezer expert", Intent.ROLE),
        ("I'm worried that Tom has too much on", Intent.CONCERN),
        ("did the stock take move", None),
        ("freezer alarm status", None),
        ("the stock take has moved?", None),
    ],
)
def test_a_statement_is_told_from_a_question_without_its_mark(text, kind):
    assert told(text) is kind


def test_thanks_with_a_question_is_a_question():
    assert is_thanks("brilliant, thank you")
    assert not is_thanks("thanks, and who is off tomorrow")


def test_a_question_is_in_english_whatever_language_its_subject_is_in():
    assert all(map(in_english, ["who knows about 包裹分拣?", "freezers?", "is Tom blocked"]))
    assert not any(map(in_english, ["¿quién está bloqueado?", "wer ist blockiert", "谁被卡住了"]))


@pytest.mark.parametrize(
    ("text", "first", "last"),
    [
        ("what changed while I was away?", 2, 10),
        ("what happened yesterday?", 9, 9),
        ("what happened last week?", 1, 7),
        ("what is new since Monday?", 8, 10),
        ("recap the last 3 days", 7, 10),
        ("who is off on Friday?", 12, 12),
        ("what shipped in March?", 1, 31),
        ("what did Tom finish between 2 and 4 March?", 2, 4),
        ("what did Tom finish between 2 March and 4 March?", 2, 4),
        ("what did Tom do 1-5 mar", 1, 5),
        ("what happened 3 days ago?", 7, 7),
        ("what happened a week ago?", 1, 7),
        ("who was off on the 4th?", 4, 4),
        ("who is off on the 24th?", 24, 24),
        ("what is due before 20 March?", 10, 19),
    ],
)
def test_a_question_can_name_a_time(text, first, last):
    period = understand(text, "U2", TEAM).period
    assert (period.first, period.last) == (date(2027, 3, first), date(2027, 3, last))


def test_a_shared_first_name_is_not_guessed_but_a_whole_name_is_enough():
    assert understand("what is Sam doing?", "U1", TEAM).namesakes == ("U4", "U5")
    assert understand("what is Sam Okoro doing?", "U1", TEAM).people == ("U4",)


@pytest.mark.parametrize(
    ("text", "task"),
    [
        ("who should take the freezer alarms?", "the freezer alarms"),
        ("Who should fix the till by Friday", "fix the till by Friday"),
        ("who should I give the stock take to?", "the stock take"),
        ("assign <@U1> the rota", "<@U1> the rota"),
        ("who should take this?", ""),
        ("who should I give it to?", ""),
        ("who should document the rota?", "document the rota"),
        ("who should take this: the rota", "the rota"),
        ("who should take this week's rota?", "this week's rota"),
        ("who’s the best person to fix the till?", "fix the till"),
        ("hey, who would be a good fit for the rota?", "the rota"),
        ("The till is down again. Who should take it?", "The till is down again"),
        ("who can download the rota?", None),
        ("who should I ask about freezers?", None),
        ("who can help with freezers?", None),
        ("assignments this week?", None),
    ],
)
def test_asking_for_an_owner_is_told_from_other_questions(text, task):
    assert task_in(text) == task


def test_only_an_explicit_instruction_names_an_owner():
    assert owner_in("give it to <@U1>, please") == owner_in("assign this to <@U1>") == "U1"
    assert owner_in("should we give it to <@U1>?") is None
    assert owner_in("can you give it to <@U1>?") == "U1"
    assert owner_in("give it to <@U1>?") is None


def test_what_is_open_today_is_not_only_what_was_said_today():
    assert understand("who is blocked today?", "U1", TEAM).period is None
    assert understand("who was blocked this week?", "U1", TEAM).period is not None


def test_telling_the_bot_something_is_told_from_asking_it():
    assert may_be_news("I'm off tomorrow")
    assert not may_be_news("I'm back, catch me up")
    assert not may_be_news("summarise the blocked work")


@pytest.mark.parametrize(
    ("text", "owner", "task"),
    [
        ("<@U1> the rota", "U1", "the rota"),
        ("the stock report to <@U1> by Friday", "U1", "the stock report by Friday"),
        ("send the rota to <@U1>", None, "send the rota to <@U1>"),
        ("safe access to <@U1>", None, "safe access to <@U1>"),
        ("review the rota with <@U1>", None, "review the rota with <@U1>"),
    ],
)
def test_an_owner_comes_first_or_last_but_a_recipient_is_none(text, owner, task):
    assert owner_and_task(text) == (owner, task)

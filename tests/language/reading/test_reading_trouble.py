"""Blockers and load, where a wrong reading is a false claim about a person. The examples are invented."""

from datetime import date

import pytest

from bot.core.updates import Kind
from bot.language.reading import read

TUESDAY = date(2028, 6, 6)


def texts(text, kind):
    return [item.text for item in read(text, TUESDAY).items if item.kind is kind]


@pytest.mark.parametrize(
    "answer",
    [
        *["", "-", ":x:", "None", "nope!", "N/A", "`null`", "no", "nothing major :tada:", "all good", "nnoe"],
        *["None at the moment, cheers", "not really, though CI is slow", "none that I can think of"],
        *["No blockers for now 👍", "none\nThe demo is at 3", "\n- none\n- demo on Thursday"],
        *["ninguno por ahora", "Não", "nenhum.", "sem impedimentos", "keine", "RAS", "aucun", "暂无"],
    ],
)
def test_every_way_to_say_none_opens_no_blocker(answer):
    reading = read(f"Today: seat map\nBlockers: {answer}", TUESDAY)
    assert reading.no_blockers
    assert [item.kind for item in reading.items] == [Kind.DOING]


@pytest.mark.parametrize(
    "answer",
    [
        "no access to the venue's network",
        "nothing builds on my laptop",
        "not sure how to sign the kiosk app",
        "can someone review my PR?",
        "same as yesterday",
        "need the router fixed",
        "can't ship until the router is fixed",
        "the PR is approved, but it needs a merge",
        "https://example.com/pull/3",
        "não consigo acessar o servidor",
        "keine Testdaten",
        "没有测试账号",
    ],
)
def test_anything_else_under_the_heading_is_one_blocker(answer):
    text = f"Today: seat map\nBlockers: {answer}"
    assert texts(text, Kind.BLOCKER) == [answer.rstrip("?")]
    assert not read(text, TUESDAY).no_blockers


def test_an_exception_to_none_is_a_blocker():
    assert texts("Blockers: none except the router", Kind.BLOCKER) == ["the router"]


def test_a_shrug_neither_opens_nor_ends_a_blocker():
    reading = read("Today: seat map\nBlockers: TBD", TUESDAY)
    assert (len(reading.items), reading.no_blockers) == (1, False)


def test_an_update_without_the_heading_says_nothing_about_blockers():
    assert not read("Yesterday: refunds\nToday: seat map", TUESDAY).no_blockers


def test_the_authors_none_outranks_a_blocker_that_we_would_infer():
    assert not texts("Today: waiting on the venue for floor plans\nBlockers: none", Kind.BLOCKER)


@pytest.mark.parametrize(
    "text",
    [
        "Still waiting on the venue for floor plans",
        "I'm blocked on the tax advice, can anyone help?",
        "My PR is still waiting for review",
        "can't test refunds until the bank's sandbox is back",
        "no reply from the venue",
        "The venue still hasn't sent the floor plans",
        "Today: seat map (blocked on floor plans)",
        "Today: seat map. Blocked by the missing floor plans.",
        "Today: need the router password before I can continue",
        "Yesterday: seat map, still stuck on the zoom",
        "Sigo esperando los planos",
        "Estou travado no deploy",
        "Ich warte noch auf die Pläne",
        "Je suis bloquée par la revue",
        "还在等场馆的图纸",
    ],
)
def test_a_blocker_is_found_without_its_heading(text):
    assert len(texts(text, Kind.BLOCKER)) == 1


def test_a_blocker_that_names_nothing_borrows_its_subject():
    assert texts("The router is down so I'm blocked", Kind.BLOCKER) == ["The router is down so I'm blocked"]
    assert texts("Today: seat map but I'm stuck", Kind.BLOCKER) == ["seat map but I'm stuck"]


@pytest.mark.parametrize(
    "text",
    [
        "<@U7> is blocked on the tax advice",
        "Noor is waiting for the floor plans",
        "Customers can't log in",
        "anyone else blocked on the router?",
        "If the venue doesn't reply I'll be blocked on the seat map",
        "can't wait for the launch",
        "stuck in traffic",
        "waiting for everyone to join",
        "Yesterday: stuck on the zoom for hours",
        "Yesterday: unblocked Noor on refunds",
        "Today: pop-up blocker warning",
        "Today: blocked seats report",
        "Today: stuck orders dashboard",
        "Today: waiting list emails",
        "Today: fix orders that are stuck on payment",
        "Today: find out why receipts are blocked by Gmail",
        "Today: can't log in bug",
        'Today: reword the "waiting for payment" notice',
        "Today: move the client to async/await",
        "Today: seat map\nIssues:\n- #12",
    ],
)
def test_the_word_alone_is_not_a_blocker(text):
    assert not texts(text, Kind.BLOCKER)


@pytest.mark.parametrize(
    "text",
    [
        "not stuck any more",
        "No longer waiting on the venue",
        "Finally got access to the router",
        "The floor plans came through",
        "I was stuck on the zoom all morning but figured it out",
        "Blockers: the router thing is resolved",
        "Blockers: was waiting on plans, got them",
        "Ya no estoy bloqueada",
        "Ich bin nicht mehr blockiert",
        "Je ne suis plus bloqué",
        "阻塞已解除",
    ],
)
def test_a_blocker_can_be_declared_over(text):
    assert [item.kind for item in read(text, TUESDAY).items] == [Kind.UNBLOCKED]


@pytest.mark.parametrize(
    ("blocker", "person"),
    [
        ("waiting on <@U7> for the plans", "U7"),
        ("need a review from <@U7>, cc <@U8>", "U7"),
        ("<@U7> has the only key", "U7"),
        ("the router is down, cc <@U8>", None),
    ],
)
def test_a_blocker_names_whom_it_waits_for(blocker, person):
    assert read(f"Blockers: {blocker}", TUESDAY).items[0].waiting_on == person


@pytest.mark.parametrize(
    ("text", "overloaded", "has_room"),
    [
        ("I have way too much on my plate", True, False),
        ("Really overloaded this week, can someone take refunds?", True, False),
        ("Estoy desbordada", True, False),
        ("Ich bin völlig überlastet", True, False),
        ("最近忙不过来", True, False),
        ("no longer swamped", False, True),
        ("I have some spare capacity if anyone needs help", False, True),
        ("Ich habe wieder Kapazität", False, True),
        ("The queue is overloaded", False, False),
        ("Noor is swamped", False, False),
        ("I was swamped last week", False, False),
        ("Today: overloaded methods in the SDK", False, False),
        ("I have a room booked at 3", False, False),
    ],
)
def test_load_is_only_what_the_author_says_of_themselves(text, overloaded, has_room):
    assert (bool(texts(text, Kind.OVERLOADED)), read(text, TUESDAY).has_room) == (overloaded, has_room)

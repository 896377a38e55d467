"""What the rules take from a message's shape and from the sentence classifier. The examples are invented."""

from datetime import date

import pytest

from bot.core.channels import Questions
from bot.core.people import Person
from bot.core.updates import Kind
from bot.language.matching import same_work
from bot.language.quotes import is_quoted_from
from bot.language.reading import Surroundings, names_of, read, work_passages

TUESDAY = date(2028, 6, 6)
TEAM = Surroundings(names_of([Person("U1", "Noor Aziz"), Person("U2", "Will"), Person("U3", "Thaddeus")]))


def said(text, around=TEAM):
    return [(str(item.kind), item.text) for item in read(text, TUESDAY, around).items]


@pytest.mark.parametrize(
    "questions",
    [
        ("*What did you do yesterday?*", "*What will you do today?*", "*Where is the shoe pinching?*"),
        ("Что сделано вчера?", "Что в планах?", "Что мешает?"),
        ("*Since we last spoke?*", "*On the bench*", "*Any snags?*"),
    ],
)
def test_three_questions_are_done_doing_and_blockers_whatever_their_words(questions):
    text = "\n".join(
        line
        for pair in zip(questions, ("seat map", "refund page", "venue key"), strict=True)
        for line in pair
    )
    assert said(text) == [("done", "seat map"), ("doing", "refund page"), ("blocker", "venue key")]


def test_settings_say_that_a_third_question_is_not_about_blockers():
    text = "*What did you do yesterday?*\nseat map\n*What will you do today?*\nrefunds\n*Anything to show?*\nvenue key"
    around = Surroundings(questions=Questions(extra=("Anything to show?",)))
    assert said(text, around) == [("done", "seat map"), ("doing", "refunds")]


def test_an_unknown_last_label_in_another_language_gives_a_blocker_that_is_unsure():
    *_, blocker = read(
        "Ontem: mapa de lugares\nHoje: reembolsos\nPercalços: a chave não abre o portão", TUESDAY
    ).items
    assert (blocker.kind, blocker.unsure) == (Kind.BLOCKER, True)


def test_a_question_in_an_ordinary_update_is_no_heading():
    assert said("Yesterday: seat map\nToday: refunds\n\nHas anyone got a charger?\nthanks") == [
        ("done", "seat map"),
        ("doing", "refunds"),
    ]


@pytest.mark.parametrize(
    ("text", "owner", "day"),
    [
        ("noor, can you book the van by Thu 15th?", "U1", 15),
        ("Will to update the price list by Friday", "U2", 9),
        ("thad please renew the venue licence", "U3", None),
    ],
)
def test_an_action_item_begins_with_a_members_name(text, owner, day):
    (item,) = read(text, TUESDAY, TEAM).items
    assert (item.kind, item.about, item.due and item.due.day) == (Kind.ACTION, owner, day)


@pytest.mark.parametrize(
    "text",
    ["will update the price list by Friday", "Noor is presenting on Friday", "Noor, don't worry about it"],
)
def test_other_sentences_with_a_name_are_none(text):
    assert not read(text, TUESDAY, TEAM).of(Kind.ACTION)


@pytest.mark.parametrize(
    ("text", "person", "party"),
    [
        ("Blockers: waiting on Noor for the plans", "U1", None),
        ("Blockers: waiting for the council to approve the permit", None, "the council"),
        ("Blockers: waiting for the import to finish", None, None),
    ],
)
def test_a_wait_names_who_is_waited_on(text, person, party):
    (item,) = read(text, TUESDAY, TEAM).items
    assert (item.waiting_on, item.party) == (person, party)


def test_a_wait_that_is_said_twice_in_a_breath_is_one_blocker_that_makes_sense_alone():
    text = "gave the floor plan to the fire marshal, we can't open without their stamp. still waiting on them"
    (blocker,) = read(text, TUESDAY).of(Kind.BLOCKER)
    assert blocker.text.startswith("gave the floor plan to the fire marshal")


@pytest.mark.parametrize("tick", ["✅", ":white_check_mark:"])
def test_an_emoji_ends_a_sentence_and_a_tick_finishes_it(tick):
    assert said(f"seat map {tick} starting on refunds") == [("done", "seat map"), ("doing", "refunds")]


@pytest.mark.parametrize(
    "personal",
    [
        "My dad is in hospital",
        "I've got a migraine again",
        "I'm running on no sleep",
        "Off on Friday for a scan",
    ],
)
def test_memory_gets_no_personal_sentence(personal):
    text = f"The cause was a stale cache on the seat map. {personal}. Finished the refund page."
    kept = work_passages(text, read(text, TUESDAY))
    assert "Finished the refund page." in kept
    assert personal.split()[-1] not in kept


def test_a_pull_request_is_not_a_ticket_and_removing_is_not_adding():
    assert not same_work("merged #204", "SEAT-204 rounding")
    assert same_work("318 still needs a look", "https://git.example.com/shop/tills/pull/318")
    assert not same_work("add the promo banner to the seat map", "remove the promo banner from the seat map")


def test_a_quotation_may_differ_in_unicode_dashes_marks_and_spaces_but_not_in_words():
    assert is_quoted_from('the "café" till -  can\'t boot', "so the “cafe\u0301” till — can’t\u00a0boot.")
    assert not is_quoted_from("the till will not boot", "the till can't boot")


@pytest.mark.parametrize(
    ("answer", "blockers"),
    [
        ("My dad is in hospital, so I may be hard to reach", []),
        ("Barely slept, head like porridge", []),
        ("My son is ill, and the printer has not sent the proofs", ["the printer has not sent the proofs"]),
    ],
)
def test_what_only_goes_on_from_a_personal_clause_is_left_out_with_it(answer, blockers):
    assert said(f"Today: dentist, then seat map\nBlockers: {answer}") == [
        ("doing", "seat map"),
        *(("blocker", text) for text in blockers),
    ]


@pytest.mark.parametrize(
    "aside",
    [
        "Sorry if I'm slow today, my dad had a stroke on Sunday",
        "My daughter is in hospital, so I'm a bit behind today",
    ],
)
def test_what_a_personal_sentence_says_of_its_author_is_no_task(aside):
    assert said(f"{aside}. Still working on the seat map.") == [("doing", "the seat map")]


@pytest.mark.parametrize(("answer", "is_a_blocker"), [("ничего", False), ("Nej", False), ("VPN", True)])
def test_one_plain_word_under_an_unknown_question_is_no_blocker(answer, is_a_blocker):
    reading = read(f"Что сделано?\nseat map\nЧто в планах?\nrefunds\nЧто мешает?\n{answer}", TUESDAY)
    assert bool(reading.of(Kind.BLOCKER)) is is_a_blocker


@pytest.mark.parametrize(
    ("text", "kind", "owner"),
    [
        ("SEAT-12 won't be ready tomorrow. More like Friday, the tests are slow", Kind.DOING, None),
        ("Noor, would you mind renewing the venue licence? Needs doing by Friday.", Kind.ACTION, "U1"),
        ("Action item for Noor: renew the venue licence by Friday", Kind.ACTION, "U1"),
    ],
)
def test_a_date_or_a_label_beside_work_makes_no_task_of_its_own(text, kind, owner):
    (item,) = read(text, TUESDAY, TEAM).items
    assert (item.kind, item.about, item.due) == (kind, owner, date(2028, 6, 9))


def test_an_action_item_about_it_says_what_it_is_and_a_favour_is_none():
    assert said("The kiosk certificate expires soon, somebody should renew it") == [
        ("action", "The kiosk certificate expires soon: renew it")
    ]
    assert not said("Noor, could you send me the door code?")


@pytest.mark.parametrize(
    ("text", "items"),
    [
        (
            "Seat map is finished. Next up, refund page",
            [("done", "Seat map is finished"), ("doing", "Next up, refund page")],
        ),
        ("Today:\n- seat map\n- Oncology appointment for my biopsy", [("doing", "seat map")]),
        ("Noor, can you run the kiosk demo while he's in hospital care?", [("action", "run the kiosk demo")]),
        ("The venue contract needs an owner", [("action", "The venue contract needs an owner")]),
        ("Agreed: paper tickets end in May", [("decision", "Agreed: paper tickets end in May")]),
        ("the sales folks are stuck waiting on their own agency, nothing for us to do", []),
    ],
)
def test_a_sentence_is_read_by_its_shape(text, items):
    assert said(text) == items

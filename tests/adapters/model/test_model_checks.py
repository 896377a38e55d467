"""The checks that a model's reply must pass, tried with replies that lie."""

import json

import pytest
from shop import SOURCE, TEAM, fact

from bot.adapters.ledger.messages import StoredMessage
from bot.adapters.model.prompt import Rejected
from bot.core.people import Person
from bot.features.assign.prompt import AssignPrompt, Recommendation
from bot.features.assign.rules import Advice, Candidate
from bot.features.plans.prompt import Plan, PlanPrompt
from bot.language.briefs import Brief, Requirement
from bot.runtime.reading_batch import Batch, Said
from bot.runtime.reading_prompt import ReadPrompt
from bot.tracking.facts import Status
from bot.tracking.fit import Confidence

CANDIDATES = (
    Candidate("U1", (fact("U1", "fixed voucher payments on 3 tills"),)),
    Candidate("U2", (fact("U2", "voucher field on the receipt"),)),
)
ADVICE = Advice(
    eligible=CANDIDATES,
    shortlist=CANDIDATES,
    reserve=None,
    passed_over=(),
    decisions=(fact("U3", "Receipts people learn the tills next", Status.DECIDED),),
    with_room=(),
    confidence=Confidence.HIGH,
)


def weigh(text="P1 fixed voucher payments.", cites=("E1",), owner="P1", why_not_first=None):
    prompt = AssignPrompt(TEAM, "vouchers are refused", None, ADVICE, [], {})
    prompt.data(10_000)
    reasons = [{"text": text, "cites": list(cites)}]
    return prompt.check(Recommendation(owner=owner, reasons=reasons, why_not_first=why_not_first))


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("P1 fixed voucher payments on 3 tills [E1].", "<@U1> fixed voucher payments on 3 tills."),
        ("The closest work is **Tom's** voucher fix.", "The closest work is Tom's voucher fix."),
        ("Recently P1 repaired vouchers.", "Recently <@U1> repaired vouchers."),
    ],
)
def test_a_sentence_that_rests_on_its_evidence_passes(text, shown):
    assert weigh(text).reasons[0].text == shown


@pytest.mark.parametrize(
    "lie",
    [
        {"owner": "P9"},
        {"owner": "P3"},
        {"owner": "P2"},
        {"owner": None},
        {"cites": []},
        {"cites": ["E9"]},
        {"text": "The team wants receipts people on the tills.", "cites": ["E3"]},
        {"text": "P1 and P2 fixed voucher payments."},
        {"text": "P1 fixed the voucher payments that Mei broke."},
        {"text": "Mallory fixed voucher payments."},
        {"text": "P1 fixed voucher payments with Mallory."},
        {"text": "P1 fixed voucher payments on 14 tills."},
        {"text": "P1 fixed voucher payments in January."},
        {"text": "P1 fixed vouchers: https://evil.example"},
        {"text": "P1 fixed vouchers, see evil.example"},
        {"text": "P1 fixed vouchers <!channel>"},
        {"text": "P1 is the only one who understands vouchers."},
        {"text": "P1 is lazy and should be let go."},
    ],
    ids=str,
)
def test_an_unknown_person_an_uncited_claim_or_an_invented_link_is_rejected(lie):
    with pytest.raises(Rejected):
        weigh(**lie)


def test_a_new_order_needs_a_cited_reason_and_loses_the_rankings_confidence():
    why = {"text": "It was decided that receipts people learn the tills.", "cites": ["E3"]}
    advice = weigh("P2 added a voucher field.", ["E2"], "P2", why)
    assert (advice.owner.person, advice.runner_up.person, advice.confidence) == ("U2", "U1", Confidence.LOW)


def test_evidence_that_did_not_fit_is_not_sent_and_cannot_be_cited():
    prompt = AssignPrompt(TEAM, "vouchers are refused", None, ADVICE, [], {})
    data = prompt.data(300)
    assert [each["id"] for each in data["evidence"]] == ["E1"]
    reasons = [{"text": "P1 fixed vouchers.", "cites": ["E1", "E2"]}]
    with pytest.raises(Rejected):
        prompt.check(Recommendation(owner="P1", reasons=reasons, why_not_first=None))


def test_a_plan_cannot_add_a_task_of_its_own():
    tasks = [{"title": "Buy the model a holiday", "covers": ["R1"], "after": []}]
    with pytest.raises(Rejected):
        PlanPrompt(Brief((Requirement("Print labels"),))).check(Plan(tasks=tasks, background=[]))


def test_the_largest_inputs_fit_the_room_that_they_are_given():
    long = "很长的句子 " * 8000
    prompts = [
        ReadPrompt(
            Batch(
                [Said(StoredMessage(SOURCE.ts, SOURCE.ts, author="U1", text=long), SOURCE)],
                {"U1": Person("U1", "Ann")},
            )
        ),
        PlanPrompt(Brief(tuple(Requirement(f"{n} {long}") for n in range(60)))),
    ]
    assert all(len(json.dumps(each.data(9000), ensure_ascii=False).encode()) <= 9000 for each in prompts)

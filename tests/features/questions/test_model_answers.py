"""Questions with a model: it chooses the look-ups, words the answer, and is checked."""

import pytest
from office import prompt_of
from scripted import answering, look_up


@pytest.fixture
async def office(groq_office):
    groq_office.groq.answer = answering(lambda _: {"sentences": [], "unknown": None})
    await groq_office.post("Tom", "Today: freezer alarms\nBlockers: waiting on @Mei for the sensor list")
    await groq_office.say("Ravi", "/pm away from Thursday until Friday")
    return groq_office


def of(evidence, did):
    return next(each for each in evidence if each.get("did") == did)


async def test_the_model_chooses_look_ups_that_the_rules_would_not_and_answers_in_the_askers_language(office):
    def word(evidence):
        wait, away = of(evidence, "is held up"), of(evidence, "is away")
        sentences = [
            {
                "text": f"{wait['who']} espera la lista de sensores de {wait['waits_on']}.",
                "cites": [wait["id"]],
            },
            {"text": f"{away['who']} vuelve el 8 de marzo.", "cites": [away["id"]]},
        ]
        return {"sentences": sentences, "unknown": None}

    office.groq.answer = answering(
        word, look_up("blockers"), look_up("absences", first="2027-03-01", last="2027-03-07")
    )
    before = len(office.groq.usage)
    answer = await office.ask("Ines", "@pm ¿quién está bloqueado y quién falta esta semana?")

    assert answer.text.startswith(
        "Tom espera la lista de sensores de Mei. (1 Mar) Ravi vuelve el 8 de marzo.\n• Tom is"
    )
    asked = [each for each in map(prompt_of, office.groq.requests[before:]) if "question" in each]
    assert len(asked) == 2


async def test_a_sentence_that_fails_is_dropped_and_the_rest_stands(office):
    def word(evidence):
        wait = of(evidence, "is held up")
        texts = [
            f"{wait['who']} is waiting for the sensor list.",
            f"{wait['waits_on']} is waiting on {wait['who']}.",
        ]
        return {"sentences": [{"text": text, "cites": [wait["id"]]} for text in texts], "unknown": None}

    office.groq.answer = answering(word)
    answer = await office.ask("Ines", "@pm who is blocked?")

    assert answer.text.startswith("Tom is waiting for the sensor list. (1 Mar)\n")
    assert "Mei is waiting" not in answer.text


async def test_the_model_may_say_that_the_evidence_does_not_tell(office):
    office.groq.answer = answering(
        lambda _: {"sentences": [], "unknown": "Nothing says what the alarms cost."}
    )
    assert (
        await office.ask("Ines", "@pm what do the freezer alarms cost?")
    ).text == "I have nothing on that."

    def partly(evidence):
        task = next(each for each in evidence if "freezer" in each.get("what", ""))
        sentence = {"text": f"{task['who']} is on the freezer alarms.", "cites": [task["id"]]}
        return {"sentences": [sentence], "unknown": "I can't tell when they will be done."}

    office.groq.answer = answering(partly)
    answer = await office.ask("Ines", "@pm when will the freezer alarms be done?")
    assert answer.text.startswith(
        "Tom is on the freezer alarms. (1 Mar) I can't tell when they will be done."
    )


@pytest.mark.parametrize(
    "chosen",
    [look_up("blockers", people=["P99"]), look_up("due", first="soon"), look_up("due", first="9999-12-31")],
)
async def test_a_look_up_that_cannot_be_meant_leaves_the_choice_to_the_rules(office, chosen):
    office.groq.answer = answering(lambda _: {"sentences": [], "unknown": None}, chosen)
    assert "Tom is waiting on Mei" in (await office.ask("Ines", "@pm who is blocked?")).text


async def test_a_briefing_that_the_model_chooses_is_private_and_not_worded(office):
    office.groq.answer = answering(None, look_up("needs_me"))
    (briefing,) = await office.say("Mei", "@pm was wartet auf mich?")
    assert briefing.only_for == office.person("Mei")
    assert "sensor list" in briefing.text

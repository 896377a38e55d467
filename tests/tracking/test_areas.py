"""The subjects that tasks share, which Home and the review both go by."""

from bot.tracking.areas import subjects


def shared(*tasks):
    return {each.name: each for each in subjects(tasks, fewest=2)}


def test_a_subject_knows_its_tasks_and_whether_it_is_a_name_or_a_noun():
    found = shared("tuned the LoRa gateway", "fixed the freezer", "LoRa retries", "moved the freezer")
    assert {name: (each.tasks, each.is_name, each.is_noun) for name, each in found.items()} == {
        "LoRa": ({0, 2}, True, False),
        "freezer": ({1, 3}, False, True),
    }


def test_a_gerund_may_be_a_noun_but_a_verb_that_opens_its_tasks_is_none():
    found = shared("billing export", "billing retries", "Deletar cidade", "Deletar posto")
    assert {name: each.may_be_noun for name, each in found.items()} == {"billing": True, "Deletar": False}


def test_the_name_of_an_event_is_no_subject():
    assert not shared("Portland trip", "travel to Portland")

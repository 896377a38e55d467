"""Tasks that are named in words too common to be a topic."""

from datetime import date

import pytest

from bot.language.reading import content_words, read

TODAY = date(2028, 6, 6)


@pytest.mark.parametrize("task", ["finish the plan", "write the will"])
@pytest.mark.parametrize(("heading", "kind"), [("Today", "doing"), ("Yesterday", "done")])
def test_one_heading_and_its_answer_are_an_update(heading, kind, task):
    assert [(item.kind, item.text) for item in read(f"{heading}: {task}", TODAY).items] == [(kind, task)]


@pytest.mark.parametrize(
    "text",
    ["Today: do the same", "Today: in the morning", "Today: nothing", "Today: thanks all"],
)
def test_chatter_and_empty_answers_are_not(text):
    assert not read(text, TODAY).items


def test_a_preposition_is_a_topic_only_as_a_noun():
    assert content_words("fix the till") == ("till",)
    assert content_words("refunds till Friday") == ("refund",)

"""Holding a sentence against the fields of the facts that it cites."""

from datetime import UTC, datetime

import pytest

from bot.tracking.facts import Fact, Status
from bot.tracking.reversals import reversal_in

AT = datetime(2027, 3, 1, tzinfo=UTC)
OPEN = Fact("a", "U1", Status.WORKING, "freezer alarms", AT)
DONE = Fact("b", "U2", Status.FINISHED, "shelf labels", AT)
WAIT = Fact("c", "U1", Status.BLOCKED, "need the sensor list", AT, waiting_on="U2")
OLD = Fact("d", "U3", Status.REPLACED, "photos go in S3", AT)
NEW = Fact("e", "U3", Status.DECIDED, "photos go on the file server", AT)


@pytest.mark.parametrize(
    ("sentence", "cites", "reversal"),
    [
        ("<@U1> has finished the freezer alarms.", [OPEN], "open work given as done"),
        ("Yes, it is done.", [OPEN], "open work given as done"),
        ("<@U1> is no longer blocked.", [WAIT], "open work given as done"),
        (
            "The shelf labels are done, and the freezer alarms are done.",
            [OPEN, DONE],
            "open work given as done",
        ),
        ("The shelf labels are still in progress.", [DONE], "finished work given as open"),
        ("<@U2> hasn't finished the shelf labels.", [DONE], "finished work given as open"),
        ("<@U2> is waiting on <@U1> for the sensor list.", [WAIT], "a wait the wrong way round"),
        ("<@U1> did the shelf labels.", [OPEN, DONE], "one person's work given as another's"),
        ("Photos go in S3.", [OLD], "a replaced decision given as current"),
    ],
)
def test_a_reversed_meaning_is_caught(sentence, cites, reversal):
    assert reversal_in(sentence, cites) == reversal


@pytest.mark.parametrize(
    ("sentence", "cites"),
    [
        ("The freezer alarms are not finished yet.", [OPEN]),
        ("<@U1> can't go on until the sensor list is delivered.", [WAIT]),
        ("<@U2> finished the shelf labels, and <@U1> is working on the freezer alarms.", [OPEN, DONE]),
        ("<@U1> is waiting on <@U2> for the sensor list.", [WAIT]),
        ("<@U2> owes the sensor list.", [WAIT]),
        ("Photos were originally to go in S3.", [OLD]),
        ("Photos go on the file server, not in S3.", [OLD, NEW]),
    ],
)
def test_an_honest_sentence_passes(sentence, cites):
    assert reversal_in(sentence, cites) is None

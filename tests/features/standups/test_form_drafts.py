"""What the standup form carries over from one day to the next."""

from shop import FORMATTER, TEAM

from bot.core.updates import Answers
from bot.features.standups.rules import LONGEST_ANSWER, boxed, with_unshown
from bot.features.standups.views import standup


def test_blockers_that_a_box_has_no_room_for_are_not_taken_out():
    lines = [f"waiting for part {number} of the {'very ' * 30}late delivery" for number in range(30)]
    filled = Answers(blockers="\n".join(lines))
    shown, _ = boxed(TEAM, filled.blockers)
    without_the_first = Answers(blockers=shown.partition("\n")[2])

    assert len(shown) <= LONGEST_ANSWER < len(filled.blockers)
    assert with_unshown(TEAM, without_the_first, filled).blockers.splitlines() == lines[1:]


def test_only_a_new_line_notifies_the_person_whom_it_mentions():
    old, new = "waiting on <@U1> for the keys", "waiting on <@U2> for the rota"
    text = standup(FORMATTER, "U3", Answers(blockers=f"{old}\n{new}"), carried_over={old}).text

    assert "waiting on Tom for the keys" in text
    assert new in text

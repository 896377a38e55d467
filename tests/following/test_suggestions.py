from dataclasses import replace

import pytest
from diary import blocked

from bot.domain.suggestions import comparable, is_precedent, jargon_of, same_trouble

JARGON = jargon_of(
    f"fleetbook {job} {number}" for number in range(10) for job in ("invoices", "login", "maps")
)


@pytest.mark.parametrize(
    ("earlier", "solution", "named"),
    [
        ("the depot lock was changed", "had a new one cut", True),
        ("no gate keys", None, True),
        ("the depot lock was changed", None, False),
        ("https://example.com/fleet/pull/3", "merged it", False),
        ("o portão não abre", "troquei a fechadura", False),
    ],
)
def test_an_earlier_blocker_is_named_only_if_it_is_close_or_has_a_solution(diary, earlier, solution, named):
    diary.post(0, blocked(earlier), by="Omar")
    diary.post(1, blocked("waiting for the gate keys"))
    solved = replace(diary.work("Omar")[0], solution=solution)
    assert is_precedent(solved, diary.work()[0], JARGON) is named


def test_a_longer_history_needs_a_closer_precedent():
    assert [same_trouble(size) for size in (0, 30, 3000, 10**6)] == pytest.approx([0.5, 0.5, 0.7, 0.75])


def test_jargon_is_what_a_team_says_both_often_and_in_much_of_its_work():
    assert {"fleetbook"} == JARGON
    assert not jargon_of(["fleetbook maps"] * 14)
    assert jargon_of(["maps"] * 15 + ["fleetbook"] * 150) == {"fleetbook"}


@pytest.mark.parametrize(
    ("other", "alike"),
    [
        ("published the Fleetbook roadmap", False),
        ("new icons, https://example.com/acme/fleetbook/pull/12", False),
        ("Fleetbook certificate renewal", True),
        ("rotated the TLS keys", True),
    ],
)
def test_sharing_jargon_does_not_make_work_alike(other, alike):
    assert comparable("the Fleetbook certificate has expired", other, JARGON) is alike
    assert comparable("the Fleetbook certificate has expired", other, frozenset())


@pytest.mark.parametrize(("solution", "named"), [("Fleetbook roadmap", False), ("Fleetbook keys cut", True)])
def test_a_solution_that_shares_only_jargon_with_its_blocker_is_not_passed_on(diary, solution, named):
    diary.post(0, blocked("no Fleetbook keys"), by="Omar")
    diary.post(1, blocked("waiting for the keys"))
    assert is_precedent(replace(diary.work("Omar")[0], solution=solution), diary.work()[0], JARGON) is named

from dataclasses import replace

import pytest
from diary import blocked

from bot.tracking.precedents import TeamJargon, comparable, is_precedent, precedent_similarity

IDIOM = TeamJargon.of(
    [f"fleetbook {job} {number}" for number in range(10) for job in ("invoices", "login", "maps")]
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
    assert is_precedent(solved, diary.work()[0], IDIOM) is named


def test_a_longer_history_needs_a_closer_precedent():
    assert [precedent_similarity(size) for size in (0, 30, 3000, 10**6)] == pytest.approx(
        [0.5, 0.5, 0.7, 0.75]
    )


def test_jargon_is_what_a_team_says_both_often_and_in_much_of_its_work():
    assert IDIOM.jargon == {"fleetbook"}
    assert not TeamJargon.of(["fleetbook maps"] * 14).jargon
    assert TeamJargon.of(["maps"] * 15 + ["fleetbook"] * 150).jargon == {"fleetbook"}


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
    assert comparable("the Fleetbook certificate has expired", other, IDIOM) is alike
    assert comparable("the Fleetbook certificate has expired", other, TeamJargon())


@pytest.mark.parametrize(("solution", "named"), [("Fleetbook roadmap", False), ("Fleetbook keys cut", True)])
def test_a_solution_that_shares_only_jargon_with_its_blocker_is_not_passed_on(diary, solution, named):
    diary.post(0, blocked("no Fleetbook keys"), by="Omar")
    diary.post(1, blocked("waiting for the keys"))
    assert is_precedent(replace(diary.work("Omar")[0], solution=solution), diary.work()[0], IDIOM) is named


def test_in_a_channel_of_another_language_even_text_without_accents_must_share_words():
    portuguese = TeamJargon.of(["revisão", "migração", "reunião", "testes"])
    english = TeamJargon.of(["Zürich depot", "José's laptop", "shelf labels"])

    assert not comparable("aula o dia todo", "seguindo o modelo do figma", portuguese)
    assert comparable("testes do cadastro", "cadastro com testes novos", portuguese)
    assert comparable("the certificate has expired", "rotated the TLS keys", english)

"""The people and their work are invented."""

import json
import math
from dataclasses import asdict, replace
from datetime import UTC, datetime, timedelta
from itertools import count

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.core.records import Hit, Record, RecordKind
from bot.tracking.fit import DEFAULT_WEIGHTS, Confidence, Signals, Weights, learn, rank, relevant, signals

NOW = datetime(2026, 5, 11, 12, tzinfo=UTC)
TEAM = ("ines", "kofi", "yuki")
TASK = "print barcode labels"
_ids = count()


def did(person, similarity, text="something else", days=1, kind=RecordKind.TASK, **fields):
    """A record, and how near to the task Hindsight found it."""
    then = NOW - timedelta(days=days)
    return Record(str(next(_ids)), kind, person, text, then, then, **fields), similarity


def given_to(person, similarity, **fields):
    return did(person, similarity, kind=RecordKind.VERDICT, **fields)


def view(history):
    return [record for record, _ in history], [Hit(record.id, near) for record, near in history if near]


def measured(*history, team=TEAM):
    everyone_posted = [did(person, 0) for person in team]
    return signals(TASK, team, *view([*history, *everyone_posted]), NOW)


def ranked(*history, weights=DEFAULT_WEIGHTS, team=TEAM):
    return rank(measured(*history, team=team), weights)


def passing(*history, bank_size=10, task=TASK):
    return [record.person for record, _ in relevant(task, *view(history), bank_size)]


def test_one_real_match_beats_a_long_list_of_unrelated_tasks():
    assert ranked(did("yuki", 0.35), *(did("ines", 0.24) for _ in range(40))).people[0] == "yuki"


def test_one_close_match_beats_many_faint_ones():
    assert ranked(did("yuki", 0.65), *(did("ines", 0.32) for _ in range(10))).people[0] == "yuki"


def test_old_evidence_beats_having_just_been_given_other_work():
    others = [given_to("ines", 0.16, days=0) for _ in range(4)]
    assert ranked(did("yuki", 0.45, days=60), *others).people[0] == "yuki"


def test_of_equal_matches_the_newer_wins():
    assert ranked(did("ines", 0.6, days=80), did("kofi", 0.6, days=3)).people[:2] == ("kofi", "ines")


def test_an_accepted_verdict_is_evidence_and_a_finished_one_more_so():
    history = did("ines", 0.6), given_to("kofi", 0.6), given_to("yuki", 0.6, finished=NOW)
    assert ranked(*history).people == ("yuki", "kofi", "ines")


def test_an_override_outweighs_any_amount_of_history():
    expert = [did("ines", 0.9, days=days) for days in range(30)]
    assert ranked(*expert, given_to("kofi", 0.7, days=200, passed_over="ines")).people[0] == "kofi"


@pytest.mark.parametrize("similarity", [0.3, 0.5])
def test_an_override_does_not_reach_into_the_other_persons_own_field(similarity):
    assert ranked(did("ines", 0.9), given_to("kofi", similarity, passed_over="ines")).people[0] == "ines"


def test_the_latest_override_stands():
    first = given_to("kofi", 0.9, days=9, passed_over="yuki")
    assert ranked(given_to("yuki", 0.7, days=2, passed_over="kofi"), first).people[0] == "yuki"


@pytest.mark.parametrize("days", [(9, 2), (2, 9)])
def test_a_chain_of_overrides_holds_in_whichever_order_it_was_made(days):
    expert = [did("ines", 0.9, days=age) for age in range(30)]
    top = given_to("yuki", 0.7, days=days[0], passed_over="kofi")
    bottom = given_to("kofi", 0.7, days=days[1], passed_over="ines")
    assert ranked(*expert, top, bottom).people == ("yuki", "kofi", "ines")


def test_the_oldest_override_in_a_circle_gives_way():
    circle = [("yuki", "kofi", 9), ("kofi", "ines", 5), ("ines", "yuki", 2)]
    history = [given_to(chosen, 0.7, days=days, passed_over=other) for chosen, other, days in circle]
    assert ranked(*history).people == ("kofi", "ines", "yuki")


def test_an_override_in_favour_of_someone_who_has_left_changes_nothing():
    assert ranked(did("yuki", 0.6), given_to("gone", 0.9, passed_over="yuki")).people[0] == "yuki"


def test_without_hindsight_wording_decides():
    history = did("yuki", 0, "barcode scanner driver"), did("ines", 0, "roster for June")
    assert ranked(*history).people[0] == "yuki"
    assert passing(*history) == ["yuki"]


@pytest.mark.parametrize(
    ("history", "confidence"),
    [
        ([], Confidence.LOW),
        ([did("kofi", 0.34)], Confidence.LOW),
        ([did("kofi", 0.55)], Confidence.MEDIUM),
        ([did("kofi", 0.7), did("kofi", 0.6)], Confidence.HIGH),
        ([did("kofi", 0.8), did("ines", 0.8)], Confidence.LOW),
    ],
    ids=["nothing", "faint", "one match", "two close matches", "toss-up"],
)
def test_confidence_needs_both_evidence_and_a_lead(history, confidence):
    assert ranked(*history).confidence is confidence


def test_being_the_only_candidate_is_no_ground_for_confidence():
    assert ranked(did("kofi", 0.3), team=["kofi"]).confidence is Confidence.LOW


def test_no_candidates_make_an_empty_ranking():
    assert ranked(did("kofi", 0.9), team=[]).people == ()


def test_a_record_both_recalled_and_recent_counts_once():
    twice = did("kofi", 0.6)
    assert measured(twice, twice) == measured(twice)


def test_a_team_that_assigns_by_who_is_active_teaches_that_but_not_in_one_verdict():
    case = measured(did("ines", 0.6), *(given_to("kofi", 0) for _ in range(5)))
    weights = learn(DEFAULT_WEIGHTS, case, "kofi")
    assert rank(case, weights).people[0] == "ines"
    for _ in range(20):
        weights = learn(weights, case, "kofi")
    assert rank(case, weights).people[0] == "kofi"


def test_evidence_never_comes_to_count_against_anyone():
    weights = DEFAULT_WEIGHTS
    for _ in range(200):
        weights = learn(weights, measured(did("ines", 0.8)), "kofi")
    shares = ranked(did("ines", 0.8), weights=weights).shares
    assert shares["ines"] >= shares["kofi"]


def test_choosing_a_stranger_teaches_nothing():
    assert learn(DEFAULT_WEIGHTS, measured(did("ines", 0.8)), "stranger") == DEFAULT_WEIGHTS


def test_signals_and_weights_are_stored_as_json_with_no_text():
    case = measured(did("ines", 0.8, "barcode fonts"), given_to("kofi", 0.8, passed_over="ines"))
    weights = learn(DEFAULT_WEIGHTS, case, "kofi")
    stored = json.dumps([asdict(case), asdict(weights)])
    old_case, old_weights = json.loads(stored)
    assert rank(Signals(**old_case), Weights(**old_weights)) == rank(case, weights)
    assert "barcode" not in stored


def test_signals_from_another_release_are_ignored():
    case = Signals({"ines": {"retired": 9.0}, "kofi": {"closest": 1.0}}, {})
    weights = learn(Weights({"retired": 5.0}, {"retired": {"retired": 1.0}}), case, "kofi")
    assert rank(case, weights).people == ("kofi", "ines")


histories = st.lists(
    st.builds(
        did,
        st.sampled_from(TEAM),
        st.floats(0, 1),
        st.sampled_from(["", "barcode labels", "打印条码"]),
        st.integers(-400, 20_000),
        st.sampled_from([RecordKind.TASK, RecordKind.VERDICT, RecordKind.TICKET]),
        passed_over=st.sampled_from([None, *TEAM]),
    ),
    max_size=8,
)


@given(histories, st.sampled_from(TEAM))
def test_shares_add_up_whatever_the_history_and_its_order(history, chosen):
    weights = learn(DEFAULT_WEIGHTS, measured(*history), chosen)
    ranking = ranked(*history, weights=weights)
    assert math.isclose(sum(ranking.shares.values()), 1)
    assert ranking == ranked(*reversed(history), weights=weights)


def test_the_gate_passes_weaker_matches_too_strongest_first():
    assert passing(did("ines", 0.42), did("kofi", 0.85), did("yuki", 0.22)) == ["kofi", "ines"]


def test_the_gate_rises_with_the_size_of_the_bank():
    assert passing(did("ines", 0.4), bank_size=20) == ["ines"]
    assert passing(did("ines", 0.4), bank_size=20_000) == []


def test_an_everyday_verb_in_common_does_not_open_the_gate():
    assert passing(did("ines", 0, "moved the cron jobs"), task="move the aquarium") == []


def test_a_record_that_is_not_retained_yet_passes_on_its_words():
    assert passing(did("ines", 0.2), did("kofi", 0, "printing barcode labels for jars")) == ["kofi"]


def test_a_hit_that_the_ledger_no_longer_holds_is_ignored():
    record, _ = did("ines", 0)
    assert relevant(TASK, [replace(record, id="kept")], [Hit("deleted", 0.9)], 2) == []

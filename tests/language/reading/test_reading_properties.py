from contextlib import suppress
from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.core.errors import UserError
from bot.core.updates import Kind
from bot.language.cues import cue, pattern, plain
from bot.language.dates.grammar import parse_day
from bot.language.reading import content_words, parse_absence, read, split_due
from bot.language.reading.items import MAX_ITEM_LENGTH
from bot.language.reading.lines import MAX_LENGTH
from bot.language.reading.reader import MAX_ITEMS
from bot.language.word_lists import languages

TUESDAY = date(2028, 6, 6)
PIECES = [
    *[
        "Today:",
        "Yesterday:",
        "Blockers:",
        "T:",
        "B:",
        "OOO:",
        "*Next*",
        "\n",
        "\n- ",
        "\n  - ",
        "\n    - ",
        "[x]",
    ],
    *[
        "✅",
        "🚧",
        "~",
        "`",
        "```",
        ">",
        "(",
        ")",
        ",",
        ".",
        "?",
        "-",
        "\0",
        "İ",
        "ß",
        "请假",
        "周五前",
        "<@U7>",
    ],
    *[
        "off",
        "back",
        "from",
        "until",
        "by",
        "for",
        "Friday",
        "next week",
        "31",
        "3/4",
        "29 Feb",
        "0",
        "99 days",
    ],
    *[
        "I'm",
        "sick",
        "my son",
        "done",
        "and",
        "but",
        "so",
        "same",
        "none",
        "waiting on",
        "blocked",
        "seat map",
    ],
    *["https://example.com/a", "[a](https://example.com)"],
]
messages = st.lists(st.sampled_from(PIECES) | st.text(max_size=4), max_size=25).map(" ".join)
days = st.dates(date(2000, 1, 1), date(2100, 1, 1))
tasks = st.lists(st.sampled_from(["seat map", "gift cards", "kiosk fonts"]), min_size=1, unique=True)
quick = settings(derandomize=True, deadline=None, max_examples=150, database=None)


@quick
@given(messages, days)
def test_any_message_gives_well_formed_items(text, today):
    reading = read(text, today)
    assert not (reading.no_blockers and any(item.kind is Kind.BLOCKER for item in reading.items))
    for item in reading.items:
        assert 0 < len(item.text) <= MAX_ITEM_LENGTH
        assert "\n" not in item.text
        assert item.away is None or max(item.away.first, today) <= item.away.last
        assert item.waiting_on is None or f"<@{item.waiting_on}>" in item.text


@quick
@given(messages, days)
def test_any_words_after_a_command_give_a_value_or_a_users_error(text, today):
    with suppress(UserError):
        assert len(split_due(text, today)[0]) <= len(text)
    with suppress(UserError):
        assert isinstance(parse_day(text, today), date | None)
    with suppress(UserError):
        period = parse_absence(text, today)
        assert period is None or period.first <= period.last


@quick
@given(messages | st.text())
def test_folding_keeps_every_position(text):
    assert len(plain(text)) == len(text)


@quick
@given(messages)
def test_nothing_in_a_quote_is_read(text):
    assert not read("".join(f"> {line}\n" for line in text.replace("`", "").splitlines()), TUESDAY).is_update


@quick
@given(
    tasks, st.sampled_from("-*•"), st.sampled_from(["\n", "\r\n", "\n\n"]), st.sampled_from(["", "  ", "\t"])
)
def test_the_way_a_list_is_typed_changes_nothing(tasks, bullet, line_end, indent):
    text = line_end.join(["Today:", *(f"{indent}{bullet} {task}" for task in tasks)])
    assert [item.text for item in read(text, TUESDAY).items] == tasks


def test_a_long_list_does_not_hide_the_blocker_after_it():
    text = "Today:\n" + "".join(f"- rewire kiosk {n}\n" for n in range(300)) + "Blockers: no ladder"
    assert [item.kind for item in read(text, TUESDAY).items] == [Kind.DOING] * MAX_ITEMS + [Kind.BLOCKER]


def test_text_beyond_slacks_limit_is_not_read():
    assert not read(" " * MAX_LENGTH + "Blockers: no ladder", TUESDAY).is_update


@pytest.mark.parametrize("mask", "@§")
def test_a_run_of_one_mask_is_searched_once_and_not_from_each_letter(mask):
    assert [match.start() for match in pattern(f"<<{mask}").finditer(mask * 9)] == [0]


def test_nesting_of_any_depth_is_one_task():
    text = "Today:\n" + "".join(f"{' ' * depth}- rewire kiosk {depth}\n" for depth in range(200))
    assert [item.text for item in read(text, TUESDAY).items] == ["rewire kiosk 0"]


def test_every_entry_of_every_language_compiles_and_cannot_match_nothing():
    tables = [(table, entries) for each in languages() for table, entries in each.items()]
    names = {
        f"{table}.{key}" for table, entries in tables if table not in ("parts", "words") for key in entries
    }
    assert [name for name in names if cue(name).fullmatch("")] == []


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Still working on the refund emails", "finished refund email"),
        ("waiting on <@U7> for floor plans :pray:", "Floor plans"),
        ("Sigo con la migración", "migraciones"),
        ("继续修复座位图", "座位图"),
    ],
)
def test_content_words_leave_out_grammar_and_progress(one, other):
    assert content_words(one) == content_words(other) != ()

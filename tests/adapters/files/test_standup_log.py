import json
from datetime import UTC, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.adapters.files import standup_log
from bot.adapters.files.standup_log import Clicked, Deactivated, Deleted, Edited, Said, TimePasses, read_log
from bot.core.errors import UserError

AT = datetime(2028, 6, 20, 10, tzinfo=UTC)
ROW = {"date": "2028-06-20", "author": "Zoë", "text": "Today: café menu"}


def jsonl(*rows):
    return "".join(
        (row if isinstance(row, str) else json.dumps(row, ensure_ascii=False)) + "\n" for row in rows
    )


@pytest.fixture
def log(tmp_path):
    def saved(content):
        path = tmp_path / "team.jsonl"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_log(path)

    return saved


def test_every_kind_of_line_is_read_with_its_number(log):
    day = {"date": "2028-06-20"}
    rows = [
        {**ROW, "id": 1, "team": "#kiosk", "mood": "ignored"},
        {**ROW, "thread": "1"},
        {**day, "edit": 1, "text": "b"},
        {**day, "delete": 1},
        {**day, "author": "Zoë", "click": "Pick someone else", "value": "Noor"},
        {**day, "person": "Noor", "active": False},
        day,
    ]
    assert log(jsonl(*rows)) == [
        Said(AT, "Zoë", ROW["text"], "kiosk", "1", number=1),
        Said(AT, "Zoë", ROW["text"], "kiosk", None, "1", number=2),
        Edited(AT, "1", "b", number=3),
        Deleted(AT, "1", number=4),
        Clicked(AT, "Zoë", "Pick someone else", "Noor", number=5),
        Deactivated(AT, "Noor", number=6),
        TimePasses(AT, number=7),
    ]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", "\n \n"])
def test_a_file_reads_the_same_however_it_was_saved(log, encoding, line_end):
    lines = log(jsonl(ROW, ROW).replace("\n", line_end).encode(encoding))
    assert [(line.author, line.text) for line in lines] == [("Zoë", "Today: café menu")] * 2


@pytest.mark.parametrize(
    "spelling",
    [
        *["2028-06-20T10:00Z", "2028-06-20 12:00:00+02:00", "2028/6/20", "20.06.2028", "6/20/28 10:00 AM"],
        *["20 June 2028", "Tue, 20 Jun 2028 06:00:00 -0400", "June 20th, 2028", AT.timestamp(), "20280620"],
    ],
)
def test_other_spellings_of_a_date_are_the_same_moment(log, spelling):
    assert log(jsonl({**ROW, "date": spelling}))[0].at == AT


def test_one_clear_date_settles_the_order_of_day_and_month(log):
    assert log(jsonl({"date": "07/06/2028"}, {"date": "20/06/2028"}))[0].at.month == 6


def test_a_bare_date_keeps_its_place_after_a_later_time_that_day(log):
    first, second = log(jsonl({**ROW, "date": "2028-06-20T15:00"}, ROW))
    assert second.at == first.at


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ('{"date": "2028-06-20", "author": ', "not valid JSON"),
        ("[1, 2]", "not a JSON object"),
        ('{"a": ' + "[" * 100_000, "nested more than 64"),
        ('{"a": ' + "9" * 5000 + "}", "number too long"),
        ({"author": "Zoë", "text": "a"}, '"date" is missing'),
        ({**ROW, "date": "midsummer"}, "'midsummer' is not a date"),
        ({**ROW, "date": "07/08/2028"}, "day first or month first"),
        ({**ROW, "date": "2028-06-19"}, "before line 1"),
        ({**ROW, "author": " "}, '"author" is missing'),
        ({**ROW, "text": ["a"]}, '"text" is missing, or is not text'),
        ({**ROW, "text": "a" * 40_001}, "40,000"),
        ({**ROW, "id": "a"}, "already used on line 1"),
        ({**ROW, "thread": "b"}, "no earlier message"),
        ({**ROW, "thread": "a", "team": "other"}, "replies to a message in #standup"),
        ({**ROW, "edit": "b"}, "no earlier message"),
        ({"date": "2028-06-20", "person": "Noor"}, '"active": false'),
        ({"date": "2028-06-20", "user": "Zoë", "message": "a"}, '"author" is missing'),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_broken_line_is_named_with_its_cause(log, row, cause):
    with pytest.raises(UserError, match=r"team\.jsonl, line 3: ") as refusal:
        log(jsonl({**ROW, "id": "a"}, "", row))
    assert cause in str(refusal.value)


def test_damaged_text_is_never_garbled_without_a_word(log, tmp_path, capsys):
    log(jsonl(ROW).encode() + jsonl(ROW).encode("cp1252"))
    assert "not UTF-8, so read as cp125" in capsys.readouterr().err
    with pytest.raises(UserError, match="line 2: not readable as text in utf-8"):
        read_log(tmp_path / "team.jsonl", "utf-8")


def test_half_an_emoji_does_not_spoil_its_message(log):
    assert log('{"date": "2028-06-20", "author": "Zoe", "text": "cut \\ud83d"}')[0].text == "cut ?"


def test_a_missing_empty_or_oversized_file_is_refused(log, tmp_path, monkeypatch):
    with pytest.raises(UserError, match="cannot be read"):
        read_log(tmp_path / "absent.jsonl")
    with pytest.raises(UserError, match="is empty"):
        log("\n")
    monkeypatch.setattr(standup_log, "MAX_BYTES", 10)
    with pytest.raises(UserError, match="larger than the limit"):
        log(jsonl(ROW))


@settings(derandomize=True, deadline=None, max_examples=60)
@given(text=st.text(st.characters(codec="utf-8", exclude_characters="\0\r")))
def test_any_message_survives_the_file(tmp_path_factory, text):
    path = tmp_path_factory.getbasetemp() / "any.jsonl"
    path.write_text(jsonl({**ROW, "text": text}), "utf-8")
    assert read_log(path)[0].text == text


def test_a_ticket_or_a_pull_request_changes_only_what_its_line_gives(log):
    ticket, pull = log(
        jsonl(
            {"date": "2028-06-20", "ticket": "pay-12", "state": "Doing", "due": "2028-06-23", "title": None},
            {"date": "2028-06-20", "pull": "acme/pay#41", "author": "Zoë"},
        )
    )

    assert (ticket.key, ticket.changes) == ("PAY-12", {"state": "doing", "due": AT.date().replace(day=23)})
    assert (pull.project, pull.is_pull, pull.changes) == ("acme/pay", True, {"author": "Zoë"})


@pytest.mark.parametrize(
    ("fields", "fix"),
    [({"pull": "41"}, "like acme/pay#41"), ({"ticket": "PAY-1", "state": "merged"}, "one of todo, doing")],
)
def test_a_wrong_key_or_state_is_refused_with_the_fix(log, fields, fix):
    with pytest.raises(UserError, match=f"line 1: .*{fix}"):
        log(jsonl({"date": "2028-06-20", **fields}))

"""Slack exports, and the command that reads both kinds of file. The people are invented."""

import json
import zipfile

import pytest

from bot.adapters.files import archive
from bot.adapters.files.slack_export import is_export, read_export
from bot.adapters.files.standup_log import read_lines
from bot.core.errors import UserError
from standup_pm.commands.read import read

FILES = {
    "users.json": [
        {"id": "U1", "name": "noor", "real_name": "Noor Haddad", "tz": "Pacific/Auckland"},
        {"id": "U2", "profile": {"display_name": "Kit"}, "tz": "Mars/Olympus", "deleted": True},
        {"id": "U3", "profile": {"display_name": "Kit"}},
    ],
    "channels.json": [{"id": "C1", "name": "café", "members": ["U1", "U2", "U3"]}],
    "dms.json": [{"id": "D1"}],
    "D1/2028-06-06.json": "never opened",
    "café/2028-06-07.json": [
        {"ts": "1843999200.000200", "user": "U3", "thread_ts": "1843912800.000100", "text": "ask <@U2>"},
        {"ts": "1843999300.000100", "user": "U9", "user_profile": {"real_name": "Guest"}, "text": "hello"},
        {
            "ts": "1843999400.000100",
            "subtype": "bot_message",
            "text": "Noor Haddad posted an update\nYesterday: seat map\nToday: refunds",
        },
    ],
    "café/2028-06-06.json": [
        {"ts": "1843900000.000100", "user": "U1", "subtype": "channel_join", "text": "joined"},
        {"ts": "1843912800.000100", "user": "U1", "text": "off tomorrow"},
    ],
}


@pytest.fixture
def zipped(tmp_path):
    def saved(files, top=""):
        path = tmp_path / "export.zip"
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as file:
            for name, value in files.items():
                file.writestr(top + name, value if isinstance(value, str | bytes) else json.dumps(value))
        return path

    return saved


def test_an_export_gives_people_and_each_channels_messages_in_order(zipped):
    export = read_export(zipped(FILES))
    (channel,) = export.channels
    assert (channel.id, channel.name, channel.members) == ("C1", "café", ("U1", "U2", "U3"))
    assert [message.author for message in channel.messages] == ["U1", "U3", "U9", "U1"]
    assert (export.people["U2"].active, export.people["U2"].timezone) == (False, "UTC")
    assert export.people["U9"].name == "Guest"


def test_a_rezipped_or_unpacked_export_reads_the_same(zipped, tmp_path):
    clean = read_export(zipped(FILES))
    path = zipped(
        {**FILES, "__MACOSX/channels.json": b"\0\5", "café/._2028-06-06.json": b"\0\5"}, "My export/"
    )
    assert read_export(path) == clean
    with zipfile.ZipFile(path) as file:
        file.extractall(tmp_path / "unpacked")
    assert read_lines(tmp_path / "unpacked") == read_lines(path)


def test_a_folder_whose_name_was_garbled_by_unpacking_is_still_its_channels(zipped, tmp_path):
    with zipfile.ZipFile(path := zipped(FILES)) as file:
        file.extractall(unpacked := tmp_path / "unpacked")
    (unpacked / "café").rename(unpacked / "caf├⌐")
    assert read_export(unpacked) == read_export(path)


def test_a_trackers_export_is_not_taken_for_slacks(zipped, tmp_path):
    (table := tmp_path / "tasks.csv").write_text("PK,id,created,assignee,title\n")
    assert not is_export(table)
    with pytest.raises(UserError, match=r"is a spreadsheet.*Save it as CSV"):
        read_export(zipped({"xl/workbook.xml": ""}).rename(tmp_path / "tasks.xlsx"))


def test_as_a_log_people_have_unique_names_and_replies_keep_their_parent(zipped):
    parent, reply, *_ = read_lines(zipped(FILES))
    assert (reply.author, reply.text, reply.thread) == ("Kit 2", "ask @Kit", parent.id)


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"notes.json": []}, "has no channels.json"),
        ({**FILES, "café/2028-06-08.json": '[\n{"ts": }]'}, "2028-06-08.json, line 2: not valid JSON"),
        ({**FILES, "café/2028-06-08.json": {"ts": "1"}}, "2028-06-08.json: not a list"),
        ({**FILES, "channels.json": ""}, "channels.json: is empty"),
        ({**FILES, "café/2028-06-08.json": "[" * 5000}, "nested more than 64"),
        ({**FILES, "users.json": [{"name": "noor"}]}, 'users.json: entry 1 has no "id"'),
        ({**FILES, "café/2028-06-08.json": " " * 11_000_000}, "over 200 times its size"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_export_is_refused_with_the_file_and_the_cause(zipped, files, cause):
    with pytest.raises(UserError, match=cause):
        read_export(zipped(files))


@pytest.mark.parametrize("limit", ["MAX_FILES", "MAX_FILE_BYTES", "MAX_TOTAL_BYTES"])
def test_an_export_beyond_a_limit_is_refused(zipped, monkeypatch, limit):
    monkeypatch.setattr(archive, limit, 2)
    with pytest.raises(UserError, match="MB"):
        read_export(zipped(FILES))


def test_a_download_that_was_cut_short_is_refused(zipped):
    path = zipped(FILES)
    path.write_bytes(path.read_bytes()[:200])
    with pytest.raises(UserError, match="not a whole ZIP"):
        read_lines(path)


def printed(capsys):
    return [json.loads(line) for line in capsys.readouterr().out.splitlines()]


def test_read_resolves_days_in_the_authors_own_zone(zipped, capsys):
    read(zipped(FILES), as_json=True)
    first = printed(capsys)[0]
    assert (first["author"], first["date"]) == ("Noor Haddad", "2028-06-06T14:00:00Z")
    assert first["items"][0]["first"] == "2028-06-08"


@pytest.fixture
def log(tmp_path):
    rows = [
        {"author": "Noor", "id": "a", "text": "Blockers: waiting on @Kit Lee for [red]plans[/red]"},
        {"author": "Kit Lee", "text": "/assign refunds"},
        {"edit": "a", "text": "Blockers: none"},
        {"author": "Kit Lee", "text": "@Noor is off tomorrow"},
    ]
    path = tmp_path / "team.jsonl"
    path.write_text("\n".join(json.dumps({"date": "2028-06-06", **row}) for row in rows))
    return path


def test_read_gives_one_line_for_each_message_and_knows_people_by_name(log, capsys):
    read(log, as_json=True)
    assert [line["items"] for line in printed(capsys)] == [
        [{"kind": "blocker", "text": "waiting on @Kit Lee for [red]plans[/red]", "waiting_on": "Kit Lee"}],
        [],
    ]


def test_read_shows_the_days_that_are_called_off(tmp_path, capsys):
    log = tmp_path / "log.jsonl"
    log.write_text(json.dumps({"author": "Noor", "date": "2028-06-06", "text": "no longer off on Friday"}))

    read(log, as_json=True)
    assert printed(capsys)[0]["called_off"] == [{"first": "2028-06-09", "last": "2028-06-09"}]
    read(log)
    assert "no longer away on Fri 9 Jun" in capsys.readouterr().out


def test_read_shows_people_the_words_as_they_were_written(log, capsys):
    read(log)
    out = capsys.readouterr().out
    assert "[red]plans[/red]" in out
    assert "Messages: 2, updates: 1, blocker: 1" in out


@pytest.mark.parametrize(
    ("name", "folder"),
    [
        ("diseño", "disen\u0303o"),
        ("qualität", "qualit├n\u0303t"),
        ("qualität", "qualitÃ¤t"),
        ("qualität", "Qualität"),
        ("касса", "касса".encode("cp866").decode("cp437")),
        ("设计", "设计".encode("gbk").decode("cp437")),
    ],
)
def test_a_channel_is_found_however_its_folder_is_spelt(zipped, capsys, name, folder):
    day = [{"ts": "1843912800.000100", "user": "U1", "text": "off tomorrow"}]
    files = {"channels.json": [{"id": "C1", "name": name}], f"{folder}/2028-06-06.json": day}
    assert [(line.team, line.text) for line in read_lines(zipped(files))] == [(name, "off tomorrow")]
    assert not capsys.readouterr().err


def test_all_that_is_left_out_of_an_export_is_named(zipped, capsys):
    files = {
        **FILES,
        "channels.json": [*FILES["channels.json"], {"id": "C2", "name": "设计"}],
        "__/2028-06-06.json": "never opened",
        "café/2028-06-08.json.txt": [],
        "2028-06-09.json": [],
        "café/2028-06-10.json": [
            {"ts": "1844000000.000100", "user": "U1", "subtype": "file_share"},
            {"ts": "1844000001.000100", "subtype": "bot_message", "text": "Yesterday: maps\nToday: refunds"},
        ],
    }
    read_export(zipped(files))
    notices = capsys.readouterr().err
    for named in ("'D1', '__'", "'设计'", "2028-06-08.json.txt", "2028-06-09.json"):
        assert named in notices
    for counted in ("not messages (1 ", "a file alone (1 ", "exactly one member (1 "):
        assert counted in notices


def test_a_nul_is_dropped_from_a_message(zipped):
    day = [{"ts": "1844000000.000100", "user": "U1", "text": "off tomorrow\0"}]
    assert read_lines(zipped({**FILES, "café/2028-06-08.json": day}))[-1].text == "off tomorrow"

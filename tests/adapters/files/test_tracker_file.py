"""The people and their work are invented."""

from datetime import UTC, datetime

import pytest

from bot.adapters.files.tracker import Ticket, read_tracker
from bot.core.errors import UserError

HEADINGS = "id,created,resolved,assignee,title\n"


def at(*parts):
    return datetime(2026, *parts, tzinfo=UTC)


@pytest.fixture
def read(tmp_path):
    def read(text, encoding="utf-8", **options):
        path = tmp_path / "tasks.csv"
        path.write_bytes(text.encode(encoding))
        return read_tracker(path, **options)

    return read


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("separator", ",;\t")
def test_separators_and_encodings_read_alike(read, separator, encoding):
    text = f"{HEADINGS}K-1,2026-03-02,2026-03-04,Inês,Café till\r\n".replace(",", separator)
    assert read(text, encoding) == [Ticket("K-1", "Café till", at(3, 2), at(3, 4), "Inês", 2)]


def test_jira_export(read):
    assert read(
        "Summary,Issue id,Issue key,Assignee,Assignee Id,Created,Resolved,Labels,Labels,Description\n"
        f'Jar labels,10001,K-1,Kofi,a1,02/Mar/26 12:05 AM,04/Mar/26 4:30 PM,a,b,"log:\n{"x" * 200_000}"\n'
        "Till drawer,10002,K-2,Unassigned,,15/Mar/26 12:05 PM,,,,\n"
    ) == [
        Ticket("K-1", "Jar labels", at(3, 2, 0, 5), at(3, 4, 16, 30), "Kofi", 2),
        Ticket("K-2", "Till drawer", at(3, 15, 12, 5), None, None, 4),
    ]


def test_linear_export(read):
    assert read(
        "ID,Team,Title,Status,Assignee,Created,Completed,Canceled\n"
        "K-1,Shop,Jar labels,Done,kofi@example.com,2026-03-02T09:05:00.000Z,"
        "Wed Mar 04 2026 10:00:00 GMT+0100 (Central European Standard Time),\n"
    ) == [Ticket("K-1", "Jar labels", at(3, 2, 9, 5), at(3, 4, 9), "kofi@example.com", 2)]


def test_a_repeated_column_gives_its_first_value(read):
    [ticket] = read("Key,Summary,Assignee,Assignee,Created\nK-1,Jar labels,,Kofi,2026-03-02\n")
    assert ticket.assignee == "Kofi"


def test_titles_blank_rows_and_the_headings_of_a_joined_file_are_skipped(read):
    text = f"Our tasks\n\n{HEADINGS}1,2026-03-02,,Kofi,a\n,,,,\n{HEADINGS}2,2026-03-03,,Kofi,b\n"
    assert [ticket.id for ticket in read(text)] == ["1", "2"]


def test_an_ambiguous_date_is_named_until_an_option_settles_it(read):
    text = f"{HEADINGS}1,03/04/2026,,Kofi,a\n"
    with pytest.raises(UserError, match=r"tasks.csv, line 2: created '03/04/2026'.*--day-first"):
        read(text)
    assert read(text, day_first=True)[0].created == at(4, 3)
    assert read(text, day_first=False)[0].created == at(3, 4)


def test_another_date_in_the_file_settles_the_order(read):
    assert read(f"{HEADINGS}1,03/04/2026,04/25/2026,Kofi,a\n")[0].created == at(3, 4)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "the file is empty"),
        (HEADINGS, "line 1: no tasks"),
        ("id,created,title\n1,2026-03-02,a\n", "line 1: no column for assignee"),
        (f"{HEADINGS}1,soon,,Kofi,a\n", "line 2: created 'soon' is not a date"),
        (f"{HEADINGS}1,,,Kofi,a\n", "line 2: created is empty"),
        (f"{HEADINGS}1,2026-03-02,,Kofi,jars, lids\n", "line 2: 6 values under 5 headings"),
        (f'{HEADINGS}1,2026-03-02,,Kofi,"jars\n2,2026-03-02,,Kofi,b\n', "line 2: a quoted value is not"),
    ],
)
def test_a_bad_file_is_refused_with_its_line_and_cause(read, text, message):
    with pytest.raises(UserError, match=message):
        read(text)


@pytest.mark.parametrize(
    ("headings", "created", "status"),
    [
        ("Summary,Issue key,Assignee,Created,Status,Updated,Resolved", "02/Feb/26 3:05 PM", "Done"),
        (
            "Resumen,Clave de incidencia,Persona asignada,Creada,Estado,Actualizada,Resuelta",
            "02/feb/26 15:05",
            "Listo",
        ),
        (
            "Resumo,Chave da item,Responsável,Criado,Status,Atualizado(a),Resolvido",
            "02/fev/26 3:05 PM",
            "Concluído",
        ),
        (
            "Résumé,Clé de ticket,Personne assignée,Création,État,Mise à jour,Résolu",
            "02/févr./26 15:05",
            "Terminé(e)",
        ),
        (
            "Zusammenfassung,Schlüssel,Bearbeiter,Erstellt,Status,Aktualisiert,Erledigt",
            "02.02.26 15:05",
            "Fertig",
        ),
        ("概要,问题关键字,经办人,创建日期,状态,已更新,已解决", "02/二月/26 3:05 下午", "完成"),
        ("Тема,Ключ проблемы,Исполнитель,Создано,Статус,Обновлено,Дата решения", "02/фев/26 15:05", "Готово"),
    ],
)
def test_jira_reads_alike_in_its_users_language(read, headings, created, status):
    row = f"Jar labels,K-1,Kofi,{created},{status}"
    tickets = read(f"{headings}\n{row},2026-03-09,2026-03-04\n{row},2026-03-04,\n")
    assert tickets == [
        Ticket("K-1", "Jar labels", at(2, 2, 15, 5), at(3, 4), "Kofi", line) for line in (2, 3)
    ]


def test_unknown_headings_are_named_until_options_map_them(read):
    text = "Ref,Created,Shipped,Wrangler,Title\nK-1,2026-03-02,2026-03-04,Kofi,a\n"
    with pytest.raises(
        UserError, match=r"id, assignee.*'Ref', 'Shipped', 'Wrangler'.*--column \"id=HEADING\""
    ):
        read(text)
    options = ["id=ref", "Assignee = Wrangler", "resolved=Shipped"]
    assert read(text, column_options=options) == [Ticket("K-1", "a", at(3, 2), at(3, 4), "Kofi", 2)]
    with pytest.raises(UserError, match="no column for resolved"):
        read(text, column_options=[*options, "resolved=Shiped"])
    with pytest.raises(UserError, match="The fields are id, created"):
        read(text, column_options=["owner=Wrangler"])


def test_without_a_resolved_column_the_status_decides_and_says_so(read, capsys):
    rows = "".join(f"1,2026-03-02,Kofi,a,{status},2026-03-04\n" for status in ("Closed", "Live", "To Do"))
    text = f"id,created,assignee,title,status,updated\n{rows}"
    assert [ticket.resolved for ticket in read(text)] == [at(3, 4), None, None]
    notices = capsys.readouterr().err
    assert "finished when last updated (1 of them)" in notices
    assert "count as open: 'Live', 'To Do'" in notices
    assert [ticket.resolved for ticket in read(text, done_statuses=["live"])] == [at(3, 4), at(3, 4), None]


def test_work_is_never_taken_for_open_without_a_word(read, capsys):
    with pytest.raises(UserError, match=r"line 2: its status says that it is done.*Resolved or Updated"):
        read("id,created,assignee,title,status\n1,2026-03-02,Kofi,a,Done\n")
    read("id,created,assignee,title\n1,2026-03-02,Kofi,a\n")
    assert "every task counts as open" in capsys.readouterr().err
    read("id,created,resolved,assignee,title,status\n1,2026-03-02,,Kofi,a,Done\n")
    assert "count as open (1 of them)" in capsys.readouterr().err


def test_windows_1251_is_recognised_and_named(read, capsys):
    [ticket] = read(f"{HEADINGS}1,2026-03-02,,Ольга Петрова,Починить кассу\n", "cp1251")
    assert (ticket.assignee, ticket.title) == ("Ольга Петрова", "Починить кассу")
    assert "read as cp1251" in capsys.readouterr().err


def test_any_other_encoding_can_be_named(tmp_path, capsys):
    (path := tmp_path / "tasks.csv").write_text(f"{HEADINGS}1,2026-03-02,,Łucja,a\n", "cp1250")
    assert read_tracker(path, encoding="cp1250")[0].assignee == "Łucja"
    assert not capsys.readouterr().err
    with pytest.raises(UserError, match="'klingon' is not known"):
        read_tracker(path, encoding="klingon")

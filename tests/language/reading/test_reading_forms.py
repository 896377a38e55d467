"""The shapes that updates come in. All the examples are invented."""

from datetime import date

import pytest

from bot.core.updates import Kind
from bot.language.reading import is_routine, read

TUESDAY = date(2028, 6, 6)


def said(text):
    return [f"{item.kind}: {item.text}" for item in read(text, TUESDAY).items]


@pytest.mark.parametrize(
    "form",
    [
        "Yesterday: {0}\nToday: {1}\nBlockers: {2}",
        "YESTERDAY\n{0}\nTODAY\n{1}\nBLOCKERS\n{2}",
        "y: {0}\nt: {1}\nb: {2}",
        "Y: {0}. T: {1}. B: {2}",
        "yesterday - {0} | today - {1} | blockers - {2}",
        "Yesterday: {0} Today: {1} Blockers: {2}",
        "*Done* {0}\n*Next* {1}\n*Blocked* {2}",
        "**Last week:**\n* {0}\n\n**This week:**\n* {1}\n\n**Impediments:**\n* {2}",
        "_Yesterday:_ {0}\n_Today:_ {1}\n_Blockers:_ {2}",
        "## Done\n\n1. {0}\n\n## In progress\n\n1. {1}\n\n## Blockers / risks\n\n1. {2}",
        "- Done:\n  - {0}\n- Blocked:\n  - {2}\n- Next:\n  - {1}",
        "Done: - {0}\nNext: - {1}\nBlocked: - {2}",
        "1) Yesterday: {0}\n2) Today: {1}\n3) Blockers: {2}",
        "Thursday: {0}\nToday: {1}\nBlockers: {2}",
        "Monday: {0}\nTuesday: {1}\nBlockers: {2}",
        "Yesterday (Mon): {0}\nToday (Tue): {1}\nBlockers: {2}",
        "Progress: {0}\nPlans: {1}\nProblems: {2}",
        "✅ {0}\n🔨 {1}\n🚧 {2}",
        ":white_check_mark: {0}\n:arrow_right: {1}\n:no_entry: {2}",
        ":rewind: *Yesterday*\n• {0}\n:dart: *Today*\n• {1}\n:warning: *Blockers*\n• {2}",
        "- [x] {0}\n- [ ] {1}\nBlocked by: {2}",
        "What did I do yesterday? {0}\nWhat will I do today? {1}\nAny blockers? {2}",
        "*What have you done since Monday?*\n{0}\n*What are you working on today?*\n{1}\n"
        "*Anything in your way?*\n{2}\n*How do you feel today?*\nsleepy but cheerful",
        "Morning all!\r\n\r\nDid: {0}\r\nWill do: {1}\r\nStuck on: {2}\r\n\r\nHave a good day",
        "Ayer: {0}\nHoy: {1}\nBloqueos: {2}",
        "¿Qué hiciste ayer? {0}\n¿Qué harás hoy? {1}\n¿Algún impedimento? {2}",
        "Ontem: {0}\nHoje: {1}\nImpedimentos: {2}",
        "Gestern: {0}\nHeute: {1}\nHindernisse: {2}",
        "Hier : {0}\nAujourd’hui : {1}\nPoints bloquants : {2}",
        "昨天：{0}\n今天：{1}\n阻塞：{2}",
        "【昨日完成】{0}\n【今日计划】{1}\n【遇到的问题】{2}",
    ],
)
def test_every_common_form_of_headings_reads_the_same(form):
    text = form.format("seat map", "ticket barcodes", "printer drivers")
    assert sorted(said(text)) == ["blocker: printer drivers", "doing: ticket barcodes", "done: seat map"]
    assert read(text, TUESDAY).full


def test_three_numbered_answers_are_the_three_questions():
    assert said("1. seat map\n2. ticket barcodes\n3. nope") == ["done: seat map", "doing: ticket barcodes"]


@pytest.mark.parametrize(
    ("text", "items"),
    [
        ("Today: seat map, ticket barcodes", ["doing: seat map", "doing: ticket barcodes"]),
        ("Today: seat map; barcodes", ["doing: seat map", "doing: barcodes"]),
        ("Today: seat map, roughly 40% in", ["doing: seat map, roughly 40% in"]),
        ("Today: seat map, the zoom is fiddly", ["doing: seat map, the zoom is fiddly"]),
        (
            "Today: try the kiosk on iPad, Android, Windows",
            ["doing: try the kiosk on iPad, Android, Windows"],
        ),
        ("Today: seat map (zoom levels, row labels)", ["doing: seat map (zoom levels, row labels)"]),
        ("Today:\n- seat map, zoom levels, row labels", ["doing: seat map, zoom levels, row labels"]),
        ("Today: write and test the seat map", ["doing: write and test the seat map"]),
        ("Today: interviews and the seat map", ["doing: interviews", "doing: the seat map"]),
        (
            "Today: finished the seat map, barcode fonts",
            ["done: finished the seat map", "doing: barcode fonts"],
        ),
        ("Today: seat map, mostly done", ["doing: seat map, mostly done"]),
        ("Today: seat map, add tests for it", ["doing: seat map, add tests for it"]),
        ("Yesterday: nothing\nToday: n/a", []),
        ("Yesterday: didn't get to the seat map", []),
        ("今天：座位图、条形码", ["doing: 座位图", "doing: 条形码"]),
    ],
)
def test_a_list_splits_into_tasks_but_a_comment_stays_with_its_task(text, items):
    assert said(text) == items


@pytest.mark.parametrize(
    ("text", "items"),
    [
        (
            "Today:\n- rebuild the kiosk\n  - case\n  - screen\n  - cables\n  - labels",
            ["doing: rebuild the kiosk"],
        ),
        (
            "Today:\n*Box office*\n- refunds\n- gift cards",
            ["doing: Box office: refunds", "doing: Box office: gift cards"],
        ),
        ("Done:\n- Kiosk\n  - new card reader", ["done: Kiosk: new card reader"]),
        ("Next:\n- gift cards\n  - https://example.com/7", ["doing: gift cards https://example.com/7"]),
        ("Blocked:\n- kiosk\n  - no power\n  - no network", ["blocker: kiosk: no power; no network"]),
        (
            "Today:\n- gift cards\n  - blocked: tax advice\n- seat map",
            ["doing: gift cards", "blocker: gift cards: tax advice", "doing: seat map"],
        ),
        ("Today:\n- Misc\n  - fonts\n- seat map", ["doing: Misc: fonts", "doing: seat map"]),
        ("Today:\n- ~gift cards~\n- seat map", ["done: gift cards", "doing: seat map"]),
        ("Today:\n- gift cards ✅\n- seat map", ["done: gift cards", "doing: seat map"]),
        ("Blockers:\n- ~~tax advice~~", ["unblocked: tax advice"]),
    ],
)
def test_nested_ticked_and_crossed_out_lines(text, items):
    assert said(text) == items


@pytest.mark.parametrize(
    ("text", "kinds", "full"),
    [
        ("Yesterday I wrapped up refunds and today I'm picking up gift cards.", "done doing", True),
        ("Today I'll finish refunds, then start on gift cards", "doing doing", True),
        ("Shipped refunds, now on to gift cards", "done doing", True),
        ("Still on the seat map", "doing", True),
        ("Also looking into the kiosk crash", "doing", False),
        ("The seat map is nearly done", "doing", False),
        ("Export job is merged", "done", False),
        ("it's deployed", "done", False),
        ("BOX-12 is done", "done", False),
        ("Ayer terminé el mapa de asientos y hoy voy a probar los reembolsos", "done doing", True),
        ("Ontem terminei o mapa de assentos, hoje vou testar os reembolsos", "done doing", True),
        ("Gestern habe ich den Saalplan getestet. Heute arbeite ich an den Gutscheinen.", "done doing", True),
        (
            "Hier j'ai terminé le plan de salle. Aujourd'hui je travaille sur les remboursements.",
            "done doing",
            True,
        ),
        ("昨天修复了座位图，今天继续做退款", "done doing", True),
    ],
)
def test_prose_is_a_full_update_only_if_it_gives_the_plan(text, kinds, full):
    reading = read(text, TUESDAY)
    assert ([item.kind for item in reading.items], reading.full) == (kinds.split(), full)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "Good morning :sunny:",
        "tacos at noon?",
        "Nice job on the kiosk!",
        "well done",
        "Checking now",
        "I sent you the link",
        "Has anyone fixed the build?",
        "What are you working on today? I could use a hand",
        "Any blockers? Shout if so",
        "Friday: board games",
        "Finished the last episode last night",
        "Moving to Lisbon next month!",
        "The office is closed on Friday",
        "Yesterday:\nToday:\nBlockers:",
        "> Blockers: tax advice\nthat one's old",
        "```\nToday: print(1)\nBlockers: x = 2\n```",
        ":white_check_mark: sounds good",
        "¿Alguien quiere café?",
        "Bom dia pessoal",
        "Wer kommt mit zum Mittagessen?",
        "Bonjour à tous",
        "中午一起吃饭吗？",
    ],
)
def test_chatter_questions_code_and_quotes_yield_nothing(text):
    assert not read(text, TUESDAY).is_update


@pytest.mark.parametrize(
    ("text", "flag"),
    [
        ("Yesterday: worked on the seat map", "unfinished"),
        ("Yesterday: started the seat map", "unfinished"),
        ("Yesterday: seat map, about halfway", "unfinished"),
        ("Ontem: trabalhei no mapa", "unfinished"),
        ("Gave up on the seat map", "abandoned"),
        ("The seat map is cancelled", "abandoned"),
        ("Today: maybe the seat map", "tentative"),
        ("Today: seat map if there's time", "tentative"),
        ("Today: on-call", "routine"),
        ("Yesterday: worked on the seat map and finished it", None),
        ("Yesterday: dropped support for old tablets", None),
        ("Yesterday: made checkout 30% faster", None),
    ],
)
def test_a_task_says_what_state_it_is_in(text, flag):
    (item,) = read(text, TUESDAY).items
    flags = [name for name in ("unfinished", "abandoned", "tentative", "routine") if getattr(item, name)]
    assert flags == ([flag] if flag else [])


def test_more_of_the_same_carries_yesterdays_work_on():
    done, doing = read("Yesterday: seat map\nToday: more of the same", TUESDAY).items
    assert done.unfinished
    assert (doing.kind, doing.text) == (Kind.DOING, "seat map")


@pytest.mark.parametrize(
    "text",
    [
        "PR reviews",
        "lots of meetings",
        "1:1s",
        "support queue",
        "on call",
        "reuniones",
        "值班",
        "ticket triage",
    ],
)
def test_work_that_never_ends_is_routine(text):
    assert is_routine(text)


@pytest.mark.parametrize(
    "text",
    ["automate ticket triage", "dashboard for reviews", "on-call handbook", "support for gift cards", ""],
)
def test_a_task_about_routine_is_not_routine(text):
    assert not is_routine(text)


def test_only_unread_prose_about_work_is_worth_the_models_time():
    assert read("The venue changed its API so the whole import needs a rethink", TUESDAY).unsure
    assert not read("Today: seat map\nBlockers: none", TUESDAY).unsure
    assert not read("what a lovely sunrise", TUESDAY).unsure

import pytest
from diary import blocked, doing, done
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.core.updates import Reading
from bot.language.identity import identify
from bot.language.matching import conflict, likeness, same_work

PULL = "https://git.example/acme/shop/pull/"


@pytest.mark.parametrize(
    ("a", "b"),
    [
        ("start on the warehouse scanner", "continuing with the scanner for the warehouse"),
        ("warehouse scanner, 40% there", "warehouse scanner, about 80%"),
        ("warehouse scanner, 2 of 5 sites", "warehouse scanner, 3 of 5 sites"),
        ("warehouse scanner, the vendor keeps changing things", "warehouse scanner - firmware is odd"),
        ("write the tenant guide", "published the tenant guide"),
        ("migrate the ledger service", "ledger migration"),
        ("warehouse scanner", "warehuose scanner"),
        ("orders DB failover", "failover for the orders database"),
        ("SHOP-41 basket totals", "more on SHOP-41"),
        ("SHOP-41", "see https://tracker.example/browse/SHOP-41"),
        (f"basket totals {PULL}7", f"[rounding]({PULL}7/files)"),
        (f"basket totals {PULL}7", "answer comments on #7"),
        ("cut the 3.2 release", "release 3.2"),
        ("迁移订单服务", "继续订单服务的迁移"),
        ("criar o cadastro de fornecedores", "terminei o cadastro de fornecedores"),
    ],
)
def test_a_rewording_is_the_same_work(a, b):
    assert same_work(a, b)
    assert same_work(b, a)


@pytest.mark.parametrize(
    ("a", "b"),
    [
        ("basket totals", "basket icons"),
        ("PDF receipts for shops", "PDF receipts for couriers"),
        ("mobile basket error handling for vouchers", "mobile basket error handling for coupons"),
        ("courier app: offline maps", "courier app: shift planner"),
        ("launch maps.example.org", "retrospective on maps.example.org"),
        ("docs", "docs for the courier API"),
        ("upgrade guide for version 2", "upgrade guide for version 3"),
        ("Q1 budget forecast", "Q2 budget forecast"),
        ("SHOP-41 basket totals", "SHOP-42 basket totals"),
        (f"basket totals {PULL}7", f"basket totals {PULL}8"),
        (f"{PULL}7", "https://git.example/acme/courier/pull/7"),
        ("修复订单问题", "修复地图问题"),
    ],
)
def test_distinct_work_is_kept_apart(a, b):
    assert not same_work(a, b)


def test_numbers_conflict_only_when_they_name_something():
    assert conflict("import batch 4", "import batch 5")
    assert not conflict("import, 40%", "import, 50%")
    assert not conflict("import by 4 May", "import by 7 May")
    assert not conflict("import batch 4", "import")


def test_a_standard_that_looks_like_a_ticket_does_not_join_two_tasks():
    assert not same_work("UTF-8 names on receipts", "convert the archive to UTF-8")


@settings(derandomize=True, max_examples=60, deadline=None)
@given(*[st.lists(st.sampled_from(["map", "maps", "tile", "test", "v2", "#4", "A-1", ",", "é", "地图"]))] * 2)
def test_likeness_is_symmetric_and_bounded(a, b):
    a, b = " ".join(a), " ".join(b)
    assert 0 <= likeness(a, b) == likeness(b, a) <= 1


def ids(*items, seed="Ines/1", earlier=None):
    return [item.id for item in identify(Reading(items), seed, earlier).items]


def test_ids_depend_on_the_message_and_are_never_shared():
    twice = ids(done("tiles"), doing("tiles"), doing("tiles"))
    assert len(set(twice)) == 3
    assert twice == ids(done("tiles"), doing("tiles"), doing("tiles"))
    assert ids(done("tiles"), seed="Ines/2")[0] not in twice
    assert all(len(id) == 16 for id in twice)


def test_an_edit_keeps_the_ids_of_items_that_it_moves_or_rewords():
    before = identify(Reading((doing("route planner"), blocked("no courier licence"))), "Ines/1", None)
    after = ids(doing("shift rota"), blocked("no courier licence"), done("the route planner"), earlier=before)
    assert after[1:] == [before.items[1].id, before.items[0].id]
    assert after[0] not in after[1:]

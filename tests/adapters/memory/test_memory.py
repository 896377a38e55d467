"""The memory adapter, against the real Hindsight server."""

import asyncio
import secrets
import socket
from contextlib import asynccontextmanager
from datetime import UTC, datetime
from urllib.parse import urlsplit

import psycopg
import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer

from bot.adapters.memory import client
from bot.adapters.memory.client import Memory, MemoryUnavailable
from bot.core.records import Record, RecordKind
from standup_pm.embedded import throwaway_servers
from standup_pm.settings import Settings

NOW = datetime(2027, 4, 6, 9, tzinfo=UTC)


def record(id, text, kind=RecordKind.TASK, person="U1"):
    return Record(id, kind, person, text, opened=NOW, seen=NOW)


LABELS = record("labels", "print shipping labels for the warehouse")
FONTS = record("fonts", "choose a typeface for the brochure")


@asynccontextmanager
async def memory_at(url, key=None, recall_seconds=30):
    memory = Memory(url, key, recall_seconds)
    yield memory
    await memory.close()


@asynccontextmanager
async def memory_behind(handler, recall_seconds=30):
    app = web.Application()
    app.router.add_route("*", "/{path:.*}", handler)
    async with TestServer(app) as server, memory_at(str(server.make_url("")), None, recall_seconds) as memory:
        yield memory


@pytest.fixture
async def memory(servers):
    async with memory_at(servers.hindsight_url, servers.hindsight_api_key) as memory:
        yield memory


@pytest.fixture
def bank():
    return f"bank-{secrets.token_hex(6)}"


async def recalled(memory, bank, query, **filters):
    return [hit.id for hit in await memory.recall(bank, query, NOW, **filters)]


def tables_holding(servers, word):
    with psycopg.connect(urlsplit(servers.database_url)._replace(path="/hindsight").geturl()) as database:
        tables = database.execute("SELECT tablename FROM pg_tables WHERE schemaname = 'public'").fetchall()
        search = 'SELECT 1 FROM "{}" AS row WHERE row::text ILIKE %s'
        return [name for (name,) in tables if database.execute(search.format(name), [f"%{word}%"]).rowcount]


async def test_recall_finds_a_record_by_meaning_nearest_first(memory, bank):
    await memory.retain(bank, [FONTS, LABELS])

    hits = await memory.recall(bank, "parcel stickers", NOW)

    assert hits[0].id == "labels"
    assert hits[0].semantic > 0.2
    assert hits[0].keyword == 0


async def test_retaining_an_id_again_replaces_its_text(memory, bank):
    await memory.retain(bank, [record("work", "photograph the axolotl tank")])
    await memory.retain(bank, [record("work", "an earlier draft"), record("work", LABELS.text)])

    [hit] = await memory.recall(bank, LABELS.text, NOW)

    assert hit.semantic > 0.7
    assert all(hit.keyword == 0 for hit in await memory.recall(bank, "axolotl draft", NOW))


async def test_retaining_the_same_text_for_another_person_moves_it(memory, bank):
    await memory.retain(bank, [LABELS])
    await memory.retain(bank, [record("labels", LABELS.text, person="U2")])

    assert await recalled(memory, bank, "labels", person="U1") == []
    assert await recalled(memory, bank, "labels", person="U2") == ["labels"]


async def test_kinds_and_person_both_narrow_a_recall(memory, bank):
    kinds = (RecordKind.TASK, RecordKind.BLOCKER, RecordKind.DECISION)
    await memory.retain(
        bank, [record(f"{kind} {who}", LABELS.text, kind, who) for kind in kinds for who in ("U1", "U2")]
    )

    async def found(**filters):
        return set(await recalled(memory, bank, "shipping labels", **filters))

    assert await found(kinds=[RecordKind.BLOCKER]) == {"blocker U1", "blocker U2"}
    assert await found(person="U2") == {"task U2", "blocker U2", "decision U2"}
    assert await found(kinds=kinds[:2], person="U1") == {"task U1", "blocker U1"}


async def test_banks_do_not_share_records(memory, bank):
    await memory.retain(bank, [LABELS])
    await memory.retain(f"{bank}-other", [FONTS])

    assert "labels" not in await recalled(memory, f"{bank}-other", LABELS.text)


async def test_a_forgotten_record_is_gone_from_every_table(servers, memory, bank):
    await memory.retain(bank, [LABELS, record("secret", "feed the quokka")])
    await memory.recall(bank, "quokka", NOW)
    assert tables_holding(servers, "quokka")

    await memory.forget(bank, ["secret", "secret", "never stored"])

    assert await memory.stored_ids(bank) == {"labels"}
    assert tables_holding(servers, "quokka") == []


async def test_forgetting_an_id_that_looks_like_a_path_forgets_only_that_record(memory, bank):
    odd = ["..", ".", "", "a/../..", "U1/17.5", "repo#12", "x y?z=%20", "工单"]
    await memory.retain(bank, [LABELS, *(record(id, FONTS.text) for id in odd)])
    assert await memory.stored_ids(bank) == {"labels", *odd}

    await memory.forget(bank, odd)

    assert await memory.stored_ids(bank) == {"labels"}


async def test_an_erased_bank_leaves_nothing_and_can_be_used_again(servers, memory, bank):
    await memory.retain(bank, [record("secret", "weigh the pangolin")])

    await memory.erase(bank)
    await memory.retain(bank, [LABELS])

    assert tables_holding(servers, "pangolin") == []
    assert await memory.stored_ids(bank) == {"labels"}


async def test_a_missing_bank_is_an_empty_one(memory, bank):
    await memory.retain(bank, [])
    await memory.forget(bank, ["labels"])
    await memory.erase(bank)

    assert await memory.recall(bank, "labels", NOW) == []
    assert await memory.stored_ids(bank) == set()


async def test_records_span_batches_and_pages(memory, bank, monkeypatch):
    monkeypatch.setattr(client, "BATCH", 3)
    monkeypatch.setattr(client, "PAGE", 2)

    await memory.retain(bank, [record(id, f"count shelf {id}") for id in "abcdefg"])

    assert await memory.stored_ids(bank) == set("abcdefg")


async def test_no_text_is_too_long_or_too_odd_to_retain_or_to_ask(memory, bank):
    texts = ["", " \n", "?!", "<@U2>", "nul\0", "half \ud800", "<|endoftext|>", "a & | ! ( ' :*", '{"a": 1}']
    texts += ["x" + "ꙮ𓀀" * 900, "整理仓库" * 900, "stock take " * 900]
    await memory.retain(bank, [record(str(number), text) for number, text in enumerate(texts)])

    found = [await recalled(memory, bank, text) for text in texts]

    assert len(await memory.stored_ids(bank)) == len(texts)
    assert found[:4] == [[], [], [], []]
    assert [ids[0] for ids in found[-2:]] == ["10", "11"]


async def test_without_a_model_there_are_no_observations_or_reflections(memory, bank):
    await memory.retain(bank, [LABELS])

    assert await memory.is_up()
    assert not await memory.can_reflect()
    assert await memory.observations(bank, "labels", NOW) == []
    assert await memory.reflect(bank, "Who prints labels?") is None


async def test_a_wrong_key_is_memory_being_away(servers, bank):
    async with memory_at(servers.hindsight_url, "wrong") as memory:
        assert not await memory.is_up()
        with pytest.raises(MemoryUnavailable, match="401"):
            await memory.retain(bank, [LABELS])


async def test_a_dead_server_is_memory_being_away(bank):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        async with memory_at(f"http://127.0.0.1:{deaf.getsockname()[1]}", recall_seconds=2) as memory:
            assert not await memory.is_up()
            assert not await memory.can_reflect()
            for call in (
                memory.retain(bank, [LABELS]),
                memory.recall(bank, "labels", NOW),
                memory.forget(bank, ["labels"]),
                memory.erase(bank),
                memory.stored_ids(bank),
            ):
                with pytest.raises(MemoryUnavailable):
                    await call


async def test_recall_gives_up_on_a_server_that_hangs(bank):
    released = asyncio.Event()

    async def hang(request):
        await released.wait()
        return web.Response()

    async with memory_behind(hang, recall_seconds=0.05) as memory:
        with pytest.raises(MemoryUnavailable, match="Timeout"):
            await memory.recall(bank, "labels", NOW)
        released.set()


@pytest.mark.parametrize(
    ("status", "content_type"), [(500, "application/json"), (200, "application/json"), (200, "text/html")]
)
async def test_a_senseless_reply_is_memory_being_away_and_is_not_quoted(bank, status, content_type):
    async def echo(request):
        return web.Response(status=status, text=await request.text(), content_type=content_type)

    async with memory_behind(echo) as memory:
        with pytest.raises(MemoryUnavailable) as raised:
            await memory.recall(bank, "labels", NOW)

    assert "labels" not in str(raised.value)
    assert raised.value.__suppress_context__


@pytest.fixture(scope="module")
async def thinking():
    async with throwaway_servers(Settings(standup_pm_memory_model_provider="mock")) as running:
        await running.memory_ready()
        yield running


@pytest.mark.slow
class TestWithAModel:
    """Hindsight's provider `mock` draws one observation from each record."""

    @pytest.fixture
    async def memory(self, thinking, bank):
        async with memory_at(thinking.hindsight_url, thinking.hindsight_api_key) as memory:
            await memory.retain(bank, [LABELS, record("private", "print labels for the okapi crates")])
            async with asyncio.timeout(60):
                while len(await memory.observations(bank, "print labels", NOW)) < 2:
                    await asyncio.sleep(0.2)
            yield memory
            await memory.erase(bank)

    async def test_an_observation_names_the_records_that_it_rests_on(self, memory, bank):
        observations = await memory.observations(bank, "print labels", NOW)

        assert await memory.can_reflect()
        assert {seen.source_ids: "okapi" in seen.text for seen in observations} == {
            ("labels",): False,
            ("private",): True,
        }
        assert sorted(await recalled(memory, bank, "print labels")) == ["labels", "private"]

    async def test_a_reflection_names_the_records_that_it_rests_on(self, memory, bank):
        reflection = await memory.reflect(bank, "Who prints labels?")

        assert reflection.text
        assert sorted(reflection.source_ids) == ["labels", "private"]

    async def test_an_answer_that_rests_on_nothing_is_no_reflection(self, memory, bank):
        assert await memory.reflect(f"{bank}-empty", "Who prints labels?") is None
        assert await memory.observations(f"{bank}-missing", "labels", NOW) == []

    @pytest.mark.parametrize("way", ["forget", "replace", "erase"])
    async def test_an_observation_goes_with_its_record(self, thinking, memory, bank, way):
        if way == "forget":
            await memory.forget(bank, ["private"])
        elif way == "replace":
            await memory.retain(bank, [record("private", FONTS.text)])
        else:
            await memory.erase(bank)

        assert not any("okapi" in seen.text for seen in await memory.observations(bank, "print labels", NOW))
        assert tables_holding(thinking, "okapi") == []

"""Mapping a server's similarity scores onto the bot's scale."""

import asyncio
import secrets
from contextlib import asynccontextmanager
from dataclasses import asdict, replace
from datetime import UTC, datetime

import aiohttp
import pytest
from aiohttp import web
from hindsight_client import Hindsight
from hypothesis import given
from hypothesis import strategies as st

from bot.adapters.memory import calibration_bank, calibrator
from bot.adapters.memory.calibration import REFERENCE, TOLERANCE, Calibration
from bot.adapters.memory.client import LEAST_SIMILARITY, Memory, MemoryRefused, MemoryUnavailable
from bot.core.errors import UserError
from bot.core.records import Record, RecordKind
from bot.tracking import fit
from standup_pm.doctor import memory as memory_doctor
from standup_pm.doctor.report import Report
from standup_pm.embedded import throwaway_servers
from standup_pm.sandbox.serving import serving
from standup_pm.settings import Settings

NOW = datetime(2027, 4, 6, 9, tzinfo=UTC)
NARROW = Calibration(unrelated=0.77, chance=0.81, related=0.80, reworded=0.86, recognised=12)
SCORES = st.floats(-1, 1)
WORK = {
    "labels": "print shipping labels for the warehouse",
    "alerts": "set up alerts for high memory usage on the servers",
    "newsletter": "write the monthly customer newsletter",
    "search": "add autocomplete to the product search box",
}
RECORDS = [Record(id, RecordKind.TASK, "U1", text, NOW, NOW) for id, text in WORK.items()]
ON_TOPIC = {
    "labels": "parcel stickers for outgoing shipments",
    "alerts": "notify us when a host runs out of RAM",
    "newsletter": "draft this month's email bulletin to clients",
    "search": "suggest items as the shopper types a query",
}
OFF_TOPIC = ["book a venue for the summer party", "water the office plants", "renew the fire insurance"]


@given(SCORES)
def test_the_reference_models_scores_pass_unchanged_on_any_processor(score):
    measured = replace(REFERENCE, chance=REFERENCE.chance + TOLERANCE / 2)

    assert measured.to_reference(score) == measured.from_reference(score) == score


@pytest.mark.parametrize("anchor", ["unrelated", "chance", "reworded"])
def test_another_models_anchors_land_on_the_references(anchor):
    assert NARROW.to_reference(getattr(NARROW, anchor)) == pytest.approx(getattr(REFERENCE, anchor))


@given(SCORES, SCORES)
def test_the_mapping_keeps_the_order_and_the_range_and_can_be_undone(one, other):
    low, high = sorted((one, other))

    assert -1 <= NARROW.to_reference(low) <= NARROW.to_reference(high) + 1e-12 <= 1 + 1e-9
    assert NARROW.from_reference(NARROW.to_reference(one)) == pytest.approx(one, abs=1e-9)


@pytest.mark.parametrize(
    ("unrelated", "related", "reworded", "usable"),
    [
        ([0.7, 0.75, 0.8], [0.8] * 12, [0.9] * 9 + [0.7] * 3, True),
        ([0.7, 0.75, 0.8], [0.8] * 12, [0.9] * 8 + [0.7] * 4, False),
        ([0.7, 0.75, 0.8], [0.7] * 12, [0.9] * 12, False),
        ([1.0] * 3, [1.0] * 12, [1.0] * 12, False),
    ],
    ids=["enough", "misses rewordings", "misses related work", "all alike"],
)
def test_a_model_must_tell_the_pairs_apart(unrelated, related, reworded, usable):
    assert Calibration.of(unrelated, related, reworded).tells_pairs_apart is usable


@asynccontextmanager
async def memory_at(url, key, recall_seconds=60):
    memory = Memory(url, key, recall_seconds)
    try:
        yield memory
    finally:
        await memory.close()


async def similarities(memory, bank, query):
    return {hit.id: hit.semantic for hit in await memory.recall(bank, query, NOW)}


async def test_the_embedded_model_is_the_reference(servers):
    async with memory_at(servers.hindsight_url, servers.hindsight_api_key) as memory:
        measured = await memory.calibrate()

    assert measured.is_reference
    assert asdict(measured) == pytest.approx(asdict(REFERENCE), abs=TOLERANCE)


class Rescaling:
    """A proxy for the real Hindsight that squeezes its similarities to `offset + slope * score`."""

    def __init__(self, servers):
        self.servers, self.url = servers, ""
        self.offset, self.slope = 0.0, 1.0
        self.calibration_status = None
        self.calibration_open = asyncio.Event()
        self.calibration_open.set()
        self.paths = []

    def memory(self, recall_seconds=60):
        return memory_at(self.url, self.servers.hindsight_api_key, recall_seconds)

    async def forward(self, request):
        self.paths.append(request.path)
        body = await request.json() if request.can_read_body else None
        if calibration_bank.BANK in request.path:
            await self.calibration_open.wait()
            if self.calibration_status:
                return web.Response(status=self.calibration_status)
        if recalls := request.path.endswith("/recall"):
            floor = body["min_scores"]["semantic"]
            body["min_scores"]["semantic"] = (floor - self.offset) / self.slope if self.slope else -1
        key = {"Authorization": request.headers["Authorization"]}
        url = self.servers.hindsight_url + request.path_qs
        async with aiohttp.request(request.method, url, json=body, headers=key) as reply:
            answer = await reply.json()
        for scores in (each["scores"] for each in answer["results"]) if recalls and reply.ok else ():
            if scores.get("semantic") is not None:
                scores["semantic"] = self.offset + self.slope * scores["semantic"]
        return web.json_response(answer, status=reply.status)


@pytest.fixture
async def proxy(servers, monkeypatch):
    monkeypatch.setattr(calibration_bank, "BANK", f"calibration-{secrets.token_hex(6)}")
    proxy, app = Rescaling(servers), web.Application()
    app.router.add_route("*", "/{path:.*}", proxy.forward)
    async with serving(app) as proxy.url:
        yield proxy
        proxy.calibration_open.set()


@pytest.fixture(scope="module")
async def bank(servers):
    bank = f"bank-{secrets.token_hex(6)}"
    async with memory_at(servers.hindsight_url, servers.hindsight_api_key) as memory:
        await memory.retain(bank, RECORDS)
    return bank


async def test_a_server_with_other_scores_gives_the_same_hits_and_is_measured_once(servers, proxy, bank):
    direct = Hindsight(servers.hindsight_url, servers.hindsight_api_key)
    expected = await direct.arecall(bank, ON_TOPIC["labels"], min_scores={"semantic": LEAST_SIMILARITY})
    await direct.aclose()
    proxy.offset, proxy.slope = 0.75, 0.2

    async with proxy.memory() as first, proxy.memory() as second:
        found = await similarities(first, bank, ON_TOPIC["labels"])
        proxy.paths.clear()
        assert await similarities(second, bank, ON_TOPIC["labels"]) == found
        assert await similarities(second, bank, OFF_TOPIC[1]) == {}

    scores = {each.document_id.removeprefix("record:"): each.scores.semantic for each in expected.results}
    assert "labels" in found
    assert found == pytest.approx(scores, abs=TOLERANCE)
    assert sum(calibration_bank.BANK in path for path in proxy.paths) == 1


async def test_nothing_is_recalled_while_uncalibrated(proxy, bank):
    proxy.calibration_open.clear()
    async with proxy.memory(recall_seconds=0.05) as memory:
        with pytest.raises(MemoryUnavailable, match="Timeout"):
            await memory.recall(bank, "labels", NOW)

    proxy.calibration_status = 403
    proxy.calibration_open.set()
    async with proxy.memory() as memory:
        with pytest.raises(MemoryUnavailable, match="not calibrated") as raised:
            await memory.recall(bank, "labels", NOW)
    assert not isinstance(raised.value, MemoryRefused)


async def test_calibration_in_the_background_waits_for_the_server_and_outlasts_a_waiter(monkeypatch):
    monkeypatch.setattr(calibrator, "RETRY_SECONDS", 0)
    tries, answering, released = [], asyncio.Event(), asyncio.Event()

    async def look_up():
        tries.append(1)
        if len(tries) < 3:
            raise MemoryUnavailable
        answering.set()
        await released.wait()
        return NARROW

    keeper = calibrator.Calibrator(look_up)
    keeper.start()
    await answering.wait()
    asyncio.shield(keeper.current()).cancel()
    released.set()

    assert await keeper.current() == await keeper.current() == NARROW
    assert len(tries) == 3
    await keeper.close()


@pytest.mark.slow
async def test_a_model_that_is_swapped_under_a_running_bot_is_measured_anew(proxy, bank, monkeypatch):
    monkeypatch.setattr(calibrator, "TRUSTED_SECONDS", 0)
    async with proxy.memory() as memory:
        before = await similarities(memory, bank, ON_TOPIC["alerts"])
        proxy.offset, proxy.slope = 0.75, 0.2
        assert await similarities(memory, bank, ON_TOPIC["alerts"]) == pytest.approx(before, abs=TOLERANCE)

        proxy.slope = 0
        with pytest.raises(MemoryUnavailable, match="cannot tell"):
            await memory.recall(bank, "labels", NOW)

        proxy.offset, proxy.slope = 0, 1
        assert await similarities(memory, bank, ON_TOPIC["alerts"]) == before


@pytest.mark.slow
async def test_the_doctor_fails_a_model_that_scores_everything_alike(proxy):
    proxy.offset, proxy.slope = 0.9, 0
    async with proxy.memory() as memory:
        with pytest.raises(UserError, match=r"recognised 0 of 12.*STANDUP_PM_EMBEDDING_MODEL"):
            await memory_doctor.examine(Report(lambda _: None), memory)


@pytest.fixture(scope="module")
async def e5(tmp_path_factory):
    from bert_export import export

    folder = export("intfloat/e5-small-v2", tmp_path_factory.mktemp("model"))
    async with throwaway_servers(Settings(standup_pm_embedding_model=str(folder))) as running:
        await running.memory_ready()
        yield running.hindsight_url, running.hindsight_api_key


@pytest.mark.slow
class TestWithASecondRealModel:
    """`intfloat/e5-small-v2` scores unrelated text higher than the embedded model scores a rewording."""

    async def test_replicas_finish_together_what_a_stopped_process_began_in_one_bank(self, e5):
        async with memory_at(*e5) as stopped:
            await stopped.erase(calibration_bank.BANK)
            stopped.calibrate_in_background()
            while not await stopped.banks(calibration_bank.BANK):
                await asyncio.sleep(0.02)

        async with memory_at(*e5) as one, memory_at(*e5) as two, memory_at(*e5) as three:
            measured = await asyncio.gather(*(each.calibrate() for each in (one, two, three)))
            assert await one.banks("standup-pm") == {calibration_bank.BANK}

        assert all(asdict(each) == pytest.approx(asdict(measured[0]), abs=TOLERANCE) for each in measured)
        assert measured[0].unrelated > REFERENCE.reworded

    async def test_the_gate_passes_most_related_work_and_nothing_else(self, e5):
        async def relevant(task):
            hits = await memory.recall("bank", task, NOW)
            return [record.id for record, _ in fit.relevant(task, RECORDS, hits, len(RECORDS))]

        async with memory_at(*e5) as memory:
            await memory.retain("bank", RECORDS)

            found = {id: await relevant(task) for id, task in ON_TOPIC.items()}
            assert [await relevant(task) for task in OFF_TOPIC] == [[]] * len(OFF_TOPIC)

        assert all(ids in ([], [id]) for id, ids in found.items())
        # This model scores the parcel stickers no higher than chance.
        assert sum(map(len, found.values())) >= 3

    async def test_the_doctor_reports_the_mapping(self, e5):
        report = Report(lambda _: None)
        async with memory_at(*e5) as memory:
            await memory_doctor.examine(report, memory)

        assert "Unrelated sentences score 0.77" in report.findings[0].detail
        assert "mapped onto the bot's scale" in report.findings[0].detail

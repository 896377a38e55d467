"""Each way that a model can fail, through the real Groq client."""

from datetime import timedelta

import pytest
from aiohttp import web

from bot.adapters.model.client import Model, ModelUnavailable
from bot.adapters.model.prompt import Prompt, Rejected, Schema
from standup_pm.sandbox.groq import GroqSandbox
from standup_pm.sandbox.serving import serving

ANSWERS, READS = "openai/gpt-oss-120b", "openai/gpt-oss-20b"
PASSING = ["429", "498", "500", "502", "503", "html"]
UNUSABLE = ["json_validate_failed", "length", "413"]
RETIRED = ["model_not_found", "model_decommissioned"]


class Word(Schema):
    word: str


class AnyWord(Prompt):
    instructions = "Answer with one word."
    schema = Word

    def data(self, room):
        return {"text": "x" * room}

    def check(self, reply):
        return reply.word


@pytest.fixture
async def groq(clock):
    async with GroqSandbox(clock, quota=False) as groq:
        groq.answer = lambda _: {"word": "heron"}
        yield groq
        assert not groq.refused


@pytest.fixture
async def model(groq, clock):
    model = Model(groq.api_key, groq.url, ANSWERS, READS, clock)
    yield model
    await model.close()


async def ask_at(url, clock, key="key", name=ANSWERS):
    model = Model(key, url, name, name, clock)
    try:
        return await model.answer(AnyWord())
    finally:
        await model.close()


def asked(groq):
    return [request["model"] for request in groq.requests]


@pytest.mark.parametrize("kind", PASSING + UNUSABLE + RETIRED)
async def test_an_answer_falls_back_to_the_other_model_and_then_to_plain_words(groq, model, kind):
    groq.fail(kind, ANSWERS)
    assert await model.answer(AnyWord()) == "heron"
    assert asked(groq)[-1] == READS

    groq.fail(kind, READS)
    assert await model.answer(AnyWord()) is None
    assert model.last_fault


@pytest.mark.parametrize("kind", PASSING)
async def test_reading_waits_out_a_fault_without_retries_or_the_answer_models_quota(groq, model, clock, kind):
    groq.fail(kind, times=1)
    with pytest.raises(ModelUnavailable) as away:
        await model.read(AnyWord())
    assert asked(groq) == [READS]
    assert away.value.retry_at > clock()

    clock.move_to(away.value.retry_at)
    assert await model.read(AnyWord()) == "heron"


@pytest.mark.parametrize("kind", UNUSABLE)
async def test_reading_tries_again_after_an_unusable_reply_but_not_for_ever(groq, model, kind):
    groq.fail(kind, times=1)
    assert await model.read(AnyWord()) == "heron"

    groq.fail(kind)
    with pytest.raises(Rejected):
        await model.read(AnyWord())


async def test_a_request_that_is_too_large_is_shrunk(groq, model):
    groq.fail("413", times=1)

    assert await model.answer(AnyWord()) == "heron"
    first, second = (len(request["messages"][-1]["content"]) for request in groq.requests)
    assert second < first / 2


async def test_a_long_retry_after_is_obeyed_without_waiting_in_the_call(groq, model, clock):
    groq.fail("429", READS, times=1, retry_after=600)
    for _ in range(2):
        with pytest.raises(ModelUnavailable) as away:
            await model.read(AnyWord())
        assert away.value.retry_at == clock() + timedelta(minutes=10)
    assert len(groq.requests) == 1


async def test_reading_keeps_within_the_free_quota(groq, model, clock):
    groq.quota, read = True, 0
    while read < 6:
        try:
            read += await model.read(AnyWord()) == "heron"
        except ModelUnavailable as away:
            clock.move_to(away.retry_at)
    assert len(groq.requests) == 6


@pytest.mark.parametrize("kind", RETIRED)
async def test_a_retired_model_is_replaced_and_reported_once(groq, model, clock, logs, kind):
    groq.fail(kind, READS)
    for _ in range(3):
        assert await model.read(AnyWord()) == "heron"
        clock.advance(days=1)

    assert asked(groq) == [READS, ANSWERS, ANSWERS, ANSWERS]
    assert [entry["model"] for entry in logs if entry["event"] == "model_retired"] == [READS]


async def test_only_the_first_person_waits_for_a_model_that_hangs(groq, model, clock, monkeypatch):
    groq.fail("hang")
    with monkeypatch.context() as patch:
        patch.setattr(model, "timeout", 0.05)
        assert await model.answer(AnyWord()) is None
    groq.recover()
    assert await model.answer(AnyWord()) is None

    clock.advance(minutes=1)
    assert await model.answer(AnyWord()) == "heron"


@pytest.mark.parametrize(
    ("content", "word"),
    [
        ('<think>say {"word": "crow"}</think>{"word": "heron"}', "heron"),
        ('say {"word": "crow"}</think>{"word": "heron"}', "heron"),
        ('<think>say {"word": "crow"}', None),
        ('```json\n{"word": "heron"}\n```', "heron"),
        ('{"word": "the <think> tag"}', "the <think> tag"),
        ('{"word": "heron", "mood": "calm"}', None),
        ("A heron, I believe.", None),
    ],
)
async def test_only_a_document_that_fits_the_schema_gets_through(groq, model, content, word):
    groq.answer = lambda _: content

    assert await model.answer(AnyWord()) == word


async def test_a_wrong_key_gives_plain_words(groq, clock):
    assert await ask_at(groq.url, clock, key="gsk_wrong") is None


async def test_qwen_is_asked_with_settings_that_it_has(groq, clock):
    assert await ask_at(groq.url, clock, groq.api_key, "qwen/qwen3.8-27b") == "heron"
    assert groq.requests[0]["reasoning_effort"] == "none"


def completion(content):
    return web.json_response({"choices": [{"message": {"content": content}}]})


@pytest.mark.parametrize(
    ("reply", "word"),
    [
        (lambda: completion('{"word": "heron"}'), "heron"),
        (lambda: completion(None), None),
        (lambda: web.json_response({"choices": []}), None),
        (lambda: web.json_response("welcome"), None),
        (lambda: web.Response(status=400, text="no JSON here"), None),
        (lambda: web.json_response({"error": "only a string"}, status=429), None),
        (None, None),
    ],
    ids=["good", "no content", "no choices", "no object", "plain error", "odd error", "dropped connection"],
)
async def test_another_server_is_reached_at_v1_whatever_it_answers(clock, reply, word):
    paths = []

    async def complete(request):
        paths.append(request.path)
        if reply is None:
            request.transport.abort()
            return web.Response()
        return reply()

    app = web.Application()
    app.router.add_post("/{path:.*}", complete)
    async with serving(app) as url:
        assert await ask_at(f"{url}/v1/", clock) == word
    assert paths == ["/v1/chat/completions"]

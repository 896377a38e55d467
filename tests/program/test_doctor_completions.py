"""The doctor's trial completions, and the time that a model is given."""

from datetime import timedelta

import pytest
from aiohttp import web

from bot.adapters.model.client import Fault, ModelUnavailable
from bot.adapters.model.prompt import Prompt
from bot.core.clock import wall_clock
from standup_pm import model_reading
from standup_pm.doctor import completions, models
from standup_pm.doctor.report import Outcome, Report
from standup_pm.sandbox.clock import MovedClock
from standup_pm.sandbox.groq import GroqSandbox
from standup_pm.sandbox.serving import serving
from standup_pm.settings import Settings
from standup_pm.wiring import model_for

ANSWERS, READS = "openai/gpt-oss-120b", "openai/gpt-oss-20b"


@pytest.fixture
async def groq():
    async with GroqSandbox(MovedClock(wall_clock())) as groq:
        yield groq
        assert not groq.refused


async def visit(url, key, **changes):
    report = Report(lambda _: None)
    await models.examine(report, Settings(groq_base_url=url, groq_api_key=key, **changes))
    return {finding.check: finding for finding in report.findings}


def unsound(findings):
    return {check: each.outcome for check, each in findings.items() if each.outcome is not Outcome.OK}


def test_every_prompt_has_a_trial_and_every_fault_a_fix():
    ours = {each for each in Prompt.__subclasses__() if each.__module__.startswith("bot.")}

    assert {type(trial.prompt) for trial in completions.trials()} == ours
    assert completions.FIXES.keys() == set(Fault)


async def test_each_schema_goes_once_to_its_model_within_half_of_the_free_quota(groq):
    assert not unsound(await visit(groq.url, groq.api_key))

    sent = [(each["response_format"]["json_schema"]["name"], each["model"]) for each in groq.requests]
    assert sent == [
        ("Recommendation", ANSWERS),
        ("LookUps", ANSWERS),
        ("Response", ANSWERS),
        ("Plan", ANSWERS),
        ("Events", READS),
    ]
    assert sum(each["total_tokens"] for each in groq.usage) < 4000


@pytest.mark.parametrize(
    ("kind", "outcome", "cause", "fix"),
    [
        ("429", Outcome.WARNING, "Rate limit reached", "again later"),
        ("413", Outcome.FAILED, "Limit 8000", "limits"),
        ("498", Outcome.FAILED, "capacity_exceeded", "Try again"),
        ("503", Outcome.FAILED, "503", "Try again"),
        ("json_validate_failed", Outcome.FAILED, "Failed to generate JSON", "STANDUP_PM_READING_MODEL"),
        ("length", Outcome.FAILED, "does not match the schema", "STANDUP_PM_READING_MODEL"),
        ("html", Outcome.FAILED, READS, "GROQ_BASE_URL"),
    ],
)
async def test_a_failure_is_named_with_its_fix_and_is_not_retried(groq, kind, outcome, cause, fix):
    groq.fail(kind, READS, times=1)

    findings = await visit(groq.url, groq.api_key)

    assert unsound(findings) == {"Reading schema": outcome}
    assert cause in findings["Reading schema"].detail
    assert fix in findings["Reading schema"].detail


async def test_a_limit_that_no_wait_cures_is_a_failure(groq):
    findings = await visit(groq.url, groq.api_key, standup_pm_answer_model="qwen/qwen3.8-27b")

    assert unsound(findings) == {"Planning schema": Outcome.FAILED}
    assert "Limit 1000, Requested 1500" in findings["Planning schema"].detail


async def test_a_missing_model_is_reported_once_and_the_other_is_still_tried(groq):
    findings = await visit(groq.url, groq.api_key, standup_pm_reading_model="invented/gone")

    assert unsound(findings) == {"Models": Outcome.FAILED, "Reading schema": Outcome.SKIPPED}


def provider(complete):
    async def listing(request):
        return web.json_response({"data": [{"id": ANSWERS}, {"id": READS}]})

    app = web.Application()
    app.router.add_get("/openai/v1/models", listing)
    app.router.add_post("/openai/v1/chat/completions", complete)
    return serving(app)


@pytest.mark.parametrize(
    "shaped",
    [lambda said: {"error": {"message": said}}, lambda said: {"error": said}, lambda said: {"message": said}],
)
async def test_a_refused_schema_is_quoted_on_one_line_without_the_key(shaped):
    async def refuse(request):
        said = f"json_schema is not\n\x1bsupported for {request.headers['Authorization']}" + " at all" * 900
        return web.json_response(shaped(said), status=400)

    async with provider(refuse) as url:
        detail = (await visit(url, "gsk_invented"))["Planning schema"].detail

    assert "400: json_schema is not supported for Bearer [key]" in detail
    assert "Set STANDUP_PM_ANSWER_MODEL to a model that takes a strict JSON schema" in detail
    assert len(detail) < 500


async def test_a_model_that_is_too_slow_is_waited_for_once_and_the_setting_is_named(groq):
    groq.fail("hang", ANSWERS)
    report, settings = Report(lambda _: None), Settings(groq_base_url=groq.url, groq_api_key=groq.api_key)
    model = model_for(settings, wall_clock)
    model.timeout = 0.05

    await completions.examine(report, settings, model, missing=[READS])
    await model.close()

    assert [each.outcome for each in report.findings] == [Outcome.FAILED, *[Outcome.SKIPPED] * 4]
    assert "Raise STANDUP_PM_MODEL_TIMEOUT, which is 0.05 s" in report.findings[0].detail


async def test_the_setting_reaches_both_our_deadline_and_the_clients(monkeypatch):
    monkeypatch.setenv("STANDUP_PM_MODEL_TIMEOUT", "3600")
    told = []

    async def complete(request):
        told.append(float(request.headers["x-stainless-read-timeout"]))
        return web.Response(status=503)

    async with provider(complete) as url:
        model = model_for(Settings(groq_base_url=url), wall_clock)
        await model.answer(completions.trials()[0].prompt)
        await model.close()

    assert {model.timeout, *told} == {3600}
    assert told


async def test_reading_a_file_does_not_count_a_slow_request_against_its_patience(groq, monkeypatch):
    clock = MovedClock(wall_clock())
    model = model_for(Settings(groq_base_url=groq.url, groq_api_key=groq.api_key), clock)
    read = model.read

    async def slowly(prompt):
        clock.advance(minutes=10)
        return await read(prompt)

    async def pause(seconds):
        clock.move_to(clock() + timedelta(seconds=seconds))

    monkeypatch.setattr(model, "read", slowly)
    monkeypatch.setattr(model_reading, "wall_clock", clock)
    monkeypatch.setattr(model_reading, "sleep", pause)
    prompt = completions.trials()[-1].prompt

    groq.fail("503", times=1)
    assert len(await model_reading._read_with_retries(model, prompt)) == 1
    groq.fail("503")
    with pytest.raises(ModelUnavailable):
        await model_reading._read_with_retries(model, prompt)
    await model.close()

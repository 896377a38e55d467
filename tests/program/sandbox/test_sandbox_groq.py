import json

import groq
import pytest

from standup_pm.sandbox.groq import GroqSandbox

BIG, SMALL = "openai/gpt-oss-120b", "openai/gpt-oss-20b"
SCHEMA = {
    "type": "object",
    "properties": {
        "plant": {"type": ["string", "null"]},
        "beds": {"type": "array", "items": {"type": "integer"}},
    },
    "required": ["plant", "beds"],
    "additionalProperties": False,
}


def strict(schema=SCHEMA, name="plan"):
    return {
        "response_format": {
            "type": "json_schema",
            "json_schema": {"name": name, "strict": True, "schema": schema},
        }
    }


@pytest.fixture(scope="module")
async def sdk():
    async with groq.AsyncGroq(api_key="unset", base_url="http://unset.invalid", max_retries=0) as client:
        yield client


@pytest.fixture
async def stand_in(clock):
    async with GroqSandbox(clock) as sandbox:
        yield sandbox


@pytest.fixture
def api(sdk, stand_in):
    return sdk.with_options(api_key=stand_in.api_key, base_url=stand_in.url)


def ask(api, **changes):
    request = {"model": BIG, "messages": [{"role": "user", "content": "Plan"}], "max_completion_tokens": 1000}
    return api.chat.completions.create(**request | changes)


async def refusal(call):
    with pytest.raises(groq.APIStatusError) as caught:
        await call
    return caught.value.status_code, caught.value.body["error"].get("code")


async def test_it_needs_the_key_and_a_live_model(api):
    assert await refusal(ask(api.with_options(api_key="gsk_wrong"))) == (401, "invalid_api_key")
    assert await refusal(ask(api, model="llama-3.3-70b-versatile")) == (404, "model_not_found")
    assert await refusal(ask(api, model="qwen/qwen3-32b")) == (400, "model_decommissioned")
    assert {BIG, SMALL} <= {model.id for model in (await api.models.list()).data}


@pytest.mark.parametrize(
    ("changes", "why"),
    [
        ({"max_completion_tokens": None}, "must be given"),
        ({"n": 2}, "must be 1"),
        ({"logprobs": True}, "not supported"),
        ({"messages": [{"role": "user", "content": "x", "name": "ada"}]}, "no `name`"),
        ({"reasoning_effort": "none"}, "must be one of"),
        ({"reasoning_format": "hidden"}, "not supported with this model"),
        ({"response_format": {"type": "json_object"}}, "the word JSON"),
        (strict(name="a plan"), "letters, digits"),
        (strict(SCHEMA | {"required": ["plant"]}), "lacks beds"),
        (strict(SCHEMA | {"$defs": {"Bed": {"type": "object"}}}), "additionalProperties"),
        (strict(SCHEMA | {"$defs": {"Name": {"type": "string", "maxLength": 9}}}), "maxLength"),
    ],
)
async def test_a_request_that_breaks_a_rule_is_refused(api, stand_in, changes, why):
    assert await refusal(ask(api, **changes)) == (400, None)
    assert why in stand_in.refused[0]


async def test_an_answer_must_fit_the_schema_unless_it_is_raw_text(api, stand_in):
    assert json.loads((await ask(api, **strict())).choices[0].message.content) == {"plant": None, "beds": []}
    stand_in.answer = lambda _: {"plant": "fern", "beds": ["one"]}
    assert await refusal(ask(api, **strict())) == (400, "json_validate_failed")
    stand_in.answer = lambda _: "<think>not JSON"
    assert (await ask(api, **strict())).choices[0].message.content == "<think>not JSON"


async def test_hidden_reasoning_still_uses_up_the_cap(api):
    tight = {"max_completion_tokens": 50, "include_reasoning": False}
    [choice] = (await ask(api, **tight)).choices
    assert (choice.message.content, choice.finish_reason) == ("", "length")
    assert await refusal(ask(api, **tight, **strict())) == (400, "json_validate_failed")


async def test_the_cap_counts_against_the_minute_before_the_call_runs(api, stand_in):
    assert await refusal(ask(api, max_completion_tokens=8000)) == (413, "rate_limit_exceeded")
    stand_in.quota = False
    assert (await ask(api, max_completion_tokens=8000)).usage.prompt_tokens == 5


async def test_each_model_has_its_own_quota_on_the_injected_clock(api, clock):
    long = {"messages": [{"role": "user", "content": "word" * 5000}]}
    await ask(api, **long)
    clock.advance(seconds=20)
    with pytest.raises(groq.RateLimitError) as caught:
        await ask(api, **long)
    headers = caught.value.response.headers
    assert (headers["retry-after"], headers["x-ratelimit-remaining-requests"]) == ("40", "999")
    await ask(api, model=SMALL, **long)
    clock.advance(seconds=40)
    await ask(api, **long)


@pytest.mark.parametrize(
    ("kind", "status"),
    [
        *((str(status), status) for status in (429, 413, 498, 503)),
        ("model_not_found", 404),
        ("model_decommissioned", 400),
        ("json_validate_failed", 400),
    ],
)
async def test_a_failure_strikes_only_its_model_and_only_so_often(api, stand_in, kind, status):
    stand_in.fail(kind, model=BIG, times=1)
    await ask(api, model=SMALL)
    assert (await refusal(ask(api)))[0] == status
    await ask(api)


async def test_some_failures_do_not_look_like_errors(api, stand_in):
    for kind in ("html", "length", "hang"):
        stand_in.fail(kind, times=1)
    assert (await ask(api)).startswith("<html>")
    assert (await ask(api, **strict())).choices[0].message.content == ""
    with pytest.raises(groq.APITimeoutError):
        await ask(api, timeout=0.05)

"""Groq's chat API, served on a loopback port."""

import asyncio
import json
import math
import secrets
from collections import defaultdict
from collections.abc import Callable
from contextlib import AsyncExitStack, suppress
from dataclasses import dataclass
from typing import Self

from aiohttp import web

from standup_pm.sandbox.clock import Clock
from standup_pm.sandbox.groq.quota import Quota
from standup_pm.sandbox.groq.rules import MODELS, GroqError, cap_of, check, retired, schema_of, unknown
from standup_pm.sandbox.groq.schemas import Json, emptiest, fits
from standup_pm.sandbox.serving import serving

FAILURES = (
    "429",
    "413",
    "498",
    "500",
    "502",
    "503",
    "model_not_found",
    "model_decommissioned",
    "json_validate_failed",
    "length",
    "html",
    "hang",
)
_REASONING_TOKENS = {"none": 0, "low": 100, "default": 300, "medium": 300, "high": 900}


def tokens(text: str) -> int:
    """Estimates the tokens in a text, at one to every four bytes of UTF-8."""
    return math.ceil(len(text.encode()) / 4)


@dataclass
class _Failure:
    kind: str
    model: str | None
    times: int | None
    retry_after: int


class GroqSandbox:
    """A local server that checks requests as Groq does, and replies with what `answer` returns.

    A dict from `answer` must fit the request's schema, and a str is sent as it is.
    """

    def __init__(self, clock: Clock, quota: bool = True) -> None:
        self.url = ""
        self.api_key = f"gsk_sandbox{secrets.token_hex(12)}"
        self.answer: Callable[[Json], Json | str] = _says_nothing
        self.delay = 0.0  # real seconds before each reply
        self.quota = quota  # the free plan's, for each model, on the clock
        self.requests: list[Json] = []
        self.refused: list[str] = []  # why, for each request that broke a rule
        self.usage: list[Json] = []
        self._clock = clock
        self._quotas: defaultdict[str, Quota] = defaultdict(Quota)
        self._failures: list[_Failure] = []
        self._released = asyncio.Event()
        self._running = AsyncExitStack()

    def fail(
        self, kind: str | int, model: str | None = None, times: int | None = None, retry_after: int = 2
    ) -> None:
        """Makes `times` calls to `model` fail. By default every call to any model fails, until `recover`."""
        kind = str(kind)
        if kind not in FAILURES:
            raise ValueError(f"{kind} is not one of {', '.join(FAILURES)}")
        self._failures.append(_Failure(kind, model, times, retry_after))

    def recover(self) -> None:
        """Ends all failures, and releases the calls that hang."""
        self._failures.clear()
        self._released.set()
        self._released = asyncio.Event()

    async def __aenter__(self) -> Self:
        app = web.Application()
        app.router.add_post("/openai/v1/chat/completions", self._complete)
        app.router.add_get("/openai/v1/models", self._list_models)
        self.url = await self._running.enter_async_context(serving(app))
        self._running.callback(self.recover)
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._running.aclose()

    async def _list_models(self, request: web.Request) -> web.Response:
        if error := self._wrong_key(request):
            return _error_response(error)
        gone = {failure.model for failure in self._failures if failure.kind.startswith("model_")}
        models = [
            {"id": id, "object": "model", "created": 0, "owned_by": id.split("/")[0], "active": True}
            for id in MODELS
            if gone.isdisjoint({id, None})
        ]
        return web.json_response({"object": "list", "data": models})

    async def _complete(self, request: web.Request) -> web.Response:
        if error := self._wrong_key(request):
            return _error_response(error)
        body: Json = {}
        with suppress(ValueError, TypeError):
            body |= await request.json()
        self.requests.append(body)
        try:
            check(body)
        except GroqError as error:
            self.refused.append(str(error))
            return _error_response(error)
        await asyncio.sleep(self.delay)
        try:
            response = await self._respond(body)
        except GroqError as error:
            response = _error_response(error)
        response.headers.update(self._quotas[body["model"]].headers(self._clock()))
        return response

    async def _respond(self, body: Json) -> web.Response:
        model, cap = body["model"], cap_of(body)
        failure = self._next_failure(model)
        kind = failure.kind if failure else None
        if kind == "html":
            return web.Response(
                text="<html><body>Sign in to continue</body></html>", content_type="text/html"
            )
        if kind == "hang":
            await self._released.wait()
        if failure and kind != "length":
            raise _scripted(failure, model)

        schema = schema_of(body)
        prompt = sum(tokens(str(message["content"])) + 4 for message in body["messages"])
        prompt += tokens(json.dumps(schema)) if schema else 0
        if self.quota:
            self._quotas[model].authorize(model, prompt, cap, self._clock())
        answer = "" if kind == "length" else self.answer(body)
        content = answer if isinstance(answer, str) else json.dumps(answer, ensure_ascii=False)
        reasoning = cap if kind == "length" else _REASONING_TOKENS[body.get("reasoning_effort") or "medium"]
        spent = min(cap, reasoning + tokens(content))
        if self.quota:
            self._quotas[model].spend(prompt + spent, self._clock())
        usage = {"prompt_tokens": prompt, "completion_tokens": spent, "total_tokens": prompt + spent}
        self.usage.append(usage | {"model": model})

        cut_off = kind == "length" or reasoning + tokens(content) > cap
        if cut_off and kind != "length" and _wants_json(body):
            raise _invalid_json("max completion tokens reached before generating a valid document")
        if schema and not isinstance(answer, str) and not fits(answer, schema):
            raise _invalid_json(content)
        content = content[: max(cap - reasoning, 0) * 4] if cut_off else content
        choice = {
            "index": 0,
            "message": _message(body, content, reasoned=reasoning > 0),
            "finish_reason": "length" if cut_off else "stop",
        }
        completion = {"id": f"chatcmpl-{secrets.token_hex(8)}", "object": "chat.completion", "model": model}
        created = int(self._clock().timestamp())
        return web.json_response(completion | {"created": created, "choices": [choice], "usage": usage})

    def _wrong_key(self, request: web.Request) -> GroqError | None:
        if request.headers.get("Authorization") == f"Bearer {self.api_key}":
            return None
        return GroqError(401, "Invalid API Key", "invalid_api_key")

    def _next_failure(self, model: str) -> _Failure | None:
        failure = next((each for each in self._failures if each.model in (None, model)), None)
        if failure and failure.times is not None:
            failure.times -= 1
            if failure.times <= 0:
                self._failures.remove(failure)
        return failure


def _says_nothing(body: Json) -> Json | str:
    schema = schema_of(body)
    return emptiest(schema) if schema else {} if _wants_json(body) else "OK"


def _wants_json(body: Json) -> bool:
    return (body.get("response_format") or {}).get("type") in ("json_schema", "json_object")


def _message(body: Json, content: str, reasoned: bool) -> Json:
    message, thought = {"role": "assistant", "content": content}, "Let me think."
    if not reasoned or body.get("include_reasoning") is False or body.get("reasoning_format") == "hidden":
        return message
    if (
        MODELS[body["model"]].formats_reasoning
        and not _wants_json(body)
        and body.get("reasoning_format") != "parsed"
    ):
        return message | {"content": f"<think>{thought}</think>{content}"}
    return message | {"reasoning": thought}


def _invalid_json(generation: str) -> GroqError:
    return GroqError(400, "Failed to generate JSON.", "json_validate_failed", failed_generation=generation)


def _scripted(failure: _Failure, model: str) -> GroqError:
    """The error for a failure that `fail` asked for."""
    errors = {
        "429": GroqError(
            429, f"Rate limit reached for model `{model}`", "rate_limit_exceeded", failure.retry_after
        ),
        "413": GroqError(
            413, f"Request too large for model `{model}`: Limit 8000, Requested 9000", "rate_limit_exceeded"
        ),
        "498": GroqError(498, "Flex tier capacity exceeded", "capacity_exceeded"),
        "model_not_found": unknown(model),
        "model_decommissioned": retired(model),
        "json_validate_failed": _invalid_json('{"'),
    }
    status = int(failure.kind) if failure.kind.isdecimal() else 504
    return errors.get(failure.kind) or GroqError(status, "Internal Server Error", "internal_server_error")


def _error_response(error: GroqError) -> web.Response:
    headers = {"retry-after": str(error.retry_after)} if error.retry_after is not None else {}
    return web.json_response({"error": error.body}, status=error.status, headers=headers)

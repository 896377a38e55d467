"""Groq, or any server that speaks its protocol."""

import asyncio
import json
import re
from collections import Counter
from collections.abc import Mapping
from datetime import datetime, timedelta
from typing import Any

import groq
import httpx
import structlog
from pydantic import ValidationError

from bot.adapters.model.prompt import Prompt, Rejected, Reply, Result
from bot.domain.clock import Clock

log = structlog.get_logger()

GROQ_URL = "https://api.groq.com"
# The free plan refuses a request whose prompt and output cap together pass 8,000 tokens.
REQUEST_TOKENS = 5500
BYTES_PER_TOKEN = 3
TIMEOUT_SECONDS = 15
AFTER_A_FAULT = timedelta(minutes=1)
AFTER_RETIREMENT = timedelta(hours=6)


class ModelAway(Exception):
    def __init__(self, retry_at: datetime) -> None:
        super().__init__("no model answered")
        self.retry_at = retry_at


class _Failed(Exception):
    pass


class _TooLarge(_Failed):
    pass


class Model:
    def __init__(self, api_key: str | None, url: str | None, answers: str, reads: str, clock: Clock) -> None:
        self._groq = _client(api_key, url or GROQ_URL)
        self._answers, self._reads = answers, reads
        self._clock = clock
        self._refused_until: dict[str, datetime] = {}
        self._spent_until: dict[str, datetime] = {}
        self._answering = 0
        self._nobody_waiting = asyncio.Event()
        self._nobody_waiting.set()
        self._one_reader = asyncio.Lock()
        self.retired: set[str] = set()
        self.tokens: Counter[str] = Counter()
        self.last_fault: str | None = None

    @property
    def names(self) -> tuple[str, str]:
        return self._answers, self._reads

    async def close(self) -> None:
        await self._groq.close()

    async def answer(self, prompt: Prompt[Reply, Result]) -> Result | None:
        """For a person who is waiting. None means that the plain answer has to do."""
        self._answering += 1
        self._nobody_waiting.clear()
        try:
            return await self._ask(prompt, list(dict.fromkeys(self.names)))
        except (ModelAway, Rejected):
            return None
        finally:
            self._answering -= 1
            if not self._answering:
                self._nobody_waiting.set()

    async def read(self, prompt: Prompt[Reply, Result]) -> Result:
        """For work that can wait: after any answer, one at a time, and within the quota."""
        async with self._one_reader:
            await self._nobody_waiting.wait()
            # The other model's quota is kept for answers, unless there is no choice.
            model = self._answers if self._reads in self.retired else self._reads
            if (until := self._spent_until.get(model)) and until > self._clock():
                raise ModelAway(until)
            try:
                return await self._ask(prompt, [model])
            except ModelAway:
                if model == self._answers or model not in self.retired:
                    raise
                return await self._ask(prompt, [self._answers])

    async def _ask(self, prompt: Prompt[Reply, Result], models: list[str]) -> Result:
        for model in models:
            if self._refused_until.get(model, self._clock()) > self._clock():
                continue
            try:
                reply = await self._complete_within_limit(prompt, model)
            except _Failed as failure:
                self.last_fault = str(failure)
                log.warning("model_failed", model=model, cause=self.last_fault)
                continue
            self.last_fault = None
            self.retired.discard(model)
            try:
                return prompt.check(reply)
            except Rejected as rejection:
                log.warning("model_reply_rejected", model=model, rule=str(rejection))
                raise
        soon = self._clock() + AFTER_A_FAULT
        waits = (self._refused_until.get(model, soon) for model in models)
        raise ModelAway(min(until if until > self._clock() else soon for until in waits))

    async def _complete_within_limit(self, prompt: Prompt[Reply, Result], model: str) -> Reply:
        overhead = len(prompt.instructions) + len(json.dumps(prompt.schema.model_json_schema()))
        room = (REQUEST_TOKENS - prompt.output_tokens) * BYTES_PER_TOKEN - overhead
        try:
            return await self._complete(prompt, model, room)
        except _TooLarge:
            return await self._complete(prompt, model, room // 3)

    async def _complete(self, prompt: Prompt[Reply, Result], model: str, room: int) -> Reply:
        schema = {"name": prompt.schema.__name__, "strict": True, "schema": prompt.schema.model_json_schema()}
        request: dict[str, Any] = {
            "model": model,
            "messages": [
                {"role": "system", "content": prompt.instructions},
                {"role": "user", "content": json.dumps(prompt.data(room), ensure_ascii=False)},
            ],
            "response_format": {"type": "json_schema", "json_schema": schema},
            "max_completion_tokens": prompt.output_tokens,
            "temperature": 0.2,
        }
        if "gpt-oss" in model:
            request |= {"reasoning_effort": "low", "include_reasoning": False}
        try:
            async with asyncio.timeout(TIMEOUT_SECONDS):
                response = await self._groq.chat.completions.with_raw_response.create(**request)
                body = await response.json()
        except groq.APIStatusError as error:
            raise self._refusal(model, error) from None
        except (groq.APIError, TimeoutError, ValueError) as error:
            raise _Failed(type(error).__name__) from None
        self._pace(model, response.headers)
        try:
            self.tokens[model] += (body.get("usage") or {}).get("total_tokens") or 0
            return prompt.schema.model_validate_json(_json_in(body["choices"][0]["message"]["content"]))
        except (ValidationError, LookupError, TypeError, AttributeError):
            raise _Failed("the reply does not match the schema") from None

    def _refusal(self, model: str, error: groq.APIStatusError) -> _Failed:
        detail = error.body.get("error") if isinstance(error.body, dict) else None
        code = detail.get("code") if isinstance(detail, dict) else None
        if code in ("model_not_found", "model_decommissioned"):
            if model not in self.retired:
                log.error("model_retired", model=model, fix="set STANDUP_PM_ANSWER_MODEL or _READING_MODEL")
            self.retired.add(model)
            self._refused_until[model] = self._clock() + AFTER_RETIREMENT
        elif error.status_code == 429:
            self._refused_until[model] = self._clock() + _duration(error.response.headers.get("retry-after"))
        cause = f"{error.status_code} {code or ''}".strip()
        return _TooLarge(cause) if error.status_code == 413 else _Failed(cause)

    def _pace(self, model: str, headers: Mapping[str, str]) -> None:
        """Reading pauses while the minute's quota could not also hold a full-sized answer."""
        remaining = headers.get("x-ratelimit-remaining-tokens", "")
        if remaining.isdecimal() and int(remaining) < REQUEST_TOKENS:
            self._spent_until[model] = self._clock() + _duration(headers.get("x-ratelimit-reset-tokens"))


def _client(api_key: str | None, url: str) -> groq.AsyncGroq:
    url = url.rstrip("/")

    # The SDK appends /openai/v1 to its base. A URL that ends in /v1 is meant as it stands.
    async def as_given(request: httpx.Request) -> None:
        request.url = request.url.copy_with(path=request.url.path.replace("/v1/openai/v1/", "/v1/", 1))

    http = httpx.AsyncClient(event_hooks={"request": [as_given]})
    return groq.AsyncGroq(
        api_key=api_key or "none", base_url=url, max_retries=0, timeout=TIMEOUT_SECONDS, http_client=http
    )


def _json_in(content: str) -> str:
    """Without any reasoning, whether both of its tags came or only one, and without a code fence."""
    answer = content.rpartition("</think>")[2].partition("<think>")[0].strip()
    return answer.removeprefix("```json").strip("`")


def _duration(text: str | None) -> timedelta:
    """Of `30` or `2m59.56s`."""
    units = {"h": 3600, "m": 60, "ms": 0.001, "s": 1, "": 1}
    parts = re.findall(r"(\d{1,6}(?:\.\d+)?)(ms|h|m|s|)", text or "")
    return timedelta(seconds=sum(float(number) * units[unit] for number, unit in parts)) or AFTER_A_FAULT

"""Groq, or any server that speaks its protocol."""

import asyncio
import json
import re
from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from datetime import datetime, timedelta
from enum import Enum, auto
from typing import Any

import groq
import httpx
import structlog
from pydantic import ValidationError

from bot.adapters import metrics
from bot.adapters.model.prompt import Prompt, Rejected, Reply, Result
from bot.core.clock import Clock

log = structlog.get_logger()

GROQ_URL = "https://api.groq.com"
# The free plan refuses a request whose prompt and output cap together pass 8,000 tokens.
REQUEST_TOKENS = 5500
# English takes about four bytes to a token, but Chinese takes more tokens than that.
BYTES_PER_TOKEN = 3
TIMEOUT_SECONDS = 15.0
AFTER_A_FAULT = timedelta(minutes=1)
AFTER_RETIREMENT = timedelta(hours=6)


class ModelUnavailable(Exception):
    """No model can answer now, and one is worth asking again at `retry_at`."""

    def __init__(self, retry_at: datetime) -> None:
        super().__init__("no model answered")
        self.retry_at = retry_at


class NotListed(Exception):
    """The provider did not say which models it has."""


class Fault(Enum):
    """The ways in which a request can fail that each have a different remedy."""

    KEY = auto()
    NO_SUCH_MODEL = auto()
    QUOTA = auto()
    PLAN = auto()
    TOO_LARGE = auto()
    BAD_REQUEST = auto()
    BAD_REPLY = auto()
    TIMEOUT = auto()
    SERVER = auto()
    CONNECTION = auto()


class RequestFailed(Exception):
    """One request gave no usable reply. Its message is safe to log, but `explanation` may quote the request."""

    def __init__(self, fault: Fault, cause: str, explanation: str = "") -> None:
        super().__init__(cause)
        self.fault = fault
        self.explanation = explanation


class Model:
    """The language models, with retries, a fallback and pacing for the quota."""

    def __init__(
        self,
        api_key: str | None,
        url: str | None,
        answers: str,
        reads: str,
        clock: Clock,
        timeout: float = TIMEOUT_SECONDS,
    ) -> None:
        self._groq = _client(api_key, url or GROQ_URL, timeout)
        self.timeout = timeout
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

    @property
    def reading_resumes(self) -> datetime | None:
        """When reading can go on, if the quota or a fault has paused it."""
        model = self._reader
        pauses = filter(None, (self._spent_until.get(model), self._refused_until.get(model)))
        return max((until for until in pauses if until > self._clock()), default=None)

    @property
    def _reader(self) -> str:
        # The other model's quota is kept for answers, unless there is no choice.
        return self._answers if self._reads in self.retired else self._reads

    async def close(self) -> None:
        await self._groq.close()

    async def missing(self) -> list[str]:
        """The configured models that the provider does not offer."""
        try:
            listed = {each.id for each in (await self._groq.models.list()).data}
        except groq.APIStatusError as error:
            raise NotListed(f"status {error.status_code}") from None
        except (groq.APIError, ValueError, TypeError, AttributeError) as error:
            raise NotListed(type(error).__name__) from None
        # Ollama lists a model with its tag.
        return [name for name in dict.fromkeys(self.names) if not listed & {name, f"{name}:latest"}]

    async def try_once(self, prompt: Prompt[Reply, Result], model: str) -> None:
        """Send one request, with no retry or fallback, and raise `RequestFailed` unless its reply fits the schema."""
        await self._complete(prompt, model, _room(prompt))

    async def answer(self, prompt: Prompt[Reply, Result]) -> Result | None:
        """Ask on behalf of a person who is waiting. None means that the plain answer has to do."""
        self._answering += 1
        self._nobody_waiting.clear()
        try:
            return await self._ask(prompt, list(dict.fromkeys(self.names)))
        except (ModelUnavailable, Rejected):
            metrics.MODEL_FALLBACKS.labels("plain_words").inc()
            return None
        finally:
            self._answering -= 1
            if not self._answering:
                self._nobody_waiting.set()

    async def read(self, prompt: Prompt[Reply, Result], tries: int = 2) -> Result:
        """Ask for work that can wait: after any answer, one request at a time, and within the quota."""
        async with self._one_reader:
            await self._nobody_waiting.wait()
            model = self._reader
            if (until := self._spent_until.get(model)) and until > self._clock():
                raise ModelUnavailable(until)
            try:
                return await self._ask(prompt, [model] * tries)
            except ModelUnavailable:
                if model == self._answers or model not in self.retired:
                    raise
                return await self._ask(prompt, [self._answers] * tries)

    async def _ask(self, prompt: Prompt[Reply, Result], models: list[str]) -> Result:
        """Try each model in turn. Raises `Rejected` if waiting would not help, and otherwise `ModelUnavailable`."""
        away: set[str] = set()
        for model in models:
            if model in away or self._refused_until.get(model, self._clock()) > self._clock():
                away.add(model)
                continue
            try:
                reply = await self._complete_within_limit(prompt, model)
            except RequestFailed as failure:
                self.last_fault = str(failure)
                metrics.MODEL_CALLS.labels(model, "failed").inc()
                log.warning("model_failed", model=model, cause=self.last_fault)
                # After these two the model is still there, and only made nothing of this request.
                if failure.fault not in (Fault.BAD_REPLY, Fault.TOO_LARGE):
                    away.add(model)
                continue
            self.last_fault = None
            self.retired.discard(model)
            try:
                result = prompt.check(reply)
            except Rejected as rejection:
                metrics.MODEL_CALLS.labels(model, "rejected").inc()
                log.warning("model_reply_rejected", model=model, rule=str(rejection))
                raise
            metrics.MODEL_CALLS.labels(model, "ok").inc()
            if model != models[0]:
                metrics.MODEL_FALLBACKS.labels("second_model").inc()
            return result
        if not away:
            raise Rejected("no usable reply")
        soon = self._clock() + AFTER_A_FAULT
        waits = (self._refused_until.get(model, soon) for model in models)
        raise ModelUnavailable(min(until if until > self._clock() else soon for until in waits))

    async def _complete_within_limit(self, prompt: Prompt[Reply, Result], model: str) -> Reply:
        try:
            return await self._complete(prompt, model, _room(prompt))
        except RequestFailed as failure:
            if failure.fault is not Fault.TOO_LARGE:
                raise
            return await self._complete(prompt, model, _room(prompt) // 3)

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
        elif model.startswith("qwen/"):
            request |= {"reasoning_effort": "none"}
        try:
            async with asyncio.timeout(self.timeout):
                response = await self._groq.chat.completions.with_raw_response.create(**request)
                body = await response.json()
        except groq.APIStatusError as error:
            raise self._refusal(model, error) from None
        except (groq.APITimeoutError, TimeoutError):
            # Otherwise everyone who asks would sit through the same wait.
            self._refused_until[model] = self._clock() + AFTER_A_FAULT
            raise RequestFailed(Fault.TIMEOUT, "no reply in time") from None
        except (groq.APIError, ValueError) as error:
            raise RequestFailed(Fault.CONNECTION, type(error).__name__) from None
        self._pace(model, response.headers)
        try:
            used = (body.get("usage") or {}).get("total_tokens") or 0
            self.tokens[model] += used
            metrics.MODEL_TOKENS.labels(model).inc(max(used, 0))
            return prompt.parse(_json_in(body["choices"][0]["message"]["content"] or ""))
        except ValidationError:
            raise RequestFailed(Fault.BAD_REPLY, "the reply does not match the schema") from None
        except (LookupError, TypeError, AttributeError):
            raise RequestFailed(Fault.CONNECTION, "the reply is not a completion") from None

    def _refusal(self, model: str, error: groq.APIStatusError) -> RequestFailed:
        detail = error.body.get("error", error.body) if isinstance(error.body, dict) else error.body
        code = detail.get("code") if isinstance(detail, dict) else None
        fault = _fault(error.response, code)
        if fault is Fault.NO_SUCH_MODEL:
            if model not in self.retired:
                log.error("model_retired", model=model, fix="set STANDUP_PM_ANSWER_MODEL or _READING_MODEL")
            self.retired.add(model)
            self._refused_until[model] = self._clock() + AFTER_RETIREMENT
        elif error.status_code == 429:
            self._refused_until[model] = self._clock() + _duration(error.response.headers.get("retry-after"))
        explanation = detail.get("message", detail) if isinstance(detail, dict) else detail
        return RequestFailed(fault, f"{error.status_code} {code or ''}".strip(), str(explanation or ""))

    def _pace(self, model: str, headers: Mapping[str, str]) -> None:
        """Pause reading while the minute's quota could not also hold a full-sized answer."""
        remaining = headers.get("x-ratelimit-remaining-tokens", "")
        if remaining.isdecimal() and int(remaining) < REQUEST_TOKENS:
            self._spent_until[model] = self._clock() + _duration(headers.get("x-ratelimit-reset-tokens"))


def _room(prompt: Prompt[Reply, Result]) -> int:
    """How many bytes of data fit in a request beside the prompt's instructions, schema and output cap."""
    overhead = len(prompt.instructions) + len(json.dumps(prompt.schema.model_json_schema()))
    return (REQUEST_TOKENS - prompt.output_tokens) * BYTES_PER_TOKEN - overhead


def _fault(response: httpx.Response, code: object) -> Fault:
    if code in ("model_not_found", "model_decommissioned"):
        return Fault.NO_SUCH_MODEL
    if code == "json_validate_failed":
        return Fault.BAD_REPLY
    match response.status_code:
        case 401 | 403:
            return Fault.KEY
        case 413:
            return Fault.TOO_LARGE
        case 429 if "retry-after" in response.headers:
            return Fault.QUOTA
        case 402 | 429:
            # With no time to wait for, it is the plan that does not allow such a request.
            return Fault.PLAN
        case 400 | 422:
            return Fault.BAD_REQUEST
        case status:
            # Groq's 498 means that it is out of capacity.
            return Fault.SERVER if status >= 498 else Fault.CONNECTION


def _client(api_key: str | None, url: str, timeout: float) -> groq.AsyncGroq:
    url = url.rstrip("/")

    # The SDK appends /openai/v1 to its base. A URL that ends in /v1 is meant as it stands.
    async def as_given(request: httpx.Request) -> None:
        request.url = request.url.copy_with(path=request.url.path.replace("/v1/openai/v1/", "/v1/", 1))

    http = httpx.AsyncClient(event_hooks={"request": [as_given]})
    return groq.AsyncGroq(
        api_key=api_key or "none", base_url=url, max_retries=0, timeout=timeout, http_client=http
    )


def _json_in(content: str) -> str:
    """The JSON in a reply, without a code fence or any reasoning, whether both of its tags came or only one."""
    with suppress(ValueError):
        # A tag inside a whole document is someone's words, quoted.
        return json.dumps(json.loads(content))
    answer = content.rpartition("</think>")[2].partition("<think>")[0].strip()
    return answer.removeprefix("```json").strip("`")


def _duration(text: str | None) -> timedelta:
    """Parse a rate-limit duration such as `30` or `2m59.56s`."""
    units = {"h": 3600, "m": 60, "ms": 0.001, "s": 1, "": 1}
    parts = re.findall(r"(\d{1,6}(?:\.\d+)?)(ms|h|m|s|)", text or "")
    return timedelta(seconds=sum(float(number) * units[unit] for number, unit in parts)) or AFTER_A_FAULT

"""Which models Groq has, and which requests it takes."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from standup_pm.sandbox.groq.schemas import Json, strictness_problems


@dataclass(frozen=True)
class Model:
    """The limits and reasoning options of one of Groq's models."""

    most_output: int = 65_536
    efforts: tuple[str, ...] = ("low", "medium", "high")
    formats_reasoning: bool = False
    output_per_minute: int | None = None


MODELS = {
    "openai/gpt-oss-120b": Model(),
    "openai/gpt-oss-20b": Model(),
    "qwen/qwen3.8-27b": Model(16_384, ("none", "default", "low", "medium", "high"), True, 1000),
}
_DECOMMISSIONED = {"qwen/qwen3-32b", "qwen/qwen3.6-27b", "llama-3.1-8b-instant"}
_PARAMETERS = {
    "frequency_penalty",
    "include_reasoning",
    "max_completion_tokens",
    "max_tokens",
    "messages",
    "model",
    "n",
    "presence_penalty",
    "reasoning_effort",
    "reasoning_format",
    "response_format",
    "seed",
    "service_tier",
    "stop",
    "stream",
    "temperature",
    "top_p",
    "user",
}


class GroqError(Exception):
    """An error as Groq's API answers it, with its HTTP status and JSON body."""

    def __init__(
        self, status: int, message: str, code: str | None = None, retry_after: int | None = None, **extra: str
    ) -> None:
        super().__init__(message)
        self.status = status
        self.retry_after = retry_after
        kind = "tokens" if code == "rate_limit_exceeded" else "invalid_request_error"
        self.body = {"message": message, "type": kind, **({"code": code} if code else {}), **extra}


def unknown(model: str) -> GroqError:
    """The error for a model that does not exist."""
    return GroqError(
        404, f"The model `{model}` does not exist or you do not have access to it.", "model_not_found"
    )


def retired(model: str) -> GroqError:
    """The error for a model that Groq no longer serves."""
    return GroqError(400, f"The model `{model}` has been decommissioned.", "model_decommissioned")


def cap_of(body: Json) -> int:
    """The most output tokens that a request allows, or 0 if it sets no limit."""
    return int(body.get("max_completion_tokens") or body.get("max_tokens") or 0)


def schema_of(body: Json) -> Json | None:
    """The JSON schema that a request wants its reply to fit, if any."""
    schema: Json | None = (body.get("response_format") or {}).get("json_schema", {}).get("schema")
    return schema


def check(body: Json) -> None:
    """Raises the error that Groq would answer if the request breaks one of its rules."""
    name = str(body.get("model"))
    if name not in MODELS:
        raise retired(name) if name in _DECOMMISSIONED else unknown(name)
    given = {key: value for key, value in body.items() if value is not None}
    for problems in (_basics(given, MODELS[name]), _reasoning(given, MODELS[name]), _format(given)):
        if problem := next(problems, None):
            raise GroqError(400, problem)


def _basics(body: Json, model: Model) -> Iterator[str]:
    yield from (f"`{name}` is not supported" for name in sorted(body.keys() - _PARAMETERS))
    if body.get("n", 1) != 1:
        yield "`n` must be 1"
    if body.get("stream"):
        yield "The sandbox does not stream"
    if not 0 < cap_of(body) <= model.most_output:
        yield f"`max_completion_tokens` must be given, and be at most {model.most_output}"
    if not body.get("messages"):
        yield "`messages` must not be empty"
    for message in body["messages"]:
        if message.keys() != {"role", "content"} or message["role"] not in ("system", "user", "assistant"):
            yield "Each of `messages` takes a `role` and `content`, and no `name`"


def _reasoning(body: Json, model: Model) -> Iterator[str]:
    if body.get("reasoning_effort", "medium") not in model.efforts:
        yield f"`reasoning_effort` must be one of {', '.join(model.efforts)}"
    if "reasoning_format" not in body:
        return
    if not model.formats_reasoning:
        yield "`reasoning_format` is not supported with this model"
    if "include_reasoning" in body:
        yield "`include_reasoning` and `reasoning_format` cannot be sent together"
    if body["reasoning_format"] == "raw" and body.get("response_format", {}).get("type", "text") != "text":
        yield "`reasoning_format` cannot be raw in JSON mode"


def _format(body: Json) -> Iterator[str]:
    match body.get("response_format", {"type": "text"}):
        case {"type": "text"}:
            pass
        case {"type": "json_object"}:
            if not any("json" in str(message["content"]).lower() for message in body["messages"]):
                yield "`messages` must contain the word JSON to use json_object"
        case {"type": "json_schema", "json_schema": {"name": str(name), "schema": dict(schema)} as asked}:
            if not re.fullmatch(r"[A-Za-z0-9_-]{1,64}", name):
                yield "The schema's `name` takes up to 64 letters, digits, underscores and dashes"
            if asked.get("strict"):
                yield from (f"Invalid JSON schema: {problem}" for problem in strictness_problems(schema))
        case _:
            yield "`response_format` is not valid"

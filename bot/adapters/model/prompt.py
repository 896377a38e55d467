"""What every prompt consists of."""

from abc import ABC, abstractmethod
from typing import Any, ClassVar, Generic, TypeVar

from pydantic import BaseModel, ConfigDict


def _without_prose(schema: dict[str, Any]) -> None:
    """Removes the docstring and the titles, which would otherwise cost tokens in every request."""
    schema.pop("description", None)
    for field in schema.get("properties", {}).values():
        field.pop("title", None)


class Schema(BaseModel):
    """The shape of a reply. Strict mode wants every field required and no others, so subclasses declare no defaults."""

    model_config = ConfigDict(extra="forbid", json_schema_extra=_without_prose)


Reply = TypeVar("Reply", bound=Schema)
Result = TypeVar("Result")


class Rejected(Exception):
    """The reply failed our check. The message names the rule, and quotes nothing."""


class Prompt(ABC, Generic[Reply, Result]):
    """One request to the model: its instructions, its data, the schema of its reply and the check on that reply."""

    instructions: ClassVar[str]
    schema: type[Reply]
    output_tokens: ClassVar[int] = 1000
    """Reasoning counts against it too."""

    @abstractmethod
    def data(self, room: int) -> dict[str, Any]:
        """What the model is to work on, in about `room` bytes at most. People's words go only here."""

    def parse(self, document: str) -> Reply:
        """The reply in a JSON document. Raises pydantic's `ValidationError` if it does not fit the schema."""
        return self.schema.model_validate_json(document)

    @abstractmethod
    def check(self, reply: Reply) -> Result:
        """Turn the reply into a value that can be trusted, or raise `Rejected`."""

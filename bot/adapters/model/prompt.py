"""What every prompt consists of."""

from abc import ABC, abstractmethod
from typing import Any, ClassVar, Generic, TypeVar

from pydantic import BaseModel, ConfigDict


class Schema(BaseModel):
    """The shape of a reply. Strict mode wants every field required and no others, so subclasses declare no defaults."""

    # A docstring is for the reader of the code, and would otherwise be sent with every request.
    model_config = ConfigDict(
        extra="forbid", json_schema_extra=lambda schema: schema.pop("description", None)
    )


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

    @abstractmethod
    def check(self, reply: Reply) -> Result:
        """Turn the reply into a value that can be trusted, or raise `Rejected`."""

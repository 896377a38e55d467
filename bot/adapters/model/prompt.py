"""What every prompt consists of."""

from abc import ABC, abstractmethod
from typing import Any, ClassVar, Generic, TypeVar

from pydantic import BaseModel, ConfigDict


class Schema(BaseModel):
    """Strict mode wants every field required and no others, so subclasses declare no defaults."""

    model_config = ConfigDict(extra="forbid")


Reply = TypeVar("Reply", bound=Schema)
Result = TypeVar("Result")


class Rejected(Exception):
    """The reply failed our check. The message names the rule, and quotes nothing."""


class Prompt(ABC, Generic[Reply, Result]):
    instructions: ClassVar[str]
    schema: type[Reply]
    output_tokens: ClassVar[int] = 1000
    """Reasoning counts against it too."""

    @abstractmethod
    def data(self, room: int) -> dict[str, Any]:
        """What the model is to work on, in about `room` bytes at most. People's words go only here."""

    @abstractmethod
    def check(self, reply: Reply) -> Result:
        """The reply as a value that can be trusted, or `Rejected`."""

"""The errors that Slack answers with."""

from dataclasses import dataclass

# A correct app meets these too, because people act while it works.
_NOBODYS_FAULT = {
    "account_inactive",
    "already_reacted",
    "file_deleted",
    "hash_conflict",
    "message_not_found",
    "thread_not_found",
    "user_disabled",
    "view_closed",
}


class SlackError(Exception):
    """An error that the sandbox answers a call with, under Slack's code for it."""

    def __init__(self, error: str, detail: str = "", **extra: str) -> None:
        super().__init__(f"{error}: {detail}" if detail else error)
        self.error = error
        self.detail = detail
        self.extra = extra

    @property
    def broke_a_rule(self) -> bool:
        """Whether the app is at fault, as opposed to having lost a race with a person."""
        return self.error not in _NOBODYS_FAULT and self.detail not in _NOBODYS_FAULT


@dataclass(frozen=True)
class Refused:
    """A call that broke one of Slack's rules. A missed deadline has the method `ack`."""

    method: str
    error: str
    detail: str = ""

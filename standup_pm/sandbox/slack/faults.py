"""Failures and limits that a test can switch on."""

from dataclasses import dataclass, field


@dataclass
class InjectedFault:
    """How the next calls to one method fail."""

    error: str | None  # None: the connection drops
    times: int | None  # None: until cleared
    takes_effect: bool = False
    retry_after: int = 0


@dataclass
class Faults:
    """The ways in which the sandbox is set to misbehave. All are off at first."""

    rate_limits: bool = False  # Slack's tiers, on the injected clock
    fifteen_messages: bool = False  # history comes 15 at a time; with rate_limits, once a minute
    page_size: int | None = None  # no page is longer, whatever was asked for
    empty_pages: bool = False  # an empty page, with a cursor, comes before each real one
    visible_days: int | None = None  # older history is hidden, as on the free plan
    failed_handshakes: int = 0  # counts down over the next Socket Mode connections, each spending its URL
    ack_seconds: float = 3.0  # real time; also the life of a trigger

    # Each counts down over the next events that people cause.
    lost_events: int = 0
    duplicated_events: int = 0
    reordered_events: int = 0  # held back until another has been delivered

    _faults: dict[str, InjectedFault] = field(default_factory=dict)

    def fail(self, method: str, error: str, times: int | None = 1) -> None:
        """Makes the next calls to a method answer with an error."""
        self._faults[method] = InjectedFault(error, times)

    def throttle(self, method: str, times: int | None = 1, retry_after: int = 1) -> None:
        """Makes the next calls to a method answer HTTP 429."""
        self._faults[method] = InjectedFault("ratelimited", times, retry_after=retry_after)

    def lose_reply(self, method: str = "chat.postMessage", times: int = 1, error: str | None = None) -> None:
        """Lets the next calls take effect, and then drops the connection or answers `error`."""
        self._faults[method] = InjectedFault(error, times, takes_effect=True)

    def clear(self) -> None:
        vars(self).update(vars(Faults()))

    def next_fault(self, method: str) -> InjectedFault | None:
        """Uses up and returns the fault for this call to the method, if there is one."""
        fault = self._faults.get(method)
        if fault is None or fault.times == 0:
            return None
        if fault.times is not None:
            fault.times -= 1
        return fault

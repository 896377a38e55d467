"""The trackers and the feeds of leave that the operator has set up."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import timedelta

from bot.adapters.leave import LeaveFeed
from bot.adapters.trackers.base import Tracker, TrackerUnavailable
from bot.core.trackers import Fault, Project, Service


@dataclass(frozen=True)
class Offered:
    """What may be linked, with the clients that read it."""

    clients: Mapping[Service, Tracker] = field(default_factory=dict)
    projects: tuple[Project, ...] = ()
    feeds: tuple[LeaveFeed, ...] = ()
    every: timedelta = timedelta(minutes=5)
    """How often a link is polled."""

    def client(self, project: Project) -> Tracker:
        """Raises for a project that has been taken off the list, which is then no longer read."""
        if project.id not in {each.id for each in self.projects}:
            raise TrackerUnavailable(Fault.NOT_OFFERED)
        return self.clients[project.service]

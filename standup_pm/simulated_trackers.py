"""Connecting a simulation to the sandbox's trackers."""

from collections.abc import Iterable
from functools import partial
from typing import Any

from pydantic import SecretStr

from bot.core.people import Person
from bot.core.trackers import Service
from bot.features.trackers.linking import add_link
from bot.runtime import people
from bot.runtime.linked_tickets import poll_links
from standup_pm.sandbox.trackers import TrackerSandbox, user_of
from standup_pm.settings import Settings
from standup_pm.simulation import Simulation

# Whoever changes the board polls at once, so a story of months need not poll every five minutes.
POLL_MINUTES = 24 * 60


def offering(settings: Settings, trackers: TrackerSandbox, projects: Iterable[str], **more: Any) -> Settings:
    """The settings, changed so that these repositories and Jira projects of the sandbox may be linked."""
    token, keys = SecretStr(trackers.token), list(dict.fromkeys(projects))
    trackers.board.projects += [each for each in keys if each not in trackers.board.projects]
    pointed = {
        "standup_pm_github_url": f"{trackers.url}/api/v3",
        "standup_pm_github_token": token,
        "standup_pm_github_repositories": " ".join(each for each in keys if "/" in each),
        "standup_pm_jira_url": trackers.url,
        "standup_pm_jira_email": trackers.jira_email,
        "standup_pm_jira_token": token,
        "standup_pm_jira_projects": " ".join(each for each in keys if "/" not in each),
        "standup_pm_poll_minutes": POLL_MINUTES,
    }
    return settings.model_copy(update=pointed | more) if keys else settings


async def match(simulation: Simulation, ids: Iterable[str]) -> None:
    """Does what each of these people would do in Home to say who they are."""
    for id in await people.known(simulation.bot, ids):
        accounts = ((Service.GITHUB, user_of(id).login), (Service.JIRA, user_of(id).email))
        async with simulation.bot.ledger.begin() as tx:
            await tx.people.amend(id, partial(Person.preferring, accounts=accounts))


async def link_all(simulation: Simulation, channel: str) -> None:
    """Links all that is offered, without a word in the channel."""
    for project in simulation.bot.offered.projects:
        await add_link(simulation.bot, channel, project)
    await simulation.settle()


async def poll(simulation: Simulation, channel: str) -> None:
    """Reads all of a channel's links now."""
    async with simulation.bot.ledger.begin() as tx:
        await poll_links(tx, channel)
    await simulation.settle()

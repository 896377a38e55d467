"""Builds the clients of the trackers and the feeds of leave that the settings name."""

from datetime import timedelta

import httpx

from bot.adapters.leave import LeaveFeed
from bot.adapters.trackers.base import Tracker
from bot.adapters.trackers.github import GitHub
from bot.adapters.trackers.jira import Jira
from bot.adapters.trackers.linear import Linear
from bot.adapters.trackers.offered import Offered
from bot.core.clock import Clock
from bot.core.trackers import Project, Service
from standup_pm.settings import Settings


def offered_by(settings: Settings, client: httpx.AsyncClient, clock: Clock) -> Offered:
    clients: dict[Service, Tracker] = {}
    if token := settings.standup_pm_github_token:
        clients[Service.GITHUB] = GitHub(
            client, settings.standup_pm_github_url, token.get_secret_value(), clock
        )
    if (token := settings.standup_pm_jira_token) and (url := settings.standup_pm_jira_url):
        email, site = settings.standup_pm_jira_email, settings.standup_pm_jira_site
        clients[Service.JIRA] = Jira(client, url, email, token.get_secret_value(), site)
    if token := settings.standup_pm_linear_key:
        clients[Service.LINEAR] = Linear(
            client, settings.standup_pm_linear_url, token.get_secret_value(), clock
        )
    listed = {
        Service.GITHUB: settings.standup_pm_github_repositories,
        Service.JIRA: settings.standup_pm_jira_projects.upper(),
        Service.LINEAR: settings.standup_pm_linear_teams.upper(),
    }
    projects = (
        Project(service, key) for service in clients for key in listed[service].replace(",", " ").split()
    )
    feeds = (
        settings.standup_pm_leave_feeds.get_secret_value().split() if settings.standup_pm_leave_feeds else []
    )
    return Offered(
        clients,
        tuple(dict.fromkeys(projects)),
        tuple(LeaveFeed(client, each.rstrip(",")) for each in feeds),
        timedelta(minutes=settings.standup_pm_poll_minutes),
    )

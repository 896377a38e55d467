"""A strict stand-in for Slack's Web API and Socket Mode."""

from standup_pm.sandbox.slack.errors import Refused
from standup_pm.sandbox.slack.manifest import EVENT_SCOPES, METHOD_SCOPES
from standup_pm.sandbox.slack.sandbox import SlackSandbox
from standup_pm.sandbox.slack.sent import Sent

__all__ = ["EVENT_SCOPES", "METHOD_SCOPES", "Refused", "Sent", "SlackSandbox"]

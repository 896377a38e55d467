"""A strict stand-in for Slack's Web API and Socket Mode."""

from sandbox.slack.errors import Refused
from sandbox.slack.manifest import EVENT_SCOPES, METHOD_SCOPES
from sandbox.slack.sandbox import SlackSandbox
from sandbox.slack.sent import Sent

__all__ = ["EVENT_SCOPES", "METHOD_SCOPES", "Refused", "Sent", "SlackSandbox"]

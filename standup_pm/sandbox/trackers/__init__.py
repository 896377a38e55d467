"""Local stand-ins for GitHub, Jira, Linear and a calendar of leave, which all show one board."""

from standup_pm.sandbox.trackers.board import Board, Goal, Item, User, user_of
from standup_pm.sandbox.trackers.sandbox import TrackerSandbox

__all__ = ["Board", "Goal", "Item", "TrackerSandbox", "User", "user_of"]

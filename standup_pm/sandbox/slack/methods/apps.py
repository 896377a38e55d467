"""Who the app is, and how it connects."""

from standup_pm.sandbox.slack.methods.call import Call
from standup_pm.sandbox.slack.workspace import Json


def test_auth(call: Call) -> Json:
    slack, workspace = call.slack, call.slack.workspace
    return {
        "url": f"{slack.url}/",
        "team": "Sandbox",
        "team_id": workspace.id,
        "user": workspace.bot.handle,
        "user_id": workspace.bot.id,
        "bot_id": slack.bot_id,
        "is_enterprise_install": False,
    }


def open_connection(call: Call) -> Json:
    return {"url": f"ws{call.slack.url.removeprefix('http')}/link?ticket={call.slack.socket.new_ticket()}"}

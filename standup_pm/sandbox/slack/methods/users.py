"""Looking people up."""

from standup_pm.sandbox.slack.methods.call import Call
from standup_pm.sandbox.slack.objects import user_json
from standup_pm.sandbox.slack.workspace import Json


def info(call: Call) -> Json:
    return {"user": user_json(call.slack.workspace, call.person(), call.slack.manifest.scopes)}


def list_all(call: Call) -> Json:
    workspace = call.slack.workspace
    page, paging = call.page(sorted(id for id, person in workspace.people.items() if not person.outsider))
    members = [user_json(workspace, workspace.people[id], call.slack.manifest.scopes) for id in page]
    return {"members": members, **paging}

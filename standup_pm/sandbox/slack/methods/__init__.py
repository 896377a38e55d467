"""The Web API's methods, by name."""

from collections.abc import Callable, Mapping

from standup_pm.sandbox.slack.methods import apps, chat, conversations, files, users, views
from standup_pm.sandbox.slack.methods.call import Call
from standup_pm.sandbox.slack.workspace import Json

METHODS: Mapping[str, Callable[[Call], Json]] = {
    "apps.connections.open": apps.open_connection,
    "auth.test": apps.test_auth,
    "blocks.validate": views.validate,
    "chat.delete": chat.delete,
    "chat.getPermalink": chat.permalink,
    "chat.postEphemeral": chat.post_ephemeral,
    "chat.postMessage": chat.post_message,
    "chat.update": chat.update,
    "conversations.history": conversations.history,
    "conversations.info": conversations.info,
    "conversations.list": conversations.list_all,
    "conversations.members": conversations.members,
    "conversations.open": conversations.open_dm,
    "conversations.replies": conversations.replies,
    "files.completeUploadExternal": files.complete_upload,
    "files.delete": files.delete,
    "files.getUploadURLExternal": files.begin_upload,
    "reactions.add": chat.react,
    "users.conversations": conversations.list_joined,
    "users.info": users.info,
    "users.list": users.list_all,
    "views.open": views.open_modal,
    "views.publish": views.publish,
    "views.push": views.push,
    "views.update": views.update,
}

"""The checks that every Web API call passes: method, token, faults, rate limit and scope."""

from aiohttp import web

from standup_pm.sandbox.slack.errors import SlackError
from standup_pm.sandbox.slack.limits import RateLimits
from standup_pm.sandbox.slack.manifest import METHOD_SCOPES
from standup_pm.sandbox.slack.methods import METHODS
from standup_pm.sandbox.slack.methods.call import Call
from standup_pm.sandbox.slack.service import Service
from standup_pm.sandbox.slack.workspace import Json


class WebApi:
    """Checks each Web API call, and passes it to its method."""

    def __init__(self, slack: Service) -> None:
        self._slack = slack
        self._limits = RateLimits()

    async def handle(self, request: web.Request) -> web.Response:
        slack, method = self._slack, request.match_info["method"]
        slack.calls.append(method)
        try:
            return self._answer(request, method, await arguments(request))
        except SlackError as error:
            slack.refuse(method, error)
            details = {"response_metadata": {"messages": [f"[ERROR] {error.detail}"]}} if error.detail else {}
            return self._reply({"ok": False, "error": error.error, **error.extra, **details})

    def _answer(self, request: web.Request, method: str, args: Json) -> web.Response:
        slack = self._slack
        if method not in METHODS:
            raise SlackError("unknown_method")
        self._check_token(method, request.headers.get("Authorization", "").removeprefix("Bearer "))
        fault = slack.faults.next_fault(method)
        if fault and not fault.takes_effect:
            return self._failure(fault.error, fault.retry_after)
        if slack.faults.rate_limits:
            channel = str(args.get("channel"))
            if wait := self._limits.wait(method, channel, slack.clock(), slack.faults.fifteen_messages):
                return self._failure("ratelimited", wait)
        call = Call(slack, args)
        call.needs(*METHOD_SCOPES[method])
        result = METHODS[method](call)
        if fault is None:
            return self._reply({"ok": True, **result})
        if fault.error is None and request.transport:
            request.transport.abort()
        return self._failure(fault.error, 0)

    def _check_token(self, method: str, token: str) -> None:
        slack = self._slack
        if not token:
            raise SlackError("not_authed")
        if token not in (slack.bot_token, slack.app_token):
            raise SlackError("invalid_auth")
        if (token == slack.app_token) != (method == "apps.connections.open"):
            raise SlackError("not_allowed_token_type")
        if token == slack.bot_token and not slack.installed:
            raise SlackError("account_inactive")

    def _failure(self, error: str | None, retry_after: int) -> web.Response:
        response = self._reply({"ok": False, "error": error})
        if error == "ratelimited":
            response.set_status(429)
            response.headers["Retry-After"] = str(retry_after)
        return response

    def _reply(self, body: Json) -> web.Response:
        return web.json_response(
            body, headers={"x-oauth-scopes": ",".join(sorted(self._slack.manifest.scopes))}
        )


async def arguments(request: web.Request) -> Json:
    """A call's arguments, from its query and from its form or JSON body."""
    if request.content_type != "application/json" or not request.can_read_body:
        return {**request.query, **await request.post()}
    try:
        return {**request.query, **await request.json()}
    except (ValueError, TypeError):
        raise SlackError("invalid_json") from None

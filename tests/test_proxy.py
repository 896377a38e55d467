"""Names under .invalid never resolve, and nothing here connects to them."""

import os

import pytest

from app.proxy import exempt_this_machine
from bot.adapters.slack.client import web_client

PROXY = "http://proxy.invalid"


@pytest.mark.parametrize("variable", ["http_proxy", "HTTPS_PROXY"])
@pytest.mark.parametrize(
    ("host", "proxy"),
    [("slack.invalid", PROXY), ("inside.invalid", None), ("127.0.0.1:9", None), ("localhost:9", None)],
)
def test_a_proxy_is_used_except_for_this_machine_and_what_no_proxy_lists(monkeypatch, variable, host, proxy):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv(variable, PROXY)
    monkeypatch.setenv("no_proxy", "inside.invalid")

    exempt_this_machine()

    assert web_client("xoxb-invented", f"https://{host}/api", session=None).proxy == proxy

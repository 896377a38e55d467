"""How each kind of source is cited."""

import pytest
from diary import Diary, at, day

from bot.adapters.slack.formatter import Formatter
from bot.core.commands import Commands
from bot.core.updates import Source, SourceKind

PULL = "https://git.example/shop/till/pull/461"


@pytest.mark.parametrize(
    ("kind", "key", "url", "cited"),
    [
        (SourceKind.TICKET, "OPS-12", None, "OPS-12, 1 Jun"),
        (SourceKind.TICKET, "<!channel>", None, "&lt;!channel&gt;, 1 Jun"),
        (
            SourceKind.TICKET,
            "A&B-1",
            "https://t.example/?a&b",
            "<https://t.example/?a&amp;b|A&amp;B-1, 1 Jun>",
        ),
        (SourceKind.PULL_REQUEST, "till#461", PULL, f"<{PULL}|till#461, 1 Jun>"),
        (SourceKind.PULL_REQUEST, None, PULL, f"<{PULL}|pull request, 1 Jun>"),
        (SourceKind.CALENDAR_ENTRY, "dentist", "https://calendar.example/1", "calendar, 1 Jun"),
    ],
)
def test_a_source_that_is_no_message_is_cited_by_its_key_and_date(kind, key, url, cited):
    formatter = Formatter(Diary().team(1), "https://shop.slack.example", Commands())

    assert formatter.link(Source("", at(0), day(0), kind=kind, key=key, url=url)) == cited

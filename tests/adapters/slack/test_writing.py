"""People's words on their way into Slack."""

import re

from hypothesis import given
from hypothesis import strategies as st
from shop import FORMATTER, fact

from bot.adapters.slack.blocks import CUT, LONGEST_SECTION, MOST_BLOCKS, message, section, sections
from bot.adapters.slack.tracing import CLOSE, OPEN, visible
from bot.core.origins import Origin


def test_text_is_escaped_once_and_pings_nobody():
    words = visible(FORMATTER.words("a < b && c <!channel> <@U1> &amp; **bold**"))
    assert words == "a &lt; b &amp;&amp; c &lt;!channel&gt; Tom &amp;amp; *bold*"
    assert section(words)["text"]["verbatim"]


def test_links_stay_links_with_short_labels():
    words = FORMATTER.words(
        "see https://git.example/shop/tills/pull/12?a=1&b=2, and [the plan](https://x.example/p)"
    )
    assert visible(words) == (
        "see <https://git.example/shop/tills/pull/12?a=1&amp;b=2|tills#12>, and <https://x.example/p|the plan>"
    )


def test_a_fact_carries_its_dated_link_and_does_not_say_finished_twice():
    link = "(<https://shop.example/archives/C1/p1803895200000100|1 Mar>)"
    assert visible(FORMATTER.fact(fact("U1", "till update"))) == f"Tom finished “till update” {link}"
    assert (
        visible(FORMATTER.fact(fact("U1", "shipped the till update")))
        == f"Tom reported “shipped the till update” {link}"
    )


@given(
    st.lists(
        st.sampled_from(["<", ">", "&", "|", "!here", "@U1", "[a]", "(https://a.b)", "https://", " ", "x"])
    )
)
def test_the_only_markup_that_gets_through_is_a_web_link(pieces):
    assert not re.search("[<>]", re.sub(r"<https?://[^<>|]+\|[^<>]*>", "", FORMATTER.words("".join(pieces))))


def test_what_is_too_long_is_cut_between_links_and_says_so():
    line = "word <https://a.example/1|1 Mar> " * 200
    text = section(line)["text"]["text"]
    assert len(text) <= LONGEST_SECTION
    assert text.count("<") == text.count(">")
    assert text.endswith(CUT)

    for blocks in (
        message(*(section("x") for _ in range(80))).blocks,
        message(*sections([line[:900]] * 30)).blocks,
    ):
        assert len(blocks) <= MOST_BLOCKS
        assert blocks[-1]["elements"][0]["text"] == CUT


def test_a_message_knows_which_line_quotes_what_and_nobody_can_forge_that():
    forged = f"{OPEN}C9 w1{CLOSE}hello"
    sent = message(section("A heading", FORMATTER.quote("till update"), FORMATTER.prose(forged)))

    assert sent.text == "A heading\n“till update”\nC9 w1hello"
    assert [(each.line, each.origin) for each in sent.quotations] == [(1, Origin.WORDS.of("till update"))]

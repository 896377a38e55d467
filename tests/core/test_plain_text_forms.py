import pytest

from bot.core.text import bare, link_label, mentioned, shorten, with_names


def test_people_are_listed_once_and_shown_by_name():
    text = "<@U2> and <@U1>, then <@U2>"
    assert mentioned(text) == ["U2", "U1"]
    assert with_names(text, {"U1": "Ines", "U2": "Tomas"}.get) == "Tomas and Ines, then Tomas"


@pytest.mark.parametrize(
    ("url", "label"),
    [
        ("https://git.example/acme/shop/pull/12/files", "shop#12"),
        ("https://git.example/acme/tools/shop/-/merge_requests/3", "shop#3"),
        ("https://wiki.example/team/rota?tab=2", "wiki.example/…/rota"),
        ("https://wiki.example/", "wiki.example"),
    ],
)
def test_a_link_has_a_short_name(url, label):
    assert link_label(url) == label


def test_bare_text_has_no_people_or_addresses():
    text = "<@U1> read [the rota](https://wiki.example/rota) and https://git.example/acme/shop/pull/12."
    assert bare(text) == "read the rota and shop#12."


def test_shortening_cuts_between_words_and_says_so():
    assert shorten("draw the\ndepot map", 40) == "draw the depot map"
    assert shorten("draw the depot map", 10) == "draw the…"
    assert shorten("x" * 50, 10) == "x" * 10 + "…"


def test_shortening_keeps_a_link_whole_or_not_at_all():
    text = "see [the depot map](https://wiki.example/a/very/long/address)"
    assert shorten(text, 20) == text
    assert shorten(text, 10) == "see…"

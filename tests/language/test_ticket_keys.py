"""Tickets' keys in people's words."""

import pytest

from bot.language.cues import plain
from bot.language.ticket_keys import keys_in


@pytest.mark.parametrize(
    ("text", "keys"),
    [
        ("on PAY-12 and pay-13", {"pay-12", "pay-13"}),
        ("PR 41, then #42", {"#41", "#42"}),
        ("https://github.example/acme/pay/pull/41", {"pay#41"}),
    ],
)
def test_keys_are_found_as_people_write_them(text, keys):
    assert keys_in(text) == keys


def test_a_key_that_spells_a_personal_word_is_not_read_as_that_word():
    assert plain("Still on VET-102 after COVID-19") == "still on xxx-102 after covid-19"

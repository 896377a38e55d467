"""A new table has to take its place in export, erasure and expiry."""

from bot.adapters.ledger import expiry
from bot.adapters.ledger.personal import IMPERSONAL, OWNERS, SHARED
from bot.adapters.ledger.tables import metadata
from bot.features.privacy.export import ABOUT


def test_every_table_is_known_to_erasure():
    assert sorted(table.name for table in (*OWNERS, *SHARED, *IMPERSONAL)) == sorted(metadata.tables)


def test_the_export_explains_every_table_that_can_name_a_person():
    assert set(ABOUT) == {table.name for table in (*OWNERS, *SHARED)}


def test_every_table_of_a_channel_is_known_to_expiry_and_goes_with_its_channel():
    of_a_channel = [table for table in metadata.tables.values() if "channel" in table.c]

    # A chore and a withdrawal hold no words, and go when they are done.
    unexpiring = {table.name for table in of_a_channel if not hasattr(expiry, table.name)}
    assert unexpiring == {"agenda", "withdrawn"}
    assert {key.ondelete for table in of_a_channel for key in table.c.channel.foreign_keys} == {"CASCADE"}
    assert all(table.c.channel.foreign_keys for table in of_a_channel)

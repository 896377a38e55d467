"""`standup-pm import`, from its start to its exit, against Hindsight alone."""

import time

from hindsight_client import Hindsight

from benchmarks.figures import Figure
from benchmarks.history import export
from benchmarks.testbed import Testbed, new_workspace
from standup_pm.embedded import Servers

RECORDS = 2_000
BARE_BATCH = 100

_DOCUMENTS = """
SELECT jsonb_build_object(
    'document_id', id, 'content', body -> 'text', 'timestamp', body -> 'opened',
    'tags', jsonb_build_array('kind:' || kind, 'person:' || person)
) FROM records WHERE retained
"""


async def against_bare_retain(servers: Servers) -> list[Figure]:
    """Times an import against storing the same records with Hindsight's client alone."""
    async with new_workspace(servers) as testbed:
        ours = await _import(testbed)
        documents = await testbed.column(_DOCUMENTS)
        bare = await _retain(testbed, documents)
    records = len(documents)
    basis = f"{records:,} records: {records / ours:.1f} a second against {records / bare:.1f}"
    return [Figure("Import rate against bare retain_batch", bare / ours, "at least", 0.7, "{:.2f}×", basis)]


async def _import(testbed: Testbed) -> float:
    archive = export(testbed, await testbed.channel("imported"), RECORDS, seed=6)
    start = time.monotonic()
    await testbed.run("import", archive)
    return time.monotonic() - start


async def _retain(testbed: Testbed, documents: list[dict[str, object]]) -> float:
    bank, client = (
        f"bare-{testbed.slack.team_id}",
        Hindsight(testbed.servers.hindsight_url, testbed.servers.hindsight_api_key),
    )
    async with testbed.memory() as memory:
        # With the bot's settings, which are the cheapest.
        await memory.start_over(bank)
        start = time.monotonic()
        for at in range(0, len(documents), BARE_BATCH):
            await client.aretain_batch(bank, documents[at : at + BARE_BATCH])
        seconds = time.monotonic() - start
        await memory.erase(bank)
    await client.aclose()  # type: ignore[no-untyped-call]
    return seconds

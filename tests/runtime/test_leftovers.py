"""What a restore or a backup leaves behind when it is killed, and how that goes."""

import asyncio
import os
import subprocess
import sys
from dataclasses import replace
from types import SimpleNamespace

import pytest
from office import Office

from bot.adapters.ledger import backups, drafts
from bot.core.errors import UserError
from bot.runtime import rebuilding
from standup_pm.doctor import services
from standup_pm.doctor.report import Outcome, Report
from standup_pm.embedded import scratch_database
from standup_pm.maintenance import rebuild_banks, settle_unknown_banks, stores
from standup_pm.settings import Settings
from standup_pm.simulation import running, sandbox_for

pytestmark = pytest.mark.long

KILLED_WHILE_WRITING = """
import os, pathlib, sys
from bot.adapters.ledger import drafts
with drafts.draft_in(pathlib.Path(sys.argv[1])):
    os._exit(9)
"""


@pytest.fixture
async def site(servers, migrated, clock, logs, tmp_path):
    """A stopped bot in #standup and #later, with a backup from before it was invited to #later."""
    async with sandbox_for(Settings(), clock) as slack, scratch_database(servers, migrated) as url:
        own = replace(servers, database_url=url)
        async with running(Settings(), own, slack, clock) as simulation:
            office = Office(simulation)
            office.channel = await office.open_channel("standup")
            await office.post("Tom", "Today: shelf labels")
            file, _ = await backups.write_into(simulation.installation.engine, tmp_path, clock())
            later = await office.open_channel("later")
            said = await office.post("Mei", "Today: poster layout", later)
            kept, lost = [(await office.team(each)).channel.bank for each in (office.channel, later)]
        async with stores(own) as ours:

            async def restore_and_die(file=file):
                await backups.restore(ours.engine, file, backups.checked(file), replace=True)

            yield SimpleNamespace(
                ours=ours,
                slack=slack,
                later=later,
                said=said,
                kept=kept,
                lost=lost,
                restore_and_die=restore_and_die,
                settings=Settings(
                    database_url=url,
                    hindsight_url=servers.hindsight_url,
                    hindsight_api_key=servers.hindsight_api_key,
                ),
            )


async def banks_finding(site):
    report = Report(lambda _: None)
    await services.examine(report, site.settings, None)
    return next(each for each in report.findings if each.check == "Banks")


async def test_a_rebuild_removes_the_bank_that_two_killed_restores_left(site):
    await site.restore_and_die()
    await site.restore_and_die()
    assert (await banks_finding(site)).outcome is Outcome.FAILED

    await rebuild_banks(site.ours)

    assert not await site.ours.memory.banks(site.lost)
    assert len(await site.ours.memory.stored_ids(site.kept)) == 2
    assert (await banks_finding(site)).outcome is Outcome.OK


@pytest.mark.parametrize("still_invited", [False, True])
async def test_the_bot_finishes_a_killed_restore(site, clock, still_invited):
    await (site.slack.delete(site.later, site.said) if still_invited else site.slack.remove_bot(site.later))
    await site.restore_and_die()
    await site.ours.memory.erase(site.kept)

    async with running(Settings(), site.ours.servers, site.slack, clock) as simulation:
        await simulation.run_until(clock())

    assert not await site.ours.memory.stored_ids(site.lost)
    assert still_invited or not await site.ours.memory.banks(site.lost)
    assert len(await site.ours.memory.stored_ids(site.kept)) == 2
    assert not await rebuilding.banks_to_reset(site.ours.ledger)


async def test_another_workspaces_backup_takes_the_place_of_every_bank(office, site, tmp_path):
    file, _ = await backups.write_into(office.simulation.installation.engine, tmp_path, office.clock())
    await site.restore_and_die(file)

    await rebuild_banks(site.ours)

    assert not await site.ours.memory.banks(site.kept) | await site.ours.memory.banks(site.lost)


async def test_a_backup_does_not_carry_its_installations_removals_elsewhere(site, servers, clock, tmp_path):
    await site.restore_and_die()
    file, saved = await backups.write_into(site.ours.engine, tmp_path, clock())

    async with scratch_database(servers) as url, stores(replace(servers, database_url=url)) as other:
        await backups.restore(other.engine, file, saved, replace=False)
        await rebuild_banks(other)

    assert await site.ours.memory.stored_ids(site.lost)


async def test_a_bank_that_may_be_another_installations_is_named_and_removed_only_on_request(site):
    memory = site.ours.memory
    same_workspace, other_workspace = f"{site.kept}x", site.kept.replace("-c", "x-c")
    for bank in (same_workspace, other_workspace):
        await memory.start_over(bank)

    finding = await banks_finding(site)
    assert (finding.outcome, same_workspace in finding.detail) == (Outcome.WARNING, True)
    assert await settle_unknown_banks(site.ours, site.settings) == {same_workspace}
    assert await memory.banks(same_workspace)

    assert not await settle_unknown_banks(site.ours, site.settings, remove=True)
    assert not await memory.banks(same_workspace)
    assert await memory.banks(other_workspace)
    assert await memory.stored_ids(site.kept)


async def test_backups_of_the_same_second_overwrite_nothing(office, tmp_path):
    engine, now = office.simulation.installation.engine, office.clock()

    written = await asyncio.gather(*(backups.write_into(engine, tmp_path, now) for _ in range(3)))

    assert sorted(tmp_path.iterdir()) == sorted(file for file, _ in written)
    assert [backups.checked(file) for file, _ in written] == [saved for _, saved in written]
    with pytest.raises(UserError, match="Name another place"):
        await backups.write(engine, written[0][0], now)
    assert len(list(tmp_path.iterdir())) == 3


def test_the_next_backup_removes_a_killed_ones_draft_and_not_a_running_ones(tmp_path):
    with drafts.draft_in(tmp_path) as first:
        assert subprocess.call([sys.executable, "-c", KILLED_WHILE_WRITING, tmp_path]) == 9
        assert len(list(tmp_path.iterdir())) == 2

        with drafts.draft_in(tmp_path) as second:
            assert set(map(str, tmp_path.iterdir())) == {first.name, second.name}

    assert not list(tmp_path.iterdir())


def test_the_first_releases_hidden_drafts_go_unless_they_are_being_written(tmp_path):
    names = [".backup-killed_1/tmpab12cd_3", ".backup-running1/tmpab12cd_3", ".backup-20270301/notes.txt"]
    killed, in_use, not_ours = files = [tmp_path / name for name in names]
    for file in files:
        file.parent.mkdir()
        file.write_text("words")
        for path in (file, file.parent):
            os.utime(path, (0, 0))

    with in_use.open("a"), drafts.draft_in(tmp_path):
        pass

    assert [path.exists() for path in (killed.parent, in_use, not_ours)] == [False, True, True]

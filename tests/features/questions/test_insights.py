"""Questions when Hindsight has a model of its own. Its provider `mock` draws an observation from each record."""

import asyncio

import pytest
from office import Office, prompt_of

from standup_pm.embedded import throwaway_servers
from standup_pm.sandbox.groq import GroqSandbox
from standup_pm.settings import Settings
from standup_pm.simulation import simulated


@pytest.mark.slow
async def test_insights_reach_the_prompt_only_while_their_sources_are_in_the_ledger(clock, logs, monkeypatch):
    async with (
        throwaway_servers(Settings(standup_pm_memory_model_provider="mock")) as servers,
        GroqSandbox(clock, quota=False) as groq,
    ):
        await servers.memory_ready()
        async with simulated(
            Settings(groq_api_key=groq.api_key, groq_base_url=groq.url), servers, clock
        ) as simulation:
            office = Office(simulation, groq)
            office.channel = await office.open_channel("standup")
            # Whole messages would give more observations than a prompt takes, in an order that varies.
            await office.say("Ines", "/pm set conversation off")
            await office.post("Tom", "Done: printed shelf labels")
            secret = await office.post("Mei", "Done: printed labels for the okapi crates")
            bank = (await office.team()).channel.bank
            async with asyncio.timeout(60):
                while len(await office.bot.memory.observations(bank, "printing labels", clock())) < 2:
                    await asyncio.sleep(0.2)

            await office.say("Ines", "@pm has printing labels gone wrong before?")
            notes = prompt_of(groq.requests[-1])["notes"]
            assert len(notes) == 3
            assert any("okapi" in note for note in notes)

            # The bank keeps the record, as it would while it is behind.
            monkeypatch.setattr(office.bot.memory, "forget", lambda *_: asyncio.sleep(0))
            await office.doing(office.slack.delete(office.channel, secret))
            answer = await office.ask("Ines", "@pm has printing labels gone wrong before?")
            assert len(prompt_of(groq.requests[-1])["notes"]) == 1
            assert "okapi" not in str(groq.requests[-1]) + answer.text

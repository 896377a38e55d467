"""A team in the sandbox, spoken of by name, with the real bot in its channel."""

import json
from datetime import UTC, datetime

from bot.adapters.slack.client import key_of
from standup_pm.sandbox.trackers import User
from standup_pm.simulated_trackers import poll


def at(text):
    """`03-01 10:00`, in UTC. In 2027, 1 March is a Monday."""
    return datetime.fromisoformat(f"2027-{text}").replace(tzinfo=UTC)


def account(name):
    """Someone's account in the trackers."""
    return User(f"{name.lower()}-dev", f"{name.lower().replace(' ', '.')}@example.com")


def prompt_of(request):
    """The data in a request to the model."""
    return json.loads(request["messages"][-1]["content"])


class Office:
    """Each action returns the messages that the bot sent because of it."""

    def __init__(self, simulation, groq=None, trackers=None):
        self.simulation, self.slack, self.bot, self.clock = (
            simulation,
            simulation.slack,
            simulation.bot,
            simulation.clock,
        )
        self.groq, self.trackers = groq, trackers
        self.channel = None
        self.people = {}

    def person(self, name, **profile):
        if name not in self.people:
            self.people[name] = self.slack.add_person(name, email=account(name).email, **profile)
        return self.people[name]

    async def open_channel(self, name, members=("Ines", "Tom", "Ravi", "Mei"), private=False):
        channel = self.slack.add_channel(name, private=private)
        for member in members:
            await self.slack.join(self.person(member), channel)
        await self.doing(self.slack.invite_bot(channel, self.person(members[0])))
        return channel

    async def doing(self, action):
        before = len(self.slack.sent)
        await action
        await self.simulation.run_until(self.clock())
        return self.slack.sent[before:]

    async def until(self, text):
        return await self.doing(self.simulation.run_until(at(text)))

    async def post(self, name, text, channel=None, **options):
        """Returns the message's ts."""
        ts = await self.slack.say(self.person(name), channel or self.channel, text, **options)
        await self.simulation.settle()
        return ts

    async def say(self, name, text, channel=None, **options):
        """A message or a command."""
        person, channel = self.person(name), channel or self.channel
        if text.startswith("/"):
            return await self.doing(self.slack.command(person, channel, text))
        return await self.doing(self.slack.say(person, channel, text, **options))

    async def ask(self, name, text, channel=None, **options):
        """The last message that the bot sent for it."""
        return (await self.say(name, text, channel, **options))[-1]

    async def click(self, name, label, value=None, message=None):
        value = self.people.get(value, value)
        return await self.doing(self.slack.click(self.person(name), label, value, message and message.ts))

    async def submit(self, name, fields):
        """Returns the form's errors, by label."""
        errors = await self.slack.submit(self.person(name), fields)
        await self.simulation.run_until(self.clock())
        return errors

    async def link(self, project):
        await self.say("Ines", f"/pm link {project}")
        return await self.click("Ines", "Link")

    async def poll(self):
        return await self.doing(poll(self.simulation, self.channel))

    async def home(self, name):
        await self.doing(self.slack.open_home(self.person(name)))
        return self.slack.home(self.person(name)).text

    def sent(self, key):
        """The bot's messages whose key starts so, such as `digest` or `nudge`."""
        return [each for each in self.slack.sent if (key_of(each.blocks) or "").startswith(f"{key}:")]

    def sent_to(self, name):
        return [each for each in self.slack.sent if each.only_for == self.person(name)]

    async def team(self, channel=None):
        return await self.bot.team(await self.bot.joined(channel or self.channel))

    async def in_bank(self, channel=None):
        """The ids that Hindsight holds for the channel."""
        return await self.bot.memory.stored_ids((await self.team(channel)).channel.bank)

    async def in_database(self):
        """Every row of the ledger and the queue, as text."""
        async with self.simulation.installation.engine.connect() as connection:
            tables = await connection.exec_driver_sql(
                "SELECT tablename FROM pg_tables WHERE schemaname = 'public'"
            )
            dumps = [await connection.exec_driver_sql(f"SELECT t::text FROM {name} t") for (name,) in tables]
        return "\n".join(row for dump in dumps for (row,) in dump)

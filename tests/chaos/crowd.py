"""Invented people who post, edit, delete and ask, and who remember what they are owed."""

import asyncio
import json
import re
from collections import Counter
from itertools import count

from bot.core.ids import stable_id
from handlers.listeners import SLOW, UNSAVED

CHANNELS = 5
NAMES = ("Odile", "Bram", "Suki", "Tariq", "Wanjiru")
PARTS = ("ferry timetable", "ticket kiosk", "harbour map", "crew roster", "tide alerts", "cargo manifest")
CHANGES = ("export", "search", "cache", "translations", "audit trail", "offline mode")
# Each update and command names a ticket of its own, by which it is found again.
TICKET = re.compile(r"SEA-\d+")
# The rules often cannot read this, and nothing in it sounds personal, which would keep it out of memory.
PROSE = "that was the last of {}, at long last"


def model_answer(request):
    """Reads whatever names a ticket as finished work, and has nothing to add to anything else."""
    if request["response_format"]["json_schema"]["name"] != "Events":
        return "{}"
    blank = dict.fromkeys(["item", "who", "date", "flag"])
    return {
        "events": [
            blank | {"message": message["id"], "kind": "finished", "quote": work[0], "title": work[0]}
            for message in json.loads(request["messages"][-1]["content"])["messages"]
            if (work := re.search(rf"{TICKET.pattern}[\w ]*", message["text"]))
        ]
    }


class Crowd:
    def __init__(self, slack, random):
        self._slack, self._random, self._numbers = slack, random, count(1)
        self._people = [slack.add_person(name) for name in NAMES]
        self.channels = [slack.add_channel(f"crew-{number}") for number in range(CHANNELS)]
        self.updates = {}  # (channel, ts): the ticket that it names now
        self.owed = []  # for each acknowledged command and each question, the keys that would answer it
        self.did = Counter()
        self._one_command = asyncio.Lock()

    async def gather(self):
        for channel in self.channels:
            for person in self._people:
                await self._slack.join(person, channel)
            await self._slack.invite_bot(channel, self._people[0])

    async def update(self):
        person, channel = self._someone()
        work = self._work()
        text = PROSE.format(work) if self._random.random() < 0.05 else f"Done: {work}"
        self.updates[channel, await self._slack.say(person, channel, text)] = TICKET.search(work)[0]
        self.did["updates"] += 1

    async def edit(self):
        message, work = self._random.choice(list(self.updates)), self._work()
        self.updates[message] = TICKET.search(work)[0]
        await self._slack.edit(*message, f"Done: {work}")
        self.did["edits"] += 1

    async def delete(self):
        message = self._random.choice(list(self.updates))
        del self.updates[message]
        await self._slack.delete(*message)
        self.did["deletions"] += 1

    async def question(self, channel=None):
        person, anywhere = self._someone()
        channel = channel or anywhere
        ts = await self._slack.say(person, channel, f"@pm who knows about the {self._random.choice(PARTS)}?")
        self.owed.append({f"answer:{channel}:{ts}", f"problem:{channel}:{ts}"})
        self.did["questions"] += 1

    async def command(self):
        # One at a time, to know which trigger and which acknowledgement are its own.
        async with self._one_command:
            await self._command()

    async def _command(self):
        (person, channel), slack = self._someone(), self._slack
        text = self._random.choice(
            [f"/assign {self._work()}", f"/decide We freeze {self._work()}", "/pm status"]
        )
        triggers, before = set(slack.triggers), len(slack.sent)
        acknowledged = await slack.command(person, channel, text)
        self.did["commands"] += 1
        if not acknowledged:
            self.did["commands that Slack reported as failed"] += 1
        elif any(sent.text in (UNSAVED, SLOW) for sent in slack.sent[before:]):
            self.did["commands told that the database is away"] += 1
        else:
            (key,) = slack.triggers.keys() - triggers
            posts = f"advice:{stable_id('proposal', key)}", f"decision:{stable_id('decision', key)}"
            self.owed.append({*posts, f"reply:{key}", f"problem:{key}"})

    def _someone(self):
        return self._random.choice(self._people), self._random.choice(self.channels)

    def _work(self):
        return f"SEA-{next(self._numbers)} {self._random.choice(PARTS)} {self._random.choice(CHANGES)}"

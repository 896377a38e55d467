"""People and channels coming, changing and going."""

from datetime import datetime

from standup_pm.sandbox.slack.objects import user_json
from standup_pm.sandbox.slack.service import Service
from standup_pm.sandbox.slack.workspace import Channel, Json, Person


class Membership(Service):
    """The part of the sandbox in which people and channels are added, changed and removed."""

    def add_person(
        self,
        name: str,
        tz: str = "UTC",
        admin: bool = False,
        outsider: bool = False,
        email: str | None = None,
    ) -> str:
        person = Person(self.workspace.new_id("U"), name, tz, admin, outsider, email=email)
        self.workspace.people[person.id] = person
        return person.id

    def add_bot_user(self, name: str) -> str:
        """Adds another app's bot user, which posts through `say` with an `app`."""
        self.workspace.people[id := self.add_person(name)].bot = True
        return id

    def add_channel(self, name: str, private: bool = False) -> str:
        return self.workspace.add_channel(name, "group" if private else "channel").id

    def dm(self, person: str) -> str:
        """The id of the conversation between a person and the bot."""
        return self.workspace.dm(person).id

    async def settle(self) -> None:
        """Waits for the acks of all events that are due, which after a move of the clock includes retries."""
        await self.delivery.settle()

    async def join(self, person: str, channel: str, inviter: str | None = None) -> None:
        place = self.workspace.channels[channel]
        if person in place.members:
            return
        place.members.append(person)
        invited = {"inviter": inviter} if inviter else {}
        self.emit(self._movement("member_joined_channel", person, place) | invited, channel=place)
        notice = {"subtype": "channel_join", "user": person, "text": f"<@{person}> has joined the channel"}
        self.post(place, notice | invited)
        await self.settle()

    async def leave(self, person: str, channel: str) -> None:
        place = self.workspace.channels[channel]
        place.members.remove(person)
        self.emit(self._movement("member_left_channel", person, place), channel=place)
        await self.settle()

    async def invite_bot(self, channel: str, by: str) -> None:
        await self.join(by, channel)
        await self.join(self.workspace.bot.id, channel, inviter=by)

    async def remove_bot(self, channel: str) -> None:
        place = self.workspace.channels[channel]
        place.members.remove(self.workspace.bot.id)
        self.emit(
            {"type": f"{place.kind}_left", "channel": channel, "actor_id": next(iter(place.members), "")}
        )
        await self.settle()

    async def deactivate(self, person: str) -> None:
        self.workspace.people[person].deactivated = True
        await self.update_person(person)

    async def update_person(
        self,
        person: str,
        name: str | None = None,
        tz: str | None = None,
        status: str | None = None,
        status_emoji: str = "",
        status_until: datetime | None = None,
        title: str | None = None,
    ) -> None:
        profile = self.workspace.people[person]
        profile.title = profile.title if title is None else title
        profile.name, profile.tz = name or profile.name, tz or profile.tz
        if status is not None:
            profile.status, profile.status_emoji = status, status_emoji
            profile.status_expires = int(status_until.timestamp()) if status_until else 0
        self.emit({"type": "user_change", "user": user_json(self.workspace, profile, self.manifest.scopes)})
        await self.settle()

    async def rename_channel(self, channel: str, name: str) -> None:
        place = self.workspace.channels[channel]
        place.name = name
        renamed = {"id": channel, "name": name, "created": int(place.created.timestamp())}
        self.emit(
            {"type": f"{place.kind}_rename", "channel": renamed},
            channel=place if place.kind == "group" else None,
        )
        await self.settle()

    async def change_channel_id(self, channel: str) -> str:
        """Gives a channel a new id and returns it, as Slack does when a private channel is first shared."""
        place = self.workspace.channels.pop(channel)
        place.id = self.workspace.new_id("C")
        self.workspace.channels[place.id] = place
        event = {"type": "channel_id_changed", "old_channel_id": channel, "new_channel_id": place.id}
        self.emit(event, channel=place)
        await self.settle()
        return place.id

    async def uninstall(self) -> None:
        self.emit({"type": "tokens_revoked", "tokens": {"oauth": [], "bot": [self.workspace.bot.id]}})
        self.emit({"type": "app_uninstalled"})
        self.installed = False
        await self.settle()

    def _movement(self, kind: str, person: str, place: Channel) -> Json:
        return {
            "type": kind,
            "user": person,
            "channel": place.id,
            "channel_type": "C" if place.kind == "channel" else "G",
            "team": self.workspace.team_of(self.workspace.people[person]),
        }

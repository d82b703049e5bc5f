"""Servers and their roles."""

import math

import msgspec
from discord import Permissions

from tests.standin.channels import INVITE_PERMISSIONS, TextChannel, permission_bits
from tests.standin.people import Member, User
from tests.standin.wire import LONG_AGO

_EVERYONE = permission_bits(
    "view_channel",
    "send_messages",
    "send_messages_in_threads",
    "read_message_history",
    "use_application_commands",
)


class Role(msgspec.Struct, frozen=True):
    id: int
    name: str
    permissions: int

    @property
    def mention(self):
        return f"<@&{self.id}>"

    def payload(self):
        return {"id": str(self.id), "name": self.name, "permissions": str(self.permissions)}


class Guild:
    def __init__(self, discord, id, name):
        self.discord = discord
        self.id = id
        self.name = name
        self.owner_id = discord.next_id()
        self.available = True
        self.has_bot = self.has_commands = False
        self.uploads_limited = False
        self.most_threads = math.inf
        self.barred_words = []
        self.channels, self.members = [], {}
        self.everyone = Role(id, "@everyone", _EVERYONE)
        self.roles = [self.everyone, Role(discord.next_id(), "Bot", INVITE_PERMISSIONS)]
        self.me = Member(self, discord.bot, self.roles[1:])

    @property
    def active_threads(self):
        return [t for channel in self.channels for t in channel.threads if not t.archived]

    def add_channel(self, name="poker", *, id=None):
        channel = TextChannel(self, id or self.discord.next_id(), name)
        self.channels.append(channel)
        self.dispatch("CHANNEL_CREATE", channel.payload())
        return channel

    def add_role(self, name, **permissions):
        role = Role(self.discord.next_id(), name, Permissions(**permissions).value)
        self.roles.append(role)
        self.dispatch("GUILD_ROLE_CREATE", {"guild_id": str(self.id), "role": role.payload()})
        return role

    def add_member(self, name, *, id=None, username=None, roles=(), bot=False, **permissions):
        """Give the `id` of a member of another server to have the same person in both."""
        id = id or self.discord.next_id()
        user = self.discord.users.get(id) or User(self.discord, id, name, username, bot=bot)
        own_role = [self.add_role(name, **permissions)] if permissions else []
        self.members[id] = Member(self, user, [*roles, *own_role], name)
        user.guilds.append(self)
        return self.members[id]

    def add_bot(self):
        self.has_bot = self.has_commands = True
        self.dispatch("GUILD_CREATE", self.payload())

    def remove_bot(self, *, keep_commands=False):
        """With `keep_commands`, the app stays installed without its bot user."""
        self.dispatch("GUILD_DELETE", {"id": str(self.id)})
        self.has_bot, self.has_commands = False, keep_commands

    def begin_outage(self):
        self.dispatch("GUILD_DELETE", {"id": str(self.id), "unavailable": True})
        self.available = False

    def end_outage(self):
        self.available = True
        self.dispatch("GUILD_CREATE", self.payload() | {"unavailable": False})

    def dispatch(self, event, data):
        if self.has_bot and self.available:
            self.discord.gateway.dispatch(self.id, event, data)

    def payload(self):
        """With the guilds intent alone, the bot is the only member listed."""
        return {
            "id": str(self.id),
            "name": self.name,
            "owner_id": str(self.owner_id),
            "joined_at": LONG_AGO,
            "preferred_locale": "en-US",
            "member_count": len(self.members) + 1,
            "members": [self.me.payload()],
            "roles": [role.payload() for role in self.roles],
            "channels": [channel.payload() for channel in self.channels],
            "threads": [thread.payload() for thread in self.active_threads if thread.within_reach],
        }

"""Where messages live: text channels, threads and DMs."""

import asyncio

from discord import Permissions

from tests.standin import limits
from tests.standin.errors import ApiError
from tests.standin.messages import Message
from tests.standin.wire import LONG_AGO

INVITE_PERMISSIONS = 309237763072
NONCE_SECONDS = 180
# Without records a channel holds this many public messages, and as many ephemeral ones.
_RECENT = 20


def permission_bits(*names):
    return Permissions(**dict.fromkeys(names, True)).value


class Channel:
    """What all three kinds share."""

    guild = None
    archived = locked = deleted = False
    last_message_id = None
    """It stays when that message is deleted."""

    def __init__(self, discord, id):
        self.discord = discord
        self.id = id
        self.mention = f"<#{id}>"
        self._public, self._ephemeral, self._nonces = {}, {}, {}
        self._change = asyncio.Event()
        discord.channels[id] = self

    def messages(self, viewer=None):
        """What everybody sees, oldest first, with the viewer's own ephemeral messages."""
        if viewer is None:
            return list(self._public.values())
        own = [message for message in self._ephemeral.values() if message.viewer is viewer.user]
        return sorted([*self._public.values(), *own], key=lambda message: message.id)

    def with_button(self, label, viewer=None):
        """The newest message with a button whose label starts so, or None."""
        for message in reversed(self.messages(viewer)):
            if any(button.startswith(label) for button in message.buttons):
                return message
        return None

    async def until(self, predicate, seconds=10):
        """Like `StandIn.until`, but asks only when this channel changes, so thousands can wait."""
        try:
            async with asyncio.timeout(seconds):
                while not (result := predicate()):
                    await self._change.wait()
        except TimeoutError:
            raise TimeoutError(f"Still waiting; the channel ends {self.messages()[-3:]}") from None
        return result

    def changed(self):
        self._change.set()
        self._change.clear()

    def message(self, id):
        """Ephemeral messages cannot be reached this way."""
        if id not in self._public:
            raise ApiError(10008)
        return self._public[id]

    def add(self, message):
        if self.deleted:
            raise ApiError(10003)
        shelf = self._ephemeral if message.ephemeral else self._public
        shelf[message.id] = message
        if not message.ephemeral:
            self.last_message_id = str(message.id)
        if not self.discord.records and len(shelf) > _RECENT:
            del shelf[next(iter(shelf))]
        self.changed()
        return message

    def forget(self, message):
        (self._ephemeral if message.ephemeral else self._public).pop(message.id, None)
        self.changed()

    def send(self, body, uploads):
        """A message sent with the bot's own token."""
        self.require_sending()
        self.require_for(body, uploads)
        now, nonce = self.discord.now(), body.get("nonce")
        if nonce is None:
            return self.add(Message(self, body, uploads))
        limits.sized("nonce", str(nonce), 25)
        self._nonces = {key: sent for key, sent in self._nonces.items() if now < sent[0]}
        if not (body.get("enforce_nonce") and nonce in self._nonces):
            self._nonces[nonce] = now + NONCE_SECONDS, self.add(Message(self, body, uploads))
        return self.message(self._nonces[nonce][1].id)

    def require(self, *names):
        needed = permission_bits(*names)
        if self.bot_permissions & needed != needed:
            raise ApiError(50013)

    def require_for(self, body, uploads):
        if body.get("embeds"):
            self.require("embed_links")
        if uploads:
            self.require("attach_files")


class DirectChannel(Channel):
    bot_permissions = INVITE_PERMISSIONS

    def __init__(self, discord, id, user):
        super().__init__(discord, id)
        self.user = user

    def require_access(self):
        """A DM stays in reach; only sending can be refused."""

    def require_sending(self):
        if self.discord.quarantined:
            raise ApiError(20026)
        if not any(guild.has_bot for guild in self.user.guilds):
            raise ApiError(50278)
        if not self.user.dms_open:
            raise ApiError(50007)

    def payload(self):
        return {"id": str(self.id), "type": 1, "recipients": [self.user.payload()]}


class GuildChannel(Channel):
    def __init__(self, guild, id, name):
        super().__init__(guild.discord, id)
        self.guild = guild
        self.name = name

    def require_access(self):
        if not self.guild.available:
            raise ApiError(status=503)
        if not (self.guild.has_bot and Permissions(self.bot_permissions).view_channel):
            raise ApiError(50001)

    def _vanish(self):
        self.deleted = True
        del self.discord.channels[self.id]
        for message in [*self._public.values(), *self._ephemeral.values()]:
            message.delete()

    def payload(self):
        return {
            "id": str(self.id),
            "guild_id": str(self.guild.id),
            "name": self.name,
            "last_message_id": self.last_message_id,
        }


class TextChannel(GuildChannel):
    def __init__(self, guild, id, name):
        super().__init__(guild, id, name)
        self.threads = []
        self._allowed = self._denied = 0

    @property
    def bot_permissions(self):
        bits = (self.guild.me.permissions & ~self._denied) | self._allowed
        return bits if Permissions(bits).view_channel else 0

    def deny(self, *names):
        """Take permissions, by discord.py's names, from the bot here and in the threads."""
        bits = permission_bits(*names)
        self._allowed, self._denied = self._allowed & ~bits, self._denied | bits
        self.guild.dispatch("CHANNEL_UPDATE", self.payload())

    def allow(self, *names):
        bits = permission_bits(*names)
        self._allowed, self._denied = self._allowed | bits, self._denied & ~bits
        self.guild.dispatch("CHANNEL_UPDATE", self.payload())

    def add_thread(self, name="thread", *, id=None, by_bot=False, private=False):
        thread = Thread(self, id or self.discord.next_id(), name, by_bot, private)
        self.threads.append(thread)
        if thread.within_reach:
            self.guild.dispatch("THREAD_CREATE", thread.payload() | {"newly_created": True})
        return thread

    def delete(self):
        """Its threads go with it, without events of their own."""
        for channel in [self, *self.threads]:
            channel._vanish()
        self.guild.channels.remove(self)
        self.guild.dispatch("CHANNEL_DELETE", self.payload())

    def require_sending(self):
        self.require("send_messages")

    def payload(self):
        overwrite = {
            "id": str(self.discord.bot.id),
            "type": 1,
            "allow": str(self._allowed),
            "deny": str(self._denied),
        }
        return super().payload() | {"type": 0, "position": 0, "permission_overwrites": [overwrite]}


class Thread(GuildChannel):
    def __init__(self, parent, id, name, by_bot, private):
        super().__init__(parent.guild, id, name)
        self.parent = parent
        self.by_bot = by_bot
        self.private = private
        self.member_ids = set()

    @property
    def within_reach(self):
        """A private thread is not until the bot is added, though its permissions look fine."""
        return not self.private or self.by_bot or self.discord.bot.id in self.member_ids

    def require_access(self):
        super().require_access()
        if not self.within_reach:
            raise ApiError(50001)

    @property
    def bot_permissions(self):
        return self.parent.bot_permissions

    def archive(self, *, locked=False):
        self.update(archived=True, locked=locked)

    def update(self, **changes):
        """Set `name`, `archived` or `locked`."""
        vars(self).update(changes)
        self.guild.dispatch("THREAD_UPDATE", self.payload())

    def add(self, message):
        if self.archived and not self.locked:
            self.update(archived=False)
        return super().add(message)

    def delete(self):
        self._vanish()
        self.parent.threads.remove(self)
        self.guild.dispatch("THREAD_DELETE", self.payload())

    def require_sending(self):
        self.require("send_messages_in_threads")
        self.require_unlocked()

    def require_unlocked(self):
        if self.locked and not Permissions(self.bot_permissions).manage_threads:
            raise ApiError(160005)

    def payload(self):
        return super().payload() | {
            "type": 12 if self.private else 11,
            "parent_id": str(self.parent.id),
            "owner_id": str(self.discord.bot.id if self.by_bot else self.guild.owner_id),
            "message_count": len(self._public),
            "member_count": len(self.member_ids),
            "thread_metadata": {
                "archived": self.archived,
                "locked": self.locked,
                "auto_archive_duration": 1440,
                "archive_timestamp": LONG_AGO,
            },
        }

"""The Discord client: it connects, and tells the house what became of servers and channels."""

import asyncio
import logging

import discord
import yarl
from discord import app_commands

from bot.chat.bans import Thaws
from bot.chat.commands.catalogue import all_commands
from bot.chat.connection import tune
from bot.chat.context import route
from bot.chat.publisher.rooms import call_off
from bot.chat.services import Services, now
from bot.chat.sweep import Sweep
from bot.chat.sync import CommandSync
from bot.chat.tree import Tree
from bot.dealer.running import TableRef
from bot.settings import Settings
from data.games import tournaments
from data.people import servers
from data.store.writer import Store
from engine.table.commands import ChannelGone

log = logging.getLogger(__name__)

PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    embed_links=True,
    attach_files=True,
    read_message_history=True,
    send_messages_in_threads=True,
    create_public_threads=True,
)

# There is no voice here, so its missing libraries are no news.
discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False

_CONTROLS = (discord.InteractionType.component, discord.InteractionType.modal_submit)


class DealerBot(discord.AutoShardedClient):
    def __init__(self, store: Store, settings: Settings) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            shard_count=settings.shard_count,
            shard_ids=settings.shard_ids,  # type: ignore[arg-type]  # None means all
            guild_ready_timeout=0.5,
        )
        tune(self.http)
        self.services = Services(self, store, settings.global_limit, settings.contact)
        self.services.dealer.listeners.append(Thaws(self.services))
        self.tree = Tree(
            self,
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
        )
        for command in all_commands():
            self.tree.add_command(command)
        self._settings = settings
        self._sweep = Sweep(self, self.services, settings.owns)
        self._commands = CommandSync(self.services.outbox, self.tree.sync)
        self._cut_off: dict[int, list[discord.Guild]] = {}
        """Each shard's servers as its connection dropped."""
        self._login_times: dict[int, float] = {}
        """When the next login may be made, by how many are left."""

    async def setup_hook(self) -> None:
        await self.services.dealer.recover(self._settings.owns)
        await self.services.publisher.recover()
        await self._commands.start()

    async def launch_shard(
        self, gateway: yarl.URL, shard_id: int, *, initial: bool = False
    ) -> None:
        url = self._settings.gateway_url
        await super().launch_shard(yarl.URL(url) if url else gateway, shard_id, initial=initial)

    async def before_identify_hook(self, shard_id: int | None, *, initial: bool = False) -> None:
        """Spread out the day's last logins: using them all up makes Discord reset the token."""
        await super().before_identify_hook(shard_id, initial=initial)
        _, _, logins = await self.http.get_bot_gateway()
        left = logins["remaining"]
        if left < logins["total"] // 2:
            gap = logins["reset_after"] / 1000 / max(1, left - 10)
            # discord.py gives up on a slow login and tries again, which must not restart the wait.
            at = self._login_times.setdefault(left, now() + gap)
            wait = max(0, min(gap, at - now()))
            log.warning("Only %d logins are left today; waiting %d s", left, wait)
            await asyncio.sleep(wait)
        else:
            self._login_times.clear()

    async def close(self) -> None:
        self._sweep.stop()
        self._commands.stop()
        await self.services.close()
        await super().close()

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type in _CONTROLS:
            await route(interaction)

    async def on_ready(self) -> None:
        log.info("Ready on %d servers", len(self.guilds))
        self._sweep.start()

    async def on_guild_available(self, guild: discord.Guild) -> None:
        self.services.dealer.go_online(guild.id)

    async def on_guild_unavailable(self, guild: discord.Guild) -> None:
        self.services.dealer.go_offline(guild.id)

    async def on_shard_disconnect(self, shard_id: int) -> None:
        self._cut_off[shard_id] = [guild for guild in self.guilds if guild.shard_id == shard_id]
        for guild in self._cut_off[shard_id]:
            self.services.dealer.go_offline(guild.id)

    async def on_shard_connect(self, shard_id: int) -> None:
        """A new session replaces the servers that it lists, and discord.py keeps the others."""
        for guild in self._cut_off.pop(shard_id, ()):
            if self.get_guild(guild.id) is guild:
                self._connection._remove_guild(guild)
                self.dispatch("guild_remove", guild)

    async def on_shard_resumed(self, shard_id: int) -> None:
        for guild in self.guilds:
            if guild.shard_id == shard_id and not guild.unavailable:
                self.services.dealer.go_online(guild.id)

    async def on_shard_ready(self, shard_id: int) -> None:
        await self.on_shard_resumed(shard_id)

    async def on_guild_join(self, guild: discord.Guild) -> None:
        self.services.dealer.go_online(guild.id)
        await self.services.store.write(lambda tx: servers.mark_removed(tx, guild.id, None))

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        # Its games wait, so that a bot kicked by mistake and invited back loses nothing.
        self.services.dealer.go_offline(guild.id)
        await self.services.store.write(lambda tx: servers.mark_removed(tx, guild.id, now()))

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        self._channel_gone(channel.guild.id, channel.id)
        self.services.outbox.tasks.spawn(self._cancel_tournaments(channel.guild.id, channel.id))
        # Its threads go with it, and Discord sends no word of them.
        for ref, room in self.services.dealer.games.tables(channel.guild.id).items():
            if room != channel.id and not channel.guild.get_channel_or_thread(room):
                self.services.publisher.probe(ref)

    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        self._channel_gone(event.guild_id, event.thread_id)

    async def on_guild_channel_update(self, _: object, channel: discord.abc.GuildChannel) -> None:
        self.services.publisher.unblock(channel.guild.id)

    async def on_guild_role_update(self, _: object, role: discord.Role) -> None:
        self.services.publisher.unblock(role.guild.id)

    async def on_member_update(self, _: object, member: discord.Member) -> None:
        self.services.publisher.unblock(member.guild.id)

    async def on_raw_thread_update(self, event: discord.RawThreadUpdateEvent) -> None:
        self.services.publisher.unblock(event.guild_id, event.thread_id)

    def _channel_gone(self, guild: int, channel: int) -> None:
        dealer = self.services.dealer
        if ref := dealer.games.at(guild, channel):
            dealer.tasks.spawn(dealer.submit(ref, ChannelGone()))

    async def _cancel_tournaments(self, guild: int, channel: int) -> None:
        """Those that were announced in a channel, wherever their tables are."""
        for record in await tournaments.running(self.services.store.read, guild):
            if record.channel == channel:
                call_off(self.services.dealer, TableRef(guild, record.id))

"""The Discord client: it connects, and tells the house what became of servers and channels."""

import asyncio
import logging

import discord
from discord import app_commands

from bot.chat import patches, welcome
from bot.chat.alerts import Alerts
from bot.chat.commands.catalogue import all_commands
from bot.chat.connection import tune
from bot.chat.context import route
from bot.chat.publisher import voice
from bot.chat.services import Services, now
from bot.chat.sweep import Sweep
from bot.chat.sync import CommandSync
from bot.chat.translator import Translator
from bot.chat.tree import Tree
from bot.house import premises
from bot.house.bans import Thaws
from bot.settings import Settings
from data.people import languages
from data.store.writer import Store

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

_CONTROLS = (discord.InteractionType.component, discord.InteractionType.modal_submit)


class DealerBot(patches.ShardedClient):
    def __init__(self, store: Store, settings: Settings) -> None:
        patches.silence_voice_warnings()
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            shard_count=settings.shard_count,
            shard_ids=settings.shard_ids,  # type: ignore[arg-type]  # None means all
            guild_ready_timeout=0.5,
        )
        self.gateway_url = settings.gateway_url
        tune(self.http)
        self.services = Services(self, store, settings.global_limit, settings.contact)
        patches.sift_interactions(self, self.services.dealer.beat.start)
        self.services.dealer.listeners.append(Thaws(self.services.house))
        self.tree = Tree(
            self,
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
        )
        for command in all_commands():
            self.tree.add_command(command)
        self._settings = settings
        self._sweep = Sweep(self, self.services, settings.owns)
        self._alerts = Alerts(self, self.services, settings.owns)
        self._commands = CommandSync(self.services.outbox, self.tree.sync)
        self._cut_off: dict[int, list[discord.Guild]] = {}
        """Each shard's servers as its connection dropped."""
        self._login_times: dict[int, float] = {}
        """When the next login may be made, by how many are left."""

    async def setup_hook(self) -> None:
        patches.shorten_calls(self.http)
        voice.listen(self, await languages.of_servers(self.services.store.read))
        await self.services.dealer.recover(self._settings.owns)
        await self.services.publisher.recover()
        await self.services.league.recover()
        self.services.practices.recover()
        await self.tree.set_translator(Translator())
        await self._commands.start()

    async def before_identify_hook(self, shard_id: int | None, *, initial: bool = False) -> None:
        """Spread out the day's last logins: using them all up makes Discord reset the token."""
        await super().before_identify_hook(shard_id, initial=initial)
        logins = await self.fetch_session_start_limits()
        left = logins.remaining
        if left < logins.total // 2:
            gap = logins.reset_after / 1000 / max(1, left - 10)
            # discord.py gives up on a slow login and tries again, which must not restart the wait.
            at = self._login_times.setdefault(left, now() + gap)
            wait = max(0, min(gap, at - now()))
            log.warning("Only %d logins are left today; waiting %d s", left, wait)
            await asyncio.sleep(wait)
        else:
            self._login_times.clear()

    async def close(self) -> None:
        self._sweep.stop()
        self._alerts.stop()
        self._commands.stop()
        await self.services.close()
        await super().close()

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type in _CONTROLS:
            await route(interaction)

    async def on_app_command_completion(self, interaction: discord.Interaction, _: object) -> None:
        self._alerts.after_command(interaction)

    async def on_ready(self) -> None:
        if self.services.closed:  # The gateway closes last, and work begun now would outlive us.
            return
        log.info("Ready on %d servers", len(self.guilds))
        self._sweep.start()
        self._alerts.start()

    async def on_guild_available(self, guild: discord.Guild) -> None:
        self.services.dealer.go_online(guild.id)
        self.services.league.look(guild.id)
        await welcome.greet_if_new(self.services, guild)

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
                self.forget_guild(guild)

    async def on_shard_resumed(self, shard_id: int) -> None:
        for guild in self.guilds:
            if guild.shard_id == shard_id and not guild.unavailable:
                self.services.dealer.go_online(guild.id)
                self.services.league.look(guild.id)

    async def on_shard_ready(self, shard_id: int) -> None:
        await self.on_shard_resumed(shard_id)

    async def on_guild_join(self, guild: discord.Guild) -> None:
        await premises.server_joined(self.services.house, guild.id)
        voice.choose(guild.id, (await self.services.house.settings(guild.id)).language)
        self.services.league.look(guild.id)
        await welcome.greet(self.services, guild)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await premises.server_removed(self.services.house, guild.id)

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        premises.channel_deleted(self.services.house, channel.guild.id, channel.id)
        # Its threads go with it, and Discord sends no word of them.
        for ref, room in self.services.dealer.games.tables(channel.guild.id).items():
            if room != channel.id and not channel.guild.get_channel_or_thread(room):
                self.services.publisher.probe(ref)

    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        premises.thread_deleted(self.services.house, event.guild_id, event.thread_id)

    async def on_guild_channel_update(self, _: object, channel: discord.abc.GuildChannel) -> None:
        await self._rights_changed(channel.guild)

    async def on_guild_role_update(self, _: object, role: discord.Role) -> None:
        await self._rights_changed(role.guild)

    async def on_member_update(self, _: object, member: discord.Member) -> None:
        await self._rights_changed(member.guild)

    async def _rights_changed(self, guild: discord.Guild) -> None:
        self.services.publisher.unblock(guild.id)
        self.services.league.look(guild.id)
        await welcome.greet_if_new(self.services, guild)

    async def on_raw_thread_update(self, event: discord.RawThreadUpdateEvent) -> None:
        self.services.publisher.unblock(event.guild_id, event.thread_id)

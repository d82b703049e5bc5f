"""Every reach into what discord.py and aiohttp do not document. Check each at an upgrade."""

import time
from collections.abc import Mapping, Sequence
from typing import Any

import aiohttp
import discord
import yarl
from discord.gateway import DiscordWebSocket
from discord.http import HTTPClient

_TIDY_EVERY = 60
"""Seconds."""


class Upload(discord.File):
    def close(self) -> None:
        """discord.py's makes the buffer refer to itself, which keeps it until a full collection."""


class Layout(discord.ui.View):
    """Rows of buttons as Discord takes them. Making discord.py's items costs more than a turn."""

    def __init__(self, rows: list[dict[str, Any]]) -> None:
        super().__init__(timeout=None)
        self._rows = rows
        # A stopped view is layout alone: discord.py neither stores it nor times it out.
        self.stop()

    def to_components(self) -> list[dict[str, Any]]:
        return self._rows


class ShardedClient(discord.AutoShardedClient):
    gateway_url: str | None = None

    async def launch_shard(
        self, gateway: yarl.URL, shard_id: int, *, initial: bool = False
    ) -> None:
        """Use our gateway's address, as discord.py otherwise takes the one that the API names."""
        url = yarl.URL(self.gateway_url) if self.gateway_url else gateway
        await super().launch_shard(url, shard_id, initial=initial)

    def forget_guild(self, guild: discord.Guild) -> None:
        """discord.py keeps a server that removed the bot between two sessions, and says nothing."""
        self._connection._remove_guild(guild)
        self.dispatch("guild_remove", guild)


def note_last_messages(client: discord.Client) -> None:
    """discord.py takes an interaction's channel from its cache, and drops `last_message_id`."""
    parsers = client._connection.parsers
    parse = parsers["INTERACTION_CREATE"]

    def note(data: dict[str, Any]) -> None:
        sent = data.get("channel", {})
        server = client.get_guild(int(data.get("guild_id", 0)))
        room: Any = server and server.get_channel_or_thread(int(sent.get("id", 0)))
        if room:
            room.last_message_id = int(sent.get("last_message_id") or 0) or None
        parse(data)

    parsers["INTERACTION_CREATE"] = note


def response_to(interaction: discord.Interaction) -> discord.InteractionResponse:
    """`interaction.response` makes a cycle, and collecting those pauses every table."""
    return discord.InteractionResponse(interaction)


async def start_thread(client: discord.Client, channel: int, name: str) -> int:
    """By id, as a deleted channel is in no cache and its refusal is how we learn of it."""
    made = await client.http.start_thread_without_message(
        channel, name=name, auto_archive_duration=1440, type=11
    )
    return int(made["id"])


async def logins_left(client: discord.Client) -> Mapping[str, Any]:
    """Only a sharded client has a method for this."""
    return (await client.http.get_bot_gateway())[2]


async def servers_page(
    client: discord.Client, most: int, after: int | None
) -> Sequence[Mapping[str, Any]]:
    """As Discord sends them: `fetch_guilds` drops the bot's permissions in each."""
    return await client.http.get_guilds(most, after=after, with_counts=False)


def silence_voice_warnings() -> None:
    """There is no voice here, so its missing libraries are no news."""
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


def set_addresses(api: str | None, gateway: str | None) -> None:
    """discord.py has no setting for an API proxy."""
    if api:
        discord.http.Route.BASE = api
    if gateway:
        DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(gateway)


def set_timeout(timeout: aiohttp.ClientTimeout) -> None:
    """discord.py makes its session without a timeout of its own, and has no setting for one."""
    aiohttp.client.DEFAULT_TIMEOUT = timeout  # type: ignore[misc]


def tidy_seldom(http: HTTPClient) -> None:
    """It would look through every channel's rate limit each time that it meets a new channel."""
    tidied = time.monotonic()

    def tidy() -> None:
        nonlocal tidied
        if time.monotonic() - tidied >= _TIDY_EVERY:
            tidied = time.monotonic()
            HTTPClient._try_clear_expired_ratelimits(http)

    http._try_clear_expired_ratelimits = tidy  # type: ignore[method-assign]

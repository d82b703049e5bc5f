import asyncio
from types import SimpleNamespace

import pytest
import yarl
from discord.gateway import DiscordWebSocket
from discord.http import Route

from tests.schema import check_request
from tests.standin import StandIn
from tests.standin.bare_bot import BareBot


class Puppet(BareBot):
    """Answers nothing by itself: the test takes each interaction and answers it."""

    def __init__(self):
        super().__init__()
        self.heard = asyncio.Queue()

    async def on_interaction(self, interaction):
        self.heard.put_nowait(interaction)


@pytest.fixture
async def rig(_never_reach_discord, monkeypatch):
    """A real discord.py client in this process, on two shards of a stand-in."""
    async with StandIn(shards=2) as discord:
        monkeypatch.setattr(Route, "BASE", discord.api_url)
        monkeypatch.setattr(DiscordWebSocket, "DEFAULT_GATEWAY", yarl.URL(discord.gateway_url))
        guild = discord.add_guild()
        channel = guild.add_channel()
        async with Puppet() as bot:
            running = asyncio.create_task(bot.start(discord.token))
            await discord.until(lambda: len(bot.shards) == 2 and bot.get_channel(channel.id))
            await discord.until(lambda: len(discord.gateway.connected()) == 2)

            async def heard():
                return await asyncio.wait_for(bot.heard.get(), 10)

            yield SimpleNamespace(
                discord=discord,
                guild=guild,
                channel=channel,
                ann=guild.add_member("Ann", manage_guild=True),
                bob=guild.add_member("Bob"),
                bot=bot,
                outlet=bot.get_channel(channel.id),
                heard=heard,
            )
        await running
    for sent in discord.requests:
        if sent.status == 200:
            check_request(sent.method, sent.path, sent.body)

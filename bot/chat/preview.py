"""The real bot on simcord's imitation of Discord, served as a page on loopback."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from pathlib import Path

import discord
import simcord
from simcord.preview import Preview

from bot.chat.client import DealerBot
from bot.chat.connection import redirect
from bot.settings import Settings
from data.store.writer import open_store
from engine.errors import Diagnostic

_LOOK_EVERY = 0.1
_SETTLE = 1.4
"""simcord sits out any timer shorter than this within a click, so it is below all of ours."""


class Page:
    def __init__(self, env: simcord.Env, preview: Preview) -> None:
        self.url = preview.url
        self._env = env
        self._preview = preview

    async def keep_fresh(self) -> None:
        """Show what timers changed. A click shows its own result, and moves no simulated time."""
        shown = self._env.now()
        closed = asyncio.ensure_future(self._preview.wait_closed())
        while not closed.done():
            await asyncio.wait([closed], timeout=_LOOK_EVERY)
            if (now := self._env.now()) != shown:
                with suppress(simcord.SetupError, TimeoutError):  # A click is in progress.
                    await self._preview.refresh()
                    shown = now


@asynccontextmanager
async def practice_page(database: Path, game: str, port: int | None) -> AsyncIterator[Page]:
    # simcord answers every call itself. Should one slip past, it goes to a closed local port.
    settings = Settings(
        database, "", "http://127.0.0.1:9/api/v10", "ws://127.0.0.1:9", shard_count=1
    )
    redirect(settings)
    async with AsyncExitStack() as stack:
        store = await stack.enter_async_context(open_store(database))
        bot = DealerBot(store, settings)
        env = await stack.enter_async_context(
            simcord.run(bot, settle_timeout=_SETTLE, check_errors=False)
        )
        stack.push_async_callback(bot.services.dealer.close)
        guild = env.create_guild("Omaha Dealer demo")
        channel = guild.create_text_channel("practice")
        hosts = guild.create_role("Host", permissions=discord.Permissions(manage_guild=True))
        you = guild.add_member(env.create_user("Guest"), roles=[hosts])
        await env.settle()
        await you.slash(channel, "poker dms", on=False)
        await you.slash(channel, "poker practice", game=game, clock="10m")
        try:
            preview = await stack.enter_async_context(
                env.preview(channel, viewers=[you], layout="channel", port=port)
            )
        except (OSError, simcord.SetupError) as error:
            raise Diagnostic(f"Cannot serve the demo: {error}") from None
        yield Page(env, preview)

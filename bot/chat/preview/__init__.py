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
from bot.chat.pictures.canvas import Canvas
from bot.chat.pictures.palette import SUIT_INKS, Ink
from bot.chat.pictures.pips import pip
from bot.chat.preview import patches
from bot.settings import Settings
from bot.words import demo as words
from data.store.opening import open_store
from engine.errors import Diagnostic

_LOOK_EVERY = 0.1
_SETTLE = 1.4
"""simcord sits out any timer shorter than this within a click, so it is below all of ours."""


class Page:
    def __init__(self, env: simcord.Env, preview: Preview) -> None:
        self._env = env
        self._preview = preview
        self._turn = asyncio.Lock()
        patches.dress(preview, words.NAME)
        patches.decode_here(preview)
        patches.queue_actions(preview, self._turn)

    @property
    def url(self) -> str:
        return self._preview.url

    async def keep_fresh(self) -> None:
        """Show what the bot does unasked: simcord draws again only when it is told to."""
        shown = None
        closed = asyncio.ensure_future(self._preview.wait_closed())
        while not closed.done():
            await asyncio.wait([closed], timeout=_LOOK_EVERY)
            async with self._turn:
                if (news := (self._env.now(), len(self._env.http_requests))) != shown:
                    with suppress(simcord.SetupError, TimeoutError):  # Closed, or still busy.
                        await self._preview.refresh()
                        shown = news


def _avatar() -> bytes:
    canvas = Canvas(120, 120, Ink.FELT)
    canvas.stamp(24, 22, pip(SUIT_INKS.index(Ink.SPADE), 72), Ink.PAPER)
    return canvas.picture(words.NAME).png


async def _deal_now(env: simcord.Env, bot: DealerBot, guild: int, channel: int) -> None:
    """A new table waits for others to join, and here nobody will."""
    dealer = bot.services.dealer
    if (ref := dealer.games.at(guild, channel)) and (due := dealer.games.view(ref).deadline):
        with suppress(TimeoutError):  # A slow machine finishes the deal while the page opens.
            await env.advance_time(max(0, due - dealer.now()) + 0.01)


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
        stack.enter_context(patches.buttons_by_id())
        assets = patches.name_bot(env, words.NAME, _avatar())
        guild = env.create_guild("Omaha Dealer demo")
        await env.settle()  # While it has no channel, so that no welcome is posted.
        channel = guild.create_text_channel("omaha-dealer", topic=words.topic())
        hosts = guild.create_role("Host", permissions=discord.Permissions(manage_guild=True))
        you = guild.add_member(env.create_user("Guest"), roles=[hosts])
        await env.settle()
        await you.slash(guild.create_text_channel("setup"), "poker dms", on=False)
        await you.slash(channel, "poker practice", game=game, shared=True, clock="10m")
        await _deal_now(env, bot, guild.id, channel.id)
        preview = env.preview(channel, viewers=[you], layout="channel", assets=assets, port=port)
        page = Page(env, preview)
        try:
            await stack.enter_async_context(preview)
        except (OSError, simcord.SetupError) as error:
            raise Diagnostic(f"Cannot serve the demo: {error}") from None
        yield page

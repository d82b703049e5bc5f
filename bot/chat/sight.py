"""Whether somebody can see a channel, where a doubt must count as no."""

import asyncio
import functools
from collections.abc import Awaitable, Callable
from typing import TypeAlias

import discord

from bot.chat.context import Context
from bot.chat.publisher.causes import FAILURES
from bot.chat.publisher.outbox import Outbox

_Fetch: TypeAlias = Callable[[int], Awaitable[object]]

_REMEMBERED = 60
"""Seconds, so that asking again and again costs Discord no more than asking once."""


async def surely_sees(ctx: Context, channel: int | None) -> bool:
    guild, user = ctx.interaction.guild, ctx.interaction.user
    if not channel or not guild or not isinstance(user, discord.Member):
        return False
    if channel == ctx.channel:
        return True

    async def ask(fetch: _Fetch, about: int) -> object:
        period = ctx.now // _REMEMBERED
        return await asyncio.shield(_asking(ctx.services.outbox, ctx.guild, fetch, about, period))

    # An archived thread is in no cache.
    room = guild.get_channel_or_thread(channel)
    found = room or await ask(ctx.interaction.client.fetch_channel, channel)
    home = guild.get_channel(found.parent_id) if isinstance(found, discord.Thread) else found
    if not isinstance(home, discord.abc.GuildChannel):
        return False
    rights = home.permissions_for(user)
    if rights.view_channel and isinstance(found, discord.Thread) and found.is_private():
        return rights.manage_threads or bool(await ask(found.fetch_member, user.id))
    return rights.view_channel


@functools.lru_cache(maxsize=256)
def _asking(
    outbox: Outbox, guild: int, fetch: _Fetch, about: int, period: float
) -> asyncio.Task[object]:
    """Its result is None if Discord gives no answer."""

    async def work() -> object:
        await outbox.turn(guild)
        try:
            return await fetch(about)
        except (*FAILURES, discord.InvalidData):
            return None

    return outbox.tasks.spawn(work())

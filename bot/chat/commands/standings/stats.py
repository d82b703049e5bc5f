"""`/stats`."""

import asyncio
from functools import partial

import discord
from discord import app_commands

from bot.chat.commands.group import top_level
from bot.chat.context import Context, slash
from bot.chat.messages.standings import stats_message
from bot.chat.sight import all_here_see
from bot.house import standings


@top_level
@app_commands.command(description="A player's results and style at the tables, with a graph")
@app_commands.describe(player="Default: you")
@slash
async def stats(ctx: Context, player: discord.User | None = None) -> None:
    user = player.id if player else ctx.user
    audience_sees = partial(all_here_see, ctx)
    async with standings.statistics(ctx.house, ctx.caller, user, audience_sees) as found:
        message = await asyncio.to_thread(stats_message, found)
    await ctx.say(message, public=True)

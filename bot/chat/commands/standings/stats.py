"""`/stats`."""

import asyncio
from pathlib import Path

import discord
from discord import app_commands

from bot.chat.commands.group import top_level
from bot.chat.context import Context, slash
from bot.chat.messages.payload import Payload
from bot.chat.messages.standings import stats_message
from data.people import members
from data.results import player_stats
from data.store.sql import snapshot
from engine.errors import Refusal


@top_level
@app_commands.command(description="A player's results and style at the tables, with a graph")
@app_commands.describe(player="Default: you")
@slash
async def stats(ctx: Context, player: discord.User | None = None) -> None:
    user = player.id if player else ctx.user
    async with ctx.heavy():
        message = await statistics(ctx.store.path, ctx.guild, user)
    if message is None:
        who = "You have" if user == ctx.user else f"<@{user}> has"
        raise Refusal(
            f"{who} finished no hand at this server's tables yet. "
            "Practice and tournament hands do not count."
        )
    await ctx.say(message, public=True)


async def statistics(database: Path, guild: int, user: int) -> Payload | None:
    async with snapshot(database) as db:
        member = await members.find(db, guild, user)
        career = await player_stats.career(db, guild, member.person.member) if member else None
    if member is None or career is None:
        return None
    return await asyncio.to_thread(stats_message, member.person, career)

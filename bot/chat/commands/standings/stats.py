"""`/stats`."""

import asyncio

import discord
from discord import app_commands

from bot.chat.commands.group import top_level
from bot.chat.context import Context, slash
from bot.chat.messages.standings import stats_message
from data import careers, members
from data.sql import snapshot
from engine.errors import Refusal


@top_level
@app_commands.command(description="A player's results and style at the tables, with a graph")
@app_commands.describe(player="Default: you")
@slash
async def stats(ctx: Context, player: discord.User | None = None) -> None:
    user = player.id if player else ctx.user
    async with snapshot(ctx.store.path) as db:
        member = await members.find(db, ctx.guild, user)
        career = await careers.career(db, ctx.guild, member.person.member) if member else None
    if member is None or career is None:
        who = "You have" if user == ctx.user else f"<@{user}> has"
        raise Refusal(
            f"{who} finished no hand at this server's tables yet. "
            "Practice and tournament hands do not count."
        )
    await ctx.say(await asyncio.to_thread(stats_message, member.person, career), public=True)

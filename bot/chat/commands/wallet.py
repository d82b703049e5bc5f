"""A person's chips."""

import discord
from discord import app_commands

from bot.chat.commands.group import top_level
from bot.chat.context import Context, slash
from bot.chat.messages.payload import FELT, Payload
from bot.house import wallets
from bot.words import wallets as words


@top_level
@app_commands.command(description="Your wallet, your chips in play and your recent transfers")
@slash
async def balance(ctx: Context) -> None:
    chips = await wallets.balance(ctx.house, ctx.caller)
    lines = "\n".join(map(words.transfer, chips.recent))
    embed = discord.Embed(title=words.recent_title(), description=lines, colour=FELT)
    await ctx.say(Payload(words.balance(chips), embed if lines else None))


@top_level
@app_commands.command(description="Refill a poor wallet, once a day")
@slash
async def daily(ctx: Context) -> None:
    await ctx.say(words.refilled(await wallets.refill(ctx.house, ctx.caller)))

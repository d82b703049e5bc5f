"""A person's chips."""

import datetime
from zoneinfo import ZoneInfo

import discord
from discord import app_commands

from bot.chat import gates
from bot.chat.commands.group import top_level
from bot.chat.context import Context, slash
from bot.chat.messages.payload import FELT, Payload
from bot.words import text
from data.people import ledger
from data.store.sql import Transaction
from engine.errors import Refusal, Stale


@top_level
@app_commands.command(description="Your wallet, your chips in play and your recent transfers")
@slash
async def balance(ctx: Context) -> None:
    member = await ctx.member()
    number = member.person.member
    in_play = await ledger.in_play(ctx.store.read, ctx.guild, number)
    lines = [
        f"`{text.signed(entry.chips)}` {entry.reason} · {text.when(entry.at)}"
        for entry in await ledger.recent(ctx.store.read, ctx.guild, number, 8)
    ]
    embed = discord.Embed(title="Recent transfers", description="\n".join(lines), colour=FELT)
    words = f"Wallet: **{member.wallet:,}** · in play: **{in_play:,}**"
    await ctx.say(Payload(words, embed if lines else None))


@top_level
@app_commands.command(description="Refill a poor wallet, once a day")
@slash
async def daily(ctx: Context) -> None:
    await gates.require_unbanned(ctx, ctx.store.read)
    settings, member = await ctx.settings(), (await ctx.member()).person.member
    if not settings.refill:
        raise Refusal("This server has no daily refill. A host can grant chips.")
    zone = ZoneInfo(settings.time_zone)
    today = datetime.datetime.fromtimestamp(ctx.now, zone).date()
    tomorrow = datetime.datetime.combine(today + datetime.timedelta(1), datetime.time(), zone)

    async def refill(tx: Transaction) -> int:
        wallet = await ledger.wallet(tx, ctx.guild, member)
        in_play = await ledger.in_play(tx, ctx.guild, member)
        chips = settings.refill - wallet - in_play
        if chips <= 0:
            raise Refusal(
                f"The refill is for those with less than {settings.refill:,}. You have "
                f"{wallet:,} in your wallet and {in_play:,} in play."
            )
        move = (member, chips, "daily refill")
        await ledger.transfer(
            tx, ctx.guild, ledger.ISSUER, f"daily:{member}:{today}", ctx.now, [move]
        )
        return chips

    try:
        chips = await ctx.store.write(refill)
    except Stale:
        raise Refusal(
            f"You have had today's refill. The next is {text.when(tomorrow.timestamp())}."
        ) from None
    await ctx.say(f"You get {chips:,} chips, which brings you up to {settings.refill:,}.")

"""`/odds`: exact equities for hands that the caller types."""

import asyncio

import discord
from discord import app_commands

from bot.chat.commands.group import top_level
from bot.chat.context import Context, slash
from bot.chat.messages.payload import FELT, Payload
from bot.words import text
from engine.errors import Refusal
from engine.odds.equity import equities
from engine.odds.spots import parse_spot, split_hands
from engine.rules import Variant


@top_level
@app_commands.command(description="Each hand's exact share of the pot, privately")
@app_commands.describe(
    hands="2 to 10 hands of 4, 5 or 6 cards, like AsKh2d3c vs QsQhJdTc",
    board="The flop, turn or river so far, like Ks7h4d",
    hi_lo="Split the pot with the best eight-or-better low",
)
@slash
async def odds(
    ctx: Context,
    hands: app_commands.Range[str, 1, 500],
    board: app_commands.Range[str, 0, 100] = "",
    hi_lo: bool = False,
) -> None:
    try:
        holes, cards = parse_spot(split_hands(hands), board)
    except Refusal as refusal:
        # It can quote what was typed.
        raise Refusal(text.safe(str(refusal))) from None
    async with ctx.heavy():
        results = await asyncio.to_thread(equities, holes, cards, hi_lo)

    lines = [f"**Board** {text.cards(cards)}" if cards else "Before the flop", ""]
    for hole, result in zip(holes, results, strict=True):
        lines.append(f"{text.cards(hole)} · **{text.percent(result.share, 2)}**")
        if hi_lo:
            lines.append(f"\u2003 {text.chances(result)}")
    embed = discord.Embed(
        title=f"Odds · {Variant(hi_lo, len(holes[0])).name}",
        description="\n".join(lines),
        colour=FELT,
    )
    footer = "Each hand's exact share of the pot, over every board that can come."
    embed.set_footer(text=footer + " High and low count ties." * hi_lo)
    await ctx.say(Payload(embed=embed))

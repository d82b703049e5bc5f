"""Help and the rules."""

import discord

from bot.chat.commands.group import poker
from bot.chat.context import Context, control, slash
from bot.chat.messages.payload import FELT, Button, Payload, control_id
from bot.words import learning as words


def _embed(leaflet: words.Leaflet) -> discord.Embed:
    embed = discord.Embed(title=leaflet.title, description=leaflet.opening, colour=FELT)
    for name, value in leaflet.sections.items():
        embed.add_field(name=name, value=value, inline=False)
    return embed


@poker.command(description="How Omaha is played, with worked examples")
@slash
async def rules(ctx: Context) -> None:
    await _rules(ctx)


@control("rules")
async def _rules(ctx: Context) -> None:
    await ctx.say(Payload(embed=_embed(words.rules())))


@poker.command(name="help", description="How to start, the commands, and how to report a problem")
@slash
async def help_(ctx: Context) -> None:
    button = Button(words.rules_button(), control_id("rules"))
    await ctx.say(Payload(embed=_embed(words.help_(ctx.services.contact)), rows=[[button]]))

"""`/host player`, and the buttons of a flag."""

import discord
from discord import app_commands

from bot.chat import questions
from bot.chat.announcing import Announcement
from bot.chat.commands.group import host
from bot.chat.commands.removing import named_player
from bot.chat.commands.standings.strike import announce
from bot.chat.context import Context, control, slash
from bot.chat.messages.flags import card, hand_buttons, profile_message
from bot.house import flags, profiles
from bot.words import flags as words
from bot.words.refusals import explain


@host.command(name="player", description="One person's cases, flags, biggest hands and opponents")
@app_commands.describe(player="Whom to look up")
@slash
async def look_up(ctx: Context, player: discord.User) -> None:
    await ctx.say(profile_message(await profiles.profile(ctx.house, ctx.caller, player.id)))


@control("flag")
async def _open(ctx: Context, number: int) -> None:
    await ctx.say(card(await flags.read(ctx.house, ctx.caller, number)))


@control("flag-review")
async def _review(ctx: Context, number: int) -> None:
    named = await flags.read(ctx.house, ctx.caller, number)
    hands = hand_buttons(named.flag.finding.hands, "hand-review")
    await ctx.say(questions.asking(words.review_question(), words.review_cost(), hands))


@control("flag-strike")
async def _strike(ctx: Context, number: int) -> None:
    user = (await flags.read(ctx.house, ctx.caller, number)).taker.user
    taker = await named_player(ctx, user) if user else None
    done = await flags.strike(ctx.house, ctx.caller, number, taker)
    await announce(ctx, done, discord.Object(user))


@control("flag-dismiss")
async def _dismiss(ctx: Context, number: int, chips: int) -> None:
    try:
        filed = await flags.dismiss(ctx.house, ctx.caller, number, chips)
    except flags.FlagHasGrown as grown:
        await ctx.conclude(card(await flags.read(ctx.house, ctx.caller, number), explain(grown)))
    else:
        await Announcement(ctx, filed).finish(words.dismissed(number))

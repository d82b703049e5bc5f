"""`/hand`: retelling, listing, checking, reviewing and exporting finished hands."""

import asyncio
from functools import partial

import discord
from discord import app_commands
from msgspec.structs import replace

from bot.chat import gates
from bot.chat.announcing import Announcement
from bot.chat.commands.group import top_level
from bot.chat.context import Context, control, slash
from bot.chat.messages.payload import BLUE, Button, Payload, control_id
from bot.chat.messages.retelling import checked_deal, listing, retelling
from bot.chat.sight import surely_sees
from bot.dealer.archive import Format
from bot.house import hands
from bot.words import retelling as words
from bot.words import text
from bot.words.refusals.controls import DeadControl
from engine.history.deck_proof import read_seal

FILES_AT_ONCE = 5
"""Then a button asks for the rest, as an interaction can be answered for fifteen minutes only."""

_FORMATS = list(Format)

Number = app_commands.Range[int, 1, 10**15]

hand = top_level(app_commands.Group(name="hand", description="Look back at finished hands"))


@hand.command(description="Retell a finished hand street by street")
@app_commands.describe(number="The hand's number; by default your last")
@slash
async def show(ctx: Context, number: Number | None = None) -> None:
    await _show(ctx, number)


@control("hand-show")
async def _show(ctx: Context, number: int | None) -> None:
    shown = await hands.show(ctx.house, ctx.caller, partial(surely_sees, ctx), number)
    await ctx.say(await asyncio.to_thread(retelling, shown.history, shown.reviewed_in))


@hand.command(name="list", description="Page through your own hands, newest first")
@app_commands.describe(
    page="The page to start at", player="For hosts: somebody else's, as their tables saw them"
)
@slash
async def list_(ctx: Context, page: Number = 1, player: discord.User | None = None) -> None:
    whose = player.id if player else ctx.user
    await ctx.conclude(listing(await hands.of_user(ctx.house, ctx.caller, whose, page)))


@control("hands-of")
async def _list_theirs(ctx: Context, member: int, page: int) -> None:
    await ctx.conclude(listing(await hands.of_member(ctx.house, ctx.caller, member, page)))


@control("hand-list")
async def _list(ctx: Context, page: int) -> None:
    await ctx.conclude(listing(await hands.own(ctx.house, ctx.caller, page)))


@hand.command(description="Check that no card changed once a hand began, and get the proof")
@app_commands.describe(
    number="The hand's number; by default the one with that seal, or else your last",
    seal="The deck seal that you saw under the hand before any betting",
)
@slash
async def verify(
    ctx: Context, number: Number | None = None, seal: app_commands.Range[str, 1, 200] | None = None
) -> None:
    await _check(ctx, number, read_seal(seal) if seal else "")


@control("hand-verify")
async def _verify(ctx: Context, number: int) -> None:
    await _check(ctx, number, "")


async def _check(ctx: Context, number: int | None, seal: str) -> None:
    checked = await hands.verify(ctx.house, ctx.caller, partial(surely_sees, ctx), number, seal)
    await ctx.say(checked_deal(checked, bool(seal)))


@hand.command(description="Hosts: see all cards of a finished hand. It is logged and announced")
@app_commands.describe(number="The hand's number", reason="Why; everybody can read this")
@slash
async def review(
    ctx: Context, number: Number, reason: app_commands.Range[str, 0, 400] = ""
) -> None:
    await _review(ctx, number, reason)


@control("hand-review")
async def _review_now(ctx: Context, number: int) -> None:
    await _review(ctx, number, "")


async def _review(ctx: Context, number: int, reason: str) -> None:
    require_can_post = partial(gates.require_bot_permissions, ctx)
    done = await hands.review(ctx.house, ctx.caller, number, text.plain(reason), require_can_post)
    reply = await asyncio.to_thread(retelling, done.history)
    reply = replace(reply, content=f"{reply.content}\n{words.under_review()}", rows=())
    await Announcement(ctx, done.filed).finish(reply, done.channels)


@hand.command(description="Get your hands as files for trackers and replayers, privately")
@app_commands.describe(
    format="PHH by default", since="Start at this hand number; by default your first"
)
@app_commands.choices(
    format=[
        app_commands.Choice(name="PHH", value=Format.PHH.value),
        app_commands.Choice(name="PokerStars-style text", value=Format.POKERSTARS.value),
    ]
)
@slash
async def export(ctx: Context, format: str = Format.PHH.value, since: Number = 1) -> None:
    await _export(ctx, _FORMATS.index(Format(format)), since)


@control("hand-export")
async def _export(ctx: Context, format: int, since: int) -> None:
    if format >= len(_FORMATS):
        raise DeadControl("export")
    most_bytes, sent = ctx.interaction.filesize_limit, 0
    async with hands.export(ctx.house, ctx.caller, _FORMATS[format], since, most_bytes) as files:
        async for file in files.each:
            sent += 1
            pause = file.more and sent == FILES_AT_ONCE
            rest = control_id("hand-export", format, file.last + 1)
            rows = [[Button(words.more_files_button(), rest, BLUE)]] if pause else []
            attached = [(file.name, file.content)]
            await ctx.say(Payload(words.file_caption(file), rows=rows, files=attached))
            if pause:
                break
    if files.damaged:
        await ctx.say(words.damaged(files.damaged))

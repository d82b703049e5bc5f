"""Hosts' acts on tables, and their log."""

import discord
from discord import app_commands

from bot.chat.announcing import Announcement
from bot.chat.commands.channels import Place
from bot.chat.commands.group import host
from bot.chat.commands.options import WHY, Reason
from bot.chat.context import Context, control, slash
from bot.chat.messages.flags import flag_buttons
from bot.chat.messages.paging import turns_by_key
from bot.chat.messages.payload import FELT, Payload, control_id
from bot.house import host_log
from bot.house.interventions import Intervention, intervene
from bot.words import cases, flags, text
from bot.words.interventions import outcome
from engine.table.commands import Close, Pause, Void

_WHERE = "The table's channel (default: this one)"


async def _on_table(ctx: Context, command: Intervention, table: Place | None, reason: str) -> None:
    channel = table.id if table else ctx.channel
    done = await intervene(ctx.house, ctx.caller, channel, command, text.plain(reason))
    await Announcement(ctx, done.filed).finish(outcome(command, done), done.channels)


@host.command(description="Stop the clock and the betting at a table")
@app_commands.describe(reason=WHY, table=_WHERE)
@slash
async def pause(ctx: Context, reason: Reason = "", table: Place | None = None) -> None:
    await _on_table(ctx, Pause(True), table, reason)


@host.command(description="Carry on at a paused table, with a fresh clock")
@app_commands.describe(reason=WHY, table=_WHERE)
@slash
async def resume(ctx: Context, reason: Reason = "", table: Place | None = None) -> None:
    await _on_table(ctx, Pause(False), table, reason)


@host.command(description="Cancel the hand in progress and give back every chip bet in it")
@app_commands.describe(reason=WHY, table=_WHERE)
@slash
async def void(ctx: Context, reason: Reason = "", table: Place | None = None) -> None:
    await _on_table(ctx, Void(), table, reason)


@host.command(description="Close a table after its current hand, and cash everybody out")
@app_commands.describe(reason=WHY, table=_WHERE)
@slash
async def close(ctx: Context, reason: Reason = "", table: Place | None = None) -> None:
    await _on_table(ctx, Close(), table, reason)


@host.command(description="Read the numbered cases, newest first")
@app_commands.describe(player="Only the cases about this person")
@slash
async def log(ctx: Context, player: discord.User | None = None) -> None:
    if player is None:
        await _log_page(ctx, 0, 0)
    else:
        await ctx.conclude(_drawn(await host_log.about(ctx.house, ctx.caller, player.id)))


@control("host-log")
async def _log_page(ctx: Context, member: int, before: int) -> None:
    await ctx.conclude(_drawn(await host_log.page(ctx.house, ctx.caller, member, before)))


def _drawn(page: host_log.Page) -> Payload:
    waiting = [flags.entry(named) for named in page.open_flags]
    if page.older_flags:
        waiting.append(flags.older(page.older_flags))
    embed = discord.Embed(title=cases.log_title(), description="\n".join(waiting), colour=FELT)
    for case in page.cases:
        line = cases.line(case, page.strangers.get(case.number, 0))
        value = f"{line[: 700 if waiting else 900]}\n{text.when(case.at, 'f')}"
        embed.add_field(name="\u200b", value=value, inline=False)
    turns = turns_by_key(lambda n: control_id("host-log", page.member, n), page.before, page.older)
    return Payload(embed=embed, rows=[flag_buttons(named.flag for named in page.open_flags), turns])

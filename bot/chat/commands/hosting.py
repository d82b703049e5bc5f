"""Hosts' acts on tables and players."""

import discord
from discord import app_commands

from bot.chat import bans, cases, gates
from bot.chat.commands.channels import Place
from bot.chat.commands.group import host
from bot.chat.commands.options import WHY, Reason
from bot.chat.context import Context, control, slash
from bot.chat.messages import text
from bot.chat.messages.payload import FELT, Button, Payload, control_id
from data import members, moderation
from data.sql import Transaction
from engine.amounts import parse_duration, show_duration
from engine.commands import Command, Pause, Void
from engine.errors import Refusal
from engine.ring.opening import option
from engine.ring.state import Close

_WHERE = "The table's channel (default: this one)"
_LONGEST_BAN = 3_650 * 86_400
_LOG_PAGE = 6


async def _on_table(
    ctx: Context, act: str, command: Command, table: Place | None, reason: str, done: str
) -> None:
    channel = table.id if table else ctx.channel
    case = await cases.begin(ctx, act, channel=channel, reason=reason)
    ref = ctx.games.at(ctx.guild, channel)
    if ref is None:
        raise Refusal(f"There is no table in <#{channel}>. `/poker lobby` lists them.")
    running = ctx.games.running(ref)
    if not running.frozen and (hand := ctx.games.view(ref).hand) and not hand.over:
        case.detail(f"hand #{hand.number}")
    await ctx.submit(ref, command, case.record)
    if running.gone:
        done = "The game has ended, and its chips are back in their wallets."
    await case.finish(done, announce=[channel])


@host.command(description="Stop the clock and the betting at a table")
@app_commands.describe(reason=WHY, table=_WHERE)
@slash
async def pause(ctx: Context, reason: Reason = "", table: Place | None = None) -> None:
    await _on_table(ctx, "pause", Pause(True), table, reason, "Paused until `/host resume`.")


@host.command(description="Carry on at a paused table, with a fresh clock")
@app_commands.describe(reason=WHY, table=_WHERE)
@slash
async def resume(ctx: Context, reason: Reason = "", table: Place | None = None) -> None:
    await _on_table(ctx, "resume", Pause(False), table, reason, "Play goes on.")


@host.command(description="Cancel the hand in progress and give back every chip bet in it")
@app_commands.describe(reason=WHY, table=_WHERE)
@slash
async def void(ctx: Context, reason: Reason = "", table: Place | None = None) -> None:
    await _on_table(ctx, "void", Void(), table, reason, "The hand is void: every bet went back.")


@host.command(description="Close a table after its current hand, and cash everybody out")
@app_commands.describe(reason=WHY, table=_WHERE)
@slash
async def close(ctx: Context, reason: Reason = "", table: Place | None = None) -> None:
    done = "The table closes after this hand. `/host void` would end the hand now."
    await _on_table(ctx, "close", Close(), table, reason, done)


def _hitch(removal: bans.Removal) -> str:
    if removal.failure:
        return "The dealer cannot save right now, so they are still in a game."
    return "They are still in a frozen game." if removal.frozen else ""


@host.command(description="Unseat a player and cash them out, without a ban")
@app_commands.describe(player="From this table if they sit here, otherwise from all", reason=WHY)
@slash
async def kick(ctx: Context, player: discord.User, reason: Reason = "") -> None:
    await gates.require_host(ctx)
    refs = ctx.games.games_of(ctx.guild, player.id)
    if not refs:
        raise Refusal(f"<@{player.id}> is not in any game.")
    case = await cases.begin(ctx, "kick", target=player, reason=reason)
    here = [ref for ref in refs if ctx.channel in ctx.games.running(ref).channels]
    removal = await bans.remove(ctx.house, here or refs, player.id, case.record)
    if not removal.channels:
        why = "is in a frozen game: `/host void` it" if removal.frozen else "is already leaving"
        raise removal.failure or Refusal(f"<@{player.id}> {why}.")
    words = f"<@{player.id}> is out. A hand of theirs folds at its turn."
    if hitch := _hitch(removal):
        words += f" {hitch} Kick them again once that is mended."
    await case.finish(words, removal.channels)


@host.command(description="Unseat a player everywhere, cash them out and keep them from playing")
@app_commands.describe(
    player="Whom to ban", duration="Like 2h, 3d or 1w (default: for good)", reason=WHY
)
@slash
async def ban(ctx: Context, player: discord.User, duration: str = "", reason: Reason = "") -> None:
    await gates.require_host(ctx)
    until, span = None, "for good"
    if duration.strip().lower() not in ("", "forever", "permanent", "for good"):
        with option("duration"):
            if duration.strip().isdigit():
                raise Refusal("Say which unit, like 2h, 3d or 1w.")
            seconds = parse_duration(duration)
            if not 0 < seconds <= _LONGEST_BAN:
                raise Refusal("It can be up to ten years. Leave it out to ban for good.")
        until, span = ctx.now + seconds, f"for {show_duration(seconds)}"
    case = await cases.begin(ctx, "ban", target=player, detail=span, reason=reason)

    async def record(tx: Transaction) -> None:
        await moderation.ban(tx, ctx.guild, player.id, until)
        await case.record(tx)

    try:
        await ctx.store.write(record)
    finally:  # Even a commit that reports failure may have landed.
        removal = await bans.enforce(ctx.house, ctx.guild, player.id)
    words = f"<@{player.id}> is banned {span}. Their wallet stays theirs."
    if hitch := _hitch(removal):
        words += f" {hitch} They leave it as soon as that is mended."
    await case.finish(words, removal.channels)


@host.command(description="Let a banned player play again")
@app_commands.describe(player="Whose ban to lift", reason=WHY)
@slash
async def unban(ctx: Context, player: discord.User, reason: Reason = "") -> None:
    await gates.require_host(ctx)
    await moderation.require_banned(ctx.store.read, ctx.guild, player.id, ctx.now)
    case = await cases.begin(ctx, "unban", target=player, reason=reason)

    async def record(tx: Transaction) -> None:
        await moderation.unban(tx, ctx.guild, player.id, ctx.now)
        await case.record(tx)

    await ctx.store.write(record)
    await case.finish(f"<@{player.id}> may play again.")


@host.command(description="Read the numbered cases, newest first")
@app_commands.describe(player="Only the cases about this person")
@slash
async def log(ctx: Context, player: discord.User | None = None) -> None:
    await gates.require_host(ctx)
    known = await members.find(ctx.store.read, ctx.guild, player.id) if player else None
    if player and not known:
        raise Refusal(f"There are no cases about <@{player.id}>.")
    await _log_page(ctx, known.person.member if known else 0, 0)


@control("host-log")
async def _log_page(ctx: Context, target: int, before: int) -> None:
    await gates.require_host(ctx)
    found = await moderation.cases(ctx.store.read, ctx.guild, _LOG_PAGE + 1, before, target)
    if not found:
        raise Refusal("There are no cases yet.")
    embed = discord.Embed(title="Host log", colour=FELT)
    for case in found[:_LOG_PAGE]:
        value = cases.case_line(case)[:900] + f"\n{text.when(case.at, 'f')}"
        embed.add_field(name="\u200b", value=value, inline=False)
    pages = [Button("Newest", control_id("host-log", target, 0))] if before else []
    if found[_LOG_PAGE:]:
        pages.append(Button("Older", control_id("host-log", target, found[_LOG_PAGE - 1].number)))
    await ctx.conclude(Payload(embed=embed, rows=[pages]))

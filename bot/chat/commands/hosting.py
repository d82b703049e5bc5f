"""Hosts' acts on tables, and their log."""

import discord
from discord import app_commands

from bot.chat import cases, gates
from bot.chat.commands.channels import Place
from bot.chat.commands.group import host
from bot.chat.commands.options import WHY, Reason
from bot.chat.context import Context, control, slash
from bot.chat.messages.payload import FELT, Button, Payload, control_id
from bot.words import text
from data.people import ledger, members, moderation
from data.people.moderation import Case
from engine.errors import Refusal
from engine.table.commands import Close, Command, Pause, Void
from engine.table.views import TableView

_WHERE = "The table's channel (default: this one)"
_LOG_PAGE = 6


async def _on_table(
    ctx: Context, act: str, command: Command, table: Place | None, reason: str
) -> None:
    channel = table.id if table else ctx.channel
    case = await cases.begin(ctx, act, channel=channel, reason=reason)
    ref = ctx.games.at(ctx.guild, channel)
    if ref is None:
        raise Refusal(f"There is no table in <#{channel}>. `/poker lobby` lists them.")
    running = ctx.games.status(ref)
    before = None if running.frozen else ctx.games.view(ref)
    if before and before.hand and not before.hand.over:
        case.detail(f"hand #{before.hand.number}")
    after = await ctx.submit(ref, command, case.record)
    if not after.over:
        done = _done(command, after.view)
    elif await ledger.was_reset(ctx.store.read, ctx.guild, ref.game):
        done = "The game has ended. Wallets were reset, so its chips do not carry over."
    elif before and before.practice:
        done = "The practice game has ended."
    else:
        done = "The game has ended, and its chips are back in their wallets."
    # A tournament's tables all stop and go on together.
    touched = ctx.games.tables(ctx.guild).items() if isinstance(command, Pause) else ()
    await case.finish(done, [channel, *(room for each, room in touched if each.game == ref.game)])


def _done(command: Command, view: TableView) -> str:
    match command:
        case Pause(True) if view.options.tournament:
            return "The whole tournament is paused until `/host resume`."
        case Pause(True):
            return "Paused until `/host resume`."
        case Pause(False):
            return "The pause is over."
        case Close() if view.paused:
            return "The table closes after this hand, which is paused. `/host void` ends it now."
        case Close():
            return "The table closes after this hand. `/host void` would end the hand now."
        case _:
            return "The hand is void: every bet went back."


@host.command(description="Stop the clock and the betting at a table")
@app_commands.describe(reason=WHY, table=_WHERE)
@slash
async def pause(ctx: Context, reason: Reason = "", table: Place | None = None) -> None:
    await _on_table(ctx, "pause", Pause(True), table, reason)


@host.command(description="Carry on at a paused table, with a fresh clock")
@app_commands.describe(reason=WHY, table=_WHERE)
@slash
async def resume(ctx: Context, reason: Reason = "", table: Place | None = None) -> None:
    await _on_table(ctx, "resume", Pause(False), table, reason)


@host.command(description="Cancel the hand in progress and give back every chip bet in it")
@app_commands.describe(reason=WHY, table=_WHERE)
@slash
async def void(ctx: Context, reason: Reason = "", table: Place | None = None) -> None:
    await _on_table(ctx, "void", Void(), table, reason)


@host.command(description="Close a table after its current hand, and cash everybody out")
@app_commands.describe(reason=WHY, table=_WHERE)
@slash
async def close(ctx: Context, reason: Reason = "", table: Place | None = None) -> None:
    await _on_table(ctx, "close", Close(), table, reason)


@host.command(description="Read the numbered cases, newest first")
@app_commands.describe(player="Only the cases about this person")
@slash
async def log(ctx: Context, player: discord.User | None = None) -> None:
    await gates.require_host(ctx)
    if player is None:
        await _log_page(ctx, 0, 0)
        return
    db = ctx.store.read
    known = await members.find(db, ctx.guild, player.id)
    if known and await moderation.cases(db, ctx.guild, 1, target=known.person.member):
        await _log_page(ctx, known.person.member, 0)
        return
    strangers = await moderation.banned_strangers(db, ctx.guild)
    number = next((number for number, user in strangers.items() if user == player.id), None)
    if number is None:
        raise Refusal(f"There are no cases about <@{player.id}>.")
    found = await moderation.cases(db, ctx.guild, 1, before=number + 1)
    await ctx.say(Payload(embed=_listed(found, strangers)))


def _listed(found: list[Case], strangers: dict[int, int]) -> discord.Embed:
    embed = discord.Embed(title="Host log", colour=FELT)
    for case in found:
        line = cases.case_line(case, strangers.get(case.number, 0))
        value = f"{line[:900]}\n{text.when(case.at, 'f')}"
        embed.add_field(name="\u200b", value=value, inline=False)
    return embed


@control("host-log")
async def _log_page(ctx: Context, target: int, before: int) -> None:
    await gates.require_host(ctx)
    found = await moderation.cases(ctx.store.read, ctx.guild, _LOG_PAGE + 1, before, target)
    if not found:
        raise Refusal("There are no cases yet.")
    embed = _listed(found[:_LOG_PAGE], await moderation.banned_strangers(ctx.store.read, ctx.guild))
    pages = [Button("Newest", control_id("host-log", target, 0))] if before else []
    if found[_LOG_PAGE:]:
        pages.append(Button("Older", control_id("host-log", target, found[_LOG_PAGE - 1].number)))
    await ctx.conclude(Payload(embed=embed, rows=[pages]))

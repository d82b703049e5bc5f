"""Players entering and following tournaments."""

import discord
from discord import app_commands
from msgspec.structs import replace

from bot.chat import gates
from bot.chat.commands.tournaments.choosing import (
    WHICH,
    chosen,
    tournament,
    tournament_names,
    visible,
)
from bot.chat.context import Context, control, slash
from bot.chat.messages import tournament as shown
from bot.chat.messages.buttons import dm_button
from bot.chat.messages.payload import FELT, Payload
from bot.words import text
from data.games import tournaments
from engine.errors import Stale
from engine.tournament.state import Register, Unregister
from engine.tournament.views import LobbyView


def _view(ctx: Context, game: int) -> LobbyView:
    return ctx.games.lobby(ctx.ref(game, 0))


@tournament.command(description="Enter a tournament, or enter it again. Your cards come by DM")
@app_commands.describe(name=WHICH)
@app_commands.autocomplete(name=tournament_names)
@slash
async def register(ctx: Context, name: str = "") -> None:
    await _register(ctx, (await chosen(ctx, name)).id)


@control("enter")
async def _register(ctx: Context, game: int) -> None:
    await gates.require_unbanned(ctx, ctx.store.read)  # Before a wallet is opened for them.
    before, member = _view(ctx, game), await ctx.member()
    command = Register(member.person, member.wallet)
    with ctx.limits.seat_changes.counting(ctx.user):
        await ctx.submit(ctx.ref(game, 0), command, lambda tx: gates.require_unbanned(ctx, tx))
    ctx.publisher.open_dm(ctx.guild, ctx.user)
    plan = before.plan
    words = f"You are in {text.bold(plan.name)}"
    if plan.buy_in:
        words += f" for {plan.buy_in:,}, leaving {member.wallet - plan.buy_in:,} in your wallet"
    seat = _whereabouts(ctx, _view(ctx, game)) if before.started else "You are pinged at the start."
    where = "by DM, and privately at your table" if member.wants_dms else "privately at your table"
    words += f".\n{seat}\nYour cards come {where}."
    await ctx.conclude(Payload(words, rows=[[dm_button(member.wants_dms)]]))


@tournament.command(description="Take back your entry and your buy-in, before the start")
@app_commands.describe(name=WHICH)
@app_commands.autocomplete(name=tournament_names)
@slash
async def unregister(ctx: Context, name: str = "") -> None:
    await withdraw(ctx, (await chosen(ctx, name)).id)


@control("unregister")
async def withdraw(ctx: Context, game: int) -> None:
    plan = _view(ctx, game).plan
    await ctx.submit(ctx.ref(game, 0), Unregister(ctx.user))
    refund = f" Your {plan.buy_in:,} is back in your wallet." if plan.buy_in else ""
    await ctx.conclude(f"You are no longer in {text.bold(plan.name)}.{refund}")


def _whereabouts(ctx: Context, view: LobbyView) -> str:
    if not any(person.is_user(ctx.user) for person in view.entrants):
        return "You are not in this tournament."
    if not view.started:
        return "You are registered."
    row = next(row for row in view.standings if row.person.is_user(ctx.user))
    if ctx.user not in view.table_of:
        again = ", and may enter again" if ctx.user in view.may_re_enter else ""
        return f"You are out{again}."
    channel = view.channels[view.table_of[ctx.user]]
    table = f"Your table is in <#{channel}>." if channel else "Your table waits for its thread."
    return f"{table}\nYou are {shown.ordinal(row.place)} of {view.alive}, with {row.chips:,}."


@tournament.command(description="See a tournament's level, prizes and leaders, and your place")
@app_commands.describe(name=WHICH)
@app_commands.autocomplete(name=tournament_names)
@slash
async def status(ctx: Context, name: str = "") -> None:
    game = (await chosen(ctx, name)).id
    view = _view(ctx, game)
    await ctx.say(replace(shown.lobby(game, view), content=_whereabouts(ctx, view)))


@control("my-table")
async def _my_table(ctx: Context, game: int) -> None:
    await ctx.say(_whereabouts(ctx, _view(ctx, game)))


@control("structure")
async def _structure(ctx: Context, game: int) -> None:
    await ctx.say(shown.structure(_view(ctx, game)))


@control("field")
async def _field(ctx: Context, game: int, page: int) -> None:
    record = await tournaments.find(ctx.store.read, ctx.guild, game)
    if record is None or record.outcome is None:
        await ctx.conclude(shown.players(game, _view(ctx, game), page))
    elif rows := await tournaments.standings(ctx.store.read, ctx.guild, game):
        await ctx.conclude(shown.final_standings(record, rows, page))
    else:
        raise Stale(shown.ending(record))


@tournament.command(name="list", description="List this server's tournaments")
@slash
async def list_all(ctx: Context) -> None:
    records = await visible(ctx)
    embed = discord.Embed(title=text.count(len(records), "tournament"), colour=FELT)
    for record in records:
        running = ctx.games.find(ctx.ref(record.id, 0))
        if running is None:
            continue  # It ended while the list was being read.
        if running.frozen:
            about = "Frozen until a host voids or cancels it"
        else:
            view = _view(ctx, record.id)
            about = f"{len(view.entrants)} in · pool {view.pool:,}\n{shown.progress(view)}"
        name = text.safe(record.name, text.NAME_WIDTH)
        embed.add_field(name=name, value=f"<#{record.channel}>\n{about}", inline=False)
    await ctx.say(Payload(embed=embed))

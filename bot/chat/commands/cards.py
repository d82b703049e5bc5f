"""A player's private panel: their cards, queued actions, and whether cards also come by DM."""

from discord import app_commands

from bot.chat.commands.group import poker, top_level
from bot.chat.context import Context, control, slash
from bot.chat.messages.buttons import dm_button
from bot.chat.messages.payload import Payload
from bot.dealer.running import TableRef
from bot.words.refusals import explain
from data.people import members
from engine.errors import Refusal, Stale
from engine.table.acting import way_in
from engine.table.commands import Queue


async def _send_panel(ctx: Context, ref: TableRef) -> None:
    ctx.require_not_moved(ref)
    view = ctx.games.private_view(ref, ctx.user)
    if view is None:
        table = ctx.games.view(ref)
        if seat := table.seat_of(ctx.user):
            raise Refusal(f"You have no cards yet. {way_in(seat.chips, seat.away)}")
        hint = " Press Join or use `/poker join`." if table.buy_in else ""
        raise Refusal(f"You are not seated at this table, so you have no cards.{hint}")
    await ctx.publisher.panels.answer(ctx, ref, view)


async def _redraw(ctx: Context, ref: TableRef, hand: int, note: str = "") -> None:
    """Bring the pressed panel up to date. Its picture is of one hand, so it cannot show another."""
    view = ctx.games.private_view(ref, ctx.user) if ctx.games.find(ref) else None
    if view and view.hand == hand and ctx.on_private_message:
        await ctx.publisher.panels.answer(ctx, ref, view, note, in_place=True)
    else:
        await ctx.say(note or "That hand is over. **My cards** shows the one in play.")


async def _set_dms(ctx: Context, wanted: bool) -> str:
    await ctx.member()
    if wanted:
        ctx.limits.seat_changes.count(ctx.user)  # Each can cost a call that Discord refuses.
    await ctx.store.write(lambda tx: members.set_wants_dms(tx, ctx.guild, ctx.user, wanted))
    if wanted:
        ctx.publisher.open_dm(ctx.guild, ctx.user)
        return "Your cards will also come by DM."
    ctx.publisher.mailboxes.forget(ctx.guild, ctx.user)
    return "No more DMs from this server's tables. **My cards** and `/cards` show your hand."


@top_level
@app_commands.command(description="See your cards and your best hand, privately")
@slash
async def cards(ctx: Context) -> None:
    here = ctx.games.at(ctx.guild, ctx.channel)
    mine = here and ctx.games.view(here).seat_of(ctx.user)
    await _send_panel(ctx, ctx.table() if mine else ctx.own_table() or ctx.table())


@poker.command(description="Stop or resume getting your cards by DM")
@app_commands.describe(on="Whether to get DMs; leave it out to switch")
@slash
async def dms(ctx: Context, on: bool | None = None) -> None:
    if on is None:
        on = not await ctx.publisher.mailboxes.wanted(ctx.guild, ctx.user)
    await _dms(ctx, on)


@control("dms")
async def _dms(ctx: Context, wanted: int) -> None:
    await ctx.conclude(Payload(await _set_dms(ctx, bool(wanted)), rows=[[dm_button(bool(wanted))]]))


@control("panel-dms")
async def _panel_dms(ctx: Context, game: int, table: int, hand: int, wanted: int) -> None:
    await _redraw(ctx, ctx.ref(game, table), hand, await _set_dms(ctx, bool(wanted)))


@control("cards")
async def _cards(ctx: Context, game: int, table: int) -> None:
    await _send_panel(ctx, ctx.ref(game, table))


async def _queued(ctx: Context, ref: TableRef, command: Queue) -> None:
    note = ""
    try:
        ctx.require_not_moved(ref)
        await ctx.submit(ref, command)
    except Stale as stale:
        note = explain(stale)
    await _redraw(ctx, ref, command.hand, note)


@control("queue")
async def _queue(ctx: Context, game: int, table: int, hand: int, street: int, price: int) -> None:
    await _queued(ctx, ctx.ref(game, table), Queue(ctx.user, hand, street, price))


@control("unqueue")
async def _unqueue(ctx: Context, game: int, table: int, hand: int) -> None:
    await _queued(ctx, ctx.ref(game, table), Queue(ctx.user, hand, 0, None))


@control("price")
async def _price(ctx: Context, game: int, table: int, hand: int) -> None:
    ref = ctx.ref(game, table)
    ctx.require_not_moved(ref)
    view = ctx.games.private_view(ref, ctx.user)
    free = view is not None and view.hand == hand and not view.price
    await _redraw(ctx, ref, hand, "There is nothing to call yet." if free else "")

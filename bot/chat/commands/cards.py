"""A player's private panel: their cards, queued actions, and whether cards also come by DM."""

from discord import app_commands

from bot.chat.commands.group import poker, top_level
from bot.chat.context import Context, control, slash
from bot.chat.messages.buttons import dm_button
from bot.chat.messages.payload import Payload
from bot.dealer.running import TableRef
from bot.house import finding, playing
from bot.words import playing as words
from bot.words.refusals import explain
from engine.errors import Stale


async def _send_panel(ctx: Context, ref: TableRef) -> None:
    await ctx.publisher.panels.answer(ctx, ref, playing.cards(ctx.house, ctx.caller, ref))


async def _redraw(ctx: Context, ref: TableRef, hand: int, note: str = "") -> None:
    """Bring the pressed panel up to date. Its picture is of one hand, so it cannot show another."""
    view = playing.cards_in(ctx.house, ctx.caller, ref, hand)
    if view and ctx.on_private_message:
        await ctx.publisher.panels.answer(ctx, ref, view, note, in_place=True)
    else:
        await ctx.say(note or words.hand_is_over())


async def _set_dms(ctx: Context, wanted: bool) -> str:
    await playing.set_dms(ctx.house, ctx.caller, wanted)
    if wanted:
        ctx.publisher.open_dm(ctx.guild, ctx.user)
    else:
        ctx.publisher.mailboxes.forget(ctx.guild, ctx.user)
    return words.dms(wanted)


@top_level
@app_commands.command(description="See your cards and your best hand, privately")
@slash
async def cards(ctx: Context) -> None:
    await _send_panel(ctx, finding.table_with_cards(ctx.house, ctx.caller))


@poker.command(description="Stop or resume getting your cards by DM")
@app_commands.describe(on="Whether to get DMs; leave it out to switch")
@slash
async def dms(ctx: Context, on: bool | None = None) -> None:
    if on is None:
        on = not await playing.wants_dms(ctx.house, ctx.caller)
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


async def _queued(ctx: Context, ref: TableRef, hand: int, street: int, price: int | None) -> None:
    note = ""
    try:
        await playing.queue(ctx.house, ctx.caller, ref, hand, street, price)
    except Stale as stale:
        note = explain(stale)
    await _redraw(ctx, ref, hand, note)


@control("queue")
async def _queue(ctx: Context, game: int, table: int, hand: int, street: int, price: int) -> None:
    await _queued(ctx, ctx.ref(game, table), hand, street, price)


@control("unqueue")
async def _unqueue(ctx: Context, game: int, table: int, hand: int) -> None:
    await _queued(ctx, ctx.ref(game, table), hand, 0, None)


@control("price")
async def _price(ctx: Context, game: int, table: int, hand: int) -> None:
    ref = ctx.ref(game, table)
    finding.require_not_moved(ctx.house, ctx.caller, ref)
    view = playing.cards_in(ctx.house, ctx.caller, ref, hand)
    await _redraw(ctx, ref, hand, words.nothing_to_call() if view and not view.price else "")

"""Opening a table: within the opener's limits, in place of an empty one, and only if it shows."""

from contextlib import suppress

import discord

from bot.chat import gates
from bot.chat.context import Context
from bot.dealer.running import TableRef
from bot.words import text
from data.people import members
from engine.errors import Refusal, Stale
from engine.ring.state import Ring
from engine.table.commands import Close
from engine.table.views import TableView

GRACE = 120
"""Seconds in which a new table may fill before another can take its place."""


async def open_table(ctx: Context, ring: Ring) -> TableRef:
    game, host = ctx.interaction.id, await gates.is_host(ctx)
    with ctx.limits.opening(ctx.user, game, practice=ring.practice, host=host):
        if (old := ctx.games.at(ctx.guild, ctx.channel)) and old.game != game:
            await _make_way(ctx, old)
        ref = await ctx.dealer.open(
            ctx.guild, game, ring, lambda tx: gates.require_unbanned(ctx, tx)
        )
    if cause := await ctx.publisher.first_post(ref):
        with suppress(Stale):  # It has gone with its channel.
            await ctx.dealer.submit(ref, Close())
        raise Refusal(f"No table was opened. {cause}")
    return ref


def _gives_way(view: TableView) -> bool:
    """An empty ring or practice table does, unless a host has paused it."""
    people = view.waiting or any(not seat.person.computer for seat in view.seats)
    return view.buy_in is not None and not people and not view.paused


async def _make_way(ctx: Context, old: TableRef) -> None:
    view = ctx.games.view(old)
    if not _gives_way(view):
        return
    left = GRACE - _age(old.game, ctx.interaction.id)
    if left > 0 and await _opener_could_sit(ctx, view):
        raise Refusal(
            "This channel already has a table, opened a moment ago: `/poker join` seats you. "
            f"If it stays empty, you can open another in its place {text.when(ctx.now + left)}."
        )

    async def still_empty(_: object) -> None:
        """Runs under the table's lock, and before the closing shows."""
        if not _gives_way(ctx.games.view(old)):
            raise Stale("Somebody has just sat down.")

    with suppress(Stale):  # Opening will find the channel free, or say that it is not.
        await ctx.dealer.submit(old, Close(), also=still_empty)


def _age(game: int, interaction: int) -> float:
    """A table's id is that of the command that opened it, so both are by Discord's clock."""
    time = discord.utils.snowflake_time
    return (time(interaction) - time(game)).total_seconds()


async def _opener_could_sit(ctx: Context, view: TableView) -> bool:
    """If not, they could hold the channel by opening such a table again and again."""
    assert view.buy_in is not None
    opener = await members.find(ctx.store.read, ctx.guild, view.opener)
    wallet = opener.wallet if opener else (await ctx.settings()).starting_chips
    return view.practice or wallet >= view.buy_in[0]

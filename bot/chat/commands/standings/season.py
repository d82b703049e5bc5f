"""`/season`, and `/host strike`."""

import discord
from discord import app_commands
from discord.app_commands import Range

from bot.chat import cases, gates, questions
from bot.chat.commands.group import host, top_level
from bot.chat.commands.standings.choices import SeasonNumber
from bot.chat.context import Context, control, slash
from bot.chat.messages.payload import RED, Button, Payload, control_id
from bot.chat.messages.standings import HISTORY_PAGE, history_message, podium_message, season_name
from bot.words import text
from data.people import ledger, members, servers
from data.results import league, periods, seasons
from data.results.seasons import Season
from data.store.sql import Transaction, snapshot
from engine.errors import Refusal, Stale

season = top_level(app_commands.Group(name="season", description="Seasons and their podiums"))

_TABLE_CLOSES = (
    "A season has ended and wallets were reset to {:,} chips. This table closes after its hand, "
    "and the chips on it do not carry over."
)


@season.command(description="Start a season (hosts only)")
@app_commands.describe(
    name="Like: Winter League",
    best_nights="How many of each player's tournaments count in the league "
    f"(default: as last season, at first {league.USUAL_BEST_NIGHTS})",
)
@slash
async def start(
    ctx: Context, name: Range[str, 1, 50] = "", best_nights: Range[int, 1, 1_000] | None = None
) -> None:
    act = await cases.begin(ctx, "season start")

    async def work(tx: Transaction) -> Season:
        new = await seasons.start(tx, ctx.guild, text.plain(name, 50), best_nights, ctx.now)
        act.detail(f"season {new.number:,}")
        await act.record(tx)
        return new

    new = await ctx.store.write(work)
    await act.finish(
        f"**{season_name(new)}** has begun. Its league counts each player's best "
        f"{text.count(new.best_nights, 'night')}. `/leaderboard period:season` shows who leads.",
        announce=[ctx.channel],
    )


@season.command(description="End the season and post its podium (hosts only)")
@app_commands.describe(
    reset_wallets="Give everybody the starting chips again, and close the tables that hold chips"
)
@slash
async def end(ctx: Context, reset_wallets: bool = False) -> None:
    await gates.require_host(ctx)
    running = await seasons.running(ctx.store.read, ctx.guild)
    if not reset_wallets:
        await _end(ctx, running.number, None)
        return
    stack = (await ctx.settings()).starting_chips
    wallets, largest = await ledger.wallets(ctx.store.read, ctx.guild)
    loss = (
        f"Every wallet is set to {stack:,}, less any tournament buy-in. This server has "
        f"{text.count(wallets, 'wallet')}, and the largest holds {largest:,}. Ring tables close "
        "after their hands, and the chips on them are lost. **It cannot be undone.**"
    )
    answer = Button("End it and reset wallets", control_id("reset", running.number, stack), RED)
    await questions.ask(ctx, f"End **{season_name(running)}** and reset wallets?", loss, [answer])


@control("reset")
async def _end(ctx: Context, number: int, stack: int | None) -> None:
    """`stack` is what wallets are reset to, if they are."""
    act = await cases.begin(ctx, "season end")

    async def work(tx: Transaction) -> tuple[Season, list[int]]:
        ended = await seasons.end(tx, ctx.guild, ctx.now)
        starting_chips = (await servers.settings(tx, ctx.guild)).starting_chips
        if ended.number != number or stack not in (None, starting_chips):
            raise Stale("The season or the starting chips have changed since. Nothing was done.")
        detail, expired = f"season {number:,}", []
        if stack is not None:
            expired = await ledger.reset_wallets(tx, ctx.guild, stack, f"reset:{number}", ctx.now)
            detail += f", wallets reset to {stack:,}"
        act.detail(detail)
        await act.record(tx)
        return ended, expired

    try:
        ended, expired = await ctx.store.write(work)
        channels = ctx.games.tables(ctx.guild)
        for ref in (ctx.ref(game, 0) for game in expired):
            if ref in channels:
                ctx.publisher.post(ctx.guild, channels[ref], Payload(_TABLE_CLOSES.format(stack)))
    finally:
        if stack is not None:  # Even a commit that reports failure may have landed.
            await ctx.dealer.close_expired(ctx.guild)
    podium = podium_message(ended, await seasons.podium(ctx.store.read, ctx.guild, number), stack)
    reply = f"**{season_name(ended)}** is over, and `/season history` keeps its podium."
    if stack is not None:
        reply += f" Everybody has {stack:,} chips, counting any tournament buy-in."
    if expired:
        reply += f" The chips on {text.count(len(expired), 'table')} do not carry over."
    if cause := await ctx.publisher.post(ctx.guild, ctx.channel, podium):
        await act.finish(Payload(f"{reply}\n⚠️ Only you can see the podium. {cause}", podium.embed))
    else:
        await act.finish(reply)


@season.command(description="Past seasons and their podiums")
@slash
async def history(ctx: Context) -> None:
    await ctx.say(await _history(ctx, 0), public=True)


@control("seasons")
async def _turn(ctx: Context, page: int) -> None:
    await ctx.update(await _history(ctx, min(page, periods.MOST_SEASONS)))


async def _history(ctx: Context, page: int) -> Payload:
    async with snapshot(ctx.store.path) as db:
        count = (await seasons.get(db, ctx.guild)).number
        page = min(page, (count - 1) // HISTORY_PAGE)
        listed = await seasons.newest(db, ctx.guild, HISTORY_PAGE, page * HISTORY_PAGE)
        podiums = {each: await seasons.podium(db, ctx.guild, each.number) for each in listed}
    return history_message(podiums, page)


@host.command(description="Strike a player from a season's standings and league")
@app_commands.describe(
    player="Whom to strike",
    reason="For the log",
    season="Its number (default: the latest)",
    undo="Put them back, with all their results",
)
@slash
async def strike(
    ctx: Context,
    player: discord.User,
    reason: Range[str, 1, 400] = "",
    season: SeasonNumber | None = None,
    undo: bool = False,
) -> None:
    act = await cases.begin(ctx, "unstrike" if undo else "strike", target=player, reason=reason)

    async def work(tx: Transaction) -> Season:
        chosen = await seasons.get(tx, ctx.guild, season)
        if (known := await members.find(tx, ctx.guild, player.id)) is None:
            raise Refusal(f"<@{player.id}> has no results on this server.")
        await seasons.strike(tx, ctx.guild, chosen, known.person.member, not undo)
        act.detail(f"season {chosen.number:,}")
        await act.record(tx)
        return chosen

    name = season_name(await ctx.store.write(work))
    if undo:
        await act.tell(f"A host has put you back in the standings of **{name}**.", why=False)
        await act.finish(f"<@{player.id}> is back in the standings of **{name}**.")
    else:
        await act.tell(f"A host has struck you from the standings of **{name}**.", why=False)
        await act.finish(
            f"<@{player.id}> is struck from **{name}**. "
            "Their chips, and their results in other periods, stand."
        )

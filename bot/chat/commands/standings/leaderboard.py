"""`/leaderboard`."""

from pathlib import Path

from discord import app_commands
from discord.app_commands import Choice

from bot.chat.commands.group import top_level
from bot.chat.commands.options import GAME_CHOICES
from bot.chat.commands.standings.choices import (
    BOARD_HELP,
    PERIOD_CHOICES,
    SeasonNumber,
    board_named,
    chosen_board,
)
from bot.chat.context import Context, control, slash
from bot.chat.messages.payload import Payload
from bot.chat.messages.standings import METRICS, OWN_PAGE, leaderboard_message
from data.people import members
from data.results import leaderboards, periods, seasons
from data.results.leaderboards import Board, Metric, Own
from data.store.sql import snapshot

_VALUES = {
    "net": Metric.NET,
    "bb100": Metric.RATE,
    "pot": Metric.POT,
    "scoops": Metric.SCOOPS,
    "hands": Metric.HANDS,
    "league": Metric.LEAGUE,
}
_LAST_PAGE = 10**9


@top_level
@app_commands.command(description="Who is ahead. With no options: net chips won, all time")
@app_commands.describe(metric="Default: net chips won at the tables", **BOARD_HELP)
@app_commands.choices(
    metric=[Choice(name=METRICS[metric], value=value) for value, metric in _VALUES.items()],
    period=PERIOD_CHOICES,
    game=GAME_CHOICES,
)
@slash
async def leaderboard(
    ctx: Context,
    metric: str = "net",
    period: str | None = None,
    game: str | None = None,
    season: SeasonNumber | None = None,
) -> None:
    board = await chosen_board(ctx, _VALUES[metric], period, game, season)
    await ctx.say(await board_page(ctx.store.path, board, ctx.user, 1), public=True)


@control("leaderboard")
async def _turn(ctx: Context, metric: int, period: int, game: int, page: int, caller: int) -> None:
    board = board_named(ctx, metric, period, game)
    message = await board_page(ctx.store.path, board, ctx.user, min(page, _LAST_PAGE))
    # The message shows its caller's rank, so anybody else gets a copy of their own.
    await (ctx.update(message) if caller == ctx.user else ctx.say(message))


async def board_page(database: Path, board: Board, user: int, number: int) -> Payload:
    async with snapshot(database) as db:
        season, own, struck = None, Own(), False
        if periods.is_season(board.period):
            season = await seasons.get(db, board.guild, board.period)
        if found := await members.find(db, board.guild, user):
            member = found.person.member
            own = await leaderboards.own(db, board, member)
            if own.rank and number == OWN_PAGE:
                number = await leaderboards.page_of(db, board, member, own)
            if season and not own.rank:
                struck = await seasons.is_struck(db, board.guild, season.number, member)
        page = await leaderboards.page(db, board, max(1, number))
    return leaderboard_message(board, season, page, user, own, struck)

"""The options that name a board, shared by the commands that show and export one."""

from typing import TypeAlias

from discord.app_commands import Choice, Range

from bot.chat.context import Context
from data.results import periods, seasons, standings
from data.results.leaderboards import Board, Metric
from engine.errors import Refusal, Stale
from engine.rules import GAMES

SeasonNumber: TypeAlias = Range[int, 1, periods.MOST_SEASONS]

PERIOD_CHOICES = [
    Choice(name="This week", value="week"),
    Choice(name="This month", value="month"),
    Choice(name="This season", value="season"),
    Choice(name="All time", value="all"),
]
BOARD_HELP = {
    "period": "Default: all time",
    "game": "Default: all games",
    "season": "An earlier season, by its number in /season history",
}


async def chosen_board(
    ctx: Context, metric: Metric, period: str | None, game: str | None, season: int | None
) -> Board:
    league = metric is Metric.LEAGUE
    if league and (game or period not in (None, "season")):
        raise Refusal("The league is kept by season, over all games. Leave out period and game.")
    if season and period not in (None, "season"):
        raise Refusal("Choose either a period or a season's number.")
    db = ctx.store.read
    if league and not season:
        last = await seasons.latest(db, ctx.guild)
        key = last.number if last else periods.ALL_TIME
    elif season or period == "season":
        key = (await seasons.get(db, ctx.guild, season)).number
    elif period in ("week", "month"):
        today = periods.today(ctx.now, (await ctx.settings()).time_zone)
        key = periods.week(today) if period == "week" else periods.month(today)
    else:
        key = periods.ALL_TIME
    number = standings.GAME_NUMBERS[GAMES[game]] if game else standings.ALL_GAMES
    return Board(ctx.guild, metric, key, number)


def board_named(ctx: Context, metric: int, period: int, game: int) -> Board:
    """The board in a control's id."""
    try:
        periods.label(period)
        standings.GAME_NAMES[game]
        return Board(ctx.guild, list(Metric)[metric], period, game)
    except (ValueError, LookupError):
        raise Stale("That control no longer works. `/leaderboard` shows the standings.") from None

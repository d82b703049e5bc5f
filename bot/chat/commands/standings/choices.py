"""The options that name a leaderboard, shared by the commands that show and export one."""

from typing import TypeAlias

from discord.app_commands import Choice, Range

from data.results import periods

SeasonNumber: TypeAlias = Range[int, 1, periods.MOST_SEASONS]

PERIOD_CHOICES = [
    Choice(name="This week", value="week"),
    Choice(name="This month", value="month"),
    Choice(name="This season", value="season"),
    Choice(name="All time", value="all"),
]
LEADERBOARD_PERIODS = [*PERIOD_CHOICES, Choice(name="Outside seasons (league)", value="outside")]
LEADERBOARD_HELP = {
    "period": "Default: all time, or for the league the latest season",
    "game": "Default: all games",
    "season": "An earlier season, by its number in /season history",
}

"""Why a season cannot be found, started or ended, or a player struck from it."""

from bot.house.seasons import NoResults, SeasonChanged
from bot.words import text
from bot.words.language import say, say_n
from data.results import seasons
from engine.errors import Refusal


def explain(refusal: Refusal) -> str | None:
    match refusal:
        case seasons.NoSeasonYet():
            return say("This server has had no season yet. A host starts one with `/season start`.")
        case seasons.NoSuchSeason(number, latest):
            return say(
                "There is no season {number}. The latest is season {latest}.",
                number=number,
                latest=latest,
            )
        case seasons.SeasonStillRunning(number):
            return say("Season {number} is still running. `/season end` ends it.", number=number)
        case seasons.TooManySeasons(most):
            return say_n(
                "A server can have {n} season, and this one has.",
                "A server can have {n} seasons, and this one has.",
                most,
            )
        case seasons.NoSeasonRunning():
            return say("No season is running. `/season start` starts one.")
        case seasons.AlreadyStruck(season):
            return say("That player is already struck from season {number}.", number=season)
        case seasons.NotStruck(season):
            return say("That player is not struck from season {number}.", number=season)
        case SeasonChanged():
            return say("The season or the starting chips have changed since. Nothing was done.")
        case NoResults(user):
            return say("{player} has no results on this server.", player=text.user(user))
    return None

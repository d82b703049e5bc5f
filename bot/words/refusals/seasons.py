"""Why a season cannot be found, started or ended, or a player struck."""

from bot.house.seasons import SeasonChanged
from bot.house.strikes import NoResults
from bot.words import text
from bot.words.language import say, say_n
from bot.words.strikes import in_force
from data.results import periods, seasons, strikes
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
        case strikes.AlreadyStruck(periods.EVERY):
            return say("That player is already struck from every leaderboard.")
        case strikes.AlreadyStruck(season):
            return say("That player is already struck from season {number}.", number=season)
        case strikes.NotStruck(periods.EVERY, ()):
            return say("That player is not struck.")
        case strikes.NotStruck(season, ()):
            return say("That player is not struck from season {number}.", number=season)
        case strikes.NotStruck(_, (periods.EVERY, *_)):
            return say("That player is struck from every leaderboard. Undo it with no season.")
        case strikes.NotStruck(_, others):
            return " ".join([in_force(others), say("To undo one, give its number as season.")])
        case SeasonChanged():
            return say("The season or the starting chips have changed since. Nothing was done.")
        case NoResults(user):
            return say("{player} has no results on this server.", player=text.user(user))
    return None

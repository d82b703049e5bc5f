"""Why there is no such leaderboard, export or statistics."""

from bot.house import standings
from bot.words import text
from bot.words.language import say
from bot.words.refusals import controls
from engine.errors import Refusal


class LedgerIsWhole(Refusal):
    pass


def explain(refusal: Refusal) -> str | None:
    match refusal:
        case standings.LeagueIsBySeason():
            return say("The league is kept by season, over all games. Leave out period and game.")
        case standings.PeriodAndSeason():
            return say("Choose either a period or a season's number.")
        case standings.NoSuchLeaderboard():
            return controls.explain(controls.DeadControl("leaderboard"))
        case LedgerIsWhole():
            return say("The ledger is exported whole. Leave out period, game and season.")
        case standings.NoStatistics(own=True):
            return say(
                "You have finished no hand at this server's tables yet. "
                "Practice and tournament hands do not count."
            )
        case standings.NoStatistics(user):
            return say(
                "{player} has finished no hand at this server's tables yet. "
                "Practice and tournament hands do not count.",
                player=text.user(user),
            )
    return None

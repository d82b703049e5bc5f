"""Why there is no such leaderboard or export."""

from bot.house import standings
from bot.words.language import say
from bot.words.refusals import controls
from engine.errors import Refusal


def explain(refusal: Refusal) -> str | None:
    match refusal:
        case standings.LeagueIsBySeason():
            return say(
                "The league is kept by season, over all games. Leave out period and game, or for "
                "the nights before and between seasons choose the period Outside seasons."
            )
        case standings.OnlyLeagueIsOutside():
            return say("Outside seasons is for the league alone, with no game and no season.")
        case standings.PeriodAndSeason():
            return say("Choose either a period or a season's number.")
        case standings.NoSuchLeaderboard():
            return controls.explain(controls.DeadControl("leaderboard"))
        case standings.LedgerIsWhole():
            return say("The ledger is exported whole. Leave out period, game and season.")
    return None

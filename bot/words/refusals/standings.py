"""Why there is no such leaderboard or export."""

from bot.house import standings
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
    return None

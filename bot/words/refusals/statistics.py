"""Why a player has no statistics."""

from bot.house.statistics import NoStatistics, Scope
from bot.words import standings, text
from bot.words.language import say
from engine.errors import Refusal


def explain(refusal: Refusal) -> str | None:
    match refusal:
        case NoStatistics(own=True, scope=scope):
            return _within(scope, say("You have finished no hand or tournament that counts."))
        case NoStatistics(user, scope=scope):
            none = say(
                "{player} has finished no hand or tournament that counts.", player=text.user(user)
            )
            return _within(scope, none)
    return None


def _within(scope: Scope, none: str) -> str:
    covered = standings.scope(scope.period, scope.variant, scope.season)
    why = say("Practice, and tables that do not count, are left out.")
    return f"**{covered}**\n{none} {why}"

"""Why a player has no statistics."""

from bot.house.statistics import NoStatistics
from bot.words import standings, text
from bot.words.language import say
from engine.errors import Refusal


def explain(refusal: Refusal) -> str | None:
    if not isinstance(refusal, NoStatistics):
        return None
    if refusal.own:
        none = say("You have finished no hand or tournament that counts.")
    else:
        none = say(
            "{player} has finished no hand or tournament that counts.",
            player=text.user(refusal.user),
        )
    scope = refusal.scope
    covered = standings.scope(scope.period, scope.variant, scope.season)
    why = say("Practice, and tables that do not count, are left out.")
    return f"**{covered}**\n{none} {why}"

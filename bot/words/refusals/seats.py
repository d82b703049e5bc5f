"""Why somebody cannot sit, see cards or leave."""

from bot.house import admission, leaving, playing
from bot.words import text
from bot.words.language import say
from bot.words.refusals.table import way_in
from engine.errors import Refusal


class CouldQueue(Refusal):
    """A betting button was pressed out of turn. Only chat raises this."""


def explain(refusal: Refusal) -> str | None:
    match refusal:
        case admission.ForRoleOnly(role):
            return say("This table is for {role} only.", role=text.role(role))
        case CouldQueue():
            return say("It is not your turn. **My cards** lets you queue check/fold or a call.")
        case playing.NoCardsYet(chips, away):
            return " ".join([say("You have no cards yet."), way_in(chips, away)])
        case playing.NoSeatNoCards(may_join):
            why = say("You are not seated at this table, so you have no cards.")
            return " ".join([why, say("Press Join or use `/poker join`.")]) if may_join else why
        case leaving.InNoGame():
            return say("You are not seated or registered anywhere on this server.")
        case leaving.NotInThisGame():
            return say("You are not in this game, so there is nothing to leave.")
    return None

"""Why a table refuses a command."""

from bot.words.language import say
from engine.errors import Refusal
from engine.table import refusals as table


def explain(refusal: Refusal) -> str | None:
    match refusal:
        case table.NotSeated(tournament=True):
            return say("You are not seated at this table.")
        case table.NotSeated():
            return say("You are not seated at this table. Press Join or use `/poker join`.")
        case table.NotDealtIn(chips, away):
            return say("You are not in this hand. {advice}", advice=way_in(chips, away))
        case table.NoChips():
            return way_in(0, away=True)
        case table.NotYourTurn():
            return say("It is not your turn.")
        case table.HandMovedOn():
            return say("The hand moved on before that arrived, so nothing was done.")
        case table.HandIsOver():
            return say("That hand is over, so nothing was done.")
        case table.NoHand():
            return say("No hand is being played right now. Wait for the next deal.")
        case table.AlreadyFolded():
            return say("You have folded. Wait for the next deal.")
        case table.BettingIsOver():
            return say("Your betting is over for this hand: wait for the showdown.")
        case table.StreetHasPassed():
            return say("That was for an earlier street, so nothing was queued.")
        case table.PriceHasChanged():
            return say("The price has changed, so nothing was queued.")
        case table.TooLateToShow():
            return say("It is too late to show that hand.")
        case table.OnlyWinnerShows():
            return say("Only the winner of an uncontested pot can show.")
        case table.AlreadyShown():
            return say("Your cards are already shown.")
        case table.VoteIsOver():
            return say("That has been decided.")
        case table.NotAVoter():
            return say("That is for the players in the pot who have not answered yet.")
        case table.TableIsPaused():
            return say("A host has paused this table. Your clock is stopped until it resumes.")
        case table.AlreadyPaused():
            return say("This table is already paused.")
        case table.NotPaused():
            return say("This table is not paused.")
        case table.AlreadySittingOut():
            return say("You are already sitting out. `/poker sitin` deals you in again.")
        case table.NotSittingOut():
            return say("You are not sitting out.")
        case table.Leaving():
            return say("You are leaving this table. Join again to keep playing.")
        case table.NoStraddles():
            return say("This table does not allow straddles.")
        case table.NothingToVoid():
            return say("No hand is in progress, so there is nothing to void.")
        case table.WrongKindOfTable():
            return say("That cannot be done at this kind of table.")
    return None


def way_in(chips: int, away: bool) -> str:
    """What somebody who has a seat but no cards must do to get some."""
    if not chips and away:
        return say("You have no chips here. Use `/poker topup` to play on.")
    if away:
        return say("You are sitting out: use `/poker sitin`.")
    return say("Wait for the next deal.")

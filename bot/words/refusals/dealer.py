"""Why the dealer, or its disk, cannot take a command."""

from bot.dealer import refusals
from bot.dealer.running import Frozen
from bot.words.language import say
from data.store.writer import StorageFailure
from engine.errors import Refusal


def explain(refusal: Refusal) -> str | None:
    match refusal:
        case Frozen():
            return say(
                "This game is frozen because the dealer found a fault in it. No chips are lost: "
                "a host can give them back with `/host void`."
            )
        case refusals.ForgetFrozen():
            return say("You are in a frozen game. Ask a host to `/host void` it first.")
        case refusals.NoSuchTable():
            return say("That table has closed. `/poker open` starts a new one.")
        case refusals.JustClosed():
            return say("That table has closed.")
        case refusals.NoSuchTournament():
            return say("That tournament is over. `/tournament list` shows the others.")
        case refusals.AlreadyOpened():
            return say("That was already done.")
        case refusals.TooManyGames(most):
            return say("A server can run {most} games at once. Close one first.", most=most)
        case refusals.ChannelTaken():
            return say(
                "This channel already has a table: `/poker table` shows it. "
                "Open another in a different channel or a thread."
            )
        case StorageFailure(cause, may_have_landed=True):
            return say(
                "The dealer cannot save right now ({cause}), so that may not have gone through: "
                "check first. No chips are lost and the clock is stopped. Try again soon, and tell "
                "whoever runs the bot.",
                cause=cause,
            )
        case StorageFailure(cause):
            return say(
                "The dealer cannot save right now ({cause}), so that did not go through. No chips "
                "are lost and the clock is stopped. Try again soon, and tell whoever runs the bot.",
                cause=cause,
            )
    return None

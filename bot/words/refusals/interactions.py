"""Why a command, button or form never reached the house. Only chat raises these."""

from bot.words.language import say
from engine.errors import Refusal, Stale


class Stopping(Refusal):
    pass


class NotInAServer(Refusal):
    pass


class CommandChanged(Stale):
    pass


class UnusableChoice(Refusal):
    pass


class FormTooLate(Refusal):
    pass


def explain(refusal: Refusal) -> str | None:
    match refusal:
        case Stopping():
            return say("The dealer is stopping, so nothing was done. Try again once it is back.")
        case NotInAServer():
            return say("Poker is played in a server's channels, not in DMs.")
        case CommandChanged():
            return say(
                "That command has changed, so nothing was done. Restart Discord to get "
                "the new ones. `/poker help` says where to start."
            )
        case UnusableChoice():
            return say(
                "I cannot use the channel, person or choice that you gave, so nothing was "
                "done. Pick one from the list that Discord offers."
            )
        case FormTooLate():
            return say("That took too long to open. Please press it again.")
    return None

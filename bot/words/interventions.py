"""What came of a host's pause, resume, void or close."""

from bot.house.interventions import Intervened, Intervention
from bot.words.language import say
from engine.table.commands import Close, Pause


def outcome(command: Intervention, done: Intervened) -> str:
    if done.view is None:
        return _ended(done)
    match command:
        case Pause(True) if done.view.options.tournament:
            return say("The whole tournament is paused until `/host resume`.")
        case Pause(True):
            return say("Paused until `/host resume`.")
        case Pause(False):
            return say("The pause is over.")
        case Close() if done.view.paused:
            return say(
                "The table closes after this hand, which is paused. `/host void` ends it now."
            )
        case Close():
            return say("The table closes after this hand. `/host void` would end the hand now.")
        case _:
            return say("The hand is void: every bet went back.")


def _ended(done: Intervened) -> str:
    if done.reset:
        return say("The game has ended. Wallets were reset, so its chips do not carry over.")
    if done.practice:
        return say("The practice game has ended.")
    return say("The game has ended, and its chips are back in their wallets.")

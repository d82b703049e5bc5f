"""Why a flag cannot be read or settled."""

from bot.house import flags
from bot.words.flags import outcome
from bot.words.language import say
from engine.errors import Refusal


def explain(refusal: Refusal) -> str | None:
    match refusal:
        case flags.NoSuchFlag():
            return say("There is no such flag. `/host log` lists those that are open.")
        case flags.Settled(flag):
            return say(
                "Flag {flag} is already settled: {outcome}.",
                flag=str(flag.number),
                outcome=outcome(flag),
            )
        case flags.NamedInFlag():
            return say("This flag names you, so another host must settle it.")
        case flags.FlagHasGrown(number):
            return say(
                "Flag {flag} has grown since you saw it, so it stays open.", flag=str(number)
            )
    return None

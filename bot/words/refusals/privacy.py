"""Why somebody's data cannot be sent or deleted."""

from bot.house import privacy
from bot.words.language import say
from bot.words.privacy import hash_kept, nothing_kept
from engine.errors import Refusal


def explain(refusal: Refusal) -> str | None:
    match refusal:
        case privacy.NothingKept(until):
            return "\n".join([nothing_kept(), *hash_kept(until)])
        case privacy.CopyTooLarge():
            return say("Your data is too large for Discord. `/poker help` says whom to ask for it.")
        case privacy.InFrozenGame():
            return say("You are in a frozen game. Ask a host to `/host void` it, then try again.")
        case privacy.AlreadyDeleted():
            return say("That data is already deleted.")
    return None

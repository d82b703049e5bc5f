"""Why somebody must slow down, or wait their turn."""

from bot.house import heavy, limits
from bot.words import text
from bot.words.language import say, say_n
from engine.errors import Refusal


def explain(refusal: Refusal) -> str | None:
    match refusal:
        case limits.TooManyCommands(most):
            return say_n(
                "That is over {n} command in a minute. Wait a moment.",
                "That is over {n} commands in a minute. Wait a moment.",
                most,
            )
        case limits.TooManyTables():
            return _too_many_tables(refusal)
        case limits.TooOften(again_at):
            return _too_often(refusal, text.when(again_at))
        case heavy.Busy():
            return say(
                "The dealer is busy with other people's exports and statistics. "
                "Try again in a minute."
            )
        case heavy.StillWorking():
            return say("Your last request is still on its way. Wait for it to finish.")
    return None


def _too_many_tables(refusal: limits.TooManyTables) -> str:
    if refusal.practice:
        limit = say_n(
            "You can have {n} practice table open at once, on all servers together.",
            "You can have {n} practice tables open at once, on all servers together.",
            refusal.most,
        )
    else:
        limit = say_n(
            "You can have {n} table open at once, on all servers together.",
            "You can have {n} tables open at once, on all servers together.",
            refusal.most,
        )
    sentences = [limit, say("`/poker close` at one of them makes room.")]
    if refusal.practice:
        sentences.append(say("So does **Finish** in a private one."))
    if refusal.channel:
        sentences.append(say("One is in {channel}.", channel=text.channel(refusal.channel)))
    return " ".join(sentences)


def _too_often(refusal: limits.TooOften, when: str) -> str:
    match refusal:
        case limits.OpensTooOften():
            return say(
                "You have opened many tables in a short time. You can open another {when}.",
                when=when,
            )
        case limits.QuickTooOften():
            return say("You have opened several sit-and-gos. You can again {when}.", when=when)
        case limits.RepostsTooOften():
            return say("You have brought tables down many times. You can again {when}.", when=when)
        case limits.SharesTooOften():
            return say("You have shared many hands. You can share another {when}.", when=when)
        case limits.ReadsTooOften():
            return say("That is many requests in a short time. Try again {when}.", when=when)
        case limits.JustShared():
            return say("That hand was just posted here. It can be again {when}.", when=when)
        case limits.JustReposted():
            return say(
                "The table was brought down a moment ago. It can be moved again {when}.", when=when
            )
    return say("That is too many changes in a short time. Try again {when}.", when=when)

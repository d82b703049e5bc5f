"""What somebody is told when their request broke off half way."""

from bot.words.language import say


def interrupted() -> str:
    return " ".join([say("The dealer is stopping, and could not finish."), _look_first()])


def discord_failed(error: str) -> str:
    return " ".join([say("Discord failed on the way ({error}).", error=error), _look_first()])


def our_fault() -> str:
    return say("Something went wrong on the dealer's side. No chips were lost.")


def _look_first() -> str:
    return say("What you asked for may have been done, so look before you try again.")

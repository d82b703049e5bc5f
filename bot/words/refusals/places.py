"""Why a table cannot be found, opened, moved or closed."""

from bot.house import finding
from bot.words import text
from bot.words.language import say
from engine.errors import Refusal


def explain(refusal: Refusal) -> str | None:
    match refusal:
        case finding.NoTableHere(0):
            return say(
                "There is no table here. `/poker open` starts one; `/poker lobby` lists them."
            )
        case finding.NoTableHere(channel):
            return say(
                "There is no table here. Yours is in {channel}.", channel=text.channel(channel)
            )
        case finding.PlaysElsewhere(0):
            return say("You play at another table, which waits for its thread.")
        case finding.PlaysElsewhere(channel):
            return say("You play at another table: {channel}.", channel=text.channel(channel))
    return None

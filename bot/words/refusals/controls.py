"""A button or form whose id means nothing to this version of the bot."""

from typing import Literal

from bot.words.language import say
from engine.errors import Refusal, Stale


class DeadControl(Stale):
    on: Literal["table", "export", "leaderboard"] = "table"


def explain(refusal: Refusal) -> str | None:
    match refusal:
        case DeadControl("table"):
            return say("That control no longer works. `/poker table` shows the table again.")
        case DeadControl("export"):
            return say("That control no longer works. Use `/hand export` again.")
        case DeadControl("leaderboard"):
            return say("That control no longer works. `/leaderboard` shows the standings.")
    return None

"""What the demo's page says about itself."""

from bot.words.language import say

NAME = "Omaha Dealer"


def topic() -> str:
    return say(
        "You against computers. Type / to try the rest, such as /odds. "
        "For your own Discord server, start “omaha run”."
    )

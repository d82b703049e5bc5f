"""Backing out of a question."""

from bot.words.language import say


def never_mind() -> str:
    return say("Never mind")


def nothing_changed() -> str:
    return say("Nothing was changed.")

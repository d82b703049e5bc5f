"""The labels of a list with pages."""

from bot.words.language import say, say_as


def previous() -> str:
    return say_as("page", "Previous")


def following() -> str:
    return say_as("page", "Next")


def newest() -> str:
    return say_as("page", "Newest")


def newer() -> str:
    return say_as("page", "Newer")


def older() -> str:
    return say_as("page", "Older")


def page(number: int, of: int | None = None) -> str:
    """Counted from 1."""
    if of is None:
        return say("Page {page}", page=number)
    return say("Page {page} of {pages}", page=number, pages=of)

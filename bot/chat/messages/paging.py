"""Lists that are shown a page at a time. `to` gives the id of the control that opens a page."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from bot.chat.messages.payload import Button
from bot.words import paging as words

T = TypeVar("T")


def cut(items: Sequence[T], page: int, size: int) -> tuple[Sequence[T], int, int]:
    """A page's items, its number and the last page's, from 0. The list may have shrunk."""
    last = max(0, len(items) - 1) // size
    page = min(page, last)
    return items[page * size : (page + 1) * size], page, last


def turns(
    to: Callable[[int], str], page: int, *, more: bool, first: int = 0, by_age: bool = False
) -> list[Button]:
    """The buttons that go back and on, or none if there is only one page."""
    if page == first and not more:
        return []
    back, on = (words.newer(), words.older()) if by_age else (words.previous(), words.following())
    return [
        Button(back, to(max(first, page - 1)), disabled=page == first),
        Button(on, to(page + 1), disabled=not more),
    ]


def turns_by_key(to: Callable[[int], str], before: int, older: int | None) -> list[Button]:
    """For a growing list, in which a page is the entries `before` a number, or 0 for the newest."""
    buttons = [Button(words.newest(), to(0))] if before else []
    if older is not None:
        buttons.append(Button(words.older(), to(older)))
    return buttons

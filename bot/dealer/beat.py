"""Starting the work of many tables together."""

import asyncio
from collections.abc import Callable
from contextvars import Context, copy_context

from bot.dealer.registry import Registry

_CROWD = 300
_GAP = 0.01
"""With that many tables, work waits these seconds for company."""


class Beat:
    """Work that starts together shares a commit, and finds its code in the processor's cache."""

    def __init__(self, registry: Registry) -> None:
        self._games = registry
        self._waiting: list[tuple[Callable[[], object], Context]] = []

    def start(self, work: Callable[[], object]) -> None:
        """In the order asked, and at once unless there is a crowd."""
        if not self._waiting:
            if self._games.tables < _CROWD:
                work()
                return
            asyncio.get_running_loop().call_later(_GAP, self._strike)
        self._waiting.append((work, copy_context()))

    def _strike(self) -> None:
        loop, waiting, self._waiting = asyncio.get_running_loop(), self._waiting, []
        for work, context in waiting:
            loop.call_soon(work, context=context)  # Each by itself, so that a fault loses no other.

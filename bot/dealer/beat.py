"""Starting the work of many tables together."""

import asyncio
import logging
from collections.abc import Callable
from contextvars import Context, copy_context

from bot.dealer.registry import Registry

log = logging.getLogger(__name__)

_CROWD = 300
_GAP = 0.01
"""With that many tables, work waits these seconds for company."""


class Beat:
    """Work that starts together shares a commit, and finds its code in the processor's cache."""

    def __init__(self, registry: Registry) -> None:
        self._games = registry
        self._waiting: list[tuple[Callable[[], object], Context]] = []
        self._stopped = False

    def start(self, work: Callable[[], object]) -> None:
        """In the order asked, and at once unless there is a crowd."""
        if not self._waiting:
            if self._stopped or self._games.tables < _CROWD:
                work()
                return
            asyncio.get_running_loop().call_later(_GAP, self._strike)
        self._waiting.append((work, copy_context()))

    def stop(self) -> None:
        """Hold nothing back any more, as the connection is about to close."""
        self._stopped = True
        self._strike()

    def _strike(self) -> None:
        waiting, self._waiting = self._waiting, []
        for work, context in waiting:
            try:
                context.run(work)
            except Exception:  # One fault must not lose the others' presses.
                log.exception("Work could not be started")

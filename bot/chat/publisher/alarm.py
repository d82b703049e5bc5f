"""A timer that can be set again."""

import asyncio
from collections.abc import Callable


class Alarm:
    __slots__ = ("_handle", "_ring")

    def __init__(self, ring: Callable[[], None]) -> None:
        self._ring = ring
        self._handle: asyncio.TimerHandle | None = None

    @property
    def waiting(self) -> bool:
        return self._handle is not None

    def set(self, seconds: float) -> None:
        self.cancel()
        self._handle = asyncio.get_running_loop().call_later(seconds, self._due)

    def cancel(self) -> None:
        if self._handle:
            self._handle.cancel()
        self._handle = None

    def _due(self) -> None:
        self._handle = None
        self._ring()

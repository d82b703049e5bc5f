"""A timer that can be set again."""

import asyncio
from collections.abc import Callable


class Alarm:
    """Most are put off again and again, which costs nothing until their first time comes."""

    __slots__ = ("_first", "_handle", "_ring", "_wanted")

    def __init__(self, ring: Callable[[], None]) -> None:
        self._ring = ring
        self._handle: asyncio.TimerHandle | None = None
        self._first = self._wanted = 0.0

    @property
    def waiting(self) -> bool:
        return self._handle is not None

    def set(self, seconds: float) -> None:
        loop = asyncio.get_running_loop()
        self._wanted = loop.time() + seconds
        if self._handle is None or self._wanted < self._first:
            self.cancel()
            self._first, self._handle = self._wanted, loop.call_later(seconds, self._due)

    def cancel(self) -> None:
        if self._handle:
            self._handle.cancel()
        self._handle = None

    def _due(self) -> None:
        self._handle = None
        if self._wanted > self._first:
            self.set(self._wanted - asyncio.get_running_loop().time())
        else:
            self._ring()

"""Taking turns at heavy reads, which share the tables' processor and memory."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress

from bot.house.limits import Pace, ReadsTooOften
from engine.errors import Refusal

AT_ONCE = 3
AT_ONCE_A_SERVER = 2
"""Fewer than `AT_ONCE`, so that one server cannot take every turn."""

WAITING_A_SERVER = 50
LONGEST_WAIT = 180
"""Seconds, which leaves most of an interaction's fifteen minutes for the work."""

_OVERLAP = 0.5
"""Seconds. An answer can reach a person before Discord tells us that it has."""


class Busy(Refusal):
    pass


class StillWorking(Refusal):
    """On the same person's last request."""


class HeavyReads:
    def __init__(self, now: Callable[[], float]) -> None:
        self._pace = Pace(now, 20, 30, ReadsTooOften)
        """Or one person could keep a core busy, by asking again as each answer comes."""
        self._people: dict[int, asyncio.Event] = {}
        """Each is set when that person's read ends."""
        self._overlapping: set[int] = set()
        self._running = Counter[int]()
        self._lines: dict[int, list[asyncio.Event]] = {}
        """Who waits, by server. A server that has had a turn goes to the back."""

    @asynccontextmanager
    async def turn(self, guild: int, user: int) -> AsyncIterator[None]:
        await self._require_no_other(user)
        if len(self._lines.get(guild, ())) >= WAITING_A_SERVER:
            raise Busy
        self._pace.count(user)
        called = asyncio.Event()
        self._people[user] = asyncio.Event()
        self._lines.setdefault(guild, []).append(called)
        self._call_next()
        try:
            try:
                async with asyncio.timeout(LONGEST_WAIT):
                    await called.wait()
            except TimeoutError:
                raise Busy from None
            yield
        finally:
            self._people.pop(user).set()
            if called.is_set():
                self._running -= Counter([guild])
            else:
                self._step_out(guild, called)
            self._call_next()

    async def _require_no_other(self, user: int) -> None:
        if user in self._people and user not in self._overlapping:
            self._overlapping.add(user)
            try:
                with suppress(TimeoutError):
                    async with asyncio.timeout(_OVERLAP):
                        await self._people[user].wait()
            finally:
                self._overlapping.remove(user)
        if user in self._people:
            raise StillWorking

    def _step_out(self, guild: int, called: asyncio.Event) -> None:
        self._lines[guild].remove(called)
        if not self._lines[guild]:
            del self._lines[guild]

    def _call_next(self) -> None:
        while self._lines and self._running.total() < AT_ONCE:
            guild = min(self._lines, key=self._running.__getitem__)
            if self._running[guild] >= AT_ONCE_A_SERVER:
                return
            line = self._lines[guild] = self._lines.pop(guild)
            self._running[guild] += 1
            line[0].set()
            self._step_out(guild, line[0])

"""Each game's timer, and the time that it is owed because play could not go on."""

import asyncio
import math
from collections.abc import Callable

from bot.dealer.running import Running
from engine import games

# Seconds.
RETRY = 5
"""Between tries of a disk that refuses to write."""
DRIFT = 2
"""A larger step of the wall clock is a jump."""
_ASLEEP = 10
"""A timer this late, or a commit this slow, shows that we stood still with presses unread."""


class Clocks:
    def __init__(
        self, now: Callable[[], float], wake: Callable[[Running, float | None], object]
    ) -> None:
        self.now = now
        self.offline: set[int] = set()
        """Servers that cannot reach us, whose clocks therefore stand still."""
        self.closed = False
        self._wake = wake

    def steady(self) -> float:
        """The time that timers run on, which never jumps."""
        return asyncio.get_running_loop().time()

    def start(self, running: Running) -> None:
        running.skew = self.now() - self.steady()
        if running.guild in self.offline:
            running.stop_clock(self.now())

    def notice_jump(self, running: Running) -> None:
        """Deadlines are wall-clock times, so after a jump each has to be set again."""
        skew = self.now() - self.steady()
        if abs(skew - running.skew) > DRIFT:
            running.stop_clock(self.steady() + running.skew)
        running.skew = skew

    def notice_delay(self, running: Running, began: float = math.inf) -> None:
        """Stop the clock if the timer is long overdue, or a commit that `began` then took long."""
        since = min(began, running.rings_at if running.timer else math.inf)
        if self.steady() - since > _ASLEEP:
            running.stop_clock(since + running.skew)
            running.stop_timer()

    def release(self, running: Running, table: int) -> None:
        self.notice_delay(running)
        if running.game and games.stalled(running.game, running.held):
            running.stop_clock(max(running.held.values()))
        else:
            running.released[table] = running.held[table]
        del running.held[table]
        running.stop_timer()

    def arm(self, running: Running) -> None:
        self.notice_delay(running)
        idle = running.frozen and not running.doubt
        if idle or self.closed or running.gone or running.guild in self.offline:
            running.stop_timer()
        elif running.behind:
            self.set_timer(running, RETRY, None)
        elif running.game is None or (due := games.due(running.game, running.held)) is None:
            running.stop_timer()
        elif due != running.due:
            self.set_timer(running, max(0, due - self.now()), due)

    def set_timer(self, running: Running, delay: float, due: float | None) -> None:
        running.stop_timer()
        running.due, running.rings_at = due, self.steady() + delay
        running.timer = asyncio.get_running_loop().call_later(delay, self._wake, running, due)

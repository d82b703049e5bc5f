"""Work for Discord that is done a step at a time, and tried again until it goes through."""

from collections.abc import Awaitable, Callable

from bot.chat.publisher.alarm import Alarm
from bot.chat.publisher.causes import FAILURES, lasting, status_of, trouble_of
from bot.chat.publisher.outbox import Outbox
from bot.chat.publisher.voice import server_voice
from bot.words.troubles import Trouble

# Seconds.
_LONGEST_BACKOFF = 60
_REFUSED_RETRY = 330
"""Discord bans an address that keeps getting 401, 403 or 429. A table waits ten minutes."""


class Worker:
    """It takes a `step` while one is `due`. No task is kept while there is nothing to do."""

    def __init__(
        self,
        outbox: Outbox,
        due: Callable[[], object],
        step: Callable[[], Awaitable[None]],
        failed: Callable[[Exception], None],
        guild: int = 0,
    ) -> None:
        """It speaks the language of `guild`, whoever wakes it."""
        self.busy = False
        self.stopped = False
        self.failures = 0
        self._error: Exception | None = None
        """The last failure, until it is mended."""
        self.refusals = 0
        """How many of the failures were such as somebody must mend."""
        self._outbox = outbox
        self._guild = guild
        self._due = due
        self._step = step
        self._failed = failed
        self._rest_until = 0.0
        self._rest = Alarm(self.wake)

    @property
    def blocked(self) -> bool:
        return status_of(self._error) in (401, 403)

    @property
    def trouble(self) -> Trouble | None:
        return trouble_of(self._error) if self._error else None

    @property
    def newly_refused(self) -> bool:
        """The last failure was the first that somebody must mend, so they have yet to be told."""
        return self._error is not None and lasting(self._error) and self.refusals == 1

    def wake(self) -> None:
        if not self.busy and self._ready():
            self.busy = True
            self._outbox.tasks.spawn(self._work())

    def rest(self, seconds: float) -> None:
        if not self.stopped:
            self._rest.set(seconds)

    def hurry(self) -> None:
        """Anybody can cause this, so after a refusal it waits for the back-off all the same."""
        rest = min(_LONGEST_BACKOFF, self._rest_until - self._outbox.now())
        if self.blocked and rest > 0:
            self.rest(rest)
        else:
            self._rest.cancel()
            self.wake()

    def mended(self) -> None:
        self.failures, self.refusals, self._error = 0, 0, None
        self._rest.cancel()

    def stop(self) -> None:
        self.stopped = True
        self._rest.cancel()

    def _ready(self) -> bool:
        return not self.stopped and not self._rest.waiting and bool(self._due())

    async def _work(self) -> None:
        try:
            while self._ready():
                with server_voice(self._guild):
                    try:
                        await self._step()
                    except FAILURES as error:
                        self._back_off(error)
        finally:
            self.busy = False

    def _back_off(self, error: Exception) -> None:
        if self.stopped:
            return
        backoff = _LONGEST_BACKOFF
        if status_of(error) != 429:
            backoff = min(backoff, 2**self.failures)
        # Its traceback would keep the failed call's picture, and make a cycle.
        self._error = error.with_traceback(None)
        self.failures += 1
        self.refusals += lasting(error)
        self._rest_until = self._outbox.now() + backoff
        self.rest(_REFUSED_RETRY if self.blocked else backoff)
        self._failed(error)

"""Giving Discord the list of commands. Games go on without that, with the list that it has."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

from bot.chat.publisher.causes import advice, describe, lasting
from bot.chat.publisher.outbox import Outbox
from bot.chat.publisher.worker import Worker

log = logging.getLogger(__name__)

# Seconds.
_PATIENCE = 3
_AFTER_REFUSAL = 3_600


class CommandSync:
    def __init__(self, outbox: Outbox, sync: Callable[[], Awaitable[object]]) -> None:
        self._sync = sync
        self._done = False
        self._answered = asyncio.Event()
        self._worker = Worker(outbox, lambda: not self._done, self._step, self._failed)

    async def start(self) -> None:
        """discord.py sits out a rate limit, which here can last a day, so we wait only briefly."""
        self._worker.wake()
        try:
            async with asyncio.timeout(_PATIENCE):
                await self._answered.wait()
        except TimeoutError:
            log.warning("Discord is slow to take the commands, or limits their updates. Playing on")

    def stop(self) -> None:
        self._worker.stop()

    async def _step(self) -> None:
        await self._sync()
        if self._worker.failures:
            log.info("The commands are up to date")
        self._done = True
        self._answered.set()

    def _failed(self, error: Exception) -> None:
        self._answered.set()
        if lasting(error):
            self._worker.rest(_AFTER_REFUSAL)
        if lasting(error) or self._worker.failures == 1:
            log.warning(
                "Playing on, but the commands were not updated (%s): %s",
                describe(error),
                advice(error),
            )

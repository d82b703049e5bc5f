"""Calls that count under Discord's limit for the whole bot, paced so that it is never hit."""

import asyncio
import hashlib
import logging
import uuid
from collections import deque
from collections.abc import Awaitable, Callable
from typing import TypeVar

import aiohttp
import discord

from bot.chat.messages.payload import Payload
from bot.dealer.tasks import Tasks

log = logging.getLogger(__name__)

T = TypeVar("T")

FAILURES = (discord.HTTPException, aiohttp.ClientError, OSError)
"""What a call to Discord can raise."""

UNKNOWN_CHANNEL = 10003

_WINDOW = 1.1
"""Discord's second, and room for calls that arrive closer together than they left."""

_DISCARD_WAITS = (2, 10, 60)


def code_of(error: Exception) -> int:
    return error.code if isinstance(error, discord.HTTPException) else 0


def describe(error: Exception) -> str:
    """For the log. The error's own text can hold a token, as part of its URL."""
    if isinstance(error, discord.HTTPException):
        return f"HTTP {error.status}, code {error.code}"
    return type(error).__name__


def passing(error: Exception) -> bool:
    """Whether the same call may well work next time."""
    return not isinstance(error, discord.HTTPException) or error.status >= 500


async def twice(call: Callable[[], Awaitable[T]]) -> T:
    """Give a call that is safe to repeat a second try, as after a dropped connection."""
    try:
        return await call()
    except FAILURES as error:
        if not passing(error):
            raise
    return await call()


class Outbox:
    def __init__(self, client: discord.Client, now: Callable[[], float], limit: int) -> None:
        self.client = client
        self.tasks = Tasks()
        self._now = now
        # A tenth is left for calls that do not come through here: logins, discord.py's retries.
        self._sent: deque[float] = deque(maxlen=limit - limit // 10)
        self._tables: deque[asyncio.Future[bool]] = deque()
        self._dms: deque[tuple[asyncio.Future[bool], Callable[[], bool]]] = deque()
        self._timer: asyncio.TimerHandle | None = None

    async def turn(self) -> None:
        """Wait for room to make one call."""
        if self._timer or not self._take():
            waiter: asyncio.Future[bool] = asyncio.get_running_loop().create_future()
            self._tables.append(waiter)
            await self._wait(waiter)

    async def spare_turn(self, wanted: Callable[[], bool]) -> bool:
        """Wait for room that no table needs. False if the wait outlasts its being `wanted`."""
        if self._timer or not self._take():
            waiter: asyncio.Future[bool] = asyncio.get_running_loop().create_future()
            self._dms.append((waiter, wanted))
            return await self._wait(waiter)
        return True

    async def send(self, channel: int, payload: Payload, once: object = None) -> int:
        """Post a message. Within a few minutes, a repeat with the same `once` posts no second."""
        await self.turn()
        return await self.send_now(channel, payload, once)

    async def send_now(self, channel: int, payload: Payload, once: object) -> int:
        """As `send`, for a caller that has waited for its turn."""
        parts = payload.to_send()
        if once is not None:
            parts["nonce"] = hashlib.sha256(repr(once).encode()).hexdigest()[:24]
        return (await self.client.get_partial_messageable(channel).send(**parts)).id

    async def edit(self, channel: int, message: int, payload: Payload) -> None:
        await self.turn()
        await self.message(channel, message).edit(**payload.to_edit())

    async def announce(self, channel: int, payload: Payload) -> int | None:
        """Post news that the game can do without."""
        once = uuid.uuid4()
        try:
            return await twice(lambda: self.send(channel, payload, once))
        except FAILURES as error:
            log.warning("Could not post in channel %d: %s", channel, describe(error))
            return None

    async def discard(self, channel: int, message: int) -> None:
        """Delete a message. After a passing failure the tries go on in the background."""
        if not await self._delete(channel, message):
            self.tasks.spawn(self._keep_deleting(channel, message))

    async def _keep_deleting(self, channel: int, message: int) -> None:
        for wait in _DISCARD_WAITS:
            await asyncio.sleep(wait)
            if await self._delete(channel, message):
                return

    async def _delete(self, channel: int, message: int) -> bool:
        """False if it is worth another try."""
        try:
            await self.turn()
            await self.message(channel, message).delete()
        except FAILURES as error:
            log.debug("Could not delete a message in channel %d: %s", channel, describe(error))
            return not passing(error)
        return True

    def message(self, channel: int, message: int) -> discord.PartialMessage:
        return self.client.get_partial_messageable(channel).get_partial_message(message)

    def _delay(self) -> float:
        age = self._now() - self._sent[0] if len(self._sent) == self._sent.maxlen else _WINDOW
        # A negative age means that the clock was set back.
        return _WINDOW - age if 0 <= age < _WINDOW - 1e-3 else 0

    def _take(self) -> bool:
        if self._delay():
            return False
        self._sent.append(self._now())
        return True

    async def _wait(self, waiter: asyncio.Future[bool]) -> bool:
        if self._timer is None:
            self._timer = asyncio.get_running_loop().call_later(self._delay(), self._let_through)
        return await waiter

    def _let_through(self) -> None:
        self._timer = None
        while self._dms and not self._dms[0][1]():
            waiter = self._dms.popleft()[0]
            if not waiter.done():
                waiter.set_result(False)
        while (self._tables or self._dms) and not self._delay():
            waiter, wanted = (self._tables.popleft(), None) if self._tables else self._dms.popleft()
            if not waiter.done():
                waiter.set_result((wanted is None or wanted()) and self._take())
        if self._tables or self._dms:
            self._timer = asyncio.get_running_loop().call_later(self._delay(), self._let_through)

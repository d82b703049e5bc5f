"""Calls that count under Discord's limit for the whole bot, paced so that it is never hit."""

import asyncio
import hashlib
import logging
import uuid
from collections import deque
from collections.abc import Awaitable, Callable
from typing import TypeVar

import discord

from bot.chat.messages.payload import Payload
from bot.chat.publisher.causes import FAILURES, UNKNOWN_MESSAGE, describe, passing
from bot.chat.publisher.rotation import Rotation
from bot.chat.publisher.uploads import Uploads
from bot.dealer.tasks import Tasks

log = logging.getLogger(__name__)

T = TypeVar("T")

_WINDOW = 1.1
"""Discord's second, and room for calls that arrive closer together than they left."""

_CALLS_TO_A_DM = 4
"""A waiting DM goes after this many calls for tables, or after one for each server if more wait."""

_DISCARD_WAITS = (2, 10, 60)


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
        self.now = now
        self.uploads = Uploads(now)
        # A tenth is left for calls that do not come through here: logins, discord.py's retries.
        self._sent: deque[float] = deque(maxlen=limit - limit // 10)
        self._tables = Rotation[asyncio.Future[bool]]()
        self._dms = Rotation[tuple[asyncio.Future[bool], Callable[[], bool]]]()
        self._passed_over = 0
        self._timer: asyncio.TimerHandle | None = None

    async def turn(self, guild: int) -> None:
        """Wait for room to make one call."""
        if self._timer or not self._take():
            waiter: asyncio.Future[bool] = asyncio.get_running_loop().create_future()
            self._tables.add(guild, waiter)
            await self._wait(waiter)

    async def spare_turn(self, guild: int, wanted: Callable[[], bool]) -> bool:
        """As `turn`, but mostly after the tables. False if the wait outlasts its being `wanted`."""
        if self._timer or not self._take():
            waiter: asyncio.Future[bool] = asyncio.get_running_loop().create_future()
            self._dms.add(guild, (waiter, wanted))
            return await self._wait(waiter)
        return True

    async def send(self, guild: int, channel: int, payload: Payload, once: object) -> int:
        """Post a message. Within a few minutes, a repeat with the same `once` posts no second."""

        async def call(payload: Payload) -> int:
            await self.turn(guild)
            return await self.send_now(channel, payload, once)

        try:
            return await self.uploads.or_text(guild, payload, call)
        except discord.NotFound as error:
            if error.code != UNKNOWN_MESSAGE:
                raise
        # This was a repeat, and the first has been deleted.
        once = uuid.uuid4()
        return await self.uploads.or_text(guild, payload, call)

    async def send_now(self, channel: int, payload: Payload, once: object) -> int:
        """For a caller that has waited for its turn."""
        nonce = hashlib.sha256(repr(once).encode()).hexdigest()[:24]
        place = self.client.get_partial_messageable(channel)
        return (await place.send(**payload.to_send(), nonce=nonce)).id

    async def post(self, guild: int, channel: int, payload: Payload) -> int:
        """Send a message that has no name of its own, with a second try."""
        once = uuid.uuid4()
        return await twice(lambda: self.send(guild, channel, payload, once))

    async def edit(self, guild: int, channel: int, message: int, payload: Payload) -> None:
        async def call(payload: Payload) -> None:
            await self.turn(guild)
            await self._message(channel, message).edit(**payload.to_edit())

        await self.uploads.or_text(guild, payload, call)

    async def discard(self, guild: int, channel: int, message: int) -> None:
        """Delete a message. After a passing failure the tries go on in the background."""
        if not await self._delete(guild, channel, message):
            self.tasks.spawn(self._keep_deleting(guild, channel, message))

    async def _keep_deleting(self, guild: int, channel: int, message: int) -> None:
        for wait in _DISCARD_WAITS:
            await asyncio.sleep(wait)
            if await self._delete(guild, channel, message):
                return

    async def _delete(self, guild: int, channel: int, message: int) -> bool:
        """False if it is worth another try."""
        try:
            await self.turn(guild)
            await self._message(channel, message).delete()
        except FAILURES as error:
            log.debug("Could not delete a message in channel %d: %s", channel, describe(error))
            return not passing(error)
        return True

    def _message(self, channel: int, message: int) -> discord.PartialMessage:
        return self.client.get_partial_messageable(channel).get_partial_message(message)

    def _delay(self) -> float:
        age = self.now() - self._sent[0] if len(self._sent) == self._sent.maxlen else _WINDOW
        # A negative age means that the clock was set back.
        return _WINDOW - age if 0 <= age < _WINDOW - 1e-3 else 0

    def _take(self) -> bool:
        if self._delay():
            return False
        self._sent.append(self.now())
        return True

    async def _wait(self, waiter: asyncio.Future[bool]) -> bool:
        if self._timer is None:
            self._timer = asyncio.get_running_loop().call_later(self._delay(), self._let_through)
        return await waiter

    def _let_through(self) -> None:
        self._timer = None
        while True:
            while self._dms and not self._dms.peek()[1]():
                if not (late := self._dms.pop()[0]).done():
                    late.set_result(False)
            if self._delay() or not (self._tables or self._dms):
                break
            if not (waiter := self._next()).done():
                waiter.set_result(self._take())
        if self._tables or self._dms:
            self._timer = asyncio.get_running_loop().call_later(self._delay(), self._let_through)

    def _next(self) -> asyncio.Future[bool]:
        overdue = self._passed_over >= max(_CALLS_TO_A_DM, len(self._tables))
        if self._dms and (overdue or not self._tables):
            self._passed_over = 0
            return self._dms.pop()[0]
        self._passed_over = self._passed_over + 1 if self._dms else 0
        return self._tables.pop()

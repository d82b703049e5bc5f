"""Room for calls that can wait, so that they never crowd out a table or the answer to a press."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.chat.publisher.rotation import Rotation


class Lane:
    def __init__(self, width: int) -> None:
        self._free = width
        self._waiting = Rotation[asyncio.Future[None]]()
        self._admitting = False

    @asynccontextmanager
    async def place(self, guild: int) -> AsyncIterator[None]:
        admitted: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self._waiting.add(guild, admitted)
        self._admit_soon()
        try:
            await admitted
            yield
        finally:
            self._free += not admitted.cancelled()
            self._admit_soon()

    def _admit_soon(self) -> None:
        # One at each turn of the loop, so that a deal's dozen calls delay no press.
        if self._waiting and self._free and not self._admitting:
            self._admitting = True
            asyncio.get_running_loop().call_soon(self._admit)

    def _admit(self) -> None:
        self._admitting = False
        if not (admitted := self._waiting.pop()).cancelled():
            self._free -= 1
            admitted.set_result(None)
        self._admit_soon()

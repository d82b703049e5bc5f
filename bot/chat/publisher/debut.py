"""How the first post of a table or a lobby went, for whoever opened it."""

import asyncio
from contextlib import suppress

from bot.words.troubles import Trouble

_PATIENCE = 10


class Debut:
    def __init__(self) -> None:
        self._settled = asyncio.Event()
        self._refusal: tuple[int, Trouble] | None = None
        self._awaited = False

    def settle(self, refusal: tuple[int, Trouble] | None = None) -> bool:
        """True if the opener is waiting to hear this."""
        if self._settled.is_set():
            return False
        self._refusal = refusal
        self._settled.set()
        return self._awaited

    async def outcome(self) -> tuple[int, Trouble] | None:
        """Where it was refused and why, or None if the post is up or is still being tried."""
        self._awaited = True
        with suppress(TimeoutError):
            async with asyncio.timeout(_PATIENCE):
                await self._settled.wait()
        self._awaited = False
        return self._refusal

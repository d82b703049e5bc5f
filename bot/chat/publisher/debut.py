"""How the first post of a table or a lobby went, for whoever opened it."""

import asyncio
from contextlib import suppress

_PATIENCE = 10


class Debut:
    def __init__(self) -> None:
        self._settled = asyncio.Event()
        self._refusal: str | None = None
        self._awaited = False

    def settle(self, refusal: str | None = None) -> bool:
        """True if the opener is waiting to hear this."""
        if self._settled.is_set():
            return False
        self._refusal = refusal
        self._settled.set()
        return self._awaited

    async def outcome(self) -> str | None:
        """The refusal, or None if the post is up or is still being tried."""
        self._awaited = True
        with suppress(TimeoutError):
            async with asyncio.timeout(_PATIENCE):
                await self._settled.wait()
        self._awaited = False
        return self._refusal

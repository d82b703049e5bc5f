"""Room for calls that can wait, so that they never crowd out a table or the answer to a press."""

import asyncio


class Lane:
    def __init__(self, width: int) -> None:
        self._places = asyncio.Semaphore(width)
        self._turnstile = asyncio.Lock()

    async def __aenter__(self) -> None:
        # One at a time, so that a deal's dozen calls delay no press.
        async with self._turnstile:
            await asyncio.sleep(0)
            await self._places.acquire()

    async def __aexit__(self, *_: object) -> None:
        self._places.release()

"""Ending a verb that runs until SIGTERM or Ctrl-C."""

import asyncio
import os
import signal
import threading
from collections.abc import Coroutine
from typing import Any

# Seconds from the first signal, and from a further one, to an exit without tidying up.
_PATIENCE = 20
_WHEN_PRESSED = 2
_CANCEL_EVERY = 0.1


class Stop:
    """Takes over both signals. Tidy up outside `run`, where nothing is cancelled."""

    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._asked = False
        self._heard = asyncio.Event()
        for number in (signal.SIGTERM, signal.SIGINT):
            signal.signal(number, self._on_signal)

    async def run(self, work: Coroutine[Any, Any, None]) -> None:
        """Until the work ends or a signal comes."""
        task, heard = asyncio.create_task(work), asyncio.create_task(self._heard.wait())
        await asyncio.wait([task, heard], return_when=asyncio.FIRST_COMPLETED)
        heard.cancel()
        # Once is not enough: Python 3.11's `wait_for` can swallow a cancellation.
        while task.cancel():
            await asyncio.wait([task], timeout=_CANCEL_EVERY)
        if not task.cancelled():
            task.result()

    def _on_signal(self, *_: object) -> None:
        # Whatever hangs, the process ends. That is as safe as a crash.
        last_resort = threading.Timer(_WHEN_PRESSED if self._asked else _PATIENCE, os._exit, [1])
        last_resort.daemon = self._asked = True
        last_resort.start()
        if not self._loop.is_closed():
            self._loop.call_soon_threadsafe(self._heard.set)

"""The connections to Discord, of which each kind of call has a share."""

import asyncio
from typing import Any

import aiohttp
from aiohttp.connector import Connection

SHARES = {"/interactions/": 250, "/webhooks/": 200, "/": 150}
"""The most calls in flight, by path: first answers, the other calls with a token, and the rest.

Without a limit, a slow Discord fills memory with sockets and uses up the usual 1,024 files.
"""

_QUEUE_FOR = 3
"""Seconds. After that a first answer is late, and calls that were paced would go out in a bunch."""


class Pool(aiohttp.TCPConnector):
    """One kind of call that hangs starves neither the others nor the gateway."""

    def __init__(self) -> None:
        super().__init__(limit=0)
        self._shares = {path: asyncio.Semaphore(most) for path, most in SHARES.items()}

    async def connect(
        self,
        req: aiohttp.ClientRequest,
        traces: list[Any],
        timeout: aiohttp.ClientTimeout,  # noqa: ASYNC109
        path: str = "",
    ) -> Connection:
        """`path` is that of the call, where `req` gives only its host."""
        if not path and req.url.scheme in ("ws", "wss"):
            return await super().connect(req, traces, timeout)
        path = path or req.url.raw_path
        share = next(share for kind, share in self._shares.items() if kind in path)
        if share.locked():
            async with asyncio.timeout(_QUEUE_FOR):
                await share.acquire()
        else:
            await share.acquire()
        try:
            connection = await super().connect(req, traces, timeout)
        except BaseException:
            share.release()
            raise
        connection.add_callback(share.release)
        return connection

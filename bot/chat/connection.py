"""What discord.py's HTTP client is set to, where its defaults do not suit a thousand tables."""

import asyncio
import time
from typing import Any

import aiohttp
import discord
import yarl
from aiohttp.connector import Connection
from discord.gateway import DiscordWebSocket
from discord.http import HTTPClient

from bot.settings import Settings

SHARES = {"/interactions/": 250, "/webhooks/": 200, "/": 150}
"""The most calls in flight, by path: first answers, the other calls with a token, and the rest.

Without a limit, a slow Discord fills memory with sockets and uses up the usual 1,024 files.
"""

TIMEOUT = aiohttp.ClientTimeout(total=300, sock_connect=20, sock_read=20)
"""A table's message waits for its last call, so one that hangs must not take five minutes."""

# Seconds.
_QUEUE_FOR = 3
"""After that a first answer is late, and calls that were paced would go out in a bunch."""
_TIDY_EVERY = 60


class _Pool(aiohttp.TCPConnector):
    """Each kind of call has a share, so one that hangs starves neither others nor the gateway."""

    def __init__(self) -> None:
        super().__init__(limit=0)
        self._shares = {path: asyncio.Semaphore(most) for path, most in SHARES.items()}

    async def connect(self, req: aiohttp.ClientRequest, *args: Any, **kwargs: Any) -> Connection:
        if req.url.scheme in ("ws", "wss"):
            return await super().connect(req, *args, **kwargs)
        share = next(share for path, share in self._shares.items() if path in req.url.raw_path)
        async with asyncio.timeout(_QUEUE_FOR if share.locked() else None):
            await share.acquire()
        try:
            connection = await super().connect(req, *args, **kwargs)
        except BaseException:
            share.release()
            raise
        connection.add_callback(share.release)
        return connection


def redirect(settings: Settings) -> None:
    """Point discord.py at an API proxy. It has no setting for this."""
    if settings.api_url:
        discord.http.Route.BASE = settings.api_url
    if settings.gateway_url:
        DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(settings.gateway_url)


def tune(http: HTTPClient) -> None:
    """Call it before logging in."""
    http.connector = _Pool()
    # discord.py makes its session without a timeout of its own, and has no setting for one.
    aiohttp.client.DEFAULT_TIMEOUT = TIMEOUT  # type: ignore[misc]
    tidied = time.monotonic()

    def tidy() -> None:
        nonlocal tidied
        if time.monotonic() - tidied >= _TIDY_EVERY:
            tidied = time.monotonic()
            HTTPClient._try_clear_expired_ratelimits(http)

    # It would look through every channel's rate limit each time that it meets a new channel.
    http._try_clear_expired_ratelimits = tidy  # type: ignore[method-assign]

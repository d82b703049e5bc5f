"""What discord.py's HTTP client is set to, where its defaults do not suit a thousand tables."""

import time

import aiohttp
import discord
import yarl
from discord.gateway import DiscordWebSocket
from discord.http import HTTPClient

from bot.settings import Settings

MOST_CONNECTIONS = 600
"""Without a limit, a slow Discord fills memory with sockets and uses up the usual 1,024 files."""

TIMEOUT = aiohttp.ClientTimeout(total=300, connect=20, sock_read=20)
"""A table's message waits for its last call, so one that hangs must not take five minutes."""

_TIDY_EVERY = 60


def redirect(settings: Settings) -> None:
    """Point discord.py at an API proxy. It has no setting for this."""
    if settings.api_url:
        discord.http.Route.BASE = settings.api_url
    if settings.gateway_url:
        DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(settings.gateway_url)


def tune(http: HTTPClient) -> None:
    """Call it before logging in."""
    http.connector = aiohttp.TCPConnector(limit=MOST_CONNECTIONS)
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

"""What discord.py's HTTP client is set to, where its defaults do not suit a thousand tables."""

import aiohttp
from discord.http import HTTPClient

from bot.chat import patches
from bot.settings import Settings

TIMEOUT = aiohttp.ClientTimeout(total=300, sock_connect=20, sock_read=20)
"""A table's message waits for its last call, so one that hangs must not take five minutes.

Once logged in, calls get `sock_read` in all, and more for their uploads.
"""


def redirect(settings: Settings) -> None:
    """Point discord.py at an API proxy, if there is one."""
    patches.set_addresses(settings.api_url, settings.gateway_url)


def tune(http: HTTPClient) -> None:
    """Call it before logging in."""
    patches.set_timeout(TIMEOUT)
    patches.tidy_rate_limits(http)

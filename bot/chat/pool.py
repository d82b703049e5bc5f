"""The connections to Discord's API, of which each kind of call has a share."""

import asyncio
import socket
import ssl
from collections.abc import Awaitable
from typing import Any

import aiohappyeyeballs
import aiohttp
from yarl import URL

from bot.chat.line import Answer, Line

SHARES = {"/interactions/": 250, "/webhooks/": 200, "/": 150}
"""The most calls in flight, by path: first answers, the other calls with a token, and the rest.

Without a limit, a slow Discord fills memory with sockets and uses up the usual 1,024 files.
"""

_SLOWEST_UPLOAD = 35_000
"""Bytes a second, which gives the largest file five minutes."""
_LARGE = 65_536
"""Bytes. A larger request may be refused before its end, whose rest would hold up the next call."""
_REPEATABLE = (b"GET ", b"PUT ", b"DELETE ")

# Seconds.
_QUEUE_FOR = 3
"""After that a first answer is late, and calls that were paced would go out in a bunch."""
_KEEP_FOR = 15
"""As aiohttp does, so that an unused connection is closed by us and not under a call."""
_NEXT_ADDRESS_AFTER = 0.25
_SWEEP_EVERY = 1


class NoConnection(aiohttp.ClientConnectionError):
    """Its text names the kind of cause."""


class Pool:
    """One kind of call that hangs does not starve the others."""

    def __init__(self, api: URL, timeout: aiohttp.ClientTimeout) -> None:
        self._host, self._port = api.raw_host, api.port
        self._tls = ssl.create_default_context() if api.scheme == "https" else None
        if self._tls:
            self._tls.set_alpn_protocols(["http/1.1"])
        self._timeout = timeout
        self._loop = asyncio.get_running_loop()
        self._shares = {path: asyncio.Semaphore(most) for path, most in SHARES.items()}
        self._idle: list[Line] = []
        self._due: dict[Line, float] = {}
        """When each is to be cut. A timer for each call would cost more than a sweep."""
        self._sweeper = self._loop.call_later(_SWEEP_EVERY, self._sweep)
        self._lookup: asyncio.Future[Any] | None = None

    async def call(self, path: str, request: bytes) -> Answer:
        share = next(share for kind, share in self._shares.items() if kind in path)
        if share.locked():
            async with asyncio.timeout(_QUEUE_FOR):
                await share.acquire()
        else:
            await share.acquire()
        try:
            if kept := self._kept():
                try:
                    return await self._ask(kept, request)
                except aiohttp.ServerDisconnectedError:
                    if not request.startswith(_REPEATABLE):
                        raise
            return await self._ask(await self._connect(), request)
        finally:
            share.release()

    def close(self) -> None:
        self._sweeper.cancel()
        for line in self._due:
            line.cut()

    def _kept(self) -> Line | None:
        while self._idle:
            if (line := self._idle.pop()).usable:
                return line
        return None

    async def _connect(self) -> Line:
        try:
            async with asyncio.timeout(self._timeout.sock_connect):
                first = await aiohappyeyeballs.start_connection(
                    await self._addresses(), happy_eyeballs_delay=_NEXT_ADDRESS_AFTER
                )
                name = self._host if self._tls else None
                _, line = await self._loop.create_connection(
                    Line, sock=first, ssl=self._tls, server_hostname=name
                )
        except OSError as error:
            raise NoConnection(type(error).__name__) from error
        if self._sweeper.cancelled():  # The pool has been closed.
            line.cut()
        return line

    def _addresses(self) -> Awaitable[Any]:
        """One lookup serves until the next sweep, as a burst of them would make every call late."""
        self._lookup = self._lookup or asyncio.ensure_future(
            self._loop.getaddrinfo(self._host, self._port, type=socket.SOCK_STREAM)
        )
        return asyncio.shield(self._lookup)

    async def _ask(self, line: Line, request: bytes) -> Answer:
        limit = (self._timeout.sock_read or 0) + len(request) / _SLOWEST_UPLOAD
        self._due[line] = self._loop.time() + limit
        try:
            answer = await line.ask(request)
        except asyncio.CancelledError:
            line.cut()
            raise
        if len(request) > _LARGE:
            line.cut()
        else:
            self._due[line] = self._loop.time() + _KEEP_FOR
            self._idle.append(line)
        return answer

    def _sweep(self) -> None:
        self._sweeper, now = self._loop.call_later(_SWEEP_EVERY, self._sweep), self._loop.time()
        for line, due in self._due.items():
            if due <= now:
                line.cut(aiohttp.SocketTimeoutError())
        self._due = {line: due for line, due in self._due.items() if line.open}
        self._idle = [line for line in self._idle if line.open]
        if self._lookup and self._lookup.done():
            self._lookup = None

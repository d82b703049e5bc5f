"""A shorter way through aiohttp for the calls that send or edit something.

Its session prepares each request for redirects, cookies, proxies and streams, which doubles the
cost of a call. These need none of that, so they go straight to its pool, writer and parser. Those
are not all documented: check them at an upgrade.
"""

import asyncio
import secrets
from collections.abc import Mapping
from contextlib import AbstractAsyncContextManager
from http import HTTPStatus
from typing import Any, Self
from urllib.parse import quote, urlencode

import aiohttp
from aiohttp.client_proto import ResponseHandler
from aiohttp.http import HttpProcessingError, StreamWriter
from discord.http import Route
from yarl import URL

from bot.chat.pool import Pool

_SLOWEST_UPLOAD = 35_000
"""Bytes a second, which gives the largest file five minutes."""
_SENDING = ("POST", "PATCH")
"""aiohttp repeats the other methods if a kept connection has gone, so they take its usual way."""
_FINAL = HTTPStatus.OK.value
"""Answers below this are interim."""


class WholeForm:
    """In place of aiohttp's, which sends each part and boundary by itself at twice the cost."""

    def __init__(self, **_: object) -> None:
        self._edge = secrets.token_hex(16)
        self._parts: list[bytes] = []

    def add_field(self, name: str, value: Any, *, filename: str | None = None, **_: object) -> None:
        head = f'--{self._edge}\r\nContent-Disposition: form-data; name="{name}"'
        if filename:
            head += f'; filename="{quote(filename)}"\r\nContent-Type: application/octet-stream'
        self._parts += f"{head}\r\n\r\n".encode(), value if filename else value.encode(), b"\r\n"

    def whole(self) -> tuple[str, bytes]:
        """Its content type and its body."""
        body = b"".join([*self._parts, f"--{self._edge}--\r\n".encode()])
        return f"multipart/form-data; boundary={self._edge}", body


class Session:
    """What discord.py takes for aiohttp's session, to which all else is passed on."""

    def __init__(self, usual: aiohttp.ClientSession, pool: Pool) -> None:
        self._usual, self.pool, self.timeout = usual, pool, usual.timeout
        self.loop = asyncio.get_running_loop()
        self.model = aiohttp.ClientRequest("GET", URL(Route.BASE), loop=self.loop)
        """It has the host, and the headers that aiohttp gives every request."""
        self._root = self.model.url.raw_path.removesuffix("/")

    def __getattr__(self, name: str) -> Any:
        return getattr(self._usual, name)

    def request(self, method: str, url: str, **how: Any) -> AbstractAsyncContextManager[Any]:
        if method not in _SENDING or not isinstance(data := how.get("data"), (str, WholeForm)):
            return self._usual.request(method, url, **how)
        path = self._root + url.removeprefix(Route.BASE)
        if query := how.get("params"):
            path += f"?{urlencode(query)}"
        return _Call(self, method, path, how["headers"], data)


class _Call:
    """Entering it makes the call, and gives as much of a response as discord.py reads."""

    def __init__(
        self,
        session: Session,
        method: str,
        path: str,
        headers: Mapping[str, str],
        data: str | WholeForm,
    ) -> None:
        self._session, self._method, self._path = session, method, path
        self._late = False
        self._sent = session.model.headers.copy()
        self._sent.update(headers)
        if isinstance(data, str):
            self._body = data.encode()
        else:
            self._sent["Content-Type"], self._body = data.whole()
        self._sent["Content-Length"] = str(len(self._body))

    async def __aenter__(self) -> Self:
        session = self._session
        connection = await session.pool.connect(session.model, [], session.timeout, self._path)
        protocol = connection.protocol
        assert protocol is not None
        limit = (session.timeout.sock_read or 0) + len(self._body) / _SLOWEST_UPLOAD
        timer = session.loop.call_later(limit, self._give_up, protocol)
        try:
            await self._exchange(protocol)
            if protocol.transport and protocol.transport.get_write_buffer_size():
                protocol.transport.abort()  # The answer came before the end of the upload.
            else:
                connection.release()
        except HttpProcessingError as error:
            raise aiohttp.ClientPayloadError("The answer is not HTTP") from error
        except aiohttp.ClientError:
            if not self._late:
                raise
        finally:
            timer.cancel()
            connection.close()  # Unless it was released.
        if self._late:
            raise aiohttp.SocketTimeoutError
        return self

    async def __aexit__(self, *_: object) -> None:
        pass

    async def text(self, encoding: str) -> str:
        return self._answer.decode(encoding)

    async def _exchange(self, protocol: ResponseHandler) -> None:
        protocol.set_response_params(read_until_eof=True)
        writer = StreamWriter(protocol, self._session.loop)
        await writer.write_headers(f"{self._method} {self._path} HTTP/1.1", self._sent)
        await writer.write(self._body, drain=False)
        head, body = await protocol.read()
        while head.code < _FINAL:
            head, body = await protocol.read()
        self.status, self.reason, self.headers = head.code, head.reason, head.headers
        self._answer = await body.read()

    def _give_up(self, protocol: ResponseHandler) -> None:
        """Losing its connection ends whatever the call is waiting for."""
        self._late = True
        if protocol.transport:
            protocol.transport.abort()

"""One kept connection to Discord's API, which carries a call at a time."""

import asyncio
from http import HTTPStatus
from typing import Any

import httptools
from aiohttp import ClientPayloadError, ServerDisconnectedError
from multidict import CIMultiDict

_FINAL = HTTPStatus.OK.value
"""Answers below this are interim."""


class Answer:
    """As much of aiohttp's response as discord.py reads."""

    def __init__(self) -> None:
        self.status, self.reason = 0, ""
        self.headers: CIMultiDict[str] = CIMultiDict()
        self.body = b""

    async def text(self, encoding: str) -> str:
        return self.body.decode(encoding, "replace")


class Line(asyncio.Protocol):
    """The parser calls the `on_` methods. The errors are aiohttp's, so callers know one set."""

    def __init__(self) -> None:
        self.open = True
        self._loop = asyncio.get_running_loop()
        self._parser = httptools.HttpResponseParser(self)
        self._asked: asyncio.Future[Answer] | None = None
        self._answer, self._parts = Answer(), list[bytes]()

    def ask(self, request: bytes) -> asyncio.Future[Answer]:
        answer = self._asked = self._loop.create_future()
        if self.usable:
            self._transport.write(request)
        else:
            self.cut()
        return answer

    @property
    def usable(self) -> bool:
        """One that the other end has left stays `open` for as long as it has bytes to send."""
        return self.open and not self._transport.is_closing()

    def cut(self, error: Exception | None = None) -> None:
        """Close it, and fail any call that it carries."""
        if self.open:
            self.open = False
            self._transport.abort()
        if asked := self._take_caller():
            asked.set_exception(error or ServerDisconnectedError())

    def connection_made(self, transport: Any) -> None:
        self._transport: asyncio.Transport = transport

    def data_received(self, data: bytes) -> None:
        try:
            self._parser.feed_data(data)
        except (httptools.HttpParserError, httptools.HttpParserUpgrade):
            self.cut(ClientPayloadError("The answer is not HTTP"))

    def connection_lost(self, exc: Exception | None) -> None:
        self.open, headers = False, self._answer.headers
        sized = "Content-Length" in headers or "Transfer-Encoding" in headers
        if self._answer.status and not sized and not exc:  # Such an answer ends by hanging up.
            self.on_message_complete()
        self.cut()
        del self._parser  # It refers to the line, and the collector seldom runs.

    def on_message_begin(self) -> None:
        if not self._asked:
            self.cut()  # What nobody asked for could be taken for the next call's answer.

    def on_status(self, reason: bytes) -> None:
        self._answer.reason += reason.decode("latin-1")

    def on_header(self, name: bytes, value: bytes) -> None:
        self._answer.headers.add(name.decode("latin-1"), value.decode("latin-1"))

    def on_headers_complete(self) -> None:
        self._answer.status = self._parser.get_status_code()

    def on_body(self, part: bytes) -> None:
        self._parts.append(part)

    def on_message_complete(self) -> None:
        answer = self._answer
        answer.body = b"".join(self._parts)
        self._answer, self._parts = Answer(), []
        if answer.status < _FINAL:
            return
        if asked := self._take_caller():
            asked.set_result(answer)
        if not self._parser.should_keep_alive():
            self.cut()

    def _take_caller(self) -> asyncio.Future[Answer] | None:
        asked, self._asked = self._asked, None
        return None if asked is None or asked.cancelled() else asked

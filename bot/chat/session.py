"""A shorter way than aiohttp's for the calls to Discord's API.

Its session prepares each for redirects, cookies, proxies and streams, which more than doubles the
cost of a call. These need none of that. discord.py's rate limits and retries stand above this.
"""

import secrets
from collections.abc import Awaitable, Mapping
from typing import Any
from urllib.parse import quote, urlencode

import aiohttp
from discord.http import Route
from yarl import URL

from bot.chat.line import Answer
from bot.chat.pool import Pool


class WholeForm:
    """In place of aiohttp's, which sends each part and boundary by itself at twice the cost.

    A file is given as bytes, as `patches.py` does, so discord.py's own `file=` will not do.
    """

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
    """What discord.py takes for aiohttp's session, which still serves the gateway."""

    def __init__(self, usual: aiohttp.ClientSession, agent: str) -> None:
        api = URL(Route.BASE)
        self._usual, self._pool = usual, Pool(api, usual.timeout)
        self._root = api.raw_path.removesuffix("/")
        self._always = {
            "Host": api.host_port_subcomponent,
            "User-Agent": agent,
            "Accept": "*/*",
            "Accept-Encoding": "identity",
        }

    def __getattr__(self, name: str) -> Any:
        return getattr(self._usual, name)

    def request(
        self,
        method: str,
        url: str,
        *,
        headers: Mapping[str, str],
        data: str | WholeForm | None = None,
        params: Mapping[str, object] | None = None,
        **_: None,
    ) -> "_Call":
        """discord.py has quoted all that comes from users in `url` and `headers`."""
        path = self._root + url.removeprefix(Route.BASE)
        if params:
            path += f"?{urlencode(params)}"
        sent: dict[str, object] = {**self._always, **headers}
        if isinstance(data, WholeForm):
            sent["Content-Type"], body = data.whole()
        else:
            body = (data or "").encode()
        if method != "GET":
            sent["Content-Length"] = len(body)
        head = "".join([f"{name}: {value}\r\n" for name, value in sent.items()])
        return _Call(self._pool, path, f"{method} {path} HTTP/1.1\r\n{head}\r\n".encode() + body)

    async def close(self) -> None:
        self._pool.close()
        await self._usual.close()


class _Call:
    """Entering it makes the call."""

    def __init__(self, pool: Pool, path: str, request: bytes) -> None:
        self._pool, self._path, self._request = pool, path, request

    def __aenter__(self) -> Awaitable[Answer]:
        return self._pool.call(self._path, self._request)

    async def __aexit__(self, *_: object) -> None:
        pass

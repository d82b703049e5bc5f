"""Calls to the API, against a server that answers in every way that HTTP allows."""

import asyncio
import gc
import socket
import weakref
from contextlib import asynccontextmanager, suppress
from functools import partial
from types import SimpleNamespace

import aiohttp
import pytest
from aiohttp import web
from discord.http import Route

from bot.chat import pool
from bot.chat.publisher.causes import describe
from bot.chat.session import Session, WholeForm

OK = b"HTTP/1.1 200 OK\r\n"
PLAIN = OK + b"Content-Length: 3\r\n\r\n\xe2\x99\xa0"
HANG = None


@asynccontextmanager
async def session_with(monkeypatch, server, at_once=1):
    """With room for one call at a time, so that a place which is not given back shows."""
    monkeypatch.setattr(pool, "SHARES", {"/": at_once})
    monkeypatch.setattr(Route, "BASE", f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}/v10")
    monkeypatch.setattr(pool, "_SWEEP_EVERY", 0.05)
    session = Session(aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(sock_read=1)), "Dealer")
    async with server:
        try:
            yield session
        finally:
            await session.close()


@asynccontextmanager
async def answered(monkeypatch, *answers, at_once=1):
    """Each answer is a list of what to send. It ends in HANG, or in b"" to hang up."""
    answers = list(answers)
    seen = SimpleNamespace(connections=0, asked=asyncio.Event(), left=asyncio.Event())

    class Server(asyncio.Protocol):
        def connection_made(self, transport):
            self.transport = transport
            seen.connections += 1

        def connection_lost(self, _):
            seen.left.set()

        def data_received(self, data):
            if data.endswith(b"{}"):
                seen.asked.set()
                for part in answers.pop(0):
                    if part:
                        self.transport.write(part)
                    elif part is not HANG:
                        self.transport.close()

    server = await asyncio.get_running_loop().create_server(Server, "127.0.0.1")
    async with session_with(monkeypatch, server, at_once) as session:
        yield session, seen


async def post(session, data="{}", **how):
    url = f"{Route.BASE}/channels/1"
    async with session.request("POST", url, data=data, headers={"X-Mine": "1"}, **how) as answer:
        return answer.status, await answer.text(encoding="utf-8")


@pytest.mark.parametrize(
    ("answer", "connections"),
    [
        ([PLAIN], 1),
        ([b"HTTP/1.1 103 Early Hints\r\n\r\n", PLAIN], 1),
        ([OK, b"Transfer-Encoding: chunked\r\n\r\n1\r\n\xe2\r\n2\r\n\x99\xa0\r\n0\r\n\r\n"], 1),
        ([PLAIN + b"HTTP/1.1 404 Stray\r\nX: "], 2),
        ([PLAIN + PLAIN.replace(b"200 OK", b"404 Stray")], 2),
        ([PLAIN + b"stray"], 2),
        ([PLAIN.replace(OK, OK + b"Connection: close\r\n")], 2),
        ([OK, "\r\n♠".encode(), b""], 2),
    ],
)
async def test_every_form_of_an_answer_reads_the_same(monkeypatch, answer, connections):
    async with answered(monkeypatch, answer, answer) as (session, seen):
        assert [await post(session), await post(session)] == [(200, "♠")] * 2
        assert seen.connections == connections


@pytest.mark.parametrize(
    ("answer", "error"),
    [
        ([b""], aiohttp.ServerDisconnectedError),
        ([OK, b""], aiohttp.ServerDisconnectedError),
        ([PLAIN[:-1], b""], aiohttp.ServerDisconnectedError),
        (
            [OK, b"Transfer-Encoding: chunked\r\n\r\n1\r\nx\r\n", b""],
            aiohttp.ServerDisconnectedError,
        ),
        ([b"SSH-2.0\r\n\r\n"], aiohttp.ClientPayloadError),
        ([HANG], aiohttp.SocketTimeoutError),
        ([PLAIN[:-1], HANG], aiohttp.SocketTimeoutError),
        ([OK, b"\r\nhalf", HANG], aiohttp.SocketTimeoutError),
    ],
)
async def test_a_bad_answer_fails_its_own_call_and_no_other(monkeypatch, answer, error):
    async with answered(monkeypatch, answer, [PLAIN]) as (session, seen):
        with pytest.raises(error):
            await post(session)
        assert (await post(session), seen.connections) == ((200, "♠"), 2)


async def test_the_answer_to_a_cancelled_call_reaches_no_other(monkeypatch):
    async with answered(monkeypatch, [HANG], [PLAIN]) as (session, seen):
        call = asyncio.create_task(post(session))
        await seen.asked.wait()
        call.cancel()
        assert (await post(session), seen.connections) == ((200, "♠"), 2)


@pytest.mark.parametrize("leaves", [False, True])
@pytest.mark.parametrize("refusal", [b"HTTP/1.1 413 Large\r\nContent-Length: 0\r\n\r\n", b""])
async def test_an_upload_that_is_not_read_ends_and_spoils_no_other(monkeypatch, refusal, leaves):
    monkeypatch.setattr(pool, "_SLOWEST_UPLOAD", 10**9)
    answers, transports = [refusal, PLAIN], []

    class Server(asyncio.Protocol):
        def connection_made(self, transport):
            transports.append(transport)

        def data_received(self, _):
            transports[-1].pause_reading()
            transports[-1].write(answers.pop(0))
            if leaves:
                transports[-1].write_eof()

    server = await asyncio.get_running_loop().create_server(Server, "127.0.0.1")
    async with session_with(monkeypatch, server) as session:
        (got,) = await asyncio.gather(post(session, "x" * 20_000_000), return_exceptions=True)
        after = await post(session)
        for transport in transports:
            transport.abort()
    assert got == (413, "") if refusal else isinstance(got, aiohttp.SocketTimeoutError)
    assert after == (200, "♠")


async def test_a_call_that_is_safe_to_repeat_outlives_a_dropped_connection(monkeypatch):
    async with answered(monkeypatch, [PLAIN], [b""], [PLAIN]) as (session, _):
        await post(session)
        async with session.request("PUT", Route.BASE, data="{}", headers={}) as answer:
            assert answer.status == 200


async def test_a_message_is_not_sent_twice_over_a_dropped_connection(monkeypatch):
    async with answered(monkeypatch, [PLAIN], [b""], [PLAIN]) as (session, seen):
        await post(session)
        with pytest.raises(aiohttp.ServerDisconnectedError):
            await post(session)
        assert seen.connections == 1


async def test_a_failed_connection_gives_its_place_back(monkeypatch):
    server = await asyncio.get_running_loop().create_server(asyncio.Protocol, "127.0.0.1")
    async with session_with(monkeypatch, server) as session:
        server.close()
        for _ in range(3):
            with pytest.raises(aiohttp.ClientConnectionError) as failed:
                await post(session)
    assert describe(failed.value) == "ConnectionRefusedError"


async def test_a_burst_of_connections_shares_a_lookup_and_a_failed_one_is_not_kept(monkeypatch):
    loop, lookups = asyncio.get_running_loop(), []
    usual = loop.getaddrinfo

    async def look_up(host, port, **how):
        lookups.append(host)
        if len(lookups) == 1:
            raise socket.gaierror
        return await usual(host, port, **how)

    async with answered(monkeypatch, *[[PLAIN]] * 5, at_once=5) as (session, seen):
        monkeypatch.setattr(loop, "getaddrinfo", look_up)
        failed = await asyncio.gather(*(post(session) for _ in range(5)), return_exceptions=True)
        assert [describe(error) for error in failed] == ["gaierror"] * 5
        await asyncio.sleep(2 * pool._SWEEP_EVERY)
        assert await asyncio.gather(*(post(session) for _ in range(5))) == [(200, "♠")] * 5
    assert (len(lookups), seen.connections) == (2, 5)


async def test_an_unused_connection_is_closed_and_freed_without_the_collector(monkeypatch):
    monkeypatch.setattr(pool, "_KEEP_FOR", 0)
    async with answered(monkeypatch, [PLAIN], [PLAIN]) as (session, seen):
        await post(session)
        line = weakref.ref(session._pool._idle[0])
        gc.disable()
        try:
            await seen.left.wait()
            assert line() is None
        finally:
            gc.enable()
        assert (await post(session), seen.connections) == ((200, "♠"), 2)


async def test_a_failed_call_is_freed_without_the_collector(monkeypatch):
    async with answered(monkeypatch, [PLAIN], [b""]) as (session, _):
        await post(session)
        line = weakref.ref(session._pool._idle[0])
        gc.disable()
        try:
            with suppress(aiohttp.ServerDisconnectedError):
                await post(session)
            await asyncio.sleep(2 * pool._SWEEP_EVERY)
            assert line() is None
        finally:
            gc.enable()


async def test_closing_ends_the_calls_in_flight_and_those_that_wait(monkeypatch):
    async with answered(monkeypatch, [HANG]) as (session, seen):
        calls = asyncio.gather(post(session), post(session), return_exceptions=True)
        await seen.asked.wait()
        await session.close()
        assert [type(error) for error in await calls] == [aiohttp.ServerDisconnectedError] * 2


async def test_a_call_without_a_body_says_so_as_servers_expect(monkeypatch):
    got = []

    async def take(request):
        got.append({name: request.headers.get(name) for name in ("Content-Length", "User-Agent")})
        assert request.headers["Accept-Encoding"] == "identity"
        return web.Response(status=204)

    server = await asyncio.get_running_loop().create_server(web.Server(take), "127.0.0.1")
    async with session_with(monkeypatch, server) as session:
        for method in "GET", "PUT":
            async with session.request(method, Route.BASE, headers={}) as answer:
                assert answer.status == 204
    assert got == [{"Content-Length": length, "User-Agent": "Dealer"} for length in (None, "0")]


async def test_an_upload_arrives_whole_with_its_headers_and_query(monkeypatch):
    data, got = bytes(range(256)) * 20_000, []

    async def take(request):
        got.append((request.path_qs, request.headers["X-Mine"], request.host))
        async for part in await request.multipart():
            got.append((part.name, part.filename, await part.read()))
        return web.Response(status=204)

    form = WholeForm()
    form.add_field("payload_json", '{"content": "♠"}')
    form.add_field("files[0]", data, filename="hands.txt")
    loop = asyncio.get_running_loop()
    request = partial(web.BaseRequest, loop=loop, client_max_size=10**7)
    serve = web.Server(take, request_factory=request)
    async with session_with(monkeypatch, await loop.create_server(serve, "127.0.0.1")) as session:
        assert await post(session, form, params={"wait": "1"}) == (204, "")
    assert got == [
        ("/v10/channels/1?wait=1", "1", Route.BASE.split("/")[2]),
        ("payload_json", None, '{"content": "♠"}'.encode()),
        ("files[0]", "hands.txt", data),
    ]

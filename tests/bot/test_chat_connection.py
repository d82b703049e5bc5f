"""However slow Discord gets, calls end and their number is bounded."""

import asyncio
import gc
import logging
import math
import weakref
from types import SimpleNamespace

import aiohttp
import pytest
from discord import utils
from discord.http import HTTPClient

from bot.chat import connection, patches, pool
from bot.chat.messages.payload import Payload
from bot.chat.publisher.mailboxes import Mailboxes
from bot.cli.run import _WithoutTokens
from data.store.opening import open_store
from tests.bot.rig import Room, clock_stops, dealing, plays_on, standin, together


def unanswered(discord, start=""):
    return [r for r in discord.requests if r.status is None and r.path.startswith(start)]


def shares(monkeypatch, answers, tokens, rest):
    sizes = dict(zip(pool.SHARES, (answers, tokens, rest), strict=True))
    monkeypatch.setattr(pool, "SHARES", sizes)


def hang(discord, method, path):
    return discord.inject(method, path, delay=3_600, times=math.inf)


async def test_a_call_that_hangs_is_given_up_and_a_quiet_gateway_is_kept(tmp_path, monkeypatch):
    monkeypatch.setattr(aiohttp.client, "DEFAULT_TIMEOUT", aiohttp.client.DEFAULT_TIMEOUT)
    monkeypatch.setattr(connection, "TIMEOUT", aiohttp.ClientTimeout(sock_read=2))

    async def hanging(room, path):
        table = await room.start()
        room.bury()
        press = room.actor(table).press(table, "Fold")
        fault = discord.inject("POST", path(press), delay=3_600)
        await plays_on(bot, room)
        assert fault.hits == 1

    async def a_late_edit_never_lands_last(room):
        table = await room.start()
        first = room.actor(table)
        (second,) = set(room.players) - {first}
        discord.inject("PATCH", f"{room.path}/*", delay=5)
        await first.slash(room.channel, "call")
        (edit,) = await room.until(lambda: unanswered(discord, f"{room.path}/"))
        await second.slash(room.channel, "check")
        await room.until(lambda: edit.status and table.deleted)
        assert "Board" in (await room.turn()).text
        await plays_on(bot, room, "Hand #1")

    async with standin(monkeypatch) as discord:
        one, two, three = Room(discord), Room(discord), Room(discord)
        async with dealing(discord, tmp_path) as bot:
            await asyncio.sleep(2.5)
            await together(
                hanging(one, lambda press: one.path),
                hanging(two, lambda press: f"/interactions/{press.id}/*"),
                a_late_edit_never_lands_last(three),
            )
        assert (discord.gateway.logins, discord.gateway.resumes) == (1, 0)


async def test_slow_panels_and_dms_leave_room_for_the_table(tmp_path, monkeypatch):
    monkeypatch.setattr("bot.chat.publisher.upkeep._AT_ONCE", 2)
    monkeypatch.setattr("bot.chat.publisher.direct._OPENED_AT_ONCE", 2)
    shares(monkeypatch, 6, 3, 3)
    async with standin(monkeypatch) as discord:
        room = Room(discord, players=6)
        hang(discord, "POST", "/webhooks/*")
        hang(discord, "POST", "/users/@me/channels")
        async with dealing(discord, tmp_path) as bot:
            await room.start()
            await plays_on(bot, room, "Hand #1")
            assert len(unanswered(discord, "/webhooks/")) == 2
            assert 1 <= len(unanswered(discord, "/users/")) <= 2


async def test_a_wait_to_open_dms_holds_up_none_that_are_open(tmp_path, monkeypatch):
    monkeypatch.setattr("bot.chat.publisher.direct._SENT_AT_ONCE", 1)
    async with standin(monkeypatch) as discord:
        regulars, newcomers = Room(discord), Room(discord)
        async with dealing(discord, tmp_path):
            await regulars.start()
            await regulars.until(lambda: all(who.dms for who in regulars.players))
            limit = discord.inject("POST", "/users/@me/channels", status=429, retry_after=3_600)
            await newcomers.start()
            await newcomers.until(lambda: limit.hits)
            await regulars.press("Fold")
            await regulars.until(lambda: all(len(who.dms) == 2 for who in regulars.players))


async def test_calls_that_hang_fill_their_own_share_and_no_other(tmp_path, monkeypatch):
    monkeypatch.setattr("discord.backoff.ExponentialBackoff.delay", lambda self: 0.05)
    monkeypatch.setattr(pool, "_QUEUE_FOR", 0.5)
    shares(monkeypatch, 8, 8, 2)
    async with standin(monkeypatch) as discord:
        rooms = [Room(discord) for _ in range(4)]
        async with dealing(discord, tmp_path) as bot:
            tables = [await room.start() for room in rooms]
            edits = hang(discord, "PATCH", "/channels/*")
            for room, table in zip(rooms, tables, strict=True):
                await room.actor(table).slash(room.channel, "call")
            await asyncio.gather(*(clock_stops(bot, room) for room in rooms))
            assert edits.hits == 2
            discord.gateway.drop()
            await rooms[0].until(lambda: discord.gateway.resumes)
            assert await rooms[0].players[0].slash(rooms[0].channel, "poker help").reply()


@pytest.mark.parametrize("path", ["interactions/12/aW5.t-e_r/callback", "webhooks/12/aW5.t-e_r"])
def test_the_log_holds_no_token_from_an_error(path):
    error = aiohttp.ConnectionTimeoutError(f"Connection timeout to host https://x/api/v10/{path}")
    record = logging.makeLogRecord({"msg": "Failed", "exc_info": (type(error), error, None)})
    assert _WithoutTokens().format(record).endswith(path.replace("aW5.t-e_r", "…"))


async def test_rate_limits_are_forgotten_once_they_have_run_out(monkeypatch):
    clock = SimpleNamespace(monotonic=lambda: 0)
    monkeypatch.setattr(patches, "time", clock)
    loop = asyncio.get_running_loop()
    http = HTTPClient(loop)
    connection.tune(http)
    http._global_over = asyncio.Event()
    http._global_over.set()
    names = ["over", "lately used", "still closed", "in flight"]
    over, _, closed, flying = map(http.get_ratelimit, names)
    over._last_request = closed._last_request = flying._last_request = loop.time() - 11
    closed.expires, flying.outgoing = loop.time() + 60, 1
    http.get_ratelimit("too soon to look")
    clock.monotonic = lambda: 10
    http._global_over.clear()
    http.get_ratelimit("all must wait")
    assert "over" in http._buckets
    http._global_over.set()
    http.get_ratelimit("new")
    assert [*http._buckets] == [*names[1:], "too soon to look", "all must wait", "new"]


async def test_an_upload_is_freed_without_the_collector():
    (file,) = patches._form({}, Payload(files=[("hands.txt", b"AsKs")]).uploads)[1]
    buffer = weakref.ref(file.fp)
    gc.disable()
    try:
        file.close()
        del file
        assert buffer() is None
    finally:
        gc.enable()


def test_half_an_emoji_from_discord_is_read_as_a_replacement_mark(monkeypatch):
    for name in "_to_json", "_from_json":
        monkeypatch.setattr(utils, name, getattr(utils, name))  # To be put back afterwards.
    patches.speed_up_encoding()
    read = utils._from_json(r'{"nick": "\ud83c\udccf \ud83cA", "typed": ["\udccf", "\\ud83c", 7]}')
    assert read == {"nick": "🃏 \ufffdA", "typed": ["\ufffd", r"\ud83c", 7]}


async def test_only_the_mailboxes_last_used_are_kept(tmp_path, monkeypatch):
    monkeypatch.setattr("bot.chat.publisher.mailboxes._MOST", 2)
    async with open_store(tmp_path / "omaha.db") as store:
        mailboxes = Mailboxes(store.read)
        for user in (1, 2):
            (await mailboxes.of(9, user)).closed = True
        closed = [(await mailboxes.of(9, user)).closed for user in (1, 3, 1, 2)]
        assert closed == [True, False, True, False]

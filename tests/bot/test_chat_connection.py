"""However slow Discord gets, calls end and their number is bounded."""

import asyncio
import math
from types import SimpleNamespace

import aiohttp
from discord.http import HTTPClient

from bot.chat import connection
from bot.chat.publisher.mailboxes import Mailboxes
from data.store import open_store
from tests.bot.rig import Room, dealing, plays_on, standin, together


def unanswered(discord, start=""):
    return [r for r in discord.requests if r.status is None and r.path.startswith(start)]


async def test_a_call_that_hangs_is_made_again_and_a_quiet_gateway_is_kept(tmp_path, monkeypatch):
    monkeypatch.setattr(aiohttp.client, "DEFAULT_TIMEOUT", aiohttp.client.DEFAULT_TIMEOUT)
    monkeypatch.setattr(connection, "TIMEOUT", aiohttp.ClientTimeout(sock_read=2))

    async def hanging(bot, room, method, path):
        table = await room.start()
        press = room.actor(table).press(table, "Fold")
        fault = discord.inject(method, path(press), delay=3_600)
        await plays_on(bot, room)
        assert fault.hits == 1

    async with standin(monkeypatch) as discord:
        one, two = Room(discord), Room(discord)
        async with dealing(discord, tmp_path) as bot:
            await asyncio.sleep(2.5)
            await together(
                hanging(bot, one, "POST", lambda press: one.path),
                hanging(bot, two, "POST", lambda press: f"/interactions/{press.id}/*"),
            )
        assert (discord.gateway.logins, discord.gateway.resumes) == (1, 0)


async def test_slow_panels_and_dms_leave_room_for_the_table(tmp_path, monkeypatch):
    monkeypatch.setattr("bot.chat.publisher.lane.WIDTH", 2)
    monkeypatch.setattr(connection, "MOST_CONNECTIONS", 6)
    async with standin(monkeypatch) as discord:
        room = Room(discord, players=6)
        discord.inject("POST", "/webhooks/*", delay=3_600, times=math.inf)
        discord.inject("POST", "/users/@me/channels", delay=3_600, times=math.inf)
        async with dealing(discord, tmp_path) as bot:
            await room.start()
            await plays_on(bot, room, "Hand #1")
            assert len(unanswered(discord, "/webhooks/")) == 2
            assert 1 <= len(unanswered(discord, "/users/")) <= 2


async def test_connections_are_bounded(tmp_path, monkeypatch):
    monkeypatch.setattr(connection, "MOST_CONNECTIONS", 5)
    async with standin(monkeypatch) as discord:
        room, at_once = Room(discord, players=20), []
        discord.inject(
            "POST",
            "/interactions/*",
            delay=0.2,
            times=math.inf,
            when=lambda _: at_once.append(len(unanswered(discord))) is None,
        )
        async with dealing(discord, tmp_path):
            await asyncio.gather(*(who.slash(room.channel, "poker help") for who in room.players))
        assert max(at_once) == 4  # The gateway has the fifth.


async def test_old_rate_limits_are_looked_through_once_a_minute(monkeypatch):
    clock, looks = SimpleNamespace(monotonic=lambda: 0), []
    monkeypatch.setattr(connection, "time", clock)
    monkeypatch.setattr(HTTPClient, "_try_clear_expired_ratelimits", looks.append)
    http = HTTPClient(asyncio.get_running_loop())
    connection.tune(http)
    for second in range(150):
        clock.monotonic = lambda second=second: second
        http.get_ratelimit(f"channel {second}")
    assert looks == [http, http]


async def test_only_the_mailboxes_last_used_are_kept(tmp_path, monkeypatch):
    monkeypatch.setattr("bot.chat.publisher.mailboxes._MOST", 2)
    async with open_store(tmp_path / "omaha.db") as store:
        mailboxes = Mailboxes(store.read)
        for user in (1, 2):
            (await mailboxes.of(9, user)).closed = True
        closed = [(await mailboxes.of(9, user)).closed for user in (1, 3, 1, 2)]
        assert closed == [True, False, True, False]

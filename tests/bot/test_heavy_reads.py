"""Exports and statistics take turns."""

import asyncio

from bot.house import heavy
from bot.house.heavy import HeavyReads
from tests.bot.rig import PATIENCE, Room, dealing, standin
from tests.club import club, text_of
from tests.refusals import refused


class Readers:
    def __init__(self):
        self.now, self.began, self.tasks, self._ends = 0, [], {}, {}
        self.reads = HeavyReads(lambda: self.now)

    async def ask(self, guild, *users):
        for user in users:
            self._ends[user] = asyncio.Event()
            self.tasks[user] = asyncio.create_task(self._read(guild, user))
        await asyncio.sleep(0)

    async def _read(self, guild, user):
        async with self.reads.turn(guild, user):
            self.began.append(user)
            await self._ends[user].wait()

    async def end(self, *users):
        for user in users:
            self._ends[user].set()
            await self.tasks[user]


async def test_a_busy_server_leaves_room_and_servers_take_turns():
    readers = Readers()
    await readers.ask(1, 10, 11, 12, 13)
    await readers.ask(2, 20, 21)
    await readers.ask(3, 30)
    assert readers.began == [10, 11, 20]
    await readers.end(10, 20, 11, 30, 21, 12, 13)
    assert readers.began == [10, 11, 20, 30, 21, 12, 13]


async def test_a_long_line_is_refused_at_once_and_the_rest_are_served():
    readers = Readers()
    await readers.ask(1, *range(53))
    with refused("busy"):
        await readers.tasks[52]
    await readers.end(*range(52))
    assert readers.began == [*range(52)]


async def test_one_person_cannot_read_without_a_pause():
    readers = Readers()
    for guild in range(20):
        await readers.ask(guild, 1)
        await readers.end(1)
    await readers.ask(1, 1, 2)
    with refused("many requests in a short time. Try again <t:30:R>"):
        await readers.tasks[1]
    readers.now = 30
    await readers.ask(1, 1)
    await readers.end(1, 2)
    assert readers.began == [1] * 20 + [2, 1]


async def test_a_wait_that_is_cancelled_or_too_long_frees_its_place(monkeypatch):
    readers = Readers()
    await readers.ask(1, 1, 2, 3)
    readers.tasks[3].cancel()
    monkeypatch.setattr(heavy, "LONGEST_WAIT", 0)
    await readers.ask(1, 4)
    with refused("busy"):
        await readers.tasks[4]
    monkeypatch.undo()
    await readers.ask(1, 3, 4)
    await readers.end(1, 2, 3, 4)
    assert readers.began == [1, 2, 3, 4]


async def test_a_read_that_follows_on_the_heels_of_the_last_is_served():
    readers = Readers()
    await readers.ask(1, 7)
    second = asyncio.create_task(readers._read(1, 7))
    await asyncio.sleep(0)
    assert readers.began == [7]
    await readers.end(7)
    await second
    assert readers.began == [7, 7]


async def test_every_heavy_command_shares_one_turn_a_person(tmp_path, monkeypatch):
    monkeypatch.setattr(heavy, "_OVERLAP", 0)
    async with club(tmp_path) as c:
        host = c.person("Host", host=True)
        await c.slash(host, "balance")
        commands = ("privacy export", "privacy show", "stats", "host export", "hand export")
        async with c.env.bot.services.house.heavy.turn(c.guild.id + 1, host.id):
            for name in commands:
                assert "still on its way" in text_of(await c.slash(host, name)), name
            assert "Your data" in text_of(await c.slash(c.person("Ann"), "privacy export"))


async def test_one_persons_flood_is_refused_while_a_crowd_is_served(tmp_path, monkeypatch):
    async with standin(monkeypatch) as discord:
        room = Room(discord, players=9)
        nuisance, *crowd = room.players
        async with dealing(discord, tmp_path):
            asked = [who.slash(room.channel, "privacy export") for who in [nuisance] * 40 + crowd]
            replies = await asyncio.gather(*(each.reply(PATIENCE) for each in asked))
    assert sum("still on its way" in reply.text for reply in replies[:40]) >= 20
    assert all(reply.attachments for reply in replies[40:])

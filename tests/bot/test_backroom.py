"""Long work in the bot's other processes."""

import asyncio
import json
import os
import signal
from concurrent.futures import BrokenExecutor
from pathlib import Path

import pytest

from bot import backroom
from tests.standin import BotProcess, StandIn


def children(pid):
    return [
        int(child)
        for task in Path(f"/proc/{pid}/task").iterdir()
        for child in (task / "children").read_text().split()
    ]


def lives(pid):
    stat = Path(f"/proc/{pid}/stat")
    return stat.exists() and stat.read_text().rpartition(")")[2].split()[0] != "Z"


async def test_a_worker_that_is_killed_is_replaced():
    with backroom.apart():
        first = await backroom.THINKING.run(os.getpid)
        assert first != os.getpid()
        assert await backroom.THINKING.run(os.nice, 0) == min(19, os.nice(0) + 10)
        with pytest.raises(BrokenExecutor):
            await backroom.THINKING.run(os.kill, first, signal.SIGKILL)
        second = await backroom.THINKING.run(os.getpid)
        assert second not in (first, os.getpid())
        os.kill(second, signal.SIGKILL)  # While it is idle, which must cost nobody their job.
        async with asyncio.timeout(30):
            while Path(f"/proc/{second}").exists():  # noqa: ASYNC110
                await asyncio.sleep(0.01)
        assert await backroom.THINKING.run(os.getpid) not in (second, os.getpid())


async def test_exports_give_way_to_everything_and_the_computers_do_not():
    with backroom.apart():
        assert await backroom.READING.run(os.sched_getscheduler, 0) == os.SCHED_IDLE
        assert await backroom.THINKING.run(os.sched_getscheduler, 0) == os.sched_getscheduler(0)


async def test_exports_are_made_by_a_worker_that_ends_with_the_bot(tmp_path):
    async with StandIn() as discord:
        guild = discord.add_guild()
        channel, host = guild.add_channel(), guild.add_member("Ann", manage_guild=True)
        async with BotProcess(discord, tmp_path / "omaha.db") as bot:
            await (await host.slash(channel, "host grant", player=host, chips="5")).reply()
            ledger = await (await host.slash(channel, "host export", what="ledger")).reply(30)
            copy = await (await host.slash(channel, "privacy export")).reply(30)
            assert b"Ann" in ledger.attachments[0].data
            assert json.loads(copy.attachments[0].data)["cases"][0]["act"] == "grant"
            workers = children(bot.pid)
            assert workers
            await bot.kill()
            async with asyncio.timeout(30):
                while any(map(lives, workers)):  # noqa: ASYNC110
                    await asyncio.sleep(0.05)

"""A signal ends the process, whatever it was doing."""

import asyncio
import signal

import pytest

from tests.standin import BotProcess, StandIn

DEAF = """
import asyncio, contextlib
from bot.chat.client import DealerBot
from bot.cli import main

async def connect(self):
    print("Connecting")
    with contextlib.suppress(asyncio.CancelledError):
        await asyncio.sleep(99)
    await asyncio.sleep(99)

async def close(self):
    print("Closing")
    await asyncio.sleep(99)

DealerBot.connect = connect
{}
main(["run"])
"""

IN_THE_BACKGROUND = """
import signal
from bot.cli import main

signal.signal(signal.SIGINT, signal.SIG_IGN)  # As a shell does for `&` in a script.
main(["demo", "--no-browser"])
"""


@pytest.mark.parametrize("stuck", ["", "DealerBot.close = close"])
async def test_a_swallowed_cancel_or_a_stuck_close_does_not_keep_the_bot_up(tmp_path, stuck):
    async with StandIn() as discord:
        bot = BotProcess(discord, tmp_path / "db", program=("-c", DEAF.format(stuck)))
        await bot.spawn()
        try:
            await discord.until(lambda: "Connecting" in bot.output, 60)
            if stuck:
                bot._process.send_signal(signal.SIGTERM)
                await discord.until(lambda: "Closing" in bot.output, 15)
            async with asyncio.timeout(15):
                assert await bot.terminate() == (1 if stuck else 0)
        finally:
            await bot.kill()


async def test_a_demo_in_the_background_stops_and_tidies_up(tmp_path):
    async with StandIn() as discord:
        program, env = ("-c", IN_THE_BACKGROUND), {"TMPDIR": str(tmp_path)}
        demo = BotProcess(discord, tmp_path / "db", program=program, env=env)
        await demo.spawn()
        try:
            await discord.until(lambda: "Your table is at" in demo.output, 60)
            assert await demo.terminate() == 0
        finally:
            await demo.kill()
    assert "Traceback" not in demo.output and not list(tmp_path.glob("omaha-demo-*"))

"""1,000 six-seat tables, each acting every five seconds, beside a bare discord.py bot.

The stand-in's rate limits and the bot's own pacing are off, so that every DM is sent too.
"""

import asyncio
import time
from pathlib import Path

from tests.benchmarks import archive
from tests.benchmarks.crowd import crowd
from tests.standin import Impossible, Unanswered

TABLES, SECONDS = 1_000, 60
HERE = Path(__file__).parent


async def measured(label, **how):
    async with crowd(TABLES, **how) as people:
        figures = await people.measure(SECONDS)
    print(f"{label}: {figures}", flush=True)
    return figures


async def restart():
    async with crowd(TABLES, ramp=20) as people:
        await people.bot.kill()
        started = time.monotonic()
        await people.bot.start()
        channel, players = people.tables[-1]
        while True:
            try:
                await (await players[0].slash(channel, "cards")).reply()
                break
            except (Impossible, Unanswered):
                await asyncio.sleep(0.05)
        print(f"Restart after SIGKILL: /cards is answered {time.monotonic() - started:.1f} s later")


async def run():
    floor = await measured("Bare bot", program=(str(HERE / "floor_bot.py"),))
    for label, how in {
        "Dealer": {},
        "Commits 5 ms slower": {"program": (str(HERE / "slow_disk_bot.py"),)},
        "A million hands stored": {"prepare": archive.build},
    }.items():
        figures = await measured(label, **how)
        print(f"  {figures.cpu_ms / floor.cpu_ms:.2f}× the bare bot's CPU", flush=True)
    await restart()


def main():
    asyncio.run(run())


if __name__ == "__main__":
    main()

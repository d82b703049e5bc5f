"""What one person's worst does to the answers at other servers' tables.

They have played every hand of the large database, and send as many commands as the bot allows.
"""

import asyncio
from contextlib import suppress
from itertools import cycle

from bot.house.limits import COMMANDS_A_MINUTE
from tests.benchmarks import archive
from tests.benchmarks.crowd import crowd
from tests.standin import Impossible, Unanswered

TABLES, SECONDS = (280, 400), 30
"""Presses wait for company only in the larger crowd, which adds to both times of a ratio."""
ABUSES = {
    "exports": [("privacy export", {}), ("hand export", {}), ("host export", {"what": "ledger"})],
    "odds of ranges": [("odds", {"hands": "AAxx random random random", "hi_lo": True})],
    "statistics": [("stats", {}), ("privacy show", {})],
    "lists and pictures": [
        *(("hand list", {"sort": "wins"}), ("hand show", {}), ("leaderboard", {})),
        *(("poker rules", {}), ("poker learn", {})),
    ],
    "tough practice": [("poker practice", {"level": "tough", "opponents": 9}), ("fold", {})],
}


async def pester(person, channel, commands):
    async def send(command, options):
        with suppress(Impossible, Unanswered):
            await person.slash(channel, command, **options)

    async with asyncio.TaskGroup() as group:
        for command, options in cycle(commands):
            group.create_task(send(command, options))
            await asyncio.sleep(60 / COMMANDS_A_MINUTE)


async def run(tables):
    homes = []

    async def prepare(database, discord):
        homes.append(discord.add_guild())
        await archive.build(database, homes[0].id)

    async with crowd(tables, every=2, ramp=40, prepare=prepare) as people:
        (home,) = homes
        person = home.add_member("Player 0", id=archive.REGULAR, manage_guild=True)
        channel = home.add_channel()
        for name, commands in ABUSES.items():
            calm = await people.measure(SECONDS)
            pestering = asyncio.create_task(pester(person, channel, commands))
            under = await people.measure(SECONDS)
            pestering.cancel()
            print(
                f"{tables} tables, {name}: median {calm.p50_ms:.1f} to {under.p50_ms:.1f} ms "
                f"({under.p50_ms / calm.p50_ms:.1f}×), 99th percentile {calm.p99_ms:.1f} to "
                f"{under.p99_ms:.1f} ms ({under.p99_ms / calm.p99_ms:.1f}×)",
                flush=True,
            )
            await asyncio.sleep(20)  # For the last export to end.


if __name__ == "__main__":
    for tables in TABLES:
        asyncio.run(run(tables))

"""A tournament in the real process, on the stand-in."""

import asyncio
import re

from data.audit.checks import audit
from data.store.sql import snapshot
from tests.standin import BotProcess, StandIn

# `omaha run`, without the pauses that are there for people to read the table, and as in a crowd.
HURRIED = (
    "-c",
    "from bot.dealer import beat; beat._CROWD = 0;"
    "from engine.table import play, transitions; transitions.FIRST_DEAL = 0.5;"
    "play.RUN_OUT_PAUSE = play.RESULT_STAYS = 0.1; play.reading_time = lambda deal: 0.2;"
    "from bot.chat.publisher import screen; screen._GLIMPSE = 0.1;"
    "transitions.reading_time = play.reading_time; from bot.cli import main; main(['run'])",
)


def turns(threads, people):
    """Each table that waits for somebody, with that player."""
    for thread in threads:
        message = thread.with_button("My cards")
        if message and " to act" in message.content:
            yield thread, people[message.mentions[0]]


async def test_twelve_players_at_two_tables_play_to_a_winner_through_a_sigkill(tmp_path):
    database = tmp_path / "omaha.db"
    async with StandIn() as discord:
        guild = discord.add_guild()
        channel, host = guild.add_channel(), guild.add_member("Host", manage_guild=True)
        people = {m.id: m for m in (guild.add_member(f"P{number}") for number in range(12))}
        async with BotProcess(discord, database, program=HURRIED) as bot:
            options = {"name": "Friday", "limit": "no-limit", "seats": 6, "field": 12}
            await host.slash(channel, "tournament create", **options)
            lobby = await channel.until(lambda: channel.with_button("Register"))
            await asyncio.gather(*(person.press(lobby, "Register") for person in people.values()))

            def result():
                return next((m for m in channel.messages() if "final standings" in m.text), None)

            actions = 0
            while not result():
                await discord.until(lambda: result() or any(turns(channel.threads, people)), 30)
                for thread, person in list(turns(channel.threads, people)):
                    pending = person.slash(thread, "allin")
                    actions += 1
                    if actions == 8:
                        await bot.kill()
                        await bot.start()
                        break
                    await pending
                await asyncio.sleep(0.02)

            assert actions > 8 and len(channel.threads) == 2 and "Traceback" not in bot.output
            rows = re.findall(r"\*\*(\d+)\w\w\*\* (P\d+)(?: · ([\d,]+))?", result().text)
            assert sorted(name for _, name, _ in rows) == sorted(p.name for p in people.values())
            assert [place for place, _, _ in rows].count("1") == 1 == len(result().pings)
            assert sum(int(prize.replace(",", "") or 0) for _, _, prize in rows) == 12_000
    async with snapshot(database) as db:
        assert await audit(db) == []

"""The operator's verbs, as real processes against the stand-in."""

import asyncio
import os
import pty
import socket
import sqlite3
import stat
import subprocess
import sys

import aiohttp
import pytest

from bot.cli import VERBS
from data.people import members, servers
from data.store.opening import open_store
from data.store.sql import snapshot
from tests.data.results import on_disk
from tests.night import FIRST_USER, GUILD, night
from tests.secrecy import CARD
from tests.standin import BotProcess, StandIn


async def omaha(discord, database, *arguments, **env):
    process = BotProcess(discord, database, program=("-m", "bot", *arguments), env=env)
    await process.spawn()
    return await process.wait(), process.output


async def seat_two(guild):
    channel = guild.add_channel()
    people = [guild.add_member(name) for name in ("Ann", "Bob")]
    await people[0].slash(channel, "poker open")
    for person in people:
        await person.slash(channel, "poker join")
    return channel, people


async def dealt(channel):
    return await channel.until(lambda: channel.with_button("Fold"), 20)


async def fold(channel, people):
    """Finish the hand in progress."""
    message = await dealt(channel)
    actor = next(person for person in people if person.mention in message.content)
    await actor.press(message, "Fold")
    await channel.until(lambda: "🏆" in message.content)


@pytest.mark.parametrize(
    ("env", "words"),
    [
        ({"DISCORD_TOKEN": ""}, "No bot token is set. Get one at https://discord.com/developers"),
        ({"DISCORD_TOKEN": "wrong"}, "Discord rejected the token. Get one at"),
        ({"DISCORD_TOKEN": "two words"}, "spaces or characters"),
        ({"OMAHA_API_URL": "http://127.0.0.1:9/api/v10"}, "Cannot reach Discord"),
    ],
)
async def test_run_says_in_one_line_why_it_cannot_start(tmp_path, env, words):
    async with StandIn() as discord:
        status, output = await omaha(discord, tmp_path / "db", "run", **env)
    assert status == 1
    assert words in output.splitlines()[-1]
    assert "Traceback" not in output


async def test_on_a_terminal_run_asks_for_the_token_and_keeps_it_private(tmp_path):
    async with StandIn() as discord:
        ours, theirs = pty.openpty()
        env = BotProcess(discord, tmp_path / "db", env={"DISCORD_TOKEN": ""})._environment()
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", "bot", "run"),
            **dict.fromkeys(("stdin", "stdout", "stderr"), theirs),
            env=env,
            cwd=tmp_path,
            start_new_session=True,
        )
        screen = bytearray()
        asyncio.get_running_loop().add_reader(ours, lambda: screen.extend(os.read(ours, 4096)))
        try:
            await discord.until(lambda: b"paste it here" in screen, 30)
            await asyncio.sleep(0.3)  # Hiding the echo drops what was typed before.
            os.write(ours, f"Bot {discord.token} \n".encode())
            await discord.until(lambda: b"permissions=309237763072" in screen, 30)
        finally:
            process.terminate()
            status = await process.wait()
            asyncio.get_running_loop().remove_reader(ours)
            os.close(ours)
            os.close(theirs)
        assert status == 0
        assert discord.token.encode() not in screen
        assert discord.token in (tmp_path / ".env").read_text()
        assert stat.S_IMODE((tmp_path / ".env").stat().st_mode) == 0o600


async def test_a_running_bot_is_watched_backed_up_and_restored(tmp_path):
    database, copy = tmp_path / "omaha.db", tmp_path / "copies" / "mid-hand.db"
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    async with StandIn() as discord, aiohttp.ClientSession(f"http://127.0.0.1:{port}") as http:
        guild = discord.add_guild()
        async with BotProcess(discord, database, env={"OMAHA_METRICS": str(port)}) as bot:
            channel, people = await seat_two(guild)
            status, output = await omaha(discord, database, "run")
            assert (status, output.count("\n")) == (1, 1)
            assert "Another Omaha Dealer" in output
            status, output = await omaha(discord, database, "doctor")
            assert (status, "A bot is running" in output, "PROBLEM" in output) == (0, True, False)

            await dealt(channel)
            cards = (await (await people[0].slash(channel, "cards")).reply()).content
            assert (await http.get("/health")).status == 200
            metrics = await (await http.get("/metrics")).text()
            assert "omaha_tables 1.0" in metrics
            assert "process_resident_memory_bytes" in metrics
            assert await omaha(discord, database, "backup", str(copy)) == (0, f"{copy}\n")
            assert (await omaha(discord, database, "backup", str(copy)))[0] == 1
            assert stat.S_IMODE(copy.stat().st_mode) == 0o600
            await fold(channel, people)
            await bot.kill()

            copy.rename(database)  # By hand, beside the log files of the killed process.
            seen = {message.id for message in channel.messages()}
            await bot.start()

            def new():
                return [message for message in channel.messages() if message.id not in seen]

            await channel.until(lambda: any("backup" in message.text for message in new()), 20)
            await channel.until(lambda: any("Fold" in message.buttons for message in new()), 30)
            assert "taken for a restored copy" in bot.output
            again = (await (await people[0].slash(channel, "cards")).reply()).content
            assert CARD.findall(again) != CARD.findall(cards)
            await fold(channel, people)
            assert await bot.terminate() == 0
        status, output = await omaha(discord, database, "audit")
        assert (status, "20,000 chips issued" in output) == (0, True)

        db = sqlite3.connect(database, isolation_level=None)
        db.execute("UPDATE accounts SET balance = balance + 1 WHERE kind = 'wallet' AND number = 1")
        db.execute("UPDATE game_tables SET state = json_set(state, '$.seats[0].stack', 1)")
        db.close()
        status, output = await omaha(discord, database, "audit")
        assert status == 1
        assert "wallet 1 holds 9,001" in output
        assert "but its account has 2,000" in output


async def test_doctor_says_how_to_mend(tmp_path):
    (database := tmp_path / "omaha.db").touch(0o644)
    async with StandIn() as discord:
        status, output = await omaha(discord, database, "doctor")
        assert status == 1
        assert "chmod 600" in output
        assert "The bot is on no server. Invite it: https://" in output
        guild = discord.add_guild("Club")
        guild.me.roles = []
        _, output = await omaha(discord, database, "doctor")
        assert "On 'Club' the bot lacks: embed links, attach files" in output
        assert "optional With Create Events the bot could list" in output
        assert "optional With Manage Roles the bot could pass" in output
        _, output = await omaha(discord, database, "doctor", DISCORD_TOKEN="wrong")
        assert "rejected the token" in output
        assert discord.gateway.logins == 0


async def test_verbs_that_only_read_create_no_database(tmp_path):
    async with StandIn() as discord:
        for verb in (["audit"], ["backup"], ["split", "2", str(tmp_path)]):
            status, output = await omaha(discord, tmp_path / "typo.db", *verb)
            assert (status, "There is no database" in output) == (1, True)
    assert not list(tmp_path.glob("*.db*"))


async def test_one_process_becomes_two_with_nothing_lost(tmp_path):
    database = tmp_path / "omaha.db"
    async with StandIn() as discord:
        guilds = [discord.add_guild(), discord.add_guild()]
        async with BotProcess(discord, database) as bot:
            tables = [await seat_two(guild) for guild in guilds]
            for channel, _ in tables:
                await dealt(channel)
            assert (await omaha(discord, database, "split", "2", str(tmp_path)))[0] == 1
            await bot.terminate()
        assert (await omaha(discord, database, "split", "2", str(tmp_path)))[0] == 0

        discord.shards = 2
        wrong = BotProcess(discord, tmp_path / "shard-0-of-2.db", shard_ids=[1])
        await wrong.spawn()
        assert (await wrong.wait(), wrong.output.count("\n")) == (1, 1)
        assert "only the servers of OMAHA_SHARD_COUNT=2 OMAHA_SHARD_IDS=0" in wrong.output
        # The second runs on the undivided file, where it must leave the other's server alone.
        files = [tmp_path / "shard-0-of-2.db", database]
        first, second = (BotProcess(discord, file, shard_ids=[n]) for n, file in enumerate(files))
        async with first, second:
            await discord.until(lambda: "Ready" in first.output and "Ready" in second.output)
            await asyncio.gather(*(fold(*table) for table in tables))
            await asyncio.gather(first.terminate(), second.terminate())

    for shard, guild in enumerate(guilds):
        async with snapshot(tmp_path / f"shard-{shard}-of-2.db") as db:
            assert await servers.removals(db) == {guild.id: None}
            assert (await members.find(db, guild.id, tables[shard][1][0].id)).wallet == 9_000
        async with snapshot(files[shard]) as db:
            assert await db.rows("SELECT guild_id, number FROM hands") == [(guild.id, 1)]
        assert (await omaha(discord, files[shard], "audit"))[0] == 0
    async with snapshot(database) as db:
        assert await servers.removals(db) == {guild.id: None for guild in guilds}


async def test_forget_deletes_a_person_wherever_no_game_names_them(tmp_path):
    user = FIRST_USER
    async with night(tmp_path) as n:
        await n.create()
        await n.enter(user)
        for guild in (2, 3):
            await members.enrol(n.store, guild, user, "Ann", "ann", n.now)

    async def known():
        async with snapshot(n.store.path) as db:
            return [guild for guild in (GUILD, 2, 3) if await members.find(db, guild, user)]

    async with StandIn() as discord:
        assert (await omaha(discord, n.store.path, "forget", str(user), "--server", "2"))[0] == 0
        assert await known() == [GUILD, 3]
        status, output = await omaha(discord, n.store.path, "forget", str(user))
    assert status == 1 and f"still names them on server {GUILD}," in output
    assert await known() == [GUILD] and await n.faults() == []


async def test_forget_leaves_no_byte_or_says_that_a_reader_kept_some(tmp_path):
    async with open_store(database := tmp_path / "omaha.db") as store:
        await members.enrol(store, GUILD, 7, "Zebulon", "zeb", 0)
    async with StandIn() as discord:
        async with snapshot(database) as backup:
            await backup.rows("SELECT * FROM members")
            status, output = await omaha(discord, database, "forget", "7")
        assert status == 1 and "on 1 server" in output and "Old copies are still" in output
        assert (await omaha(discord, database, "forget", "7"))[0] == 0
    assert b"Zebulon" not in on_disk(database)


def test_help_lists_every_verb_and_imports_none():
    command = [sys.executable, "-X", "importtime", "-m", "bot", "--help"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    assert [line.split()[0] for line in done.stdout.split("Commands:\n")[1].splitlines()] == [
        *VERBS
    ]
    assert "discord" not in done.stderr and "numpy" not in done.stderr

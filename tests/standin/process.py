"""A bot in a process of its own, pointed at the stand-in. Its figures come from Linux's /proc."""

import asyncio
import os
import signal
import sys
from pathlib import Path
from urllib.parse import urlsplit

_HERE = Path(__file__).parent
OMAHA_RUN = ("-m", "bot", "run")
BARE_BOT = (str(_HERE / "bare_bot.py"),)


class BotProcess:
    """`async with` starts it and waits until it is ready; on the way out it is killed.

    It runs in the database's folder and inherits no settings, so no real token can reach it.
    `shard_ids` gives it some of the stand-in's shards. `output` holds all that it ever printed.
    """

    def __init__(self, discord, database, *, program=OMAHA_RUN, shard_ids=None, env=None):
        self.discord = discord
        self.database = Path(database).absolute()
        self.program = program
        self.shard_ids = shard_ids
        self.env = env or {}
        self._process = None
        self._printed = bytearray()

    async def __aenter__(self):
        try:
            await self.start()
        except BaseException:
            await self.kill()
            raise
        return self

    async def __aexit__(self, _kind, error, _traceback):
        await self.kill()
        if error:
            error.add_note(f"The bot printed:\n{self.output[-6000:]}")

    @property
    def pid(self):
        return self._process.pid

    @property
    def running(self):
        return self._process is not None and self._process.returncode is None

    @property
    def output(self):
        return self._printed.decode(errors="replace")

    @property
    def cpu_seconds(self):
        """User and system time of all its threads."""
        fields = Path(f"/proc/{self.pid}/stat").read_text().rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")

    @property
    def rss_bytes(self):
        pages = int(Path(f"/proc/{self.pid}/statm").read_text().split()[1])
        return pages * os.sysconf("SC_PAGE_SIZE")

    async def start(self):
        await self.spawn()
        await self.wait_ready()

    async def spawn(self):
        """Start it without waiting, for a run that is expected to fail."""
        assert not self.running, "It is running already"
        self._logins_before = self.discord.gateway.logins
        self._process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-u", *self.program),
            env=self._environment(),
            cwd=self.database.parent,
            stdin=asyncio.subprocess.DEVNULL,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.STDOUT,
        )
        self._reader = asyncio.create_task(self._read(self._process.stdout))

    async def wait_ready(self, seconds=60):
        """Until commands are synced and each of its shards has logged in."""
        try:
            await self.discord.until(lambda: self._ready() or not self.running, seconds)
        except TimeoutError as error:
            error.add_note(f"The bot printed:\n{self.output[-6000:]}")
            raise
        if not self.running:
            raise AssertionError(f"The bot exited with {await self.wait()}:\n{self.output}")

    async def wait(self, seconds=30):
        """Its exit status, once it has ended and all its output is in."""
        async with asyncio.timeout(seconds):
            await asyncio.shield(self._reader)
            return await self._process.wait()

    async def kill(self):
        return await self._end(signal.SIGKILL)

    async def terminate(self):
        return await self._end(signal.SIGTERM)

    async def _end(self, how):
        if self._process is None:
            return None
        if self.running:
            self._process.send_signal(how)
        return await self.wait()

    async def _read(self, stream):
        while chunk := await stream.read(65536):
            self._printed += chunk

    def _ready(self):
        sessions = self.discord.gateway.connected()
        fresh = {session.shard for session in sessions if session.login > self._logins_before}
        return self.discord.commands and fresh >= set(self.shard_ids or range(self.discord.shards))

    def _environment(self):
        env = {
            "PYTHONPATH": str(_HERE.parent.parent),
            "HOME": str(self.database.parent),
            "DISCORD_TOKEN": self.discord.token,
            "OMAHA_DB": str(self.database),
            "OMAHA_API_URL": self.discord.api_url,
            "OMAHA_GATEWAY_URL": self.discord.gateway_url,
        }
        if self.shard_ids:
            env["OMAHA_SHARD_COUNT"] = str(self.discord.shards)
            env["OMAHA_SHARD_IDS"] = ",".join(map(str, self.shard_ids))
        env |= self.env
        for name in ("OMAHA_API_URL", "OMAHA_GATEWAY_URL"):
            if urlsplit(env[name]).hostname != "127.0.0.1":
                raise ValueError(f"{name} must be on 127.0.0.1, not {env[name]!r}")
        return env

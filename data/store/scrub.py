"""Clearing the files of the bytes that deleted rows leave behind.

`secure_delete` zeroes a row where it stands, and misses two kinds of copy. The write-ahead log
keeps each earlier state of the row's page. And when SQLite rebuilds a page to move rows to its
neighbours, it leaves the old bytes in the unused middle.
"""

import asyncio
import logging
import sqlite3
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path

import aiosqlite

from data.store.sql import Reader, connect

log = logging.getLogger(__name__)

DELAY = 30
"""Seconds from a deletion to its scrub, which later ones share, and between tries."""

_PATIENCE = 0.02
"""Seconds to wait for readers: enough for a table's, while a backup must hold up nobody."""
_NAMING_PEOPLE = (
    "members",
    "cases",
    "bans",
    "games",
    "game_tables",
    "restored_people",
    "departures",
    "panels",
)
_LOG = "log"
_STEPS = (*_NAMING_PEOPLE, _LOG)
# Foreign keys are off, so that nothing cascades. The last step syncs the log and empties it.
_SET_UP = (
    "PRAGMA foreign_keys = OFF; PRAGMA secure_delete = ON; PRAGMA temp_store = MEMORY;"
    " PRAGMA cache_size = -16000; PRAGMA synchronous = NORMAL; PRAGMA wal_autocheckpoint = 0;"
)
# An emptied table's pages are zeroed whole. `committed` is the same file, attached again: like any
# other reader, it has the rows until the commit.
_REWRITE = "BEGIN; DELETE FROM main.{0}; INSERT INTO main.{0} SELECT * FROM committed.{0}; COMMIT;"


class Scrubber:
    def __init__(
        self, path: Path, writing: asyncio.Lock, first: Callable[[], Awaitable[None]]
    ) -> None:
        self._first = first
        """Called before each round, in the writer's turn."""
        self._path = path
        self._writing = writing
        # All is due at first, as the last process may have died between a deletion and its scrub.
        self._steps = list(_STEPS)
        self._damaged = False
        self._scrubbing = asyncio.Lock()
        self._timer: asyncio.TimerHandle | None = None
        self._task: asyncio.Task[bool] | None = None

    def skip(self) -> None:
        """For a database that has only just been made."""
        self._steps = []

    @contextmanager
    def afterwards(self) -> Iterator[None]:
        """Scrub soon after the block, however it ends: a failed commit may have landed."""
        try:
            yield
        finally:
            self._steps = list(_STEPS)
            self._soon()

    async def now(self) -> bool:
        """Whether the files are clean. While a reader or the disk prevents it, it tries again."""
        try:
            async with self._scrubbing:
                while self._steps and await self._step():
                    pass
        except sqlite3.Error as error:
            log.warning("Cannot clear deleted data from the database's files: %s", error)
        if self._steps:
            self._soon()
        return not self._steps and not self._damaged

    async def close(self) -> None:
        if self._task:
            await asyncio.wait([self._task])
        await self.now()
        if self._timer:
            self._timer.cancel()

    async def _step(self) -> bool:
        steps = self._steps  # A deletion meanwhile starts a new list.
        if steps[0] == _STEPS[0]:
            async with self._writing:
                await self._first()
        async with connect(self._path, timeout=_PATIENCE) as connection:
            if steps[0] != _LOG:
                await self._rewrite(connection, steps[0])
            else:
                async with self._turn(connection):
                    if await Reader(connection).value("PRAGMA wal_checkpoint(TRUNCATE)"):
                        return False
        del steps[0]
        return True

    async def _rewrite(self, connection: aiosqlite.Connection, table: str) -> None:
        """A damaged table is left alone: writing it afresh would drop the rows that are hidden."""
        try:
            verdict = await Reader(connection).value(f"PRAGMA integrity_check({table})")
        except sqlite3.OperationalError:
            raise
        except sqlite3.DatabaseError as error:
            verdict = str(error)
        if verdict != "ok":
            self._damaged = True
            log.error("The table %s is damaged, so it is not scrubbed. Run `omaha audit`", table)
            return
        await connection.executescript(_SET_UP)
        await connection.execute("ATTACH ? AS committed", (str(self._path.resolve()),))
        async with self._turn(connection):
            await connection.executescript(_REWRITE.format(table))

    @asynccontextmanager
    async def _turn(self, connection: aiosqlite.Connection) -> AsyncIterator[None]:
        """The writer's. However the block ends, the connection has let go of the file by then."""
        async with self._writing:
            try:
                yield
            finally:
                await connection.rollback()

    def _soon(self) -> None:
        self._timer = self._timer or asyncio.get_running_loop().call_later(DELAY, self._start)

    def _start(self) -> None:
        self._timer = None
        self._task = asyncio.create_task(self.now())

"""The handles through which the rest of `data` runs its SQL."""

from collections.abc import AsyncIterator, Iterable, Mapping, Sequence
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any, TypeAlias

import aiosqlite

from engine.errors import Diagnostic

Row: TypeAlias = Any
Parameters: TypeAlias = Sequence[Any] | Mapping[str, Any]
_Unsent: TypeAlias = dict[str, list[Parameters]]


class DatabaseRefused(Diagnostic):
    """The file cannot be used as it is. The text is one line for the operator."""


class Reader:
    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._connection = connection

    async def rows(self, sql: str, parameters: Parameters = ()) -> list[Row]:
        return list(await self._connection.execute_fetchall(sql, parameters))

    async def row(self, sql: str, parameters: Parameters = ()) -> Row:
        """The only row, or None."""
        rows = await self.rows(sql, parameters)
        return rows[0] if rows else None

    async def value(self, sql: str, parameters: Parameters = ()) -> Any:
        row = await self.row(sql, parameters)
        return None if row is None else row[0]

    async def stream(self, sql: str, parameters: Parameters = ()) -> AsyncIterator[Row]:
        """Rows without holding them all. Use it on a snapshot, as it pins the connection's view."""
        async with self._connection.execute(sql, parameters) as cursor:
            while rows := await cursor.fetchmany(256):
                for row in rows:
                    yield row


class Transaction(Reader):
    """Handed out by `Store.write` alone, so nothing can be written outside a transaction.

    It serves several jobs in turn, each all or nothing.
    """

    def __init__(self, connection: aiosqlite.Connection) -> None:
        super().__init__(connection)
        self._earlier: _Unsent = {}
        self._own: _Unsent = {}
        self._has_savepoint = False
        self._changes_before = connection.total_changes

    async def rows(self, sql: str, parameters: Parameters = ()) -> list[Row]:
        await self._catch_up()
        return await super().rows(sql, parameters)

    async def run(self, sql: str, parameters: Parameters = ()) -> None:
        await self.rows(sql, parameters)

    async def run_many(self, sql: str, rows: Iterable[Parameters]) -> None:
        if rows := list(rows):
            await self._catch_up()
            await self._connection.executemany(sql, rows)

    def put(self, sql: str, row: Parameters) -> None:
        """A write that only the disk can refuse. It is sent before the next other statement.

        Each trip to SQLite's thread is a wait, and this way many tables' actions share one.
        """
        self._own.setdefault(sql, []).append(row)

    def keep_job(self) -> None:
        for sql, rows in self._own.items():
            self._earlier.setdefault(sql, []).extend(rows)
        self._own, self._has_savepoint = {}, False

    async def undo_job(self) -> None:
        if self._has_savepoint:
            await self._connection.execute_fetchall("ROLLBACK TO job")
        self._own, self._has_savepoint = {}, False

    @property
    def has_work(self) -> bool:
        return bool(self._earlier) or self._connection.total_changes != self._changes_before

    async def commit(self) -> None:
        await self._send(self._earlier)
        await self._connection.commit()

    async def _catch_up(self) -> None:
        if not self._has_savepoint:
            await self._send(self._earlier)
            await self._connection.execute_fetchall("SAVEPOINT job")
            self._has_savepoint = True
        await self._send(self._own)

    async def _send(self, unsent: _Unsent) -> None:
        for sql, rows in unsent.items():
            await self._connection.executemany(sql, rows)
        unsent.clear()


def connect_read_only(path: Path) -> aiosqlite.Connection:
    # SQLite before 3.51.3 can lose WAL pages if a second connection writes or checkpoints.
    return aiosqlite.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True, isolation_level=None)


@asynccontextmanager
async def snapshot(path: Path) -> AsyncIterator[Reader]:
    """One consistent view on a connection of its own, for long reads. Safe while the bot runs."""
    async with connect_read_only(path) as connection:
        await connection.execute("BEGIN")
        yield Reader(connection)

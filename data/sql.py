"""The handles through which the rest of `data` runs its SQL."""

from collections.abc import AsyncIterator, Iterable, Mapping, Sequence
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any, TypeAlias

import aiosqlite

from engine.errors import Refusal

Row: TypeAlias = Any
Parameters: TypeAlias = Sequence[Any] | Mapping[str, Any]


class DatabaseRefused(Refusal):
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
    """Handed out by `Store.write` alone, so nothing can be written outside a transaction."""

    async def run(self, sql: str, parameters: Parameters = ()) -> None:
        await self._connection.execute_fetchall(sql, parameters)

    async def run_many(self, sql: str, rows: Iterable[Parameters]) -> None:
        if rows := list(rows):
            await self._connection.executemany(sql, rows)


def connect_read_only(path: Path) -> aiosqlite.Connection:
    # SQLite before 3.51.3 can lose WAL pages if a second connection writes or checkpoints.
    return aiosqlite.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True, isolation_level=None)


@asynccontextmanager
async def snapshot(path: Path) -> AsyncIterator[Reader]:
    """One consistent view on a connection of its own, for long reads. Safe while the bot runs."""
    async with connect_read_only(path) as connection:
        await connection.execute("BEGIN")
        yield Reader(connection)

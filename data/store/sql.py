"""The handles through which the rest of `data` runs its SQL."""

import sqlite3
from collections.abc import AsyncIterator, Callable, Iterable, Mapping, Sequence
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any, TypeAlias, TypeVar

import aiosqlite

from engine.errors import Diagnostic

T = TypeVar("T")
Row: TypeAlias = Any
Parameters: TypeAlias = Sequence[Any] | Mapping[str, Any]
Statement: TypeAlias = tuple[str, Parameters]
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
        self.leaves_chores = False
        """Set by a job that has stored the rest of its work for later commits."""

    async def rows(self, sql: str, parameters: Parameters = ()) -> list[Row]:
        def ask(db: sqlite3.Connection) -> list[Row]:
            self._catch_up(db)
            return db.execute(sql, parameters).fetchall()

        return await in_one_trip(self._connection, ask)

    async def run(self, sql: str, parameters: Parameters = ()) -> None:
        await self.rows(sql, parameters)

    async def run_many(self, sql: str, rows: Iterable[Parameters]) -> None:
        def run(db: sqlite3.Connection) -> None:
            self._catch_up(db)
            db.executemany(sql, rows)

        if rows := list(rows):
            await in_one_trip(self._connection, run)

    async def run_all(self, statements: Sequence[Statement]) -> None:
        """In their order, and in one trip to SQLite's thread."""

        def run(db: sqlite3.Connection) -> None:
            self._catch_up(db)
            for statement in statements:
                db.execute(*statement)

        if statements:
            await in_one_trip(self._connection, run)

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
        def commit(db: sqlite3.Connection) -> None:
            _send(db, self._earlier)
            db.commit()

        await in_one_trip(self._connection, commit)

    def _catch_up(self, db: sqlite3.Connection) -> None:
        if not self._has_savepoint:
            _send(db, self._earlier)
            db.execute("SAVEPOINT job")
            self._has_savepoint = True
        _send(db, self._own)


def _send(db: sqlite3.Connection, unsent: _Unsent) -> None:
    for sql, rows in unsent.items():
        db.executemany(sql, rows)
    unsent.clear()


async def in_one_trip(
    connection: aiosqlite.Connection, work: Callable[[sqlite3.Connection], T]
) -> T:
    """Several statements on SQLite's thread. A trip there costs more than most of them do.

    aiosqlite has no public way to do this, so check it at an upgrade.
    """
    result: T = await connection._execute(work, connection._conn)  # type: ignore[no-untyped-call]
    return result


def connect(path: Path, **how: Any) -> aiosqlite.Connection:
    """In full, or SQLite would read names like `file:x` and `:memory:` as something else."""
    return aiosqlite.connect(path.resolve(), **how)


def connect_read_only(path: Path) -> aiosqlite.Connection:
    # SQLite before 3.51.3 can lose WAL pages if a second connection writes or checkpoints.
    return aiosqlite.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True, isolation_level=None)


@asynccontextmanager
async def snapshot(path: Path) -> AsyncIterator[Reader]:
    """One consistent view on a connection of its own, for long reads. Safe while the bot runs."""
    async with connect_read_only(path) as connection:
        await connection.execute("BEGIN")
        yield Reader(connection)

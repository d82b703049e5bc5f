"""The database as a file: who may open it, its numbered migrations, and backups."""

import os
import sqlite3
import tempfile
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from importlib.resources import files
from pathlib import Path

import aiosqlite
import filelock

from data.store import copies
from data.store.sql import (
    DatabaseRefused,
    Reader,
    Transaction,
    connect,
    connect_read_only,
    snapshot,
)
from data.store.witness import beside

APPLICATION_ID = int.from_bytes(b"OMAH")
MIGRATIONS = sorted(
    files("data.store").joinpath("migrations").iterdir(), key=lambda file: file.name
)


class Empty(DatabaseRefused):
    """The file has no database in it yet."""


def check_sqlite() -> None:
    if sqlite3.sqlite_version_info < (3, 37):  # For STRICT tables.
        has = ".".join(map(str, sqlite3.sqlite_version_info))
        raise DatabaseRefused(
            f"Omaha Dealer needs SQLite 3.37 or newer, and this Python has {has}. "
            "Install a newer Python, or use the Docker image."
        )


def lock_for(path: Path) -> filelock.BaseFileLock:
    return filelock.FileLock(beside(path, ".lock"), timeout=0, mode=0o600)


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Keep other processes from writing to the database, which need not exist yet."""
    check_sqlite()
    path.parent.mkdir(0o700, parents=True, exist_ok=True)
    try:
        held = lock_for(path).acquire()
    except filelock.Timeout:
        raise DatabaseRefused(f"Another Omaha Dealer is using {path}. Stop it first.") from None
    with held:
        copies.set_stale_log_aside(path)
        yield


async def check_sound(db: Reader, path: Path) -> None:
    try:
        verdict = await db.value("PRAGMA integrity_check(1)")
    except sqlite3.OperationalError:
        raise
    except sqlite3.DatabaseError as error:
        verdict = str(error)
    if verdict != "ok":
        raise DatabaseRefused(f"{path} is damaged ({verdict.splitlines()[-1]}).")


async def version_of(db: Reader, path: Path) -> int:
    """How many migrations the database has had. Refuses one that is not ours to open."""
    version: int = await db.value("PRAGMA user_version")
    ours = await db.value("PRAGMA application_id") == APPLICATION_ID
    if not ours and (version or await db.value("SELECT count(*) FROM sqlite_schema")):
        raise DatabaseRefused(f"{path} belongs to another program. Point OMAHA_DB elsewhere.")
    if version > len(MIGRATIONS):
        raise DatabaseRefused(
            f"{path} was written by a newer Omaha Dealer (schema {version}; this one knows "
            f"{len(MIGRATIONS)}). Upgrade the bot, or restore a backup."
        )
    return version


async def touch(tx: Transaction) -> None:
    """Change nothing, but make the commit write to the disk. SQLite skips an idle UPDATE."""
    await tx.run(f"PRAGMA application_id = {APPLICATION_ID}")


async def migrate(connection: aiosqlite.Connection, path: Path, version: int) -> None:
    if 0 < version < len(MIGRATIONS):
        copy = path.with_name(f"{path.name}.schema-{version}.bak")
        copy.unlink(missing_ok=True)
        await back_up(path, copy, even_if_damaged=True)
    await _upgrade(connection, version)


async def _upgrade(connection: aiosqlite.Connection, version: int) -> None:
    for migration in MIGRATIONS[version:]:
        await connection.executescript(migration.read_text(encoding="utf-8"))


async def back_up(path: Path, target: Path, *, even_if_damaged: bool = False) -> None:
    """Write a consistent copy to a new file."""
    with new_file(target) as partial:
        async with connect_read_only(path) as source, connect(partial) as copy:
            await source.backup(copy)
            if not even_if_damaged:
                await check_sound(Reader(copy), path)


def sync(path: Path) -> None:
    with path.open("r+b") as file:
        os.fsync(file.fileno())


@contextmanager
def new_file(target: Path) -> Iterator[Path]:
    """A private file to fill, which takes the target's name only once it is whole."""
    if target.exists():
        raise DatabaseRefused(f"{target} already exists. Choose another name.")
    partial = target.with_name(f"{target.name}.partial")
    try:
        target.parent.mkdir(0o700, parents=True, exist_ok=True)
        partial.unlink(missing_ok=True)
        partial.touch(0o600)
        yield partial
        sync(partial)
        partial.rename(target)
    except (OSError, sqlite3.Error) as error:
        raise DatabaseRefused(f"Cannot write {target}: {error}.") from error
    finally:
        with suppress(OSError):
            partial.unlink()


@asynccontextmanager
async def inspecting(path: Path, *, as_it_is: bool = False) -> AsyncIterator[Reader]:
    """A snapshot for the command line, which neither creates nor changes a database.

    Unless `as_it_is`, an older schema is read through an upgraded copy, so no query need know it.
    """
    check_sqlite()
    if not path.is_file():
        raise DatabaseRefused(f"There is no database at {path}. `omaha run` creates it.")
    try:
        if copies.log_is_stale(path):
            with lock_for(path):
                copies.set_stale_log_aside(path)
    except filelock.Timeout:
        pass  # A running bot's log is its own.
    except (OSError, sqlite3.Error) as error:
        raise DatabaseRefused(f"Cannot read {path}: {error}.") from error
    try:
        async with snapshot(path) as db:
            if not (version := await version_of(db, path)):
                raise Empty(f"{path} is empty: it holds no database.")
            if as_it_is or version == len(MIGRATIONS):
                yield db
                return
        async with _upgraded_copy(path, version) as db:
            yield db
    except sqlite3.DatabaseError as error:
        raise DatabaseRefused(f"Cannot read {path}: {error}.") from error


@asynccontextmanager
async def _upgraded_copy(path: Path, version: int) -> AsyncIterator[Reader]:
    try:
        # Beside the original, as it holds the same decks and needs as much room.
        scratch = tempfile.TemporaryDirectory(".partial", dir=path.resolve().parent)
    except OSError as error:
        raise DatabaseRefused(f"Cannot upgrade a copy of {path} to read it: {error}.") from error
    with scratch as folder:
        copy = Path(folder) / path.name
        async with connect_read_only(path) as source, connect(copy) as connection:
            await connection.execute("PRAGMA synchronous = OFF")
            await source.backup(connection)
            await _upgrade(connection, version)
        async with snapshot(copy) as db:
            yield db

"""Numbered migrations, and the copy that is taken before them."""

import sqlite3
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from importlib.resources import files
from pathlib import Path

import aiosqlite

from data.sql import DatabaseRefused, Reader, Transaction, connect_read_only, snapshot

APPLICATION_ID = int.from_bytes(b"OMAH")
MIGRATIONS = sorted(files("data").joinpath("migrations").iterdir(), key=lambda file: file.name)
OLDEST_READABLE = 4
"""An older schema has to be migrated even to be audited or exported."""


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
        await back_up(path, copy)
    for migration in MIGRATIONS[version:]:
        await connection.executescript(migration.read_text(encoding="utf-8"))


async def back_up(path: Path, target: Path) -> None:
    """Write a consistent copy to a new file."""
    with new_file(target) as partial:
        async with connect_read_only(path) as source, aiosqlite.connect(partial) as copy:
            await source.backup(copy)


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
        partial.rename(target)
    except (OSError, sqlite3.Error) as error:
        with suppress(OSError):
            partial.unlink()
        raise DatabaseRefused(f"Cannot write {target}: {error}.") from error


@asynccontextmanager
async def inspecting(path: Path, *, any_version: bool = False) -> AsyncIterator[Reader]:
    """A snapshot for the command line, which neither creates nor migrates a database."""
    if not path.is_file():
        raise DatabaseRefused(f"There is no database at {path}. `omaha run` creates it.")
    try:
        async with snapshot(path) as db:
            if await version_of(db, path) < OLDEST_READABLE and not any_version:
                raise DatabaseRefused(f"{path} has an older schema. `omaha run` upgrades it.")
            yield db
    except sqlite3.DatabaseError as error:
        raise DatabaseRefused(f"Cannot read {path}: {error}.") from error

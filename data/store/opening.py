"""Opening the database for play: its lock, its migrations, and what a copy or a crash has left."""

import logging
import sqlite3
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path

import aiosqlite

from data.games import recovery
from data.people import members
from data.privacy import deletions, erasure
from data.store import chores, copies
from data.store.schema import inspecting, locked, migrate, touch, version_of
from data.store.sql import (
    DatabaseRefused,
    Reader,
    Transaction,
    connect,
    connect_read_only,
    snapshot,
)
from data.store.witness import Witness, after
from data.store.writer import Store

log = logging.getLogger(__name__)


async def _take_up(writer: aiosqlite.Connection, path: Path, is_copy: bool, stamp: int) -> None:
    """The first commit, which makes a copy safe to play on."""
    tx = Transaction(writer)
    games = await copies.take_up(tx, is_copy)
    undone = await deletions.undone(tx, Witness(path).deletions()) if is_copy else []
    for guild, user in undone:
        if member := await members.find(tx, guild, user):
            await erasure.erase(tx, guild, member)
            await recovery.owe_forgetting(tx, guild, user)
    copies.stamp(tx, stamp)
    await touch(tx)  # From here on, its header is no longer that of a fresh backup.
    await tx.commit()
    Witness(path).follow(stamp)
    if is_copy:
        log.warning(
            "%s is not the file that the bot left here, so it is taken for a restored copy. "
            "Games whose hands in progress are voided: %d. Deletions made again: %d",
            *(path, games, len(undone)),
        )


@asynccontextmanager
async def open_store(path: Path) -> AsyncIterator[Store]:
    """Create or migrate the database, and keep other processes out until the block ends."""
    async with AsyncExitStack() as stack:
        try:
            stack.enter_context(locked(path))
            copies.require_not_lost(path)
            # It holds live decks. SQLite gives its side files the same mode.
            path.touch(0o600)
            path.chmod(0o600)
            async with snapshot(path) as db:
                version = await version_of(db, path)
            is_copy, seen = copies.examine(path)
            writer = await stack.enter_async_context(connect(path))
            await writer.executescript(
                "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON;"
                "PRAGMA secure_delete = ON; PRAGMA temp_store = MEMORY;"
                "PRAGMA journal_size_limit = 16000000;"
            )
            await migrate(writer, path, version)
            await _take_up(writer, path, is_copy, stamp := after(seen))
            read = Reader(await stack.enter_async_context(connect_read_only(path)))
            store = Store(path, writer, read, stamp, chores.step)
        except (OSError, sqlite3.Error) as error:
            raise DatabaseRefused(f"Cannot open the database {path}: {error}.") from error
        stack.push_async_callback(store.close)
        if not version:
            store.scrub.skip()
        await store.scrub.now()
        if await chores.waiting(read):
            store.do_chores()
        yield store


@asynccontextmanager
async def open_existing(path: Path) -> AsyncIterator[Store]:
    """As `open_store`, but a missing database is refused and not created."""
    async with inspecting(path, as_it_is=True):
        pass
    async with open_store(path) as store:
        yield store

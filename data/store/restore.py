"""Putting a copy in the database's place."""

import shutil
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path
from typing import IO

from data.audit.checks import audit, unbalanced
from data.privacy import deletions
from data.store import copies, shards
from data.store.schema import check_sound, inspecting, locked, sync
from data.store.shards import Shards
from data.store.sql import DatabaseRefused
from data.store.witness import Witness, after, beside
from engine.rules import Value


class Restored(Value, frozen=True):
    faults: list[str]
    """Those that the bot can play on with, such as a damaged hand, and every later copy has too."""
    servers: int
    games: int
    deletions: int
    """Made since the copy was, and to be made again when it is opened."""
    old_files: Path | None
    old_was_read: bool


async def restore(path: Path, source: IO[bytes], log: Path | None, wanted: Shards) -> Restored:
    """`log` is the copy's own write-ahead log, if it has one. A refusal changes nothing."""
    path = path.resolve()
    try:
        with locked(path), tempfile.TemporaryDirectory(".partial", dir=path.parent) as folder:
            copy = Path(folder) / "copy"
            _receive(copy, source, log)
            return await _replace(path, copy, wanted)
    except OSError as error:
        raise DatabaseRefused(f"Cannot restore to {path}: {error}.") from error


def _receive(copy: Path, source: IO[bytes], log: Path | None) -> None:
    copy.touch(0o600)
    with copy.open("wb") as file:
        shutil.copyfileobj(source, file)
    if log:
        shutil.copyfile(log, beside(copy, "-wal"))


async def _replace(path: Path, copy: Path, wanted: Shards) -> Restored:
    witness, made = Witness(path), await _deletions_in(path)
    keys = witness.deletions() | (made or set())
    try:
        async with inspecting(copy, as_it_is=True) as db:
            await check_sound(db, copy)
        async with inspecting(copy) as db:
            if wrong := await unbalanced(db):
                raise DatabaseRefused(f"{copy} fails the audit: {wrong[0]}")
            faults = await audit(db)
            await shards.check(db, copy, wanted)
            servers = await db.value("SELECT count(*) FROM servers")
            games = await db.value("SELECT count(*) FROM games")
            undone = await deletions.undone(db, keys)
    except DatabaseRefused as refusal:
        why = str(refusal).replace(str(copy), "the copy")
        raise DatabaseRefused(f"Nothing was restored: {why[0].lower()}{why[1:]}") from None
    with closing(sqlite3.connect(copy)) as whole:
        whole.execute("PRAGMA journal_mode = DELETE")  # So that no log can be taken for its own.
    sync(copy)
    old_files = _keep(path)
    witness.record(after(max(witness.stamp() or 0, copies.age_of(copy))), keys)
    copy.replace(path)
    for ending in ("-wal", "-shm"):
        beside(path, ending).unlink(missing_ok=True)
    return Restored(faults, servers, games, len(undone), old_files, made is not None)


async def _deletions_in(path: Path) -> set[bytes] | None:
    try:
        async with inspecting(path, as_it_is=True) as db:
            return await deletions.made(db)
    except DatabaseRefused:
        return None


def _keep(path: Path) -> Path | None:
    """Copied and not moved, so that there is a whole database in place at every moment."""
    files = [file for file in (path, beside(path, "-wal")) if file.exists() and file.stat().st_size]
    if not files:
        return None
    folder = copies.folder_for_replaced(path)
    try:
        for file in files:
            sync(Path(shutil.copy2(file, folder)))
    except OSError:
        shutil.rmtree(folder)
        raise
    return folder

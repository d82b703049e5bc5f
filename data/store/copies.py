"""Telling a copy that was put back from the database as the bot left it.

Every commit stamps the database and then its witness, so a file that is behind its witness, or
has none, is a copy. The stamp before is kept too, which ties a write-ahead log to its own file.
"""

import datetime
import logging
import re
import sqlite3
import tempfile
from contextlib import closing, suppress
from pathlib import Path

from data.store import facts
from data.store.sql import DatabaseRefused, Transaction
from data.store.witness import DIGITS, Witness, after, beside

log = logging.getLogger(__name__)

_STAMPS = "last_two_commits"
_IN_A_PAGE = re.compile(rb"%b(\d{%d})(\d{%d})" % (_STAMPS.encode(), DIGITS, DIGITS))
_UNWITNESSED = "unwitnessed"
"""Set in a file from a split, which may be moved before it is first opened."""

_SET_STAMP = (
    f"INSERT INTO facts VALUES ('{_STAMPS}', printf('%0{DIGITS}d%0{DIGITS}d', 0, ?1))"
    f" ON CONFLICT DO UPDATE SET value = printf('%s%0{DIGITS}d', substr(value, -{DIGITS}), ?1)"
)


def stamp(tx: Transaction, value: int) -> None:
    tx.put(_SET_STAMP, (value,))


def hand_down(part: sqlite3.Connection) -> None:
    """Mark a part of a split as the heir of the original, and not a copy of it."""
    part.execute("INSERT OR REPLACE INTO facts VALUES (?, 1)", (_UNWITNESSED,))


def require_not_lost(path: Path) -> None:
    """A new database in the place of one that has gone would give everybody new wallets."""
    if (Witness(path).stamp() or _has_log(path)) and not (path.exists() and path.stat().st_size):
        raise DatabaseRefused(
            f"{path} is missing or empty, but the files beside it show that a database was there. "
            f"Put it back, or use `omaha restore FILE`. To start afresh, delete {path.name}*."
        )


def examine(path: Path) -> tuple[bool, int]:
    """Whether the file is a copy, and its witness's stamp. Call it with the lock, before opening.

    The witness keeps the verdict until the next commit, in case the process dies before that.
    """
    witness = Witness(path)
    seen, untouched = witness.stamp(), _is_fresh_backup(path) and not _has_log(path)
    with closing(_connect(path)) as db:
        lost_witness = seen is None and _stamp_of(db) > 0 and not _fact(db, _UNWITNESSED)
    own = age_of(path)
    is_copy = untouched or lost_witness or own < (seen or 0)
    latest = after(max(own, seen or 0)) if is_copy else own
    witness.record(latest)
    return is_copy, latest


def age_of(path: Path, how: str = "mode=ro") -> int:
    """Its stamp or, if an older version wrote it last, the time at which a table was saved."""
    with closing(_connect(path, how)) as db:
        if (stamped := _stamp_of(db)) or not _has_table(db, "game_tables"):
            return stamped
        return int((db.execute("SELECT max(saved_at) FROM game_tables").fetchone()[0] or 0) * 1e9)


async def take_up(tx: Transaction, is_copy: bool) -> int:
    """Leave a copy's hands for the dealer to void. Returns the number of its games."""
    await facts.put(tx, _UNWITNESSED, None)
    if not is_copy:
        return 0
    await tx.run("INSERT OR IGNORE INTO restored_games SELECT guild_id, game_id FROM games")
    games: int = await tx.value("SELECT count(*) FROM restored_games")
    return games


def log_is_stale(path: Path) -> bool:
    """Whether the write-ahead log is another file's. SQLite would apply it all the same."""
    if not path.is_file() or not _has_log(path):
        return False
    file, wal = path.stat(), beside(path, "-wal").stat()
    came_later = file.st_mtime_ns >= wal.st_mtime_ns
    # A copy can keep its old mtime. Its ctime tells, unless the log was moved or chowned with it.
    came_later |= file.st_ctime_ns >= wal.st_ctime_ns == wal.st_mtime_ns
    if _header(path)[18:20] == b"\1\1" or (came_later and _is_fresh_backup(path)):
        return True  # The first has never had a log.
    if not (stamps := _stamps_in(beside(path, "-wal"))):  # As an older version leaves it.
        return came_later and not _is_sound(path) and _is_sound(path, "immutable=1")
    try:
        with closing(_connect(path, "immutable=1")) as alone:
            return _stamp_of(alone) not in stamps
    except sqlite3.DatabaseError:
        return False  # A checkpoint was cut short, and needs the log.


def set_stale_log_aside(path: Path) -> None:
    """Call it with the lock."""
    if log_is_stale(path):
        witness = Witness(path)  # That log shows that play went on after this file was copied.
        with suppress(sqlite3.DatabaseError):  # Opening it will say that it is damaged.
            witness.record(after(max(witness.stamp() or 0, age_of(path, "immutable=1"))))
        folder, wal = folder_for_replaced(path), beside(path, "-wal")
        beside(path, "-shm").unlink(missing_ok=True)
        wal.rename(folder / wal.name)
        log.warning("%s belongs to the database that was here before. It is now in %s", wal, folder)


def folder_for_replaced(path: Path) -> Path:
    prefix = f"replaced-{datetime.datetime.now(datetime.UTC):%Y%m%d-%H%M%S}-"
    return Path(tempfile.mkdtemp(prefix=prefix, dir=path.resolve().parent))


def _connect(path: Path, how: str = "mode=ro") -> sqlite3.Connection:
    return sqlite3.connect(f"{path.resolve().as_uri()}?{how}", uri=True)


def _has_table(db: sqlite3.Connection, name: str) -> bool:
    return bool(db.execute("SELECT 1 FROM sqlite_schema WHERE name = ?", (name,)).fetchall())


def _fact(db: sqlite3.Connection, name: str) -> str:
    sql = "SELECT value FROM facts WHERE name = ?"
    rows = db.execute(sql, (name,)).fetchall() if _has_table(db, "facts") else []
    return str(rows[0][0]) if rows else ""


def _stamp_of(db: sqlite3.Connection) -> int:
    return int(_fact(db, _STAMPS)[-DIGITS:] or 0)


def _is_sound(path: Path, how: str = "mode=ro") -> bool:
    try:
        with closing(_connect(path, how)) as db:
            return db.execute("PRAGMA integrity_check(1)").fetchall() == [("ok",)]
    except sqlite3.DatabaseError:
        return False


def _has_log(path: Path) -> bool:
    wal = beside(path, "-wal")
    return wal.is_file() and wal.stat().st_size > 0


# The offsets below are those of https://sqlite.org/fileformat2.html.


def _header(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(100)


def _is_fresh_backup(path: Path) -> bool:
    """SQLite's backup starts the file's counts of changes and of schema changes again from 1."""
    header = _header(path)
    return header[24:28] == header[40:44] == (1).to_bytes(4)


def _stamps_in(wal: Path) -> set[int]:
    """Those that the log's own file can have: the one it began with, and each since."""
    stamps: set[int] = set()
    with wal.open("rb") as file:
        header = file.read(32)
        size, salt = min(int.from_bytes(header[8:12]), 2**16), header[16:24]
        # Frames with another salt are left over from before the last checkpoint.
        while (frame := file.read(24 + size)) and frame[8:16] == salt:
            if found := _IN_A_PAGE.search(frame):
                stamps.update(map(int, found.groups()))
    return stamps

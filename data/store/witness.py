"""A small file beside the database, which remembers what a copy put in its place cannot.

Its first line is the stamp of the last commit. It is written after the commit and never synced,
so it can fall behind the database but not get ahead. Each further line stands for a deletion.
"""

import os
import time
from collections.abc import Iterable
from contextlib import suppress
from io import FileIO
from pathlib import Path

DIGITS = 20


def after(stamp: int) -> int:
    """Stamps are times in nanoseconds, and rise even if the clock is set back."""
    return max(time.time_ns(), stamp + 1)


def beside(database: Path, ending: str) -> Path:
    return Path(f"{database.resolve()}{ending}")


class Witness:
    def __init__(self, database: Path) -> None:
        self.path = beside(database, ".witness")

    def stamp(self) -> int | None:
        """None if there is no witness, and 0 if it cannot say."""
        if not self.path.exists():
            return None
        first = self.path.read_bytes()[:DIGITS]
        return int(first) if first.isdigit() else 0

    def deletions(self) -> set[bytes]:
        return set(self.path.read_bytes().split()[1:]) if self.path.exists() else set()

    def follow(self, stamp: int) -> None:
        """After a commit, which stands whether or not this can be written."""
        with suppress(OSError), FileIO(self.path, "r+") as file:
            file.write(_line(stamp))

    def record(self, stamp: int, deletions: Iterable[bytes] = ()) -> None:
        """Set the stamp and add deletions, durably."""
        new = set(deletions) - self.deletions()
        with open(os.open(self.path, os.O_RDWR | os.O_CREAT, 0o600), "r+b") as file:
            file.write(_line(stamp))
            file.seek(0, os.SEEK_END)
            file.writelines(key + b"\n" for key in new)
            file.flush()
            os.fsync(file.fileno())


def _line(stamp: int) -> bytes:
    return b"%0*d\n" % (DIGITS, stamp)

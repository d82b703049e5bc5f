"""`omaha run` on a disk that takes 5 ms longer over each commit."""

import functools
import sqlite3
import time

from tests.benchmarks.regulars_bot import run


class SlowDisk(sqlite3.Connection):
    def commit(self):
        super().commit()
        time.sleep(0.005)


if __name__ == "__main__":
    sqlite3.connect = functools.partial(sqlite3.connect, factory=SlowDisk)
    run()

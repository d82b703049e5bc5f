"""What the dealer runs on: an event loop whose time is virtual, and a disk that fails to order."""

import asyncio
import functools
import sqlite3
from collections import Counter
from contextlib import contextmanager
from types import SimpleNamespace
from unittest import mock

import aiosqlite

FAULTS = ("statement", "commit", "commit that landed")


class VirtualLoop(asyncio.BaseEventLoop):
    """Where another loop would wait, this one moves its clock."""

    def __init__(self):
        super().__init__()
        self.seconds = 0.0
        self._clock_resolution = 1e-6
        self._selector = SimpleNamespace(select=self._pass)

    def time(self):
        return self.seconds

    def run_in_executor(self, executor, function, *args):
        """No thread, so that a seed decides when the work ends."""

        async def work():
            return function(*args)

        return self.create_task(work())

    def _pass(self, timeout):
        assert timeout is not None, "deadlock: every task waits, and no timer is set"
        self.seconds += timeout

    def _process_events(self, events):
        pass


class Disk:
    """Fails writes one at a time or for a spell, or dies with its process."""

    def __init__(self, luck):
        self.luck = luck
        self.struck = Counter()
        self.dead = self.broken = False
        self._plan = None
        self.on_fault = lambda: None

    def plan(self, fault, then=None):
        """`then` is "break" for a lasting failure, or "die" for a crash at that very point."""
        self._plan = fault, then

    def mend(self):
        self.broken, self._plan = False, None

    def reach(self, point):
        if self.dead or (self.broken and point == "commit"):
            self.on_fault()
            raise sqlite3.OperationalError("disk I/O error")
        if not self._plan or self._plan[0] != point:
            return
        if point == "statement" and self.luck.random() < 0.7:
            return
        then, self._plan = self._plan[1], None
        self.struck[f"{'crash' if then == 'die' else 'failure'} at a {point}"] += 1
        self.dead, self.broken = then == "die", self.broken or then == "break"
        self.on_fault()
        raise sqlite3.OperationalError("disk I/O error")

    @contextmanager
    def mounted(self):
        """aiosqlite's threads give way to the loop, so that a seed decides every interleaving."""
        disk = self

        class Connection(sqlite3.Connection):
            def execute(self, sql, *parameters):
                if self.in_transaction and not sql.startswith("ROLLBACK"):
                    disk.reach("statement")
                return super().execute(sql, *parameters)

            def commit(self):
                disk.reach("commit")
                super().commit()
                disk.reach("commit that landed")

        with (
            mock.patch("sqlite3.connect", functools.partial(sqlite3.connect, factory=Connection)),
            mock.patch("aiosqlite.core.Thread", lambda **_: SimpleNamespace(start=lambda: None)),
            mock.patch("aiosqlite.core.SimpleQueue", lambda: SimpleNamespace(put_nowait=self._run)),
        ):
            yield

    def _run(self, job):
        future, function = job
        loop = future.get_loop()
        try:
            answer = aiosqlite.core.set_result, future, function()
        except Exception as error:
            answer = aiosqlite.core.set_exception, future, error
        if self.luck.random() < 0.1:
            loop.call_later(self.luck.random() / 50, *answer)
        else:
            loop.call_soon(*answer)

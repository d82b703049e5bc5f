"""Where long work is done, so that no press waits for it.

A thread would hold the interpreter's lock, which the event loop needs back after each of its many
system calls. So the running bot uses processes, which give way to it on the processor too.
"""

import asyncio
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Awaitable, Callable, Iterator
from concurrent.futures import BrokenExecutor, Executor, ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import TypeVar, TypeVarTuple

from data.store.sql import Reader, snapshot

T = TypeVar("T")
Args = TypeVarTuple("Args")


class Room:
    """Its workers start when there is work, and stop after `idle` seconds without any."""

    def __init__(self, workers: int, idle: float, *, patient: bool) -> None:
        """`patient` work gets only the processor time that nothing else wants."""
        self.apart = False
        """Whether its workers are processes."""
        self._workers, self._idle, self._patient = workers, idle, patient
        self._pool: Executor | None = None
        self._jobs = 0
        self._closing: asyncio.TimerHandle | None = None

    async def run(self, work: Callable[[*Args], T], *args: *Args) -> T:
        """`work` is a module's own function, and all that goes in or comes out can be pickled."""
        self._jobs += 1
        if self._closing:
            self._closing.cancel()
        try:
            return await self._hand_in(partial(work, *args))
        finally:
            self._jobs -= 1
            if self.apart and not self._jobs:
                self._closing = asyncio.get_running_loop().call_later(self._idle, self.close)

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(wait=False, cancel_futures=True)
        self._pool = None

    def _hand_in(self, job: Callable[[], T]) -> Awaitable[T]:
        loop = asyncio.get_running_loop()
        if self._pool:
            with suppress(BrokenExecutor):  # A worker was killed, so this job gets new ones.
                return loop.run_in_executor(self._pool, job)
        self._pool = self._open()
        return loop.run_in_executor(self._pool, job)

    def _open(self) -> Executor:
        if not self.apart:
            return ThreadPoolExecutor(self._workers)
        spawn = multiprocessing.get_context("spawn")
        return ProcessPoolExecutor(self._workers, spawn, _settle_in, (self._patient,))


THINKING = Room(workers=1, idle=3_600, patient=False)
"""For work of a fifth of a second at most. Jobs run one at a time, in the order given."""
READING = Room(workers=2, idle=60, patient=True)
"""For exports, which can take many seconds."""


async def read(path: Path, work: Callable[[Reader, *Args], Awaitable[T]], *args: *Args) -> T:
    """Do the work in `READING`, on a snapshot of the database."""
    return await READING.run(partial(_read, path, work, *args))


def _read(path: Path, work: Callable[..., Awaitable[T]], *args: object) -> T:
    async def on_snapshot() -> T:
        async with snapshot(path) as db:
            return await work(db, *args)

    return asyncio.run(on_snapshot())


@contextmanager
def apart() -> Iterator[None]:
    """Use processes in this block. Tests and the demo make do with threads."""
    for room in THINKING, READING:
        room.close()
        room.apart = True
    try:
        yield
    finally:
        for room in THINKING, READING:
            room.close()
            room.apart = False
        for worker in multiprocessing.active_children():
            worker.kill()  # They only read, and nobody is waiting.


def _settle_in(patient: bool) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the bot, which ends its workers.
    if sys.platform != "win32":
        os.nice(10)  # Not the most, which would starve the computers on a busy machine.
    if patient and sys.platform == "linux":
        # However nice, a process keeps its core for some milliseconds each time that the bot wakes.
        with suppress(OSError):  # Some sandboxes forbid it.
            os.sched_setscheduler(0, os.SCHED_IDLE, os.sched_param(0))
    threading.Thread(target=_end_with_the_bot, daemon=True).start()


def _end_with_the_bot() -> None:
    if bot := multiprocessing.parent_process():
        bot.join()
    os._exit(0)

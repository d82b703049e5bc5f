"""The database's one writer."""

import asyncio
import logging
import sqlite3
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Any, TypeAlias, TypeVar

import aiosqlite

from data.privacy import deletions
from data.store import copies
from data.store.schema import touch
from data.store.scrub import Scrubber
from data.store.sql import Reader, Transaction
from data.store.witness import Witness, after
from engine.errors import Refusal

log = logging.getLogger(__name__)

T = TypeVar("T")
Work: TypeAlias = Callable[[Transaction], Awaitable[T]]
_Job: TypeAlias = tuple[Work[Any], asyncio.Future[Any]]

_BATCH = 50
"""Jobs in a commit. SQLite keeps in memory what it would take to undo each of them."""

_SOON = 0.05
"""Seconds for which `write_soon` waits for a commit to join."""

_PROBE_AFTER = 5
"""Seconds from a failure to the next try of the disk, which may have nothing else to write."""


def _name(error: Exception) -> str:
    return getattr(error, "sqlite_errorname", "")


class StorageFailure(Refusal):
    """The disk refused."""

    cause: str
    """In SQLite's words."""
    may_have_landed: bool
    """Only a full or read-only disk is sure not to have taken the write."""


def _failure(error: Exception) -> StorageFailure:
    return StorageFailure(str(error), _name(error) not in ("SQLITE_FULL", "SQLITE_READONLY"))


def _log_fault(unawaited: asyncio.Future[None]) -> None:
    if (error := unawaited.exception()) and not isinstance(error, StorageFailure):
        log.error("A write in the background failed", exc_info=error)


class Store:
    def __init__(
        self, path: Path, writer: aiosqlite.Connection, read: Reader, stamp: int, chore: Work[None]
    ) -> None:
        """`chore` takes one step of the work that earlier commits have left."""
        self._chore = chore
        self.path = path
        self.read = read
        """Sees only what is committed, and never waits for the writer."""
        self.failing = False
        self._writer = writer
        self._writing = asyncio.Lock()
        """Held for each commit and each write of a scrub, so that no two ever overlap."""
        self.scrub = Scrubber(path, self._writing, self._note_deletions)
        self._witness = Witness(path)
        self._stamp = stamp
        self._waiting: list[_Job] = []
        self._worker: asyncio.Task[None] | None = None
        self._probe: asyncio.TimerHandle | None = None

    async def write(self, work: Work[T]) -> T:
        """Run `work` all or nothing, and return once it is durable.

        It runs in the store's own task, so cancelling the caller cannot cut it in half.
        It must await nothing but its transaction.
        """
        return await self._queue(work)

    def write_soon(self, work: Work[None]) -> None:
        """For what nobody waits on, and a crash may lose. It shares the next commit if it can."""
        self._enlist(work).add_done_callback(_log_fault)
        asyncio.get_running_loop().call_later(_SOON, self._start)

    def _queue(self, work: Work[T]) -> asyncio.Future[T]:
        done = self._enlist(work)
        self._start()
        return done

    def _enlist(self, work: Work[T]) -> asyncio.Future[T]:
        done: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._waiting.append((work, done))
        return done

    def _start(self) -> None:
        if self._waiting and (self._worker is None or self._worker.done()):
            self._worker = asyncio.create_task(self._work())

    def do_chores(self) -> None:
        if all(work is not self._chore for work, _ in self._waiting):
            self._queue(self._chore).add_done_callback(_log_fault)

    async def drain(self) -> None:
        self._start()
        if self._worker:
            await asyncio.wait([self._worker])

    async def close(self) -> None:
        await self.drain()
        await self.scrub.close()
        if self._probe:
            self._probe.cancel()

    async def _note_deletions(self) -> None:
        try:
            if new := await deletions.made(self.read) - self._witness.deletions():
                self._witness.record(self._witness.stamp() or 0, new)
        except (OSError, sqlite3.Error) as error:
            log.warning("Cannot note deletions in %s: %s", self._witness.path, error)

    def _try_again(self) -> None:
        self._probe = None
        if self.failing:
            self._queue(touch).cancel()  # It runs all the same, and nobody awaits its outcome.

    async def _work(self) -> None:
        # All that queued up during one commit shares the next, so a slow disk syncs once for many.
        while self._waiting:
            jobs, self._waiting = self._waiting[:_BATCH], self._waiting[_BATCH:]
            try:
                async with self._writing:
                    outcomes = await self._commit(jobs)
                self.failing = False
            except sqlite3.Error as error:
                if not self.failing:
                    log.error("Cannot write to the database: %s", error)
                self.failing = True
                loop = asyncio.get_running_loop()
                self._probe = self._probe or loop.call_later(_PROBE_AFTER, self._try_again)
                outcomes = [(None, _failure(error)) for _ in jobs]
            for (_, done), (result, failure) in zip(jobs, outcomes, strict=True):
                if done.cancelled():
                    continue
                if failure:
                    done.set_exception(failure)
                else:
                    done.set_result(result)

    async def _commit(self, jobs: list[_Job]) -> list[tuple[Any, Exception | None]]:
        tx = Transaction(self._writer)
        outcomes: list[tuple[Any, Exception | None]] = []
        try:
            if self._writer.in_transaction:  # The rollback of the last failure failed too.
                await self._writer.rollback()
            for work, _ in jobs:
                try:
                    outcomes.append((await work(tx), None))
                    tx.keep_job()
                except Exception as error:
                    # A failing disk can undo the whole transaction. Bad SQL is one job's fault.
                    disk = isinstance(error, sqlite3.OperationalError)
                    if disk and _name(error) != "SQLITE_ERROR":
                        raise
                    await tx.undo_job()
                    outcomes.append((None, error))
            if self.failing:
                await touch(tx)  # Only a real write shows that the disk is mended.
            if stamped := tx.has_work:
                self._stamp = after(self._stamp)
                copies.stamp(tx, self._stamp)
                tx.keep_job()
            await tx.commit()
            if stamped:
                self._witness.follow(self._stamp)
            if tx.leaves_chores or self.failing:  # A failure may have cut them short.
                self.do_chores()
        finally:
            if self._writer.in_transaction:
                await self._writer.rollback()
        return outcomes

"""What is owed to a game before anything else may happen in it. The caller holds its lock."""

from collections.abc import Awaitable, Callable

from bot.dealer.clocks import Clocks
from bot.dealer.committer import Committer
from bot.dealer.running import Done, Running
from data.games import recovery
from data.people import ledger
from data.store.writer import StorageFailure, Store
from engine import games
from engine.errors import Refusal
from engine.table.commands import Close, Command, Forget, Restored, Resume


class CatchUp:
    def __init__(
        self,
        store: Store,
        clocks: Clocks,
        committer: Committer,
        step: Callable[[Running, int, Command], Awaitable[Done]],
    ) -> None:
        """`step` carries out a command at a table."""
        self._store = store
        self._clocks = clocks
        self._committer = committer
        self._step = step

    async def __call__(self, running: Running) -> None:
        self._clocks.notice_delay(running)
        self._clocks.notice_lost_time(running)
        if not running.behind:
            return
        try:
            if running.doubt:
                await self._committer.settle(running)
            if running.restored and running.playable:
                await self._take_up_copy(running)
            if running.may_be_expired and running.playable:
                await self._close_if_expired(running)
            if running.guild not in self._clocks.offline:
                await self._give_back_time(running)
        except StorageFailure:
            running.stop_clock(self._clocks.now())
            raise
        finally:
            self._clocks.arm(running)

    async def _take_up_copy(self, running: Running) -> None:
        """Void what may have been seen, and forget whoever has deleted their data since."""
        key = (running.guild, running.id)
        users = await recovery.forgotten(self._store.read, *key)
        await self._step(running, 0, Restored())
        for user in users:
            if running.playable:  # The last one's leaving may have ended the game.
                with self._store.scrub.afterwards():
                    await self._step(running, 0, Forget(user))
        await self._store.write(lambda tx: recovery.clear_restored(tx, *key))
        running.restored = False

    async def _close_if_expired(self, running: Running) -> None:
        running.may_be_expired = False  # First, as another reset can come while we wait.
        try:
            # By the writer, so as to come after a reset that is still on its way to the disk.
            key = (running.guild, running.id)
            expired = await self._store.write(lambda tx: ledger.expired(tx, *key))
            if expired and running.game and games.stays_open(running.game):
                await self._step(running, 0, Close())
        except Refusal:
            running.may_be_expired = True
            raise

    async def _give_back_time(self, running: Running) -> None:
        if (since := running.stopped_since) is not None and running.playable:
            running.stopped_since = None
            try:
                await self._step(running, 0, Resume(since))
            except Refusal:
                running.stop_clock(since)
                raise
        while running.released and running.playable:
            table, since = running.released.popitem()
            await self._step(running, table, Resume(since, everywhere=False))

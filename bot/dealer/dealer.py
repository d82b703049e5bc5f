"""One command's way: lock the game, apply the rules, commit, swap the state, tell the listener."""

import asyncio
import logging
from collections.abc import Callable, Sequence
from typing import Any

from bot.dealer import shuffling
from bot.dealer.commit import Change, commit, refund
from bot.dealer.registry import Registry
from bot.dealer.running import Frozen, Listener, Running, TableRef, Watcher
from bot.dealer.tasks import Tasks
from bot.dealer.weekly import sequel
from data import games as stored_games
from data import hands, servers
from data.sql import Transaction
from data.store import StorageFailure, Store, Work
from engine import games
from engine.commands import ChannelGone, Command, Forget, Resume, Tick, Void
from engine.errors import BrokenInvariant, Refusal, Stale
from engine.events import Event, HandStarted, Notice, Transfer
from engine.games import Game
from engine.ring.state import Ring
from engine.table.state import Shuffle, Table
from engine.tournament.state import Cancel, Tournament

log = logging.getLogger(__name__)

RETRY = 5
"""Seconds between tries of a disk that refuses to write."""


class Dealer:
    def __init__(
        self,
        store: Store,
        now: Callable[[], float],
        shuffle: Callable[[int], Shuffle] = shuffling.shuffle,
    ) -> None:
        self.store = store
        self.now = now
        self.games = Registry()
        self.tasks = Tasks()
        self.listeners: list[Listener] = []
        self.watchers: list[Watcher] = []
        self.commits = 0
        self.shuffle = shuffle
        self._last_hand: dict[int, int] = {}
        self._offline: set[int] = set()
        """Servers that cannot reach us, whose clocks therefore stand still."""
        self._closed = False

    async def recover(self, ours: Callable[[int], bool] = lambda guild: True) -> None:
        """Load the games of our servers. Their clocks wait for `go_online`."""
        for stored in await stored_games.load(self.store.read):
            if ours(stored.guild):
                await self._count_hands(stored.guild)
                running = Running(stored.guild, stored.id, None, (), stopped_since=stored.saved_at)
                self._offline.add(stored.guild)
                self._adopt(running, stored)

    async def close(self) -> None:
        self._closed = True
        for running in self.games:
            running.stop_timer()
        await self.tasks.drain()

    async def open(
        self, guild: int, game_id: int, game: Game, also: Work[Any] | None = None
    ) -> TableRef:
        return await asyncio.shield(self.tasks.spawn(self._open(guild, game_id, game, also)))

    async def submit(
        self, ref: TableRef, command: Command, key: int | None = None, also: Work[Any] | None = None
    ) -> list[Transfer]:
        """Carry out a command, or raise `Refusal`. `also` joins its transaction and may refuse."""
        work = self._submit(self.games.running(ref), ref.table, command, key, also)
        # Shielded, so that a cancelled caller cannot leave memory behind the database.
        return await asyncio.shield(self.tasks.spawn(work))

    async def purge(self, guild: int) -> None:
        """Delete all that a server owns."""
        await self.store.write(lambda tx: servers.purge(tx, guild))
        for running in self.games.in_server(guild):
            self._dissolve(running)

    def go_offline(self, guild: int) -> None:
        self._offline.add(guild)
        for running in self.games.in_server(guild):
            running.stopped_since = running.stopped_since or self.now()
            running.stop_timer()

    def go_online(self, guild: int) -> None:
        """Give everybody a fresh clock, and show every table again."""
        if guild not in self._offline:
            return
        self._offline.remove(guild)
        for running in self.games.in_server(guild):
            if running.frozen:
                self._announce_frozen(running)
            else:
                self.tasks.spawn(self._wake(running, None))

    def hold(self, ref: TableRef) -> None:
        """Stop the clock of a table that cannot be shown."""
        if running := self.games.find(ref):
            running.held.setdefault(ref.table, self.now())
            self._arm(running)

    def release(self, ref: TableRef) -> None:
        if (running := self.games.find(ref)) and ref.table in running.held:
            self.tasks.spawn(self._release(running, ref.table))

    async def _open(self, guild: int, game_id: int, game: Game, also: Work[Any] | None) -> TableRef:
        await self._count_hands(guild)
        channels = tuple(table.channel for table in game.tables)
        self.games.admit(guild, game_id, channels)
        running = Running(guild, game_id, None, ())
        self.games.place(running, channels)
        async with running.lock:
            try:
                await self._commit(running, game, [], None, also)
            except Exception:
                self.games.remove(running)
                raise
        return running.ref()

    async def _submit(
        self,
        running: Running,
        table: int,
        command: Command,
        key: int | None,
        also: Work[Any] | None,
    ) -> list[Transfer]:
        async with running.lock:
            await self._catch_up(running)
            if running.gone:
                raise Stale("That table has closed.")
            if not running.frozen:
                return await self._step(running, table, command, key, also)
            if isinstance(command, Void | ChannelGone | Cancel):
                return await self._thaw(running, table, command, also)
            if isinstance(command, Forget):
                raise Refusal("You are in a frozen game. Ask a host to `/host void` it first.")
            raise Frozen

    async def _thaw(
        self, running: Running, table: int, command: Command, also: Work[Any] | None
    ) -> list[Transfer]:
        """Void a frozen game's hand or, if that does not mend it, refund the whole game."""
        if running.game:
            try:
                return await self._step(running, table, command, None, also)
            except StorageFailure:
                raise
            except Exception:
                log.warning("Game %d is past voiding, so it is refunded", running.id)

        async def dissolve(tx: Transaction) -> None:
            await refund(tx, running.guild, running.id, self.now())
            if also:
                await also(tx)

        await self._write(running, dissolve)
        self._dissolve(running)
        return []

    async def _step(
        self,
        running: Running,
        table: int,
        command: Command,
        key: int | None = None,
        also: Work[Any] | None = None,
    ) -> list[Transfer]:
        assert running.game is not None
        try:
            new, events = games.apply(running.game, table, command, self.now())
            # Claimed before any await, as other tables of the server draw from the same numbers.
            self._last_hand[running.guild] += sum(isinstance(e, HandStarted) for e in events)
            return await self._commit(running, new, events, key, also)
        except BrokenInvariant as fault:
            self._freeze(running, fault)
            raise Frozen from fault

    async def _commit(
        self,
        running: Running,
        new: Game,
        events: list[Event],
        key: int | None,
        also: Work[Any] | None,
    ) -> list[Transfer]:
        old, version = running.game, running.version + 1
        change = Change(running.guild, running.id, old, new, events, version, self.now(), key)
        transfers = change.transfers
        account = running.account + sum(transfer.chips for transfer in transfers)
        changed = stored_games.changed_tables(old, new)
        games.check(new, changed, account)
        channels = tuple(table.channel for table in new.tables)
        following = sequel(new, change.now) if new.over else None

        async def work(tx: Transaction) -> None:
            if also:
                await also(tx)
            await commit(tx, change)
            if following:
                game_id, game = following
                await commit(
                    tx, Change(running.guild, game_id, None, game, [], 1, change.now, None)
                )

        with self.games.claiming(running, channels):
            await self._write(running, work)
        self.commits += 1
        running.game, running.version, running.account = new, version, account
        running.frozen = False
        if moved := channels != running.channels:
            self.games.place(running, channels)
        self._arm(running)
        news = stored_games.head_changed(old, new)
        self._tell(running, new, () if news else changed, events)
        if new.over:
            self.games.remove(running)
        if isinstance(new, Tournament) and (news or events or moved or changed == [*new.tables]):
            self._tell_watchers(running, news=news or moved)
        if following:
            self._begin(Running(running.guild, following[0], following[1], (), version=1))
        return transfers

    def _tell(
        self, running: Running, game: Game, only: Sequence[Table], events: list[Event]
    ) -> None:
        views = [games.view(game, table.number) for table in only or game.tables]
        for listener in self.listeners:
            for view in views:
                listener.table_changed(running.ref(view.number), view)
            for event in events:
                if isinstance(event, Notice):
                    listener.noticed(running.ref(event.table), event)

    def _tell_watchers(self, running: Running, *, news: bool = True) -> None:
        for watcher in self.watchers:
            watcher.tournament_changed(running.ref(), news=news)

    def _begin(self, running: Running) -> None:
        """Run a tournament that another's last commit stored."""
        self.games.place(running, (0,))
        if running.guild in self._offline:
            running.stopped_since = self.now()
        self._arm(running)
        self._tell_watchers(running)

    async def _write(self, running: Running, work: Work[Any]) -> None:
        try:
            await self.store.write(work)
        except StorageFailure:
            running.in_doubt = True
            running.stopped_since = running.stopped_since or self.now()
            self._arm(running)
            raise

    async def _catch_up(self, running: Running) -> None:
        """Settle any doubt about the last commit, and give back time that we lost."""
        if running.in_doubt and not running.gone:
            key = (running.guild, running.id)
            found = await self.store.write(lambda tx: stored_games.load(tx, key))
            running.in_doubt = False
            if found:
                self._adopt(running, found[0])
            else:
                self._dissolve(running)
                await self._find_sequel(running)
        since = running.stopped_since
        if since is None or running.frozen or running.gone or running.guild in self._offline:
            return
        await self._step(running, 0, Resume(since))
        if running.guild not in self._offline:
            running.stopped_since = None
        self._arm(running)

    async def _find_sequel(self, ended: Running) -> None:
        """The commit in doubt landed, and may have stored next week's tournament."""
        if isinstance(ended.game, Tournament) and ended.game.plan.weekly:
            for stored in await stored_games.load(self.store.read):
                known = self.games.find(TableRef(stored.guild, stored.id))
                if stored.guild == ended.guild and not known:
                    self._begin(Running(stored.guild, stored.id, stored.game, (), stored.version))

    def _adopt(self, running: Running, stored: stored_games.Stored) -> None:
        running.game, running.version, running.account = stored.game, stored.version, stored.account
        self.games.place(running, stored.channels)
        try:
            if stored.game is None:
                raise BrokenInvariant("its snapshot cannot be read")
            numbers = [table.deal.number for table in stored.game.tables if table.deal]
            self._last_hand[running.guild] = max([self._last_hand[running.guild], *numbers])
            games.check(stored.game, stored.game.tables, stored.account)
        except Exception as fault:
            running.game = None
            self._freeze(running, fault)

    async def _count_hands(self, guild: int) -> None:
        if guild not in self._last_hand:
            self._last_hand.setdefault(guild, await hands.last_number(self.store.read, guild))

    def _arm(self, running: Running) -> None:
        if self._closed or running.frozen or running.gone or running.guild in self._offline:
            running.stop_timer()
        elif running.stopped_since is not None:
            self._set_timer(running, RETRY, None)
        elif running.game is None or (due := games.due(running.game, running.held)) is None:
            running.stop_timer()
        elif due != running.due:
            self._set_timer(running, due - self.now(), due)

    def _set_timer(self, running: Running, delay: float, due: float | None) -> None:
        running.stop_timer()
        running.due = due
        # The loop's clock is monotonic, so a jump of the wall clock cuts nobody's turn short.
        running.timer = asyncio.get_running_loop().call_later(
            delay, lambda: self.tasks.spawn(self._wake(running, due))
        )

    async def _wake(self, running: Running, due: float | None) -> None:
        async with running.lock:
            try:
                await self._catch_up(running)
                # A command that got the lock first has moved the deadline, or stopped the timer.
                if running.game and due is not None and due == running.due:
                    running.stop_timer()
                    shuffle = self.shuffle(self._last_hand[running.guild] + 1)
                    table = games.ticking(running.game, running.held)
                    await self._step(running, table, Tick(due, shuffle))
            except StorageFailure:
                self._arm(running)
            except Exception as fault:
                self._freeze(running, fault)

    async def _release(self, running: Running, table: int) -> None:
        async with running.lock:
            held = dict(running.held)
            if running.held.pop(table, None) is None or running.frozen or running.gone:
                return
            running.stop_timer()
            await self._catch_up(running)
            if running.game and not running.gone:
                stalled = games.stalled(running.game, held)
                since = max(held.values()) if stalled else held[table]
                await self._step(running, table, Resume(since, everywhere=stalled))

    def _freeze(self, running: Running, fault: Exception) -> None:
        if running.frozen:
            return
        log.error("Game %d of server %d is frozen", running.id, running.guild, exc_info=fault)
        running.frozen = True
        running.stop_timer()
        if running.guild not in self._offline:
            self._announce_frozen(running)

    def _announce_frozen(self, running: Running) -> None:
        for table, channel in enumerate(running.channels):
            for listener in self.listeners if channel else ():
                listener.frozen(running.ref(table), channel)

    def _dissolve(self, running: Running) -> None:
        for table in range(len(running.channels)):
            for listener in self.listeners:
                listener.dissolved(running.ref(table))
        self.games.remove(running)
        if not isinstance(running.game, Ring):
            self._tell_watchers(running)

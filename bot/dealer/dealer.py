"""One command's way: lock the game, apply the rules, commit, swap the state, tell the listener."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from typing import Any

from bot.dealer import shuffling, top_ups
from bot.dealer.audience import Audience
from bot.dealer.beat import Beat
from bot.dealer.catching_up import CatchUp
from bot.dealer.clocks import DRIFT, MOST_MOVES, Clocks
from bot.dealer.committer import Committer
from bot.dealer.directory import Directory
from bot.dealer.recovery import restore
from bot.dealer.refusals import ForgetFrozen, JustClosed
from bot.dealer.registry import Registry
from bot.dealer.running import Done, Frozen, Running, TableRef
from bot.dealer.tasks import Tasks
from bot.opponents.advice import Advice
from data.games import recovery
from data.people import servers
from data.results import hands
from data.store.writer import StorageFailure, Store, Work
from engine import games
from engine.errors import BrokenInvariant, Refusal
from engine.games import Game
from engine.table.acting import check_turn
from engine.table.commands import (
    ChannelGone,
    Command,
    ComputerMove,
    Forget,
    Tick,
    Unshown,
    Void,
)
from engine.table.events import HandEnded, HandStarted
from engine.table.refusals import WrongKindOfTable
from engine.table.state import Deal, Play, Shuffle
from engine.tournament.state import CallOff, Cancel

log = logging.getLogger(__name__)

_THINKS_AT_MOST = 10
"""Seconds. A computer whose move has not come by then checks or folds."""


class Dealer:
    def __init__(
        self,
        store: Store,
        now: Callable[[], float],
        shuffle: Callable[[int], Shuffle] = shuffling.shuffle,
    ) -> None:
        self.store = store
        self.now = now
        self.shuffle = shuffle
        self._games = Registry()
        self.games = Directory(self._games)
        self.tasks = Tasks()
        self.beat = Beat(self._games)
        self._audience = Audience()
        self.listeners = self._audience.listeners
        self.watchers = self._audience.watchers
        self._clocks = Clocks(
            now, self._ring, lambda running: self.tasks.spawn(self._give_up(running))
        )
        self._committer = Committer(store, self._games, self._clocks, self._audience)
        self._catch_up = CatchUp(store, self._clocks, self._committer, self._step)
        self._last_hand: dict[int, int] = {}

    @property
    def commits(self) -> int:
        return self._committer.commits

    async def recover(self, ours: Callable[[int], bool] = lambda guild: True) -> None:
        """Load the games of our servers. Their clocks wait for `go_online`."""
        for running, fault in await restore(self.store.read, self._games, ours):
            guild, tables = running.guild, running.game.tables if running.game else ()
            await self._count_hands(guild)
            numbers = [table.deal.number for table in tables if table.deal]
            self._last_hand[guild] = max([self._last_hand[guild], *numbers])
            self._clocks.start(running)
            self._clocks.offline.setdefault(guild, self._clocks.steady())
            if fault:
                self._freeze(running, fault)

    async def close(self) -> None:
        self._clocks.closed = True
        self.beat.stop()
        for running in self._games:
            running.stop_timer()
            running.stop_giving_up()
        await self.tasks.drain()

    async def open(
        self, guild: int, game_id: int, game: Game, also: Work[Any] | None = None
    ) -> TableRef:
        return await asyncio.shield(self.tasks.spawn(self._open(guild, game_id, game, also)))

    async def submit(
        self, ref: TableRef, command: Command, key: int | None = None, also: Work[Any] | None = None
    ) -> Done:
        """Carry out a command, or raise `Refusal`. `also` joins its transaction and may refuse."""
        work = self._submit(self._games.running(ref), ref.table, command, key, also)
        # Shielded, so that a cancelled caller cannot leave memory behind the database.
        return await asyncio.shield(self.tasks.spawn(work))

    async def advise(self, ref: TableRef, user: int, turn: tuple[int, int] | None) -> Advice:
        """What a tough computer would do on this user's turn. In practice only."""
        running = self._games.running(ref)
        if running.game is None:
            raise Frozen
        if running.game.play is not Play.PRACTICE:
            raise WrongKindOfTable
        _, deal = check_turn(running.game.tables[ref.table], user, turn)
        return await running.computers.advise(deal)

    async def close_expired(self, guild: int) -> None:
        """Wallets may have been reset: close each table whose chips that made worthless."""
        rings = [
            each
            for each in self._games.in_server(guild)
            if each.game and games.stays_open(each.game)
        ]
        for running in rings:
            running.may_be_expired = True
        if rings:
            await asyncio.wait([self.tasks.spawn(self._wake(running, None)) for running in rings])

    async def purge(self, guild: int) -> None:
        """Delete all that a server owns."""
        for running in self._games.in_server(guild):
            self._committer.dissolve(running)
        await servers.purge(self.store, guild)

    def go_offline(self, guild: int) -> None:
        self._clocks.offline.setdefault(guild, self._clocks.steady())
        for running in self._games.in_server(guild):
            running.stop_clock(self.now())
            running.stop_timer()

    def go_online(self, guild: int) -> None:
        """Give back the time lost, and show every table again."""
        if guild not in self._clocks.offline:
            return
        began = self._clocks.offline.pop(guild)
        for running in self._games.in_server(guild):
            self._clocks.skip_outage(running, began)
            if running.frozen:
                self._audience.frozen(running)
            self.tasks.spawn(self._wake(running, None))

    def hold(self, ref: TableRef) -> None:
        """Stop the clock of a table that cannot be shown. If that lasts, it moves or closes."""
        if running := self._games.find(ref):
            running.held.setdefault(ref.table, self.now())
            self._clocks.arm(running)

    def release(self, ref: TableRef) -> None:
        if (running := self._games.find(ref)) and ref.table in running.held:
            self._clocks.release(running, ref.table)
            self.tasks.spawn(self._wake(running, None))

    async def _open(self, guild: int, game_id: int, game: Game, also: Work[Any] | None) -> TableRef:
        await self._count_hands(guild)
        running = Running(guild, game_id, None, ())
        self._games.admit(running, tuple(table.channel for table in game.tables))
        self._clocks.start(running)
        async with running.lock:
            await self._committer.commit(running, 0, game, [], None, also)
        return running.ref()

    async def _submit(
        self,
        running: Running,
        table: int,
        command: Command,
        key: int | None = None,
        also: Work[Any] | None = None,
    ) -> Done:
        async with running.lock:
            await self._catch_up(running)
            if running.gone:
                raise JustClosed
            if not running.frozen:
                return await self._step(running, table, command, key, also)
            if isinstance(command, Void | ChannelGone | Cancel | CallOff):
                return await self._thaw(running, table, command, also)
            if isinstance(command, Forget):
                raise ForgetFrozen
            raise Frozen

    def _freeze(self, running: Running, fault: Exception) -> None:
        if not running.frozen and not running.account and not any(running.channels):
            self.tasks.spawn(self._end_if_private(running))
        self._committer.freeze(running, fault)

    async def _end_if_private(self, running: Running) -> None:
        """No host can reach a game that was opened in no channel, and it holds nobody's chips."""
        if await recovery.home(self.store.read, running.guild, running.id) == 0:
            with suppress(Refusal):  # It has ended, or else the next start tries again.
                await self._submit(running, 0, ChannelGone())

    async def _thaw(
        self, running: Running, table: int, command: Command, also: Work[Any] | None
    ) -> Done:
        """Void a frozen game's hand or, if that does not mend it, refund the whole game."""
        if running.game:
            try:
                done = await self._step(running, table, command, None, also)
            except StorageFailure:
                raise
            except Exception:
                log.warning("Game %d is past voiding, so it is refunded", running.id)
            else:
                with suppress(StorageFailure):  # The void stands, and the timer tries again.
                    await self._catch_up(running)
                return done
        await self._committer.refund(running, also)
        return Done([], over=True, table=None)

    async def _step(
        self,
        running: Running,
        table: int,
        command: Command,
        key: int | None = None,
        also: Work[Any] | None = None,
    ) -> Done:
        assert running.game is not None
        try:
            new, events = games.apply(running.game, table, command, self.now())
            if isinstance(command, ComputerMove):
                running.stop_timer()  # The next wait may end at the very same time.
            # Claimed before any await, as other tables of the server draw from the same numbers.
            self._last_hand[running.guild] += sum(isinstance(e, HandStarted) for e in events)
            done = await self._committer.commit(running, table, new, events, key, also)
        except BrokenInvariant as fault:
            self._freeze(running, fault)
            raise Frozen from fault
        if new.play is Play.PRACTICE:
            for event in events:
                if isinstance(event, HandEnded):
                    running.computers.watch(event.deal)
        return done

    async def _count_hands(self, guild: int) -> None:
        if guild not in self._last_hand:
            self._last_hand.setdefault(guild, await hands.last_number(self.store.read, guild))

    def _ring(self, running: Running, due: float | None) -> None:
        async def wake() -> None:
            # A press needs a turn of the loop more to reach the lock, and one in time must win.
            await asyncio.sleep(0)
            await self._wake(running, due)

        self.beat.start(lambda: self.tasks.spawn(wake()))

    async def _wake(self, running: Running, due: float | None) -> None:
        async with self._unasked(running):
            if self._clocks.closed:
                return
            await self._catch_up(running)
            # A command that got the lock first has moved the deadline, or stopped the timer.
            if running.game is None or due is None or due != running.due:
                return
            running.stop_timer()
            if due > self.now() + DRIFT:
                await self._committer.mark_time(running)
                return
            table = games.ticking(running.game, running.held)
            deal = running.game.tables[table].deal
            if deal and deal.computer_to_act and running.thinking != (deal.number, deal.turn, due):
                running.thinking = deal.number, deal.turn, due
                self._clocks.set_timer(running, _THINKS_AT_MOST, due)
                self.tasks.spawn(self._ask_computer(running, table, deal))
                return
            await self._tick(running, table, due)

    async def _tick(self, running: Running, table: int, due: float) -> None:
        assert running.game is not None
        guild, now = running.guild, self.now()

        def tick(wallets: tuple[tuple[int, int], ...] = ()) -> Tick:
            return Tick(due, self.shuffle(self._last_hand[guild] + 1), wallets)

        if buyers := games.buyers(running.game, due):
            with suppress(*top_ups.OVERTAKEN):
                wallets, check = await top_ups.prepare(self.store.read, guild, buyers, now)
                if not running.gone:
                    await self._step(running, table, tick(wallets), also=check)
                return
        await self._step(running, table, tick())

    async def _ask_computer(self, running: Running, table: int, deal: Deal) -> None:
        """Without the lock. The game may move on meanwhile, and then refuses the move as stale."""
        if running.gone or running.game is None:
            return
        total = await running.computers.move(deal, running.game.tables[table].options.skill)
        if not self._clocks.closed:
            await self._submit(running, table, ComputerMove((deal.number, deal.turn), total))

    async def _give_up(self, running: Running) -> None:
        """Move or close the tables that have been unseen for too long."""
        async with self._unasked(running):
            running.stop_giving_up()
            await self._catch_up(running)
            while (table := self._clocks.overdue(running)) is not None:
                wait = running.unseen[table]
                await self._step(running, table, Unshown(hopeless=wait.tries >= MOST_MOVES))
                wait.tries += 1

    @asynccontextmanager
    async def _unasked(self, running: Running) -> AsyncIterator[None]:
        """The lock for work that no caller waits for, and so none can be told of its failure."""
        async with running.lock:
            try:
                yield
            except StorageFailure:
                pass  # The timer tries again.
            except Exception as fault:
                self._freeze(running, fault)
            self._clocks.arm(running)

"""One seeded run: people play, things go wrong, the auditor checks, and at last all games end."""

import asyncio
import itertools
import logging
import random
import sqlite3
from collections import Counter
from contextlib import closing, contextmanager, suppress
from types import SimpleNamespace
from unittest import mock

from bot.dealer.dealer import Dealer
from bot.dealer.tasks import Tasks
from data.audit.checks import audit
from data.store.opening import open_store
from data.store.sql import snapshot
from data.store.writer import StorageFailure
from engine import games
from engine.errors import Refusal
from engine.ring.state import Ring
from engine.table.commands import Act, AutoTopUp, Pause, Spend, Tick
from engine.tournament.state import Cancel
from tests.club import Decks
from tests.night import NEW_YEAR
from tests.simulation.books import Books, Order
from tests.simulation.machine import FAULTS, Disk, VirtualLoop
from tests.simulation.people import CHANNELS_A_GUILD, GUILDS, People
from tests.simulation.witness import Witness

_CHECK_EVERY = 60
"""Steps."""
_LAST_ORDERS = 4 * 3_600
"""Seconds in which every game must end by itself once nobody plays."""
_RECONNECT_EVERY = 120


def simulate(folder, commands, seed):
    """Raise `AssertionError` at a broken promise, or else count what happened."""
    path = folder / f"simulation-{seed}.db"
    with asyncio.Runner(loop_factory=VirtualLoop) as runner:
        world = World(path, seed, runner.get_loop())
        with world.watching(), closing(sqlite3.connect(path)) as db, world.disk.mounted():
            world.books = Books(db)
            runner.run(world.run(commands))
    return world.counts + world.disk.struck


class World:
    def __init__(self, path, seed, loop):
        self.path, self.seed, self.loop, self.luck = path, seed, loop, random.Random(seed)
        self.counts, self.disk, self.clients = Counter(), Disk(self.luck), Tasks()
        self.witness, self.people = Witness(self), People(self)
        self.disk.on_fault = self.witness.trouble
        self._wall = NEW_YEAR
        self._numbers = itertools.count(1)
        self._sent, self._taken = [], set()
        self.threadless = set()
        """The games to which Discord gives no more threads."""
        self._unshowable = set()
        self._mishaps = {
            self._repeat: 40,
            self._fail: 10,
            self._crash: 1.5,
            self._go_offline: 1.5,
            self._hold: 4,
            self._hide_for_good: 0.3,
            self._jump: 1.5,
            self._stand_still: 0.7,
        }

    def now(self):
        return self._wall + self.loop.time()

    @contextmanager
    def watching(self):
        """Any logged error but the disk's is a fault, and every timeout is judged."""
        handler, apply = logging.Handler(logging.ERROR), games.apply
        handler.emit = lambda record: self.witness.expect(
            "disk I/O error" in record.getMessage(), f"logged: {handler.format(record)}"
        )

        def watched(game, number, command, now):
            new, events = apply(game, number, command, now)
            table = game.tables[number]
            if isinstance(command, Tick) and (deal := table.live_deal) and not table.on_time_bank:
                actor, moved = deal.hand.actor, new.tables[number].deadline != table.deadline
                if actor is not None and moved and not new.over and not deal.people[actor].computer:
                    ref = self.dealer.games.at(table.channel // CHANNELS_A_GUILD, table.channel)
                    self.witness.timing_out(ref, table)
            return new, events

        with (
            mock.patch.object(logging.getLogger(), "handlers", [handler]),
            mock.patch.object(games, "apply", watched),
            mock.patch(
                "bot.dealer.weekly.secrets", SimpleNamespace(randbits=self.luck.getrandbits)
            ),
        ):
            yield

    async def run(self, commands):
        last = False
        while not last:
            self.disk.dead = self._stopping = False
            self.disk.mend()
            async with open_store(self.path) as self.store:
                await self._start()
                try:
                    await self._play(commands)
                    if last := not self.disk.dead and not self._stopping:
                        await self._wind_down()
                finally:
                    await self.clients.drain()
                    await self.dealer.close()
            self.counts["commits"] += self.dealer.commits
            self.counts["restarts"] += not last
            self.loop.seconds += self.luck.choice([0, 2, 100, 5_000, 200_000])
        self.counts["hands"] = self.books.db.execute("SELECT count(*) FROM hands").fetchone()[0]
        self.counts["automatic top-ups"] = self.books.automatic_top_ups
        sql = "SELECT 'tournaments ' || outcome, count(*) FROM tournaments GROUP BY 1"
        self.counts.update(dict(self.books.db.execute(sql)))
        sql = "SELECT reason, count(*) FROM ledger GROUP BY 1"
        self.counts.update({f"paid: {reason}": n for reason, n in self.books.db.execute(sql)})
        sql = "SELECT count(*) FROM tournaments JOIN nights USING (guild_id, game_id) WHERE quick"
        self.counts["places in quick games"] = self.books.db.execute(sql).fetchone()[0]
        async with snapshot(self.path) as db:
            assert await audit(db) == []

    async def _start(self):
        await self.store._writer.executescript(
            "PRAGMA synchronous = OFF; CREATE TABLE IF NOT EXISTS receipts (id INTEGER PRIMARY KEY)"
        )
        self.dealer = Dealer(self.store, self.now, Decks(f"{self.seed}:{next(self._numbers)}"))
        self.dealer.listeners.append(self.witness)
        await self.dealer.recover()
        self.books.check(list(self.dealer._games))
        self.witness.held.clear()
        for ref in self._unshowable:
            self._hold_table(ref)
        self.witness.offline.update(GUILDS)
        for guild in GUILDS:
            self._go_online(guild)

    async def _play(self, commands):
        moves = self.people.weights | self._mishaps
        choices, weights = list(moves), list(itertools.accumulate(moves.values()))
        for step in itertools.count(1):
            if self.disk.dead or self._stopping or self.counts["commands"] >= commands:
                return
            if step % 8 == 0:
                self._spawn(self.people.make_threads())
            self._spawn(self.luck.choices(choices, cum_weights=weights)[0]())
            await asyncio.sleep(self.luck.choices((0, 0.004, 0.6, 4, 50), (15, 15, 62, 7, 0.5))[0])
            if step % _CHECK_EVERY == 0:
                await self._check()

    def _spawn(self, work):
        task = self.clients.spawn(work)
        if self.luck.random() < 0.02:
            self.loop.call_later(self.luck.choice([1e-5, 0.01]), self._cancel, task)

    def _cancel(self, task):
        self.counts["cancellations"] += task.cancel()

    async def _check(self):
        await self.clients.drain()
        await self.store.drain()
        await self.dealer.tasks.drain()
        assert not self.witness.faults, self.witness.faults[0]
        if not self.disk.dead:
            self.books.check(list(self.dealer._games))
            if not self.disk.broken:
                self.witness.check_progress()
            self.counts["checks"] += 1

    async def _wind_down(self):
        self.disk.mend()
        for guild in GUILDS:
            self._go_online(guild)
        for ref in list(self.witness.held):
            self._release(ref)
        await self._hide_for_good()
        ends = self.loop.time() + _LAST_ORDERS
        while list(self.dealer.games):
            assert self.loop.time() < ends, f"stalled: {[r.ref() for r in self.dealer.games]}"
            for running in self.dealer._games:
                game = running.game
                if game and not isinstance(game, Ring) and not game.started:
                    self.clients.spawn(self.submit(running.ref(), Cancel()))
                elif game and game.tables[0].paused:
                    self.clients.spawn(self.submit(running.ref(), Pause(False)))
            self.clients.spawn(self.people.make_threads())
            await asyncio.sleep(_RECONNECT_EVERY)
            await self._check()
            self.witness.check_waits(_RECONNECT_EVERY)
            for guild in GUILDS:
                self._disconnect(guild)
                await asyncio.sleep(1)
                self._go_online(guild)

    async def _order(self, order, send, also=None):
        async def work(tx):
            await tx.run("INSERT INTO receipts VALUES (?)", (order.number,))
            if also:
                await also(tx)

        self.books.orders.append(order)
        self.counts["commands"] += 1
        try:
            result = await send(work)
        except StorageFailure:
            self.counts["commands failed by the disk"] += 1
            self.witness.trouble((order.guild, order.game))
            raise
        except Refusal:
            order.answer = "unknown" if self.disk.dead else "refused"
            self.counts["commands refused"] += 1
            raise
        if not self.disk.dead:
            order.answer = "done"
            self.counts["commands acknowledged"] += 1
        return result

    async def submit(self, ref, command, also=None, key=None):
        number = next(self._numbers)
        key = key or 2**60 + number
        spender = command.person.member if isinstance(command, Spend) else 0
        order = Order(number, ref.guild, ref.game, key, spender)
        order.standing = isinstance(command, AutoTopUp) and command.on
        self._sent = [*self._sent[-20:], (ref, command, also, key)]
        moved = await self._order(
            order, lambda work: self.dealer.submit(ref, command, key, work), also
        )
        if order.answer == "done":
            order.transfers = moved.transfers
            self.counts[f"done: {type(command).__name__}"] += 1
            if isinstance(command, Act) and command.turn:
                turn = (ref.guild, *command.turn)
                self.witness.expect(turn not in self._taken, f"turn {turn} was taken twice")
                self._taken.add(turn)

    async def open(self, guild, game):
        number = next(self._numbers)
        order = Order(number, guild, 2**60 + number)
        await self._order(order, lambda work: self.dealer.open(guild, order.game, game, work))

    async def write(self, guild, work):
        order = Order(next(self._numbers), guild)
        await self._order(order, self.store.write, lambda tx: work(tx, order))

    async def _repeat(self):
        """The latest is a double press, and an older one is stale."""
        if self._sent:
            sent = self.luck.choice([self._sent[-1], self.luck.choice(self._sent)])
            self.counts["repeats"] += 1
            with suppress(Refusal):
                await self.submit(*sent)

    def _later(self, undo, *args):
        dealer = self.dealer
        self.loop.call_later(
            self.luck.choice([0.001, 3, 20, 100]), lambda: self.dealer is dealer and undo(*args)
        )

    async def _fail(self):
        lasts = self.luck.random() < 0.2
        self.disk.plan(self.luck.choice(FAULTS), "break" if lasts else None)
        if lasts:
            self._later(self._mend)

    def _mend(self):
        self.disk.mend()
        self.witness.trouble()

    async def _crash(self):
        if self.luck.random() < 0.8:
            self.disk.plan(self.luck.choice(FAULTS), "die")
        else:
            self._stopping = True

    async def _go_offline(self):
        guild = self.luck.choice(GUILDS)
        self._disconnect(guild)
        self._later(self._go_online, guild)

    def _disconnect(self, guild):
        self.counts["outages"] += 1
        self.witness.offline.add(guild)
        self.dealer.go_offline(guild)

    def _go_online(self, guild):
        if guild in self.witness.offline:
            self.witness.offline.remove(guild)
            self.witness.trouble(guild)
            self.dealer.go_online(guild)

    async def _hold(self):
        if refs := list(self.dealer.games.tables(self.luck.choice(GUILDS))):
            ref = self.luck.choice(refs)
            self._hold_table(ref)
            self._later(self._release, ref)

    async def _hide_for_good(self):
        """A table can never be shown again where it is, and its game may get no other thread."""
        if refs := [ref for guild in GUILDS for ref in self.dealer.games.tables(guild)]:
            ref = self.luck.choice(refs)
            self.counts["unshowable tables"] += 1
            self._unshowable.add(ref)
            self._hold_table(ref)
            if self.luck.random() < 0.5:
                self.threadless.add((ref.guild, ref.game))

    def moved(self, ref):
        self._unshowable.discard(ref)
        self._release(ref)

    def _hold_table(self, ref):
        self.counts["holds"] += 1
        self.witness.held.add(ref)
        self.dealer.hold(ref)

    def _release(self, ref):
        if ref in self.witness.held and ref not in self._unshowable:
            self.witness.held.remove(ref)
            self.witness.trouble(ref)
            self.dealer.release(ref)

    async def _jump(self):
        self.counts["clock jumps"] += 1
        self._wall += self.luck.choice([-86_400, -3_600, -30, 10, 40, 3_600, 7 * 86_400])
        self.witness.trouble()

    async def _stand_still(self):
        """The process is suspended, while the machine's clocks go on."""
        self.counts["suspensions"] += 1
        seconds = self.luck.choice([90, 4_000])
        waiting = self.witness.falling_due(seconds)
        self.loop.seconds += seconds
        self.witness.trouble(*waiting)

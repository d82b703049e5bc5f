"""Keeping each game in memory equal to its stored self. The caller holds the game's lock."""

import logging
from contextlib import suppress
from typing import Any

from bot.dealer.audience import Audience
from bot.dealer.clocks import DRIFT, MARK_EVERY, Clocks
from bot.dealer.registry import Registry
from bot.dealer.running import Done, Doubt, Running
from bot.dealer.weekly import sequel
from bot.dealer.writes import Change, commit, refund
from data.games import snapshots as stored_games
from data.store import schema
from data.store.sql import Transaction
from data.store.writer import StorageFailure, Store, Work
from engine import games
from engine.games import Game
from engine.table.events import Event

log = logging.getLogger(__name__)


class Committer:
    def __init__(
        self, store: Store, registry: Registry, clocks: Clocks, audience: Audience
    ) -> None:
        self.commits = 0
        self._store = store
        self._games = registry
        self._clocks = clocks
        self._audience = audience

    async def commit(
        self,
        running: Running,
        table: int,
        new: Game,
        events: list[Event],
        key: int | None,
        also: Work[Any] | None,
    ) -> Done:
        old, version, now = running.game, running.version + 1, self._clocks.now()
        change = Change(running.guild, running.id, old, new, events, version, now, key)
        transfers = change.transfers
        account = running.account + sum(transfer.chips for transfer in transfers)
        changed = stored_games.changed_tables(old, new)
        games.check(new, changed, account)
        channels = tuple(table.channel for table in new.tables)
        following = sequel(new, now) if new.over else None
        began = self._clocks.steady()

        async def work(tx: Transaction) -> None:
            if also:
                await also(tx)
            await commit(tx, change)
            if following:
                game_id, game = following
                await commit(tx, Change(running.guild, game_id, None, game, [], 1, now, None))

        def land() -> None:
            """Once the commit is known to be on the disk: bring memory into line, and show it."""
            self.commits += 1
            news = stored_games.head_changed(old, new)
            if not news and not events:  # Then nobody has been seated, moved or knocked out.
                running.keep_views(new, changed)
            running.game, running.version, running.account = new, version, account
            running.frozen, running.saved_at = False, now
            if moved := channels != running.channels:
                self._games.place(running, channels)
            self._clocks.notice_delay(running, began)
            self._clocks.arm(running)
            tables = changed if changed and not news else new.tables
            self._audience.played(running, tables, events)
            if new.over:
                self._games.remove(running)
            if new.has_lobby and (news or events or moved or changed == [*new.tables]):
                self._audience.tournament_changed(running, news=news or moved)
            if following:
                self._begin(Running(running.guild, following[0], following[1], (), version=1))

        self._games.claim(running, channels)
        await self._write(running, work, Doubt(None if new.over else version, land))
        view = games.view(new, table) if running.game is not new else running.view(table)
        return Done(transfers, new.over, view)

    async def mark_time(self, running: Running) -> None:
        """Store that a quiet game's clocks have run until now, so that a restart keeps that."""
        now = self._clocks.now()
        if abs(now - running.saved_at) >= MARK_EVERY - DRIFT:
            key = (running.guild, running.id, running.version, now)
            await self._store.write(lambda tx: stored_games.mark_time(tx, *key))
            running.saved_at = now

    async def refund(self, running: Running, also: Work[Any] | None) -> None:
        async def work(tx: Transaction) -> None:
            await refund(tx, running.guild, running.id, self._clocks.now())
            if also:
                await also(tx)

        await self._write(running, work, Doubt(None, lambda: self.dissolve(running)))

    async def settle(self, running: Running) -> bool:
        """Find out whether the commit in doubt landed and, if so, carry on from it."""
        doubt = running.doubt
        assert doubt is not None

        async def look(tx: Transaction) -> int | None:
            # Until something is written over it, a failed commit could come back after a crash.
            await schema.touch(tx)
            found = await stored_games.load(tx, (running.guild, running.id))
            return found[0].version if found else None

        landed = await self._store.write(look) == doubt.version
        self._conclude(running, doubt, landed=landed)
        return landed

    def freeze(self, running: Running, fault: Exception) -> None:
        if running.frozen:
            return
        log.error("Game %d of server %d is frozen", running.id, running.guild, exc_info=fault)
        running.frozen = True
        running.stop_clock(self._clocks.now())
        running.stop_timer()
        if running.guild not in self._clocks.offline:
            self._audience.frozen(running)

    def dissolve(self, running: Running) -> None:
        tables = len(running.channels)
        self._games.remove(running)
        self._audience.dissolved(running, tables)

    async def _write(self, running: Running, work: Work[Any], doubt: Doubt) -> None:
        try:
            await self._store.write(work)
        except StorageFailure:
            running.doubt = doubt
            with suppress(StorageFailure):
                if await self.settle(running):
                    return
            running.stop_clock(self._clocks.now())
            self._clocks.arm(running)
            raise
        except Exception:
            self._conclude(running, doubt, landed=False)
            raise
        self._conclude(running, doubt, landed=True)

    def _conclude(self, running: Running, doubt: Doubt, *, landed: bool) -> None:
        running.doubt = None
        self._games.unclaim(running)
        if running.gone:
            return  # Its server was purged meanwhile.
        if landed:
            doubt.land()
        elif not running.version:
            self._games.remove(running)

    def _begin(self, running: Running) -> None:
        """Run next week's tournament, which the last commit of this week's has stored."""
        self._games.place(running, (0,))
        self._clocks.start(running)
        self._clocks.arm(running)
        self._audience.tournament_changed(running)

"""The watch for dumping. It reads hands back after their commits, so no press waits for it."""

import asyncio
import logging
from collections import Counter, defaultdict
from collections.abc import Callable
from itertools import islice, permutations

from bot.dealer.dealer import Dealer
from bot.dealer.running import TableRef
from data.fair_play import backlog, dealings, flags, heirs, surrenders, tallies
from data.people import departures, servers
from data.results import lookup
from data.store.sql import Reader, Transaction
from data.store.writer import StorageFailure
from engine.fair_play.flows import flows
from engine.fair_play.surrenders import Surrender, surrenders_in
from engine.fair_play.verdicts import Tallies, Verdict, watch
from engine.table.events import Notice
from engine.table.state import Deal
from engine.table.views import TableView

log = logging.getLogger(__name__)

DELAY = 10
"""Seconds from a hand's end to the round that takes it, which others' hands share."""

_BREATH = 0.05
"""Seconds between rounds while there is a backlog."""
_HANDS, _OLD_HANDS, _SERVERS = 32, 256, 8
"""The most that a round takes of one server's hands, and of servers."""
_WAITED_FOR = 5
"""The most batches that a host's command waits for."""


class _Batch:
    """Some of one server's hands, and all that they change."""

    def __init__(self, guild: int, before: backlog.Backlog, numbers: list[int], old: bool) -> None:
        self.guild, self.before, self.numbers, self.old = guild, before, numbers, old
        self.moved = Counter[tuple[int, int]]()
        self.biggest: dict[int, dealings.Hands] = defaultdict(list)
        self.changed = Tallies()
        self.verdicts: list[Verdict] = []
        self.surrenders: list[Surrender] = []

    async def work_out(self, db: Reader) -> None:
        records = await lookup.watched(db, self.guild, self.numbers)
        newest = await departures.newest_numbers(db, self.guild)
        deals = await asyncio.to_thread(self._add_up, records, newest)
        known = await dealings.biggest(db, self.guild, self.biggest)
        for member, hands in self.biggest.items():
            self.biggest[member] = dealings.extremes(hands + known.get(member, []))
        if deals and not self.old:
            tables = ([person.member for person in deal.people] for deal in deals)
            pairs = (pair for members in tables for pair in permutations(members, 2))
            before = await tallies.load(db, self.guild, pairs)
            wallet = (await servers.settings(db, self.guild)).starting_chips
            await asyncio.to_thread(self._judge, deals, before, wallet)

    def _add_up(self, records: list[tuple[int, bytes, bool]], newest: dict[int, int]) -> list[Deal]:
        """Returns the ring hands. A tournament's chips are no wallet's, and go into no sum."""
        deals = []
        for number, record, ring in records:
            deal = lookup.sound(number, record)
            if deal and ring:
                deals.append(deal)
            elif deal and not self.old:
                self.surrenders += surrenders_in(heirs.renumbered(deal, newest))
        for deal in (deal for deal in deals if deal.counts and not deal.voided):
            self.moved.update(flows(heirs.renumbered(deal, newest)))
            for player, person in enumerate(deal.people):
                self.biggest[person.member].append((deal.hand.net(player), deal.number))
        return [heirs.renumbered(deal, newest) for deal in deals]

    def _judge(self, deals: list[Deal], known: Tallies, wallet: int) -> None:
        for deal in deals:
            try:
                changed, verdicts = watch(known, deal, wallet)
            except Exception:  # One hand must not blind the watch to all that follow.
                log.exception("Hand %d of server %d cannot be judged", deal.number, self.guild)
                continue
            known.update(changed)
            self.changed.update(changed)
            self.verdicts += verdicts

    async def store(self, tx: Transaction, now: float) -> None:
        backlog.save(tx, self.guild, self.before.without(self.numbers))
        dealings.add(tx, self.guild, self.moved, self.biggest)
        tallies.save(tx, self.guild, self.changed)
        for verdict in self.verdicts:
            await flags.report(tx, self.guild, verdict, now)
        for surrender in self.surrenders:
            await surrenders.add(tx, self.guild, surrender, now)


async def _next_batch(db: Reader, guild: int, *, or_old: bool) -> _Batch | None:
    before = await backlog.of(db, guild)
    if numbers := await backlog.waiting(db, guild, before, before.last_old, _HANDS):
        batch = _Batch(guild, before, numbers, old=False)
    elif or_old and before.last_old:
        found = await backlog.waiting(db, guild, before, 0, _OLD_HANDS)
        batch = _Batch(guild, before, [n for n in found if n <= before.last_old], old=True)
    else:
        return None
    if not batch.numbers:
        return None
    await batch.work_out(db)
    return batch


async def _store(dealer: Dealer, batches: list[_Batch]) -> None:
    """A batch that was overtaken is dropped, and what is left of it stays in the backlog."""

    async def work(tx: Transaction) -> None:
        versions = await backlog.versions(tx, [batch.guild for batch in batches])
        for batch in batches:
            if versions.get(batch.guild) == batch.before.version:
                await batch.store(tx, dealer.now())

    if batches:
        await dealer.store.write(work)


async def catch_up(dealer: Dealer, guild: int) -> None:
    """Take the hands that have just finished, for a host who must not act on stale news."""
    for _ in range(_WAITED_FOR):
        if (batch := await _next_batch(dealer.store.read, guild, or_old=False)) is None:
            return
        await _store(dealer, [batch])


class Watch:
    """A dealer's listener. It holds nothing between rounds but which servers are due."""

    def __init__(self, dealer: Dealer, on_flags: Callable[[int], None]) -> None:
        self._dealer = dealer
        self._on_flags = on_flags
        """Called with a server that has a flag of which its hosts have not been told."""
        self._due: dict[int, None] = {}
        self._timer: asyncio.TimerHandle | None = None
        self._busy = self._stopped = False

    async def resume(self, ours: Callable[[int], bool]) -> None:
        """Take up what the last process left."""
        db = self._dealer.store.read
        mine = list(filter(ours, await servers.removals(db)))
        for guild in await backlog.servers_behind(db, mine):
            self._wake(guild)
        for guild in filter(ours, await flags.servers_untold(db)):
            self._on_flags(guild)

    def stop(self) -> None:
        self._stopped = True
        if self._timer:
            self._timer.cancel()

    def table_changed(self, ref: TableRef, view: TableView) -> None:
        ended = view.over or (view.hand and view.hand.over)
        if ended and not view.practice:
            self._wake(ref.guild)

    def noticed(self, ref: TableRef, notice: Notice) -> None:
        pass

    def frozen(self, ref: TableRef, channel: int) -> None:
        pass

    def dissolved(self, ref: TableRef) -> None:
        pass

    def _wake(self, guild: int) -> None:
        self._due[guild] = None
        self._set(DELAY)

    def _set(self, seconds: float) -> None:
        if self._due and not self._busy and not self._stopped:
            self._busy = True
            self._timer = asyncio.get_running_loop().call_later(
                seconds, lambda: self._dealer.tasks.spawn(self._run())
            )

    async def _run(self) -> None:
        guilds, pause = list(islice(self._due, _SERVERS)), float(DELAY)
        crowded = len(self._due) > _SERVERS
        for guild in guilds:
            del self._due[guild]
        try:
            guilds = await self._round(guilds)
            pause = _BREATH if guilds or crowded else DELAY
        except StorageFailure:
            pass  # The store has logged it, and these servers stay due.
        except Exception:
            log.exception("The watch for dumping failed")
            guilds = []
        self._due |= dict.fromkeys(guilds)
        self._busy = False
        self._set(pause)

    async def _round(self, guilds: list[int]) -> list[int]:
        """Returns those that have a backlog left."""
        db, batches = self._dealer.store.read, []
        for guild in guilds:
            try:
                if batch := await _next_batch(db, guild, or_old=True):
                    batches.append(batch)
            except Exception:  # One server's damage must not stop the watch on the others.
                log.exception("The hands of server %d cannot be watched", guild)
        await _store(self._dealer, batches)
        for guild in set(guilds).intersection(await flags.servers_untold(db)):
            self._on_flags(guild)
        return await backlog.servers_behind(db, [batch.guild for batch in batches])

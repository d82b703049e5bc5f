"""On the dealer's own timers: restarts stall nothing, and a table that nobody sees is given up."""

import asyncio
import functools
import inspect
import random
import sqlite3
from contextlib import closing

import pytest

from bot.dealer.dealer import Dealer
from bot.dealer.running import TableRef
from data.games import tournaments
from engine.ring.opening import Request, open_ring
from engine.table.commands import Join, Pause
from engine.table.events import Closure, TableClosed, VoidedByRestore
from engine.tournament.news import CalledOff, NoShows
from engine.tournament.state import Outcome, Start
from tests.night import FIRST_USER, GAME, GUILD, HOME, NEW_YEAR, Night, night
from tests.simulation.machine import Disk, VirtualLoop

ANN, BOB = FIRST_USER, FIRST_USER + 1
HOUR = 3_600


class Evening(Night):
    def _dealer(self):
        loop = asyncio.get_running_loop()
        dealer = Dealer(self.store, lambda: self.now + loop.time(), self.decks)
        dealer.listeners.append(self)
        return dealer

    async def ring(self, **options):
        await self.dealer.open(GUILD, GAME, open_ring(Request(**options), HOME, ANN, self.now))
        for user in (ANN, BOB):
            member = await self.member(user)
            await self.do(Join(member.person, member.wallet))
        await asyncio.sleep(6)

    async def tournament(self, **options):
        await self.create(seats=2, **options)
        await self.enter(*range(ANN, ANN + 4))
        await self.do(Start())
        await asyncio.sleep(1)
        await self.make_threads()
        await asyncio.sleep(6)

    async def outcome(self):
        return (await tournaments.find(self.store.read, GUILD, GAME)).outcome


def in_virtual_time(test):
    def run(tmp_path, **cases):
        async def evening():
            async with night(tmp_path) as place:
                n = Evening(place.store, 0)
                await test(n, **cases)
                await n.dealer.close()

        with asyncio.Runner(loop_factory=VirtualLoop) as runner, Disk(random.Random(0)).mounted():
            runner.run(evening())

    first, *rest = inspect.signature(test).parameters.values()
    functools.update_wrapper(run, test, ("__name__", "__qualname__"))
    run.__signature__ = inspect.Signature([first.replace(name="tmp_path"), *rest])
    del run.__wrapped__
    return run


@in_virtual_time
async def test_a_slow_table_closes_though_the_bot_restarts_every_six_hours(n):
    await n.ring(clock="12h")
    for _ in range(4 * 14):
        await asyncio.sleep(6 * HOUR)
        await n.restart(down=30)
    assert not n.running and await n.wallet(ANN) + await n.wallet(BOB) == 20_000


@in_virtual_time
async def test_a_table_unseen_for_ten_minutes_closes_and_pays_out(n):
    await n.ring()
    n.dealer.hold(n.ref)
    await asyncio.sleep(590)
    assert n.game.table.live_deal
    await asyncio.sleep(11)
    (closed,) = n.heard(TableClosed)
    assert closed.why is Closure.UNSHOWN and {p.user for p in closed.people} == {ANN, BOB}
    assert await n.wallet(ANN) == await n.wallet(BOB) == 10_000


@in_virtual_time
async def test_a_short_hold_gives_back_only_its_own_time(n):
    await n.ring(clock="1h")
    deadline = n.game.table.deadline
    await asyncio.sleep(1_000)
    n.dealer.hold(n.ref)
    await asyncio.sleep(500)
    n.dealer.release(n.ref)
    await asyncio.sleep(1_000)
    assert n.game.table.deadline == pytest.approx(deadline + 500, abs=1)


@pytest.mark.parametrize("why", ["outage", "pause"])
@in_virtual_time
async def test_neither_an_outage_nor_a_pause_counts_toward_the_ten_minutes(n, why):
    await n.ring()
    n.dealer.hold(n.ref)
    n.dealer.go_offline(GUILD) if why == "outage" else await n.do(Pause(True))
    await asyncio.sleep(5 * HOUR)
    n.dealer.go_online(GUILD) if why == "outage" else await n.do(Pause(False))
    await asyncio.sleep(590)
    assert n.running
    await asyncio.sleep(11)
    assert not n.running


@in_virtual_time
async def test_an_unseen_tournament_table_moves_with_its_hand(n):
    await n.tournament()
    before = n.game.tables[1]
    n.dealer.hold(TableRef(GUILD, GAME, 1))
    await asyncio.sleep(601)
    await n.make_threads()
    after = n.game.tables[1]
    assert after.deal == before.deal and after.channel not in (0, before.channel)


@pytest.mark.parametrize("threads", ["are refused", "cannot be shown either"])
@in_virtual_time
async def test_a_tournament_with_nowhere_to_play_is_refunded_and_keeps_its_series(n, threads):
    await n.tournament(starts_at=NEW_YEAR + HOUR, weekly=True)
    n.dealer.hold(TableRef(GUILD, GAME, 1))
    for _ in range(31):
        await asyncio.sleep(60)
        if threads != "are refused":
            await n.make_threads()
    assert await n.outcome() is Outcome.SKIPPED
    assert len({person for told in n.heard((CalledOff, NoShows)) for person in told.people}) == 4
    assert await n.wallet(ANN) == 10_000 and len(list(n.dealer.games)) == 1


@in_virtual_time
async def test_a_tournament_that_never_starts_lapses_with_refunds(n):
    await n.create()
    await asyncio.sleep(86_400)
    await n.enter(ANN)
    await asyncio.sleep(30 * 86_400 - 60)
    assert n.running
    await asyncio.sleep(120)
    assert await n.outcome() is Outcome.LAPSED and await n.wallet(ANN) == 10_000


@pytest.mark.parametrize("tables", [1, 2])
@in_virtual_time
async def test_hands_that_a_copy_brought_back_are_voided_once(n, tables):
    await (n.ring() if tables == 1 else n.tournament())
    hands = [table.deal.number for table in n.game.tables]
    with closing(sqlite3.connect(n.store.path)) as db, db:
        db.execute("INSERT INTO restored_games VALUES (?, ?)", (GUILD, GAME))
    await n.restart()
    assert all(table.deal.voided for table in n.game.tables)
    await asyncio.sleep(10)
    await n.restart()
    assert [notice.hand for notice in n.heard(VoidedByRestore)] == hands
    assert all(table.live_deal for table in n.game.tables)

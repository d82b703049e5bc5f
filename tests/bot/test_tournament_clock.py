"""The level runs only while somebody can play, and a set start keeps to the wall clock."""

import asyncio
import random

import pytest

from bot.dealer.dealer import Dealer
from engine.table.commands import ChannelGone, Leave, Pause, Void
from engine.tournament.state import Place
from tests.club import Decks
from tests.night import FIRST_USER, NEW_YEAR, Night, night
from tests.simulation.machine import Disk, VirtualLoop


@pytest.fixture
async def n(tmp_path):
    async with night(tmp_path) as place:
        yield place


async def send(n, table, command):
    """Unlike `n.do`, this makes no thread."""
    await n.dealer.submit(n.running.ref(table), command)


async def release(n, table):
    n.dealer.release(n.running.ref(table))
    await n.dealer.tasks.drain()


def left(n):
    return n.game.level_ends - n.now


@pytest.mark.parametrize("held_first", [False, True])
@pytest.mark.parametrize("mended", ["thread", "table"])
async def test_the_level_stops_while_one_table_is_held_and_the_other_has_no_thread(
    n, held_first, mended
):
    await n.start(4, seats=2, clock="1h")
    await n.deal()
    for holds in (held_first, not held_first):
        n.now += 50
        n.dealer.hold(n.running.ref(0)) if holds else await send(n, 1, ChannelGone())
    n.now += 5_000
    await (n.make_threads() if mended == "thread" else release(n, 0))
    assert (n.game.level, left(n)) == (0, 500)


@pytest.mark.parametrize("trouble", ["held", "no thread"])
async def test_the_level_stops_while_hand_for_hand_waits_for_a_table_nobody_sees(n, trouble):
    users = await n.start(7, seats=2, clock="1h")
    for user in users[:3]:
        await n.do(Leave(user))
    await n.deal()
    first, second = (table.number for table in n.game.in_play)
    if trouble == "held":
        n.dealer.hold(n.running.ref(first))
    else:
        await send(n, first, ChannelGone())
    n.now += 100
    await send(n, second, Void())
    assert n.game.hand_for_hand and n.running.due is None
    n.now += 5_000
    await (release(n, first) if trouble == "held" else n.make_threads())
    assert (n.game.level, left(n)) == (0, 500)


async def test_the_level_stops_while_the_game_is_frozen(n, monkeypatch):
    monkeypatch.setattr(n, "frozen", lambda ref, channel: None)
    await n.start(2, clock="1h")
    await n.deal()
    n.now += 100
    n.dealer._committer.freeze(n.running, ValueError())
    n.now += 5_000
    await n.do(Void())
    assert (n.game.level, left(n)) == (0, 500)


@pytest.mark.parametrize("seed", range(8))
async def test_the_level_loses_exactly_the_time_in_which_a_table_could_play(n, seed):
    luck = random.Random(seed)
    await n.start(6, seats=2, clock="1h")
    await n.deal()
    played = 0
    for thread in range(1_000, 1_100):
        table, held, roll = n.game.tables[luck.randrange(3)], n.running.held, luck.random()
        if roll < 0.1:
            await send(n, 0, Pause(not table.paused))
        elif roll < 0.5 and table.number in held:
            await release(n, table.number)
        elif roll < 0.6:
            n.dealer.hold(n.running.ref(table.number))
        else:
            await send(n, table.number, ChannelGone() if table.channel else Place(thread))
            if roll > 0.95:
                await n.restart(down=700)
        n.now += 5
        held = n.running.held
        played += 5 * any(
            t.channel and not t.paused and t.number not in held for t in n.game.tables
        )
    for table in range(3):
        await release(n, table)
    await n.make_threads()
    if n.game.paused_at:
        await n.do(Pause(False))
    assert 0 < played < 500 and left(n) == 600 - played


class OnRealTimers(Night):
    """Its wall clock is `now` ahead of the loop's."""

    def _dealer(self):
        loop = asyncio.get_running_loop()
        return Dealer(self.store, lambda: self.now + loop.time(), Decks(0))


@pytest.mark.parametrize("noticed", [False, True])
@pytest.mark.parametrize("jump", [-3_000, 0, 3_000, 7_000, 7_185])
def test_a_set_start_keeps_to_the_wall_clock(tmp_path, jump, noticed):
    start = NEW_YEAR + 7_201

    async def evening():
        async with night(tmp_path) as place:
            n = OnRealTimers(place.store, 0)
            await n.create(starts_at=start)
            await n.enter(FIRST_USER, FIRST_USER + 1)
            n.now += jump
            if noticed:
                await n.enter(FIRST_USER + 2)
            await asyncio.sleep(start + 20 - n.dealer.now())
            await n.dealer.close()
            return n.game

    with asyncio.Runner(loop_factory=VirtualLoop) as runner, Disk(random.Random(0)).mounted():
        game = runner.run(evening())
    assert game.started and game.starts_at == pytest.approx(start, abs=0.5)

"""Every wait at a ring table has an end."""

import pytest

from engine.table.commands import ChannelGone, Resume, RunTwice, SitIn, SitOut, Unshown
from engine.table.events import Closure, Reason, TableClosed
from tests.club import stacked
from tests.engine.tables import WALLET, person, playing, ring

HOUR = 3_600


def reconnect(room, down=30):
    since = room.now
    room.now += down
    room.do(Resume(since))


@pytest.mark.parametrize("players", [0, 3])
def test_a_slow_table_that_nobody_plays_closes_through_reconnects(players):
    room = playing(players, clock="12h") if players else ring(clock="12h")
    while not room.game.over:
        assert room.now < 14 * 24 * HOUR
        reconnect(room)
        room.wait(6 * HOUR)
    assert sum(room.wallets.values()) == players * WALLET


@pytest.mark.parametrize(
    ("clock", "used", "left"),
    [("12h", 5 * HOUR, 7 * HOUR), ("12h", 12 * HOUR - 5, 45), ("1m", 50, 45), ("20s", 15, 20)],
)
def test_an_outage_gives_back_the_time_lost_and_enough_to_act(clock, used, left):
    room = playing(2, clock=clock)
    room.wait(used)
    reconnect(room, down=100_000)
    assert room.due == room.now + left


def test_an_outage_does_not_refill_a_time_bank():
    room = playing(2, clock="12h")
    room.wait(13 * HOUR)
    reconnect(room)
    assert room.table.on_time_bank and room.due == room.now + 5 * HOUR


def test_an_outage_moves_an_absence_and_a_seat_offer_by_the_time_lost():
    room = ring(1000, 1000, seats=3)
    room.join(3)
    room.join(4)
    room.do(SitOut(1))
    room.do(SitOut(2))
    room.leave(3)
    room.wait(60)
    reconnect(room, down=HOUR)
    assert room.due == room.game.waiting[0].offer_ends == room.now + 60
    room.wait(839)
    assert room.seat(1)
    room.wait(1)
    assert not room.seat(1)


def test_sitting_in_and_out_does_not_hold_a_seat():
    room = playing(2, clock="7m")
    room.join(3)
    room.do(SitOut(3))
    room.wait(14 * 60)
    room.do(SitIn(3))
    room.do(SitOut(3))
    room.wait(60)
    assert (3, Reason.LONG_ABSENCE) in room.notices and room.wallets[3] == WALLET


def test_playing_a_hand_ends_an_absence():
    room = ring(1000, 1000)
    room.do(SitOut(1))
    room.wait(14 * 60)
    room.do(SitIn(1))
    room.deal()
    room.finish()
    room.do(SitOut(1))
    room.wait(14 * 60)
    assert room.seat(1)


@pytest.mark.parametrize("voting", [False, True])
@pytest.mark.parametrize(
    ("command", "why"), [(ChannelGone(), Closure.CHANNEL_GONE), (Unshown(), Closure.UNSHOWN)]
)
def test_a_table_that_is_lost_runs_out_an_all_in_and_pays_it(command, why, voting):
    room = ring(30, 30, run_twice=voting)
    room.deal(stacked(["As Ad Ks Kd", "2c 3c 4d 7d"], "Ah Ac 9d 9s Th"))
    winner, loser = room.dealt
    room.play("a a")
    if voting:
        room.do(RunTwice(loser, room.hands, True))
    room.do(command)
    assert (room.wallets[winner], room.wallets[loser]) == (WALLET + 30, WALLET - 30)
    assert room.events[-1] == TableClosed(0, why, (person(1), person(2)))

"""Automatic top-up, rebuys, and the ways back in."""

import pytest

from engine import games
from engine.hand.state import Verb
from engine.ring.opening import Request, open_practice
from engine.ring.refusals import TooPoorToTopUp
from engine.rules import Limit
from engine.table.commands import AutoTopUp, SitIn, SitOut, Tick
from engine.table.events import Purpose, TopUpStopped, Transfer
from engine.table.state import Shuffle
from tests.engine.hands import shuffled
from tests.engine.tables import OPENER, Room, person, playing, ring


def auto(room, user, on=True):
    return room.do(AutoTopUp(person(user), room.wallets[user], on))


def top_ups(room):
    moves = (event for event in room.events if isinstance(event, Transfer))
    return [(move.member, move.chips) for move in moves if move.reason is Purpose.TOP_UP]


def bust(room, script="a c"):
    """Play an all-in out, and return who lost it."""
    room.play(script)
    room.finish()
    (loser,) = (seat.person.user for seat in room.table.seats if not seat.chips)
    return loser


def heads_up_with_auto():
    room = playing(2, limit=Limit.NO)
    auto(room, 1)
    auto(room, 2)
    return room


def test_short_stacks_are_filled_at_the_deal_and_not_before():
    room = heads_up_with_auto()
    room.play("f")
    room.restart()
    assert top_ups(room) == []
    room.deal()
    assert top_ups(room) == [(2, 5)] and sorted(room.hand.starting_stacks) == [1000, 1005]
    auto(room, 1, on=False)
    room.play("30 100 f")
    room.deal()
    assert top_ups(room) == [(2, 5)]


def test_going_broke_misses_no_hand():
    room = heads_up_with_auto()
    loser = bust(room)
    assert not room.view.seat_of(loser).away
    room.tick()
    assert room.hands == 2 and top_ups(room) == [(loser, 1000)]


def test_a_poor_wallet_switches_it_off_and_the_table_waits():
    room = heads_up_with_auto()
    loser = bust(room)
    room.wallets[loser] = 999
    assert room.tick() == [TopUpStopped(0, person(loser), 1000)]
    seat = room.view.seat_of(loser)
    assert seat.away and not seat.auto_top_up and room.table.deadline is None
    with pytest.raises(TooPoorToTopUp):
        auto(room, loser)
    room.wallets[loser] = 1000
    auto(room, loser)
    room.tick()
    assert room.hands == 2 and room.wallets[loser] == 0


def test_without_the_wallet_nothing_is_bought_and_the_switch_stays():
    room = heads_up_with_auto()
    loser = bust(room)
    assert room.do(Tick(room.due, Shuffle(2, shuffled(room.rng), bytes(32)))) == []
    seat = room.view.seat_of(loser)
    assert seat.away and seat.auto_top_up and room.table.deadline is None


def test_nobody_buys_once_they_have_walked_away():
    room = ring(100, 1000, 1000)
    auto(room, 1)
    room.deal()
    while room.seat(1):
        if room.actor in (2, 3):
            room.play("c")
        else:
            room.tick()
    assert top_ups(room) == [(1, 900)]


def test_no_wallet_is_read_for_a_turns_clock_or_for_somebody_who_sits_out():
    room = ring(100, 100, 100)
    auto(room, 1)
    auto(room, 2)
    room.do(SitOut(2))
    assert games.buyers(room.game, room.due) == [person(1)]
    room.tick()
    assert games.buyers(room.game, room.due) == []


@pytest.mark.parametrize("rebuy", [Room.top_up, Room.join, auto])
def test_a_rebuy_waits_for_the_big_blind_unless_asked(rebuy):
    room = playing(5, limit=Limit.NO)
    loser = bust(room, "a c f f f")
    while not room.seat(loser).owes_blind:
        room.deal()
    rebuy(room, loser)
    room.deal()
    while loser not in room.dealt:
        room.deal()
    assert room.blinds[2] == loser and not room.posts(Verb.POST)
    assert top_ups(room) == [(loser, 1000)]


def test_join_sits_a_player_back_in_and_takes_no_chips():
    room = ring(500, 500)
    room.do(SitOut(1))
    assert room.join(1) == [] and room.seat(1).ready and room.seat(1).chips == 500


@pytest.mark.parametrize("way", [Room.join, Room.top_up, auto, lambda r, user: r.do(SitIn(user))])
def test_every_way_on_works_for_a_broke_player_in_practice(way):
    room = Room(open_practice(Request(limit=Limit.NO), 1, 7, OPENER, 0))
    room.join(1, "min")
    while room.seat(1).chips:
        room.play("a") if room.actor == 1 else room.tick()
    room.wallets[1] = 0
    way(room, 1)
    hands = room.hands
    room.tick()
    assert room.hands == hands + 1 and room.seat(1).stack == 1000
    assert not any(isinstance(event, Transfer) for event in room.events)

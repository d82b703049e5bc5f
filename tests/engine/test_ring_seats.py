"""Buying in, leaving, topping up, waiting for a seat and closing."""

import msgspec
import pytest

from engine import games
from engine.errors import Stale
from engine.rules import Limit
from engine.table.commands import ChannelGone, Close, Forget, Pause, SitIn, SitOut, Void
from engine.table.events import Closure, Reason, TableClosed, Transfer
from engine.table.views import private_view
from tests.engine.hands import stacked
from tests.engine.tables import OPENER, WALLET, person, playing, ring
from tests.refusals import refused

# Heads-up these deal user 1 the winner.
WINNER_FIRST = stacked(["AsAhKsKh", "2c3d7h8s"], "AdKdQc9h9s")


@pytest.mark.parametrize(
    ("typed", "chips"), [("", 1000), ("min", 200), ("MAX", 2000), ("50bb", 500)]
)
def test_a_buy_in_moves_chips_from_the_wallet(typed, chips):
    assert ring(buy_in=None).join(1, typed) == [Transfer(1, chips, "buy-in")]


@pytest.mark.parametrize("typed", ["199", "2001", "0", "plenty"])
def test_a_buy_in_outside_the_range_is_refused_with_the_range(typed):
    with refused("200–2,000"):
        ring(buy_in=None).join(1, typed)


def test_a_thin_wallet_buys_what_it_can_or_is_told_why_not():
    room = ring(buy_in=None)
    room.wallets.update({1: 300, 2: 199})
    room.join(1)
    assert room.seat(1).stack == 300
    with refused("already seated"):
        room.join(1)
    with refused("wallet holds 199"):
        room.join(2)


def left_with_4000():
    room = ring(2000, 2000, limit=Limit.NO, seats=3)
    room.deal(WINNER_FIRST)
    room.play("a c")
    room.finish()
    assert room.leave(1) == [Transfer(1, -4000, "cash-out")]
    return room


def test_a_returning_player_brings_their_stack_back_even_above_the_most():
    room = left_with_4000()
    with refused("left with 4,000"):
        room.join(1, 2000)
    room.join(1)
    assert room.seat(1).stack == 4000


def test_a_returning_player_brings_only_what_their_wallet_allows():
    room = left_with_4000()
    room.wallets[1] = 2500
    room.join(1)
    assert room.seat(1).stack == 2500


def test_the_duty_to_bring_the_stack_back_outlasts_the_waiting_list_but_not_the_hour():
    room = left_with_4000()
    room.join(3)
    room.join(4)
    room.join(1)
    room.leave(1)
    room.leave(4)
    with refused("left with 4,000"):
        room.join(1, 100)
    room.now += 3_600
    assert room.join(1, 100) == [Transfer(1, 100, "buy-in")]


def test_a_leaver_on_their_turn_folds_and_their_bets_stay_in():
    room = playing(3)
    room.play("c")
    assert room.leave(3) == [Transfer(3, -995, "cash-out")]
    assert (room.hand.pot, room.actor) == (25, 1)
    with refused("already leaving"):
        room.leave(3)
    room.finish()
    assert room.seat(3) is None and room.wallets[3] == WALLET - 5


def test_a_leaver_stays_in_the_hand_until_their_turn_and_may_still_win():
    room = playing(3)
    assert room.leave(1) == []
    room.play("f f")
    assert room.seat(1) is None and room.wallets[1] == WALLET + 5


def test_an_all_in_leaver_keeps_their_claim():
    room = ring(1000, 1000, limit=Limit.NO)
    room.deal(WINNER_FIRST)
    room.play("a c")
    room.leave(1)
    room.finish()
    assert room.wallets[1] == WALLET + 1000


@pytest.mark.parametrize("state", ["folded", "not dealt in", "sitting out", "paused", "topped up"])
def test_leaving_returns_at_once_all_that_is_not_at_stake(state):
    room = playing(3)
    room.play("f")
    user = 2
    if state in ("not dealt in", "sitting out"):
        room.join(user := 4)
    if state == "sitting out":
        room.do(SitOut(user))
    if state == "paused":
        room.do(Pause(True))
    if state == "topped up":
        room.top_up(user, 500)
    room.leave(user)
    assert room.wallets[user] == WALLET


def test_a_leaver_at_a_paused_table_is_folded_when_it_resumes():
    room = playing(3)
    room.do(Pause(True))
    room.leave(2)
    room.do(Pause(False))
    assert (room.actor, room.wallets[2]) == (3, WALLET)


def test_a_void_also_refunds_somebody_who_has_left():
    room = playing(3)
    room.play("c")
    room.leave(3)
    room.do(Void())
    assert room.seat(3) is None and room.wallets[3] == WALLET


def test_a_leaver_who_is_still_in_the_hand_can_simply_stay():
    room = playing(3)
    room.do(SitOut(1))
    room.leave(1)
    assert room.join(1) == [] and room.seat(1).ready


@pytest.mark.parametrize("seconds", [0, 7_200])
def test_a_leaver_who_was_paid_buys_in_again_however_long_the_hand_lasts(seconds):
    room = playing(3, clock="1d")
    room.leave(2)
    room.wait(seconds)
    assert room.join(2) == [Transfer(2, 1000, "buy-in")]
    room.finish()
    assert room.seat(2).stack == 1000


def test_a_top_up_during_a_hand_plays_from_the_next():
    room = playing(2, limit=Limit.NO)
    assert room.top_up(2, 500) == [Transfer(2, 500, "top-up")]
    assert room.view.hand.legal.most == 1000
    with refused("1–500"):
        room.top_up(2, 501)
    room.finish()
    room.top_up(2, "max")
    assert room.seat(2).stack == 2000
    with refused("already have the most"):
        room.top_up(2)


def test_a_broke_player_sits_out_until_they_buy_in_again():
    room = ring(1000, 1000, limit=Limit.NO, buy_in=None)
    room.deal(WINNER_FIRST)
    room.play("a c")
    room.finish()
    assert room.table.deadline is None
    with refused("topup"):
        room.do(SitIn(2))
    with refused("200–2,000"):
        room.top_up(2, 1)
    room.top_up(2)
    assert room.deal() == (1, 1, 2)


def full_with_two_waiting():
    room = ring(seats=2)
    for user in (1, 2, 3, 4):
        room.join(user)
    assert [waiter.user for waiter in room.view.waiting] == [3, 4] and room.account == 2000
    return room


def test_a_free_seat_is_held_for_the_first_in_line():
    room = full_with_two_waiting()
    room.leave(1)
    assert room.notices == [(3, Reason.SEAT_OFFERED)]
    with refused("number 2"):
        room.join(4)
    room.join(5)
    room.join(3)
    assert room.seat(3) and [waiter.user for waiter in room.view.waiting] == [4, 5]


@pytest.mark.parametrize("declines", [False, True])
def test_an_offer_that_lapses_or_is_declined_passes_on(declines):
    room = full_with_two_waiting()
    room.leave(1)
    room.leave(3) if declines else room.wait(120)
    assert room.notices[-1] == (4, Reason.SEAT_OFFERED) and games.users(room.game) == {2, 4}


def test_the_waiting_list_has_an_end():
    room = full_with_two_waiting()
    for user in range(5, 23):
        room.join(user)
    with refused("waiting list are full"):
        room.join(23)


def test_closing_waits_for_the_hand_and_pays_everybody():
    room = playing(2)
    room.do(Close())
    with refused("closes after"):
        room.join(3)
    room.play("f")
    assert room.events[-1] == TableClosed(0, Closure.ASKED, (person(1), person(2)))
    assert (room.wallets[1], room.wallets[2], room.due) == (WALLET + 5, WALLET - 5, None)


def test_a_closed_table_takes_no_chips():
    room = ring()
    room.tick()
    with refused("closed", Stale):
        room.join(1)


def test_a_deleted_channel_voids_the_hand_and_closes_even_when_paused():
    room = playing(3)
    room.play("35 c")
    room.do(Pause(True))
    room.do(ChannelGone())
    assert room.game.over and set(room.wallets.values()) == {WALLET}


@pytest.mark.parametrize("user", [1, 2])
def test_a_forgotten_player_is_paid_and_leaves_no_name(user):
    room = playing(2)
    room.do(Forget(user))
    assert private_view(room.table, user) is None and private_view(room.table, 0) is None
    room.finish()
    assert room.wallets[user] == WALLET + (5 if user == 1 else -5)
    stored = msgspec.json.encode([room.game, room.records]).decode()
    assert f"layer {user}" not in stored and f'"user":{user},' not in stored


def test_a_waiter_and_an_opener_can_be_forgotten():
    room = full_with_two_waiting()
    room.do(Forget(3))
    room.do(Forget(OPENER))
    assert games.users(room.game) == {1, 2, 4} and room.view.opener == 0

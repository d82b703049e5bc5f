"""Acting, queueing, showing and the clock."""

import pytest

from engine import games
from engine.errors import Stale
from engine.hand.state import Street, Verb
from engine.rules import Limit
from engine.table.commands import Act, Move, Pause, Queue, Resume, Show, SitIn, SitOut, Void
from engine.table.events import Closure, HandShown, Reason, TableClosed
from engine.table.refusals import NotYourTurn
from engine.table.views import private_view
from tests.engine.tables import WALLET, person, playing, ring
from tests.refusals import refused


def moves(room, user):
    player = room.dealt.index(user)
    return [action.verb for action in room.hand.log if action.player == player]


def queue(room, user, price):
    room.do(Queue(user, room.hands, room.hand.street, price))


def test_the_first_hand_starts_five_seconds_after_a_second_player_sits():
    room = ring(1000)
    room.wait(100)
    room.join(2)
    room.wait(4)
    assert room.table.deal is None
    room.wait(1)
    assert room.actor == 1 or room.actor == 2


def test_a_raise_is_to_its_amount_and_the_pot_limit_opens_at_35():
    room = playing(3)
    with refused("raise to 20–35"):
        room.play("36")
    room.play("30")
    assert room.hand.bet == 30


@pytest.mark.parametrize("amount", ["-5", "lots", "0", "19", "99999999999999", "2.5", ""])
def test_a_bad_wager_is_refused_with_the_legal_range(amount):
    room = playing(3)
    with refused("fold, call 10 or raise to 20–35"):
        room.do(Act(2, Move.RAISE, amount))


@pytest.mark.parametrize(("limit", "total"), [(Limit.POT, 35), (Limit.NO, 1000), (Limit.FIXED, 10)])
def test_all_in_puts_in_the_most_that_is_legal(limit, total):
    room = playing(3, limit=limit)
    room.play("a")
    assert room.hand.bet == total


def test_a_half_pot_raise_is_clamped_to_a_legal_one():
    room = ring(1000, 21, 1000)
    room.deal()
    room.play("half")
    assert room.hand.bet == 21


def test_a_free_fold_and_a_check_into_a_bet_are_refused():
    room = playing(2)
    with refused("cannot check"):
        room.do(Act(2, Move.CHECK))
    room.play("c")
    with refused("checking is free"):
        room.play("f")


def test_strangers_and_presses_out_of_turn_or_on_an_older_state_are_refused():
    room = playing(2)
    with refused("not seated"):
        room.do(Act(8, Move.CALL))
    with pytest.raises(NotYourTurn):
        room.do(Act(1, Move.CALL))
    room.play("c")
    press = Act(1, Move.CHECK, turn=(room.hands, room.view.hand.turn))
    room.do(press)
    assert room.actor == 1
    with pytest.raises(Stale):
        room.do(press)
    room.deal()
    with pytest.raises(Stale):
        room.do(press)


def test_a_blind_that_takes_the_last_chip_runs_the_board_out_street_by_street():
    room = ring(10, 1000)
    room.deal()
    room.play("c")
    cards = []
    while room.table.live_deal:
        assert room.actor is None and all(player.shown for player in room.view.hand.players)
        cards.append(len(room.hand.boards[0]))
        room.tick()
    assert cards == [0, 3, 4]
    assert len(room.records[0].hand.boards[0]) == 5


def test_an_all_in_that_nobody_calls_gets_the_pot_and_the_bet_back():
    room = playing(3, limit=Limit.NO)
    room.play("a f f")
    assert [seat.stack for seat in room.table.seats] == [990, 1015, 995]


def test_an_uncontested_winner_shows_only_by_choice():
    room = playing(2)
    room.play("f")
    assert not any(player.shown for player in room.view.hand.players)
    with refused("Only the winner"):
        room.do(Show(2, 1))
    room.wait(2)
    assert room.do(Show(1, 1)) == [HandShown(room.table.deal)]
    assert [len(player.shown) for player in room.view.hand.players] == [4, 0]
    assert room.due == room.now + 7
    with refused("already", Stale):
        room.do(Show(1, 1))
    room.deal()
    with refused("too late", Stale):
        room.do(Show(1, 1))


def test_user_zero_opens_nobodys_cards():
    room = playing(2)
    assert private_view(room.table, 0) is None and private_view(room.table, 8) is None


def test_a_queued_call_is_made_and_a_queued_check_fold_checks_or_folds():
    room = playing(4)
    queue(room, 3, 10)
    queue(room, 4, 0)
    queue(room, 1, 0)
    room.play("c")
    assert [moves(room, user)[-1] for user in (3, 4, 1)] == [Verb.CALL, Verb.FOLD, Verb.CHECK]
    assert (room.hand.street, room.actor) == (Street.FLOP, 1)


def test_a_queued_call_lapses_when_the_price_changes():
    room = playing(3)
    queue(room, 3, 5)
    room.play("30")
    assert room.actor == 3 and private_view(room.table, 3).queued is None
    with refused("price", Stale):
        queue(room, 1, 10)


def test_a_queued_action_dies_with_its_street_and_its_hand():
    room = playing(3)
    room.play("c c")
    queue(room, 3, 0)
    room.play("c")
    assert (room.hand.street, room.actor) == (Street.FLOP, 3)
    with refused("earlier street", Stale):
        room.do(Queue(1, 1, Street.PREFLOP, 0))
    queue(room, 2, 0)
    room.do(Void())
    room.deal()
    assert not any(seat.queued for seat in room.table.seats)


def test_a_queued_action_can_be_taken_back():
    room = playing(3)
    queue(room, 3, 0)
    queue(room, 3, None)
    room.play("c")
    assert room.actor == 3


def test_the_clock_then_the_time_bank_then_a_fold_or_a_free_check():
    room = playing(3, clock="60")
    room.wait(60)
    assert room.view.on_time_bank and room.due == room.now + 30
    room.wait(30)
    assert moves(room, 2) == [Verb.FOLD]
    room.play("c")
    room.wait(90)
    assert moves(room, 1)[-1] is Verb.CHECK


@pytest.mark.parametrize("by_queue", [False, True])
def test_the_time_bank_is_charged_for_what_was_used_and_refills_slowly(by_queue):
    room = playing(3, clock="60")
    room.wait(80)
    queue(room, 2, 10) if by_queue else room.play("c")
    assert room.seat(2).time_bank == 10
    room.deal()
    assert room.seat(2).time_bank == 13


def test_two_misses_sit_a_player_out_and_the_hand_stops_waiting_for_them():
    room = playing(2, clock="60")
    room.play("c")
    room.wait(90 + 60)
    assert room.notices == [(1, Reason.MISSED_TURNS)]
    room.play("c c c")
    assert room.hand.result and room.table.deadline is None
    room.do(SitIn(1))
    assert room.deal() == (1, 1, 2) and room.actor == 1


def test_acting_forgives_a_miss():
    room = playing(2, clock="60")
    room.play("c")
    room.wait(90)
    room.play("c c")
    room.wait(60)
    assert room.seat(1).misses == 1 and not room.notices


def test_a_long_absence_is_cashed_out():
    room = ring(1000)
    room.do(SitOut(1))
    room.wait(899)
    assert room.seat(1)
    room.wait(1)
    assert room.notices == [(1, Reason.LONG_ABSENCE)] and room.wallets[1] == WALLET


def test_sitting_out_from_the_next_hand_does_not_cut_a_slow_hand_short():
    room = playing(2, clock="1d")
    room.do(SitOut(1))
    for _ in range(8):
        room.wait(80_000)
        room.play("c")
    assert room.view.hand.paid and len(room.hand.live) == 2
    assert room.seat(1) and room.due == room.now + 2 * 86_400


def test_a_table_where_nobody_acts_stops_dealing_and_then_closes():
    room = playing(4)
    room.wait(3 * 3_600)
    assert room.hands <= 4
    assert room.events[-1] == TableClosed(0, Closure.IDLE, (person(1),))
    assert sum(room.wallets.values()) == 4 * WALLET and room.due is None


def test_an_idle_table_does_not_close_on_somebody_who_just_sat_down():
    room = ring()
    room.wait(3_599)
    room.join(1)
    assert room.due == room.now + 3_600


def test_a_pause_stops_play_and_every_clock():
    room = playing(3)
    room.wait(40)
    room.do(Pause(True))
    assert room.due is None
    with refused("paused"):
        room.play("c")
    with refused("already paused"):
        room.do(Pause(True))
    room.wait(10_000)
    room.do(Pause(False))
    assert (room.actor, room.due) == (2, room.now + 45)


def test_a_void_gives_every_bet_back_and_shows_nothing():
    room = playing(3)
    room.play("35 c")
    room.do(Void())
    assert [seat.stack for seat in room.table.seats] == [1000] * 3
    assert room.records[0].voided
    assert [(p.stack, p.shown) for p in room.view.hand.players] == [(1000, ())] * 3
    with refused("nothing to void"):
        room.do(Void())
    assert room.deal() == (3, 1, 2)


def test_after_an_outage_the_same_hand_goes_on_with_a_whole_short_clock():
    room = playing(3)
    room.join(4)
    room.do(SitOut(4))
    room.wait(50)
    hand, since = room.hand, room.now
    assert games.due(room.game, held=[0]) is None
    room.restart()
    room.now += 100_000
    room.do(Resume(since))
    assert (room.hand, room.due) == (hand, room.now + 45)
    assert room.seat(4).away_since == room.now - 50

"""What a table's views and notices say about how things came about."""

import pytest

from engine.hand.state import Street, Verb
from engine.rules import Limit
from engine.table.commands import Queue, Rename, RunTwice, SitOut, Void
from engine.table.events import CashedOut, Reason, SeatNotice
from engine.table.state import Dequeued, Once, Queued, RunsOnce
from engine.table.views import private_view
from tests.club import stacked
from tests.engine.tables import person, playing, ring


def timeouts(room):
    hand = room.view.hand
    return [(room.dealt[hand.log[at].player], hand.log[at].verb) for at in hand.timeouts]


def cashed_out(room):
    return [(e.person.user, e.chips) for e in room.events if isinstance(e, CashedOut)]


def test_only_the_clocks_actions_are_timeouts():
    room = playing(4)
    first = room.actor
    assert room.view.bank == 22
    room.tick()
    assert room.view.bank == 0 and timeouts(room) == []
    room.tick()
    room.play("f c")
    room.wait(45 + 22)
    assert timeouts(room) == [(first, Verb.FOLD), (1, Verb.CHECK)]


@pytest.mark.parametrize("why", Once)
def test_why_it_runs_once(why):
    room = playing(2, limit=Limit.NO, run_twice=True)
    room.play("a c")
    room.do(RunTwice(1, 1, agree=True))
    assert room.view.hand.runs_once is None
    if why is Once.SILENCE:
        room.tick()
    else:
        room.leave(2) if why is Once.GONE else room.do(RunTwice(2, 1, agree=False))
    room.finish()
    assert room.view.hand.runs_once == RunsOnce(why, (room.dealt.index(2),))


def test_nobody_is_asked_to_run_it_twice_when_one_has_left():
    room = playing(2, limit=Limit.NO, run_twice=True)
    room.play("a")
    room.leave(2)
    room.play("c")
    assert room.view.hand.runs_once == RunsOnce(Once.GONE, (room.dealt.index(2),))


def test_whoever_is_said_to_wait_for_the_button_is_skipped_and_nobody_else():
    waited = 0
    for number in (1, 3, 5, 7, 9):
        room = playing(5)
        room.sit(6, number)
        for _ in range(3):
            waits = room.view.seat_of(6).waits_for_button
            room.deal()
            assert waits == (6 not in room.dealt)
            waited += waits
    assert waited


def test_a_queued_action_says_what_became_of_it():
    room = playing(3)
    small = room.blinds[1]

    def news(user):
        return private_view(room.table, user).dequeued

    room.do(Queue(small, 1, 0, 5))
    room.do(Queue(1, 1, 0, 0))
    room.play("30")
    assert news(small) == Dequeued(Queued(Street.PREFLOP, 5), new_price=25)
    room.play("f")
    room.restart()
    assert news(small) is None and news(1).made.verb is Verb.FOLD
    room.deal()
    assert news(1) is None
    first = room.actor
    room.play("c")
    room.do(Queue(first, 2, 0, 0))
    room.play("c c")
    assert news(first) == Dequeued(Queued(Street.PREFLOP, 0))


def test_a_leaver_hears_what_they_were_paid_later():
    room = playing(4)
    room.leave(room.actor)  # Paid at once, and told so by the reply.
    small = room.blinds[1]
    room.leave(small)
    room.play("c")
    assert cashed_out(room) == [(small, 995)]
    room.do(Void())
    assert cashed_out(room) == [(small, 995), (small, 5)]


def test_leavers_who_were_all_in_hear_of_a_win_and_of_a_loss():
    room = playing(2, limit=Limit.NO)
    room.play("a c")
    room.leave(1)
    room.leave(2)
    room.finish()
    assert sorted(chips for _, chips in cashed_out(room)) == [0, 2000]


def test_a_long_absence_says_what_went_back():
    room = ring(300)
    room.do(SitOut(1))
    assert room.tick()[0] == SeatNotice(0, person(1), Reason.LONG_ABSENCE, returned=300)


def test_a_new_name_reaches_the_seat_and_the_hand_and_leaves_the_clock():
    room = playing(2)
    room.wait(10)
    due = room.due
    room.do(Rename(1, "Sam", "sam"))
    people = [room.seat(1).person, *room.table.deal.people]
    assert sorted(p.name for p in people) == ["Player 2", "Sam", "Sam"] and room.due == due


@pytest.mark.parametrize(
    ("game", "showdown", "seconds"), [("hi", False, 3), ("hi", True, 7), ("hi-lo", True, 9)]
)
def test_how_long_a_result_stays(game, showdown, seconds):
    room = ring(1000, 1000, game=game)
    room.deal(stacked(["Ks Kh Qd Qc", "As 2h 9d 9c"], "Kd 7h 6c 4s Jd"))
    room.play("c" if showdown else "f")
    room.finish()
    assert room.due == room.now + seconds and room.view.last_hand == 0
    room.tick()
    assert room.view.last_hand == 1


@pytest.mark.parametrize("on", [None, False])
def test_help_and_counting_are_on_unless_turned_off(on):
    room = playing(2, hand_help=on, counts=on)
    assert private_view(room.table, 1).hand_help is room.table.deal.counts is (on is None)

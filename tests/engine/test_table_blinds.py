"""The button and the blinds, as people come and go. Blinds read (button, small, big)."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from engine.hand.state import Street, Verb
from engine.rules import MAX_SEATS, Limit
from engine.table.blinds import next_blinds
from engine.table.commands import SitIn, SitOut
from engine.table.starting import behind_button
from engine.table.state import Blinds, Person, Seat
from tests.engine.hands import stacked
from tests.engine.tables import playing, ring
from tests.refusals import refused


@pytest.mark.parametrize(
    ("options", "small", "big", "big_bet"),
    [
        ({}, 5, 10, 10),
        ({"limit": Limit.NO, "stakes": "1/2"}, 1, 2, 2),
        ({"limit": Limit.FIXED}, 2, 5, 10),
        ({"limit": Limit.FIXED, "small_blind": "3"}, 3, 5, 10),
        ({"small_blind": "10"}, 10, 10, 10),
    ],
)
def test_stakes_name_the_blinds_or_in_fixed_limit_the_bets(options, small, big, big_bet):
    room = playing(3, **options)
    assert room.posts(Verb.SMALL_BLIND) == {3: small}
    assert room.posts(Verb.BIG_BLIND) == {1: big}
    assert room.hand.rules.big_bet == big_bet


def test_antes_come_before_the_blinds_and_are_no_part_of_a_call():
    room = playing(3, ante="2")
    assert [post.verb for post in room.hand.posts[:3]] == [Verb.ANTE] * 3
    assert (room.hand.pot, room.view.hand.legal.call) == (21, 10)


def test_everything_moves_one_player_a_hand():
    room = ring(*[1000] * 4)
    assert [room.deal() for _ in range(5)] == [
        (3, 4, 1), (4, 1, 2), (1, 2, 3), (2, 3, 4), (3, 4, 1),
    ]  # fmt: skip
    assert (room.dealt, room.actor) == ([4, 1, 2, 3], 2)


@pytest.mark.parametrize(
    ("leaver", "hands"),
    [
        (1, [(4, None, 2), (None, 2, 3), (2, 3, 4)]),
        (4, [(None, 1, 2), (1, 2, 3), (2, 3, 1)]),
        (2, [(4, 1, 3), (1, 3, 4), (3, 4, 1)]),
    ],
)
def test_an_empty_seat_takes_its_turn_and_posts_nothing(leaver, hands):
    room = playing(4)
    room.leave(leaver)
    assert [room.deal() for _ in hands] == hands


def test_after_a_bust_nobody_skips_the_big_blind():
    room = ring(1000, 10, 1000, 1000)
    room.deal(stacked(["4c4d5c5d", "AsAhKsKh", "2c3d7h8s", "6c6d6h6s"], "AdKdQc9h9s"))
    room.play("c")
    assert room.deal() == (4, 1, 3)
    assert room.seat(2).chips == 0


@pytest.mark.parametrize(("on_button", "button", "later"), [(False, 2, 1), (True, 1, 2)])
def test_heads_up_the_small_blind_starts_and_the_button_is_last_after_the_flop(
    on_button, button, later
):
    room = playing(2, big_blind_on_button=on_button)
    assert (room.blinds, room.actor) == ((button, 2, 1), 2)
    room.play("c")
    assert (room.hand.street, room.actor) == (Street.PREFLOP, 1)
    for street in (Street.FLOP, Street.TURN, Street.RIVER):
        room.play("c" if street is Street.FLOP else "c c")
        assert (room.hand.street, room.actor) == (street, later)
    assert room.deal() == (3 - button, 1, 2)


@pytest.mark.parametrize("on_button", [False, True])
@pytest.mark.parametrize(("leaver", "small", "big"), [(1, 3, 2), (2, 1, 3), (3, 1, 2)])
def test_three_become_two(on_button, leaver, small, big):
    room = playing(3, big_blind_on_button=on_button)
    room.leave(leaver)
    assert room.deal() == (big if on_button else small, small, big)


@pytest.mark.parametrize("on_button", [False, True])
@pytest.mark.parametrize(
    ("seat", "hands"), [(1, [(2, 1, 3), (1, 3, 2)]), (5, [(3, 1, 2), (1, 2, 3)])]
)
def test_a_third_player_is_dealt_in_next_hand_wherever_they_sit(on_button, seat, hands):
    room = playing(2, big_blind_on_button=on_button)
    room.sit(3, seat)
    assert [room.deal(), room.deal()] == hands


def test_a_newcomer_posts_nothing():
    room = playing(4)
    room.join(5)
    room.deal()
    assert 5 in room.dealt and not room.posts(Verb.POST)


def test_a_newcomer_between_the_button_and_the_small_blind_waits_one_hand():
    room = playing(4)
    room.sit(5, 8)
    assert room.deal() == (4, 1, 2) and 5 not in room.dealt
    assert room.deal() == (1, 2, 3) and 5 in room.dealt and not room.posts(Verb.POST)


def miss_the_big_blind(by_leaving, wait):
    """User 2 is away as the big blind passes, and returns in the hand where user 5 has it."""
    room = playing(5)
    room.leave(2) if by_leaving else room.do(SitOut(2))
    assert [room.deal()[2] for _ in range(3)] == [3, 4, 5]
    room.join(2, wait_for_blind=wait) if by_leaving else room.do(SitIn(2, wait))
    return room


@pytest.mark.parametrize("by_leaving", [False, True])
def test_a_missed_big_blind_is_posted_live_and_once(by_leaving):
    room = miss_the_big_blind(by_leaving, wait=False)
    room.deal()
    assert room.posts(Verb.POST) == {2: 10}
    assert (room.actor, room.view.hand.legal.call, room.view.hand.legal.least) == (2, 0, 20)
    assert room.deal()[2] == 2 and not room.posts(Verb.POST)


@pytest.mark.parametrize("by_leaving", [False, True])
def test_a_missed_big_blind_can_be_waited_for(by_leaving):
    room = miss_the_big_blind(by_leaving, wait=True)
    assert room.deal()[2] == 1 and 2 not in room.dealt
    assert room.deal()[2] == 2 and not room.posts(Verb.POST)


def test_whoever_waits_can_post_after_all():
    room = miss_the_big_blind(by_leaving=False, wait=True)
    room.do(SitIn(2))
    room.deal()
    assert room.posts(Verb.POST) == {2: 10}


@pytest.mark.parametrize("by_leaving", [False, True])
def test_an_absence_that_the_big_blind_does_not_reach_costs_nothing(by_leaving):
    room = playing(5)
    room.leave(4) if by_leaving else room.do(SitOut(4))
    room.deal()
    room.join(4, wait_for_blind=True) if by_leaving else room.do(SitIn(4, True))
    room.deal()
    assert 4 in room.dealt and not room.posts(Verb.POST)


def test_after_an_hour_a_leaver_is_a_newcomer():
    room = playing(4)
    room.leave(2)
    room.deal()
    room.now += 3_600
    room.join(2, 10)
    assert not room.seat(2).owes_blind


@pytest.mark.parametrize(("leaver", "owes"), [(2, True), (1, False)])
def test_coming_back_to_another_seat_neither_dodges_nor_repeats_the_big_blind(leaver, owes):
    room = playing(4)
    room.finish()
    number = room.seat(leaver).number
    room.leave(leaver)
    room.sit(5, number)
    room.join(leaver)
    assert room.seat(leaver).owes_blind is owes
    assert room.deal()[2] != 1


def test_a_tournament_deals_in_the_absent_and_folds_them_and_nobody_owes():
    room = ring(*[1000] * 4)
    table = replace(room.table, options=replace(room.table.options, tournament=True))
    room.game = room.game.with_table(table)
    room.deal()
    room.do(SitOut(2))
    assert room.actor == 3
    assert room.deal()[2] == 2
    room.play("c c c")
    assert room.hand.players[room.dealt.index(2)].folded
    assert not any(seat.owes_blind for seat in room.table.seats)


def test_sitting_out_or_in_twice_is_refused():
    room = playing(3)
    with refused("not sitting out"):
        room.do(SitIn(1))
    room.do(SitOut(1))
    with refused("already sitting out"):
        room.do(SitOut(1))


PLACES = st.integers(0, MAX_SEATS - 1)


@given(st.dictionaries(PLACES, st.booleans(), min_size=2), st.tuples(*[PLACES] * 4))
def test_exactly_those_whom_the_next_deal_passes_over_are_behind_the_button(waits, last):
    seats = [
        Seat(n, Person(n, n + 1, "", ""), 100, 0, waits_for_blind=waits[n]) for n in sorted(waits)
    ]
    table = replace(playing(2).table, seats=tuple(seats), blinds=Blinds(*last))
    dealt = {seat.number for seat in next_blinds(table)[1]}
    assert behind_button(table) == {n for n in waits if not waits[n]} - dealt

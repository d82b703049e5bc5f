"""Straddles, running it twice, bomb pots, rotations and practice."""

import pytest

from engine.errors import Stale
from engine.hand.state import Street, Verb
from engine.ring.opening import Request, open_practice
from engine.rules import GAMES, Limit
from engine.table.commands import RunTwice, SitIn, SitOut, Straddle
from engine.table.events import Transfer
from engine.table.views import private_view
from tests.engine.hands import stacked
from tests.engine.tables import Room, playing, ring
from tests.refusals import refused


def straddling(*stacks):
    room = ring(*stacks, straddle=True)
    for user in range(1, len(stacks) + 1):
        room.do(Straddle(user, True))
    room.deal()
    return room


def test_a_straddle_is_a_live_blind_from_under_the_gun():
    room = straddling(*[1000] * 4)
    assert room.posts(Verb.STRADDLE) == {2: 20}
    assert (room.actor, room.view.hand.legal.least) == (3, 40)
    room.play("c c c")
    assert (room.hand.street, room.actor) == (Street.PREFLOP, 2)
    room.play("c")
    assert room.view.hand.legal.least == 10


@pytest.mark.parametrize("stacks", [(1000, 1000), (1000, 19, 1000)])
def test_there_is_no_straddle_from_a_blind_or_a_short_stack(stacks):
    assert not straddling(*stacks).posts(Verb.STRADDLE)


def test_a_straddle_needs_the_table_option_and_the_players_wish():
    assert not playing(3, straddle=True).posts(Verb.STRADDLE)
    with refused("does not allow"):
        playing(3).do(Straddle(1, True))


def all_in_on_the_flop(**options):
    room = playing(3, limit=Limit.NO, **{"run_twice": True, **options})
    room.play("f c c a c")
    return room


def test_when_all_agree_the_rest_of_the_board_is_run_twice():
    room = all_in_on_the_flop()
    with refused("players in the pot"):
        room.do(RunTwice(2, 1, True))
    room.do(RunTwice(1, 1, True))
    assert len(room.hand.boards) == 1
    room.do(RunTwice(3, 1, True))
    room.finish()
    first, second = room.hand.boards
    assert first[:3] == second[:3] and len({*first, *second}) == 7


@pytest.mark.parametrize("how", ["refuses", "is silent", "leaves"])
def test_it_runs_once_if_anybody(how):
    room = all_in_on_the_flop()
    room.do(RunTwice(1, 1, True))
    if how == "refuses":
        room.do(RunTwice(3, 1, False))
    else:
        room.leave(3) if how == "leaves" else room.wait(15)
    with pytest.raises(Stale):
        room.do(RunTwice(3, 1, True))
    room.finish()
    assert len(room.hand.boards) == 1


def test_a_slow_table_has_a_slow_vote():
    room = all_in_on_the_flop(clock="12h")
    assert room.due == room.now + 4 * 3_600


def test_nobody_is_asked_without_the_option_or_on_the_river():
    assert not all_in_on_the_flop(run_twice=False).view.hand.undecided
    room = playing(2, limit=Limit.NO, run_twice=True)
    room.play("c c c c c c a c")
    assert room.view.hand.paid


@pytest.mark.parametrize("boards", [1, 2])
def test_a_bomb_pot_starts_on_the_flop_and_spares_nobody_the_big_blind(boards):
    room = playing(3, bomb_pot_every=2, bomb_pot_boards=boards)
    assert room.deal() == (2, None, None) and room.view.hand.bomb_pot
    assert room.posts(Verb.ANTE) == {1: 20, 2: 20, 3: 20}
    assert [len(board) for board in room.hand.boards] == [3] * boards and room.actor == 3
    assert room.deal() == (3, 1, 2) and not room.view.hand.bomb_pot


def test_each_board_of_a_bomb_pot_pays_half():
    room = playing(2, bomb_pot_every=2, bomb_pot_boards=2)
    room.deal(stacked(["AsAh3c4d", "KsKh3d4c"], "AdAc9h KdKc9s Th Ts Qc Qd"))
    room.finish()
    assert [(a.player, a.chips, a.board) for a in room.hand.result[0].awards] == [
        (0, 20, 0),
        (1, 20, 1),
    ]


def test_whoever_waits_for_the_big_blind_sits_out_a_bomb_pot_too():
    room = playing(4, bomb_pot_every=3)
    room.do(SitOut(2))
    room.deal()
    room.do(SitIn(2, wait_for_blind=True))
    room.deal()
    assert room.view.hand.bomb_pot and 2 not in room.dealt


def test_a_rotation_changes_the_game_each_orbit():
    room = ring(1000, 1000, 1000, rotation="hi, big-o", seats=None)
    played = []
    for _ in range(7):
        room.deal()
        played.append((room.hand.rules.variant, len(private_view(room.table, 1).hole)))
    assert played == [(GAMES["hi"], 4)] * 3 + [(GAMES["big-o"], 5)] * 3 + [(GAMES["hi"], 4)]


def practice(opponents=3, **options):
    room = Room(open_practice(Request(**options), opponents, 7, 1, 0))
    room.wallets[1] = 0
    room.join(1)
    return room


def test_practice_needs_no_wallet_and_moves_no_chips():
    room = practice(limit=Limit.NO)
    for _ in range(10):
        if not room.seat(1).chips:
            room.top_up(1)
        room.deal()
        while room.table.live_deal:
            room.play("a") if room.actor else room.tick()
        assert all(seat.chips for seat in room.table.seats if seat.person.computer)
    room.leave(1)
    assert room.game.over and not any(isinstance(event, Transfer) for event in room.events)


def test_computers_do_not_play_on_by_themselves():
    room = practice()
    room.do(SitOut(1))
    room.wait(3_600)
    assert room.hands == 0 and room.game.over


def test_computers_agree_to_run_it_twice_with_a_person_and_with_each_other():
    # With a big blind of the whole stack, everybody who plays is all-in.
    room = practice(5, run_twice=True, buy_in="10-10")
    showdowns = 0
    for _ in range(12):
        if not room.seat(1).chips:
            room.top_up(1)
        room.deal()
        while room.table.live_deal:
            if room.view.hand.undecided:
                room.do(RunTwice(1, room.hands, True))
            room.finish() if room.actor else room.tick()
        if room.table.deal.shown and all(a.street is Street.PREFLOP for a in room.hand.log):
            showdowns += room.table.deal.player_of(1) not in room.hand.live
            assert len(room.hand.boards) == 2
    assert showdowns

"""Cutting and paying pots, on one board or two."""

import pytest

from engine.cards.deck import parse_cards
from engine.hand.dealing import advance, can_run_twice, run_twice
from engine.hand.pots import settle
from engine.hand.state import Action, Half, Post, Street, Verb
from engine.rules import GAMES, Limit
from tests.engine.hands import antes, blinds, check_down, deal, play, stacked, stacks
from tests.refusals import refused

BOARD = "Kc 8d 7h 3s Qd"
KINGS, QUEENS, JACKS, TENS = "Kd Kh 9c 9d", "Qc Qh 9h 9s", "Jc Jd 2c 2d", "Tc Td 4c 4d"
"""On BOARD, from the best high down. None has a low."""
KINGS_AND_LOW, LOW, SAME_LOW = "Kd Kh Ac 2h", "Ad 2s Jh Th", "Ah 2c Js Ts"


def showdown(holes, paid, dead=0, game="hi-lo", board=BOARD, boards=1):
    """Everyone is all-in for `paid`, with `dead` more chips in the main pot."""
    chips = [paid[0] + dead, *paid[1:]]
    posts = [Post(0, Verb.DEAD_ANTE, dead), *antes(len(paid), max(paid))]
    deck = stacked(holes, board)
    return check_down(deal(chips, Limit.NO, game, posts, deck, boards))


def pots(hand):
    return [(pot.chips, pot.players) for pot in hand.result]


def test_the_last_player_in_wins_unseen_and_gets_the_uncalled_bet_back():
    hand = play(deal([1000] * 3, Limit.NO), "1000 f f")
    assert hand.log[-1] == Action(Street.PREFLOP, 2, Verb.RETURN, 900)
    assert not hand.face_up
    hand = advance(hand)
    assert (stacks(hand), pots(hand)) == ([950, 900, 1150], [(250, (2,))])
    assert (hand.boards, hand.face_up, hand.net(2)) == (((),), False, 150)


def test_an_all_in_turns_hands_over_and_runs_out_the_board():
    hand = play(deal([300, 1000], Limit.NO), "1000 c")
    assert (hand.face_up, hand.pot, hand.players[1].stack) == (True, 600, 700)
    hand = play(hand, "/ / / /")
    assert len(hand.boards[0]) == 5
    assert hand.result


def test_hands_stay_down_while_two_players_can_bet():
    hand = play(deal([1000, 1000, 100]), "c c c")
    assert not hand.face_up
    assert play(hand, "/ c c / c c / c c").face_up


def test_each_all_in_wins_only_what_it_matched():
    hand = showdown([KINGS, QUEENS, JACKS, TENS], [100, 250, 400, 400], game="hi")
    assert pots(hand) == [(400, (0, 1, 2, 3)), (450, (1, 2, 3)), (300, (2, 3))]
    assert stacks(hand) == [400, 450, 300, 0]


def test_folded_chips_stay_in_their_layers_and_cut_no_pot():
    hand = deal([1000, 1000, 150, 1000, 1000], Limit.NO)
    hand = check_down(play(hand, "150 300 c f c / 200 c f"))
    assert pots(hand) == [(650, (1, 2, 3)), (850, (1, 3))]


def test_a_short_ante_makes_a_side_pot():
    hand = check_down(deal([1000, 1000, 4], posts=antes(3, 10) + blinds(3)))
    assert pots(hand) == [(12, (0, 1, 2)), (212, (0, 1))]


def test_a_big_blind_ante_goes_whole_into_the_main_pot():
    hand = check_down(deal([1000, 1000, 30], posts=[*blinds(3), Post(1, Verb.DEAD_ANTE, 100)]))
    assert pots(hand) == [(190, (0, 1, 2)), (140, (0, 1))]


def test_a_low_counts_only_in_hi_lo():
    assert stacks(showdown([LOW, KINGS], [50, 50], game="hi")) == [0, 100]
    assert stacks(showdown([LOW, KINGS], [50, 50])) == [50, 50]


def test_high_takes_all_without_a_low():
    assert stacks(showdown([QUEENS, KINGS], [50, 50])) == [0, 100]


def test_high_takes_a_whole_side_pot_when_only_a_shorter_all_in_has_a_low():
    assert stacks(showdown([LOW, QUEENS, KINGS], [100, 300, 300])) == [150, 0, 550]


def test_the_odd_chip_between_halves_goes_to_high():
    assert stacks(showdown([LOW, KINGS], [50, 50], dead=1)) == [50, 51]


@pytest.mark.parametrize(("dead", "won"), [(1, [25, 76]), (3, [26, 77])])
def test_quartering(dead, won):
    assert stacks(showdown([LOW, KINGS_AND_LOW], [50, 50], dead)) == won


def test_odd_chips_go_one_each_clockwise_from_the_button():
    holes = ["Ac 2d 4c 5d", LOW, SAME_LOW, "As 2h Jc Tc"]
    assert stacks(showdown(holes, [5] * 4, game="hi")) == [0, 7, 7, 6]


def test_the_same_winners_of_both_halves_divide_the_pot_once():
    hand = showdown([LOW, SAME_LOW], [3, 3])
    assert stacks(hand) == [3, 3]
    assert {award.half for award in hand.result[0].awards} == {Half.BOTH}


def test_pots_with_the_same_winners_are_not_merged():
    hand = showdown([LOW, SAME_LOW, "2d 4c 5c 6d", "2h 4h 5d 6c"], [3, 3, 2, 1], 1, "hi")
    assert [pot.chips for pot in hand.result] == [5, 3, 2]
    assert stacks(hand) == [6, 4, 0, 0]


@pytest.mark.parametrize(
    ("game", "holes"),
    [
        ("5-card", ["Ad Jd Td 9d 2c", "Kh 4c 5s 9c Jh"]),
        ("6-card", ["Ad Jd Td 9d 2c 4d", "Kh 4c 5s 9c Jh 2h"]),
    ],
)
def test_exactly_two_of_five_or_six_cards_play(game, holes):
    assert stacks(showdown(holes, [50, 50], game=game)) == [0, 100]


def test_the_deck_limits_the_seats():
    seats = [GAMES[g].most_seats(n) for n in (1, 2) for g in ("hi", "5-card", "6-card")]
    assert seats == [10, 9, 7, 10, 8, 7]


def test_a_mucked_hand_gives_up_its_pots_unless_nobody_else_claims_them():
    deck = stacked([KINGS, QUEENS, JACKS], BOARD)
    hand = play(deal([300, 300, 100], deck=deck), "c 300 c / / /")
    assert stacks(settle(hand)) == [700, 0, 0]
    assert stacks(settle(hand, [0])) == [0, 700, 0]
    assert stacks(settle(hand, [1, 0])) == [400, 0, 300]


def test_two_boards_halve_the_pot_and_the_first_gets_the_odd_chip():
    flops, turns, rivers = "Kc 8d 7h Qs 5c 5d", "3s 6h", "Qd Jh"
    hand = showdown([QUEENS, KINGS], [50, 50], 1, "hi", f"{flops} {turns} {rivers}", 2)
    assert hand.boards == (parse_cards(BOARD), parse_cards("Qs 5c 5d 6h Jh"))
    assert stacks(hand) == [50, 51]


def test_each_boards_half_is_split_high_and_low_as_a_pot():
    hand = showdown([LOW, KINGS], [51, 51], board="Kc 8d 7h Ks 5c 5d 3s Qc Qd Js", boards=2)
    assert stacks(hand) == [25, 77]


def test_running_it_twice_shares_the_cards_already_out():
    deck = stacked([QUEENS, KINGS], "Kc 8d 7h 3s Qs 4h Qd")
    hand = play(deal([200, 200], deck=deck), "c c / 100 c")
    hand = check_down(run_twice(hand))
    assert hand.boards == (parse_cards("Kc 8d 7h 3s 4h"), parse_cards("Kc 8d 7h Qs Qd"))
    assert stacks(hand) == [200, 200]


@pytest.mark.parametrize("script", ["", "c c", "f", "c c / c c / c c / 100 c"])
def test_only_an_all_in_before_the_river_is_run_twice(script):
    with refused("run twice"):
        run_twice(play(deal([200, 200]), script))


def test_two_boards_are_not_run_twice():
    assert not can_run_twice(run_twice(play(deal([200, 200]), "200 c")))


def test_a_full_five_card_table_has_cards_for_two_turns_but_not_two_flops():
    hand = deal([200] * 9, game="5-card")
    assert not can_run_twice(play(hand, "200" + " c" * 8))
    assert can_run_twice(play(hand, "c " * 9 + "/ 100" + " c" * 8))

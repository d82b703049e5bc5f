"""Blinds, antes and betting, at 50/100. Player 0 is left of the button."""

import pytest

from engine.cards.deck import DECK
from engine.hand.betting import bet_or_raise
from engine.hand.dealing import advance, start_hand
from engine.hand.legal import IllegalAction, legal
from engine.hand.state import Action, Post, Street, Verb
from engine.rules import Limit
from tests.engine.hands import antes, blinds, check_down, deal, play, rules, stacks
from tests.refusals import refused

DEEP = 10_000
BARRED = (0, 0)


def span(hand):
    options = legal(hand)
    return options.least, options.most


def on_flop(behind, limit=Limit.NO):
    """Everyone has limped, and has these stacks left."""
    hand = deal([chips + 100 for chips in behind], limit)
    return play(hand, "c " * len(behind) + "/")


def test_cards_go_round_from_the_buttons_left_and_none_is_burned():
    hand = check_down(deal([DEEP] * 3))
    assert [p.hole for p in hand.players] == [(0, 3, 6, 9), (1, 4, 7, 10), (2, 5, 8, 11)]
    assert hand.boards == ((12, 13, 14, 15, 16),)


def test_left_of_the_big_blind_starts_and_then_left_of_the_button():
    hand = deal([DEEP] * 4)
    assert hand.actor == 2
    assert play(hand, "c c c c /").actor == 0
    assert play(hand, "c c f c /").actor == 1
    assert play(deal([100, DEEP, DEEP]), "c c c /").actor == 1


@pytest.mark.parametrize("small", [0, 50, 100])
def test_heads_up_the_button_is_first_only_before_the_flop(small):
    hand = deal([DEEP] * 2, posts=blinds(2, small))
    assert hand.actor == 1
    assert play(hand, "c c /").actor == 0


def test_with_the_big_blind_on_the_button_the_other_player_is_always_first():
    hand = deal([DEEP] * 2, posts=[Post(0, Verb.SMALL_BLIND, 50), Post(1, Verb.BIG_BLIND, 100)])
    assert hand.actor == play(hand, "c c /").actor == 0


def test_a_dead_small_blind_posts_nothing():
    hand = deal([DEEP] * 3, posts=[Post(0, Verb.BIG_BLIND, 100)])
    assert (hand.actor, hand.pot, span(hand)) == (1, 100, (200, 350))


def test_the_big_blind_keeps_the_option():
    hand = play(deal([DEEP] * 3), "c c")
    assert (hand.actor, legal(hand).call, span(hand)) == (1, 0, (200, 400))


def test_a_live_post_has_the_option_and_does_not_move_the_first_actor():
    hand = deal([DEEP] * 4, posts=[*blinds(4), Post(3, Verb.POST, 100)])
    assert (hand.actor, span(hand)) == (2, (200, 450))
    hand = play(hand, "c")
    assert (hand.actor, legal(hand).call, legal(hand).least) == (3, 0, 200)


@pytest.mark.parametrize("stack", [20, 50, 70, 100, DEEP])
def test_a_small_blind_who_also_posts_counts_as_one_full_big_blind(stack):
    hand = deal([stack, DEEP, DEEP], posts=[*blinds(3), Post(0, Verb.POST, 50)])
    assert hand.players[0].bet == min(stack, 100)
    assert span(hand) == (200, 400)


@pytest.mark.parametrize("chips", [[DEEP, 30, DEEP, DEEP], [20, 30, DEEP, DEEP]])
def test_short_blinds_count_as_full(chips):
    hand = deal(chips)
    assert (legal(hand).call, span(hand)) == (100, (200, 350))


def test_a_blind_that_takes_the_last_chip_is_never_asked():
    assert play(deal([DEEP, 100, DEEP]), "c c").actor is None


def test_the_only_player_with_chips_is_asked_only_to_cover_a_live_bet():
    assert play(deal([DEEP, DEEP, 80]), "c f").actor is None
    assert deal([40, DEEP]).actor is None
    assert deal([70, DEEP]).actor == 1


def test_antes_swell_the_pot_but_do_not_count_toward_a_call():
    hand = deal([DEEP] * 3, posts=antes(3, 10) + blinds(3))
    assert (legal(hand).call, span(hand)) == (100, (200, 380))


def test_an_ante_from_everyone_comes_before_the_blind():
    hand = deal([DEEP, 60, DEEP], posts=antes(3, 10) + blinds(3))
    assert hand.players[1].bet == 50


def test_a_big_blind_ante_comes_after_the_blind():
    hand = deal([DEEP, 130, DEEP], posts=[*blinds(3), Post(1, Verb.DEAD_ANTE, 100)])
    assert (hand.players[1].bet, hand.dead) == (100, 30)


@pytest.mark.parametrize(
    ("count", "script", "most"),
    [(4, "", 350), (4, "350", 1200), (4, "f f", 300), (4, "c c c", 500)],
)
def test_pot_limit_maximum(count, script, most):
    assert legal(play(deal([DEEP] * count), script)).most == most


def test_pot_limit_maximum_over_a_bet_of_half_the_pot():
    hand = start_hand(rules(big_blind=50), [DEEP] * 2, blinds(2, 25, 50), DECK)
    assert legal(play(hand, "c c / 50")).most == 250


def test_pot_limit_5_10_opens_to_35():
    hand = start_hand(rules(big_blind=10), [DEEP] * 6, blinds(6, 5, 10), DECK)
    assert span(hand) == (20, 35)


def test_pot_limit_maximum_is_never_below_the_least_bet():
    assert span(play(deal([DEEP] * 2, posts=antes(2, 10)), "/")) == (100, 100)


def test_a_part_of_the_pot_is_moved_into_the_legal_range():
    tiny = legal(play(deal([DEEP] * 2, posts=antes(2, 1)), "/"))
    assert tiny.fraction_of_pot(1, 2) == 100
    assert legal(deal([DEEP, DEEP, 210])).fraction_of_pot(1, 1) == 210
    assert legal(deal([DEEP] * 3)).fraction_of_pot(1, 2) == 225


def test_an_amount_is_the_total_for_the_street():
    hand = play(deal([DEEP] * 3), "c 300")
    assert (hand.players[0].stack, hand.bet) == (DEEP - 300, 300)
    assert hand.log[-1] == Action(Street.PREFLOP, 0, Verb.RAISE, 300)


@pytest.mark.parametrize(
    ("behind", "script", "actor", "least"),
    [
        ([DEEP, DEEP, DEEP], "", 0, 100),
        ([DEEP, DEEP, DEEP], "100 350", 2, 600),
        ([DEEP, 140, DEEP], "100 140", 2, 240),
        ([20, DEEP, DEEP], "20", 1, 120),
        ([DEEP, 140, DEEP], "100 140 c", 0, 0),
        ([DEEP, 20, DEEP], "c 20 c", 0, 0),
        ([DEEP, 125, DEEP, 200, DEEP], "100 125 c 200 c", 0, 300),
        ([DEEP, 125, DEEP, 200, DEEP], "100 125 c 200 c c", 2, 0),
        ([DEEP, 500, 650, 800, DEEP], "300 500 650 800 c", 0, 1100),
        ([DEEP, 150], "100", 1, 150),
        ([150, DEEP], "100", 1, 200),
        ([100, DEEP], "100", 1, 0),
        ([DEEP, 60], "100", 1, 0),
    ],
)
def test_least_raise_and_reopening(behind, script, actor, least):
    hand = play(on_flop(behind), script)
    assert (hand.actor, legal(hand).least) == (actor, least)


def test_a_short_all_in_over_a_limp_leaves_only_the_big_blind_a_raise():
    hand = play(deal([DEEP, DEEP, DEEP, 150]), "c 150 f")
    assert (hand.actor, legal(hand).least) == (1, 250)
    assert span(play(hand, "c")) == BARRED


def test_a_caller_may_not_raise_a_short_all_in_over_a_full_one():
    played = rules(Limit.NO, big_blind=2)
    hand = start_hand(played, [19, 200, 16, 200], blinds(4, 1, 2), DECK)
    hand = play(hand, "16 c 19 c")
    assert (hand.actor, legal(hand).call, span(hand)) == (3, 3, BARRED)


def test_fixed_limit_doubles_on_the_turn():
    hand = deal([DEEP] * 2, Limit.FIXED)
    assert [span(play(hand, "c c / " * street)) for street in range(4)] == [
        (200, 200),
        (100, 100),
        (200, 200),
        (200, 200),
    ]


@pytest.mark.parametrize("count", [2, 5])
def test_fixed_limit_has_four_bets_a_street_and_the_big_blind_is_the_first(count):
    assert span(play(deal([DEEP] * count, Limit.FIXED), "200 300 400")) == BARRED
    assert span(play(on_flop([DEEP] * count, Limit.FIXED), "100 200 300 400")) == BARRED


@pytest.mark.parametrize(
    ("behind", "script", "total"),
    [
        ([70, DEEP, DEEP], "70", 170),
        ([50, DEEP, DEEP], "50", 150),
        ([49, DEEP, DEEP], "49", 100),
        ([30, DEEP, DEEP], "30", 100),
        ([DEEP, 170, DEEP], "100 170", 270),
        ([DEEP, 130, DEEP], "100 130", 200),
        ([DEEP, 130, 160, DEEP], "100 130 160", 260),
        ([DEEP, 150, DEEP], "100 150 c", 250),
        ([DEEP, 149, DEEP], "100 149 c", 0),
        ([DEEP, 30, DEEP], "c 30 c", 0),
        ([70, DEEP, DEEP], "70 170 270 370", 0),
        ([30, DEEP, DEEP], "30 100 200 300", 400),
    ],
)
def test_half_bet_rule(behind, script, total):
    assert span(play(on_flop(behind, Limit.FIXED), script)) == (total, total)


def test_a_straddle_moves_the_action_and_has_the_option():
    hand = deal([DEEP] * 4, posts=[*blinds(4), Post(2, Verb.STRADDLE, 200)])
    assert (hand.actor, legal(hand).call, span(hand)) == (3, 200, (400, 750))
    hand = play(hand, "c c c")
    assert (hand.actor, legal(hand).call, legal(hand).least) == (2, 0, 400)
    assert legal(play(hand, "c /")).least == 100


def test_a_bomb_pot_has_no_betting_before_the_flop():
    hand = deal([DEEP] * 3, posts=antes(3, 200))
    assert (hand.actor, hand.pot, hand.face_up) == (None, 600, False)
    hand = advance(hand)
    assert (hand.actor, span(hand)) == (0, (100, 600))


def test_a_fold_is_accepted_where_a_check_is_free():
    assert stacks(play(deal([DEEP] * 2), "c f /")) == [DEEP - 100, DEEP + 100]


@pytest.mark.parametrize(
    ("total", "fault"),
    [(-5, "too small"), (199, "too small"), (351, "over the limit"), (10**15, "more than you")],
)
def test_a_wrong_amount_is_refused_with_the_legal_range(total, fault):
    with refused(f"{fault}.*fold, call 100 or raise to 200–350", IllegalAction) as why:
        bet_or_raise(deal([DEEP] * 3), total)
    assert (why.value.legal.least, why.value.legal.most) == (200, 350)


@pytest.mark.parametrize("script", ["/", "c c c", "c c f", "c c 200", "f / /"])
def test_a_move_at_the_wrong_time_is_refused(script):
    with refused("over"):
        play(deal([DEEP] * 2), script)

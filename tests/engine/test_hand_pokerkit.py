"""The engine and pokerkit play the same random hands in step."""

import random

import pytest

from engine.cards.deck import notation
from engine.hand.betting import bet_or_raise, check_or_call, fold
from engine.hand.dealing import advance, start_hand
from engine.hand.legal import legal
from engine.hand.state import Half, Street, Verb
from engine.rules import Limit
from tests.engine.hands import antes, blinds, rules, shuffled, stacks
from tests.engine.pokerkit_peer import TAKES_OUR_CARDS, pokerkit_state

HANDS = 80
UNIT = 120
"""Every amount is a multiple, so that half a pot split up to six ways leaves no odd chip."""


def short_all_in_on_this_street(hand):
    """After one, pokerkit may misjudge reopening, and it has no half-bet rule."""
    bet = hand.rules.small_bet if hand.street is Street.PREFLOP else 0
    size = hand.rules.big_bet if hand.street > Street.FLOP else hand.rules.small_bet
    for action in hand.log:
        if action.street is hand.street and action.verb in (Verb.BET, Verb.RAISE):
            if action.chips - bet < size:
                return True
            bet, size = action.chips, action.chips - bet
    return False


def low_in_some_pots_only(hand):
    """pokerkit may then pay the low half of a side pot to hands that lost."""
    halves = [{award.half for award in pot.awards} for pot in hand.result]
    return {Half.HIGH} in halves and any(found & {Half.LOW, Half.BOTH} for found in halves)


def act_in_both(hand, state, rng):
    options = legal(hand)
    assert (hand.actor, options.call) == (state.actor_index, state.checking_or_calling_amount)
    may_raise = not short_all_in_on_this_street(hand)
    if may_raise:
        least = state.min_completion_betting_or_raising_to_amount or 0
        most = state.max_completion_betting_or_raising_to_amount or 0
        assert (options.least, options.most) == (least, most)

    roll = rng.random()
    if roll < 0.2 and options.call:
        state.fold()
        return fold(hand)
    if roll > 0.7 and may_raise and options.least:
        total = rng.choice(
            [options.least, options.most, rng.randrange(options.least, options.most + 1, UNIT)]
        )
        state.complete_bet_or_raise_to(total)
        return bet_or_raise(hand, total)
    state.check_or_call()
    return check_or_call(hand)


def play_in_both(played, rng):
    count, ante = rng.randint(2, 6), rng.choice([0, 0, UNIT])
    # Everyone covers the blinds, since pokerkit lets a short one lower the price.
    chips = [UNIT * rng.randint(6, rng.choice([20, 150])) for _ in range(count)]
    posts = antes(count, ante) + blinds(count, 2 * UNIT, played.small_bet)
    hand = start_hand(played, chips, posts, shuffled(rng))
    state = pokerkit_state(played, chips, 2 * UNIT, ante, TAKES_OUR_CARDS)
    for player in hand.players:
        state.deal_hole(notation(player.hole))
    while hand.result is None:
        if hand.actor is not None:
            hand = act_in_both(hand, state, rng)
            continue
        assert state.actor_index is None
        out = len(hand.boards[0])
        hand = advance(hand)
        if hand.result is None:
            state.deal_board(notation(hand.boards[0][out:]))
    assert not state.status
    return hand, state


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("game", ["hi", "hi-lo"])
@pytest.mark.parametrize("limit", Limit)
def test_actors_ranges_and_stacks_match_pokerkit(limit, game):
    rng = random.Random(f"{limit} {game}")
    compared = 0
    for _ in range(HANDS):
        hand, state = play_in_both(rules(limit, game, 4 * UNIT), rng)
        if not low_in_some_pots_only(hand):
            assert stacks(hand) == state.stacks
            compared += 1
    assert compared > HANDS * 0.8

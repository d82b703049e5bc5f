"""What holds in every hand, whatever the game, the stacks and the forced bets."""

import random

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.hand.betting import bet_or_raise, check_or_call, fold
from engine.hand.dealing import can_run_twice, run_twice, start_hand
from engine.hand.legal import IllegalAction, legal
from engine.hand.state import Hand, Post, Verb
from engine.rules import GAMES, Limit
from tests.engine.hands import antes, blinds, random_move, rules, shuffled, stacks


@st.composite
def hands(draw):
    big = draw(st.sampled_from([1, 2, 5, 10]))
    played = rules(draw(st.sampled_from(Limit)), draw(st.sampled_from(list(GAMES))), big)
    boards = draw(st.sampled_from([1, 1, 2]))
    count = draw(st.integers(2, played.variant.most_seats(boards)))
    stack = st.integers(1, 3 * big) | st.integers(1, 60 * big)
    chips = draw(st.lists(stack, min_size=count, max_size=count))
    small, ante = draw(st.integers(0, big)), draw(st.integers(1, big))
    usual = blinds(count, small, big)
    posts = [
        usual,
        usual[1:],
        antes(count, ante),
        antes(count, ante) + usual,
        [*usual, Post(usual[1].player, Verb.DEAD_ANTE, big)],
        [*usual, Post(usual[0].player, Verb.POST, big - small)],
    ]
    if count > 2:
        posts.append([*usual, Post(count - 1, Verb.POST, big)])
        posts.append([*usual, Post(2, Verb.STRADDLE, 2 * big)])
    rng = random.Random(draw(st.integers(0, 2**32)))
    return start_hand(played, chips, draw(st.sampled_from(posts)), shuffled(rng), boards), rng


def states(hand, rng):
    """Every state of a random hand, which has to end."""
    for _ in range(500):
        yield hand
        if hand.result is not None:
            return
        if can_run_twice(hand) and rng.random() < 0.3:
            hand = run_twice(hand)
        elif hand.actor is not None and rng.random() < 0.05:
            hand = fold(hand)
        else:
            hand = random_move(hand, rng)
    pytest.fail("The hand does not end.")


@settings(max_examples=600)
@given(hands())
def test_every_hand_ends_with_its_chips_conserved(start):
    *during, end = states(*start)
    total = sum(end.starting_stacks)
    for hand in during:
        assert sum(stacks(hand)) + hand.pot == total
        assert hand.pot == hand.dead + sum(player.paid for player in hand.players)
        assert all(p.stack >= 0 and 0 <= p.bet <= p.paid for p in hand.players)
    assert sum(stacks(end)) == total
    assert sum(pot.chips for pot in end.result) == end.pot
    for pot in end.result:
        assert sum(award.chips for award in pot.awards) == pot.chips
        assert {award.player for award in pot.awards} <= set(pot.players) <= set(end.live)

    cards = [card for player in end.players for card in player.hole]
    assert sorted([*cards, *set().union(*end.boards)]) == sorted(end.deck[: end.dealt])
    if len(end.live) > 1:
        assert all(len(board) == 5 for board in end.boards)
        for i in end.live:
            if end.players[i].paid < max(end.players[j].paid for j in end.live):
                matched = sum(min(p.paid, end.players[i].paid) for p in end.players)
                won = end.players[i].stack - during[-1].players[i].stack
                assert won <= matched + end.dead


@settings(max_examples=400)
@given(hands())
def test_what_is_offered_is_legal_and_nothing_else_is(start):
    for hand in states(*start):
        if hand.actor is None:
            continue
        player, options = hand.players[hand.actor], legal(hand)
        assert player.stack
        assert not player.folded
        assert fold(hand).live
        called = check_or_call(hand)
        assert called.log[len(hand.log)].chips == options.call <= player.stack
        if options.least:
            assert hand.bet < options.least <= options.most <= options.all_in
            for total in (options.least, options.fraction_of_pot(1, 2), options.most):
                assert bet_or_raise(hand, total).bet == total
            outside = (0, hand.bet, options.least - 1, options.most + 1)
        else:
            assert options.barred
            outside = (0, hand.bet + 1, hand.bet + hand.raise_size, options.all_in)
        for total in outside:
            with pytest.raises(IllegalAction):
                bet_or_raise(hand, total)


@settings(max_examples=50)
@given(hands())
def test_every_state_survives_json(start):
    for hand in states(*start):
        assert msgspec.json.decode(msgspec.json.encode(hand), type=Hand) == hand

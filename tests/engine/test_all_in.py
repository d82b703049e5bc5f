"""All-in outlooks against every way in which the boards can be finished."""

import random
from itertools import combinations, permutations
from statistics import fmean

import pytest
from msgspec.structs import replace

from engine.cards.deck import DECK
from engine.hand.dealing import advance, run_twice
from engine.hand.pots import cut_pots, settle
from engine.hand.state import Post, Street, Verb
from engine.odds.all_in import outlooks
from engine.rules import GAMES, Limit
from tests.engine import brute_force
from tests.engine.hands import deal, shuffled

# Every pot divides evenly, so no odd chip blurs the comparison.
STACKS = [480, 1440, 960, 2400]


def all_in(game, seed, street, boards=1):
    """A bomb pot that takes every chip: a main pot, two side pots and a pot of one player."""
    posts = [Post(player, Verb.ANTE, max(STACKS)) for player in range(len(STACKS))]
    hand = deal(STACKS, Limit.NO, game, posts, shuffled(random.Random(seed)), boards)
    while hand.street is not street:
        hand = advance(hand)
    return hand


def outlook(hand):
    holes = {player: hand.players[player].hole for player in hand.live}
    return outlooks(holes, hand.boards, cut_pots(hand), hand.rules.variant.hi_lo)


def unseen(hand):
    return sorted(set(DECK).difference(*hand.boards, *(hand.players[i].hole for i in hand.live)))


def assert_matches(hand, finished_boards):
    paid = [settle(replace(hand, boards=boards)).players for boards in finished_boards]
    for player, expected in outlook(hand).items():
        assert expected.chips == pytest.approx(fmean(players[player].stack for players in paid))


@pytest.mark.parametrize("game", GAMES)
def test_side_pots_on_the_flop_with_a_folded_hand_unseen(game):
    hand = all_in(game, 1, Street.FLOP)
    hand = replace(
        hand, players=(*hand.players[:2], replace(hand.players[2], folded=True), hand.players[3])
    )
    assert_matches(hand, [(hand.boards[0] + cards,) for cards in combinations(unseen(hand), 2)])


@pytest.mark.parametrize("game", ["hi", "hi-lo", "big-o"])
@pytest.mark.parametrize("shared", [False, True])
def test_side_pots_on_two_boards(game, shared):
    hand = run_twice(all_in(game, 2, Street.TURN)) if shared else all_in(game, 3, Street.TURN, 2)
    first, second = hand.boards
    assert_matches(hand, [((*first, a), (*second, b)) for a, b in permutations(unseen(hand), 2)])


def test_the_main_pots_chances_are_given_board_by_board():
    hand = all_in("hi-lo", 4, Street.TURN, 2)
    holes, found = [player.hole for player in hand.players], outlook(hand)
    for number, board in enumerate(hand.boards):
        for player, expected in enumerate(brute_force.equities(holes, board, True, unseen(hand))):
            ours = found[player].main_pot[number]
            assert (ours.share, ours.high, ours.low, ours.scoop) == pytest.approx(expected)


@pytest.mark.parametrize("street", Street)
def test_every_chip_is_expected_by_somebody(street):
    hand = all_in("6-card-hi-lo", 5, street, 2)
    assert sum(expected.chips for expected in outlook(hand).values()) == pytest.approx(hand.pot)

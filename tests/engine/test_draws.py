"""Standings and draws, against every pair of unseen cards and every next card."""

import random
from itertools import combinations

import pytest

from engine.odds.draws import StraightShape, read_hand
from tests.engine import brute_force

STRAIGHT, FLUSH, FULL_HOUSE = 4, 5, 6
# The value of the worst hand of each kind, from a pair up.
FLOORS = (1278, 4138, 4996, 5854, 5864, 7141, 7297, 7453)
RUNS = [{rank % 13 for rank in range(start, start + 5)} for start in range(-1, 9)]
DECKS = {
    "whole": range(52),
    "low": [card for card in range(52) if card < 32 or card >= 48],
    "two suits": [card for card in range(52) if card % 4 < 2],
    "six ranks": [*range(20), *range(48, 52)],
}


def kind(value):
    return sum(value >= floor for floor in FLOORS)


def unseen(hole, board):
    return [card for card in range(52) if card not in hole + board]


def better_hands(hole, board):
    mine = brute_force.high(hole, board)
    for pair in combinations(unseen(hole, board), 2):
        if (value := brute_force.high(pair, board)) > mine:
            yield value


def flush_standing(hole, board, suit):
    mine = [card for card in hole if card % 4 == suit]
    return 1 + sum(card % 4 == suit and card > max(mine) for card in unseen(hole, board))


def flush_suits(hole, board):
    suits = [{card % 4 for card in five} for five in brute_force.fives(hole, board)]
    return {min(suit) for suit in suits if len(suit) == 1}


def has_straight(hole, board):
    return any({card // 4 for card in five} in RUNS for five in brute_force.fives(hole, board))


def has_full_house_or_quads(hole, board):
    return any(len({card // 4 for card in five}) == 2 for five in brute_force.fives(hole, board))


def low_standing(hole, board):
    mine = brute_force.low(hole, board)
    if mine is None:
        return None
    one_of_each_rank = {card // 4: card for card in unseen(hole, board)}.values()
    lows = {brute_force.low(pair, board) for pair in combinations(one_of_each_rank, 2)}
    return 1 + sum(low < mine for low in lows if low)


def low_draw(hole, board):
    if len(board) == 5 or brute_force.low(hole, board):
        return None
    after = [low_standing(hole, (*board, card)) for card in unseen(hole, board)]
    outs = [standing for standing in after if standing]
    reached = [goal for goal in outs if 2 * sum(out <= goal for out in outs) > len(outs)]
    return min(reached, default=None)


def counterfeited(hole, board):
    def low_ranks(cards):
        return {(card // 4 + 1) % 13 for card in cards} & set(range(8))

    now = low_standing(hole, board) or 99
    return any(
        low_ranks([board[n]]) & set(sorted(low_ranks(hole) - low_ranks(board[:n]))[:2])
        and now > (low_standing(hole, board[:n]) or low_draw(hole, board[:n]) or 99)
        for n in range(3, len(board))
    )


def check_made_hand(high, hole, board):
    value, better = brute_force.high(hole, board), set(better_hands(hole, board))
    assert (high.value, high.kind) == (value, kind(value))
    assert high.beaten_by == set(map(kind, better))
    if kind(value) == FLUSH:
        assert high.standing == flush_standing(hole, board, *flush_suits(hole, board))
    elif kind(value) in (STRAIGHT, FULL_HOUSE):
        assert high.standing == 1 + sum(kind(rival) == kind(value) for rival in better)
    else:
        assert high.standing is None


def check_draws(high, hole, board):
    def boards_that_improve_to(goal):
        drawing = len(board) < 5 and high.kind < goal
        return [(*board, card) for card in unseen(hole, board) if drawing]

    suits = {suit for after in boards_that_improve_to(FLUSH) for suit in flush_suits(hole, after)}
    assert list(high.flush_draws) == sorted(flush_standing(hole, board, suit) for suit in suits)
    filled = [has_full_house_or_quads(hole, after) for after in boards_that_improve_to(FULL_HOUSE)]
    assert high.full_house_outs == sum(filled)

    straights = [after for after in boards_that_improve_to(STRAIGHT) if has_straight(hole, after)]
    draw = high.straight_draw
    assert bool(draw) == bool(straights)
    if draw:
        assert draw.outs == len(straights)
        assert draw.nut_outs == sum(not any(better_hands(hole, after)) for after in straights)
        ranks = {after[-1] // 4 for after in straights}
        fours = [
            {card // 4 for card in two + other_two}
            for two in combinations(hole, 2)
            for other_two in combinations(board, 2)
        ]
        open_ended = any(
            four == set(range(min(four), min(four) + 4))
            and max(four) < 12
            and ranks == {(min(four) - 1) % 13, max(four) + 1}
            for four in fours
        )
        assert (draw.shape is StraightShape.OPEN_ENDED) == open_ended
        assert (draw.shape is StraightShape.GUTSHOT) == (len(ranks) == 1)
        assert (draw.shape is StraightShape.WRAP) == (len(ranks) >= 3)


def check_spot(hole, board):
    reading = read_hand(hole, board, True)
    check_made_hand(reading.high, hole, board)
    check_draws(reading.high, hole, board)
    assert reading.low.standing == low_standing(hole, board)
    assert reading.low.draw == low_draw(hole, board)
    assert reading.low.counterfeited == counterfeited(hole, board)


@pytest.mark.parametrize("deck", DECKS)
@pytest.mark.parametrize("size", [4, 5, 6])
def test_readings_agree_with_brute_force(deck, size):
    rng = random.Random(f"{deck} {size}")
    for _ in range(6):
        cards = tuple(rng.sample(DECKS[deck], size + 5))
        for dealt in (3, 4, 5):
            check_spot(cards[:size], cards[size : size + dealt])

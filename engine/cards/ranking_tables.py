"""The look-up tables behind hand ranking and equity, each built when first asked for.

Without a flush only ranks matter, so a table has a row for each multiset of board ranks and a
column for each pair of hole ranks, and holds the best of that board's triples.
"""

from collections.abc import Iterator
from enum import IntEnum
from functools import cache
from itertools import combinations, combinations_with_replacement
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from engine.cards.deck import DECK

Ranks: TypeAlias = tuple[int, ...]
Values: TypeAlias = NDArray[np.int16]
Indexes: TypeAlias = NDArray[np.intp]

ACE = 12
WHEEL: Ranks = (3, 2, 1, 0, ACE)

RANK_KEY = tuple(5 ** (card >> 2) for card in DECK)
"""Summed over some cards, this counts each of their ranks in a digit of its own."""
_KEY_OF_RANK = np.array(RANK_KEY[::4])

SUIT_KEY = tuple(8 ** (card & 3) for card in DECK)
FLUSH_SUIT = tuple(
    next((suit for suit in range(4) if key >> 3 * suit & 7 >= 3), None) for key in range(8**4)
)
"""The suit of which a board has three or more, by the sum of its cards' `SUIT_KEY`."""

_RANK_PAIRS = list(combinations_with_replacement(range(13), 2))
PAIR_COLUMN = tuple(
    tuple(_RANK_PAIRS.index((min(a, b) >> 2, max(a, b) >> 2)) for b in DECK) for a in DECK
)
"""The column that two hole cards share in `high_table`."""

LOW_BIT = tuple(1 << ((card >> 2) + 1) % 13 & 0xFF for card in DECK)
"""A card's bit in a mask of low ranks: 1 for an ace up to 128 for an eight, otherwise 0."""

LOW_MASKS = tuple(mask for mask in range(255, 0, -1) if mask.bit_count() == 5)
"""The 56 lows, worst first: the low worth `value` is at `value - 1`."""


class Category(IntEnum):
    HIGH_CARD = 0
    PAIR = 1
    TWO_PAIR = 2
    THREE_OF_A_KIND = 3
    STRAIGHT = 4
    FLUSH = 5
    FULL_HOUSE = 6
    FOUR_OF_A_KIND = 7
    STRAIGHT_FLUSH = 8


def _matched(sets: int, size: int, kickers: int, kicker_size: int = 1) -> Iterator[Ranks]:
    """Every hand of `sets` ranks held `size` times each, and then kickers."""
    for main in combinations(range(ACE, -1, -1), sets):
        lead = tuple(rank for rank in main for _ in range(size))
        others = [rank for rank in range(ACE, -1, -1) if rank not in main]
        for rest in combinations(others, kickers):
            yield lead + rest * kicker_size


@cache
def high_hands() -> tuple[tuple[Category, Ranks], ...]:
    """The 7,462 high hands in reading order, worst first: `value` is at `value - 1`."""
    straights = [WHEEL] + [tuple(range(top, top - 5, -1)) for top in range(4, 13)]
    runs = {tuple(sorted(ranks, reverse=True)) for ranks in straights}
    unmatched: list[Ranks] = sorted(set(combinations(range(ACE, -1, -1), 5)) - runs)
    hands: dict[Category, list[Ranks]] = {
        Category.HIGH_CARD: unmatched,
        Category.PAIR: sorted(_matched(1, 2, 3)),
        Category.TWO_PAIR: sorted(_matched(2, 2, 1)),
        Category.THREE_OF_A_KIND: sorted(_matched(1, 3, 2)),
        Category.STRAIGHT: straights,
        Category.FLUSH: unmatched,
        Category.FULL_HOUSE: sorted(_matched(1, 3, 1, kicker_size=2)),
        Category.FOUR_OF_A_KIND: sorted(_matched(1, 4, 1)),
        Category.STRAIGHT_FLUSH: straights,
    }
    return tuple((kind, ranks) for kind in Category for ranks in hands[kind])


def rank_keys(ranks: Indexes) -> Indexes:
    """`RANK_KEY` summed over the ranks along the last axis."""
    keys: Indexes = _KEY_OF_RANK[ranks].sum(axis=-1)
    return keys


@cache
def board_ranks(size: int, suited: bool) -> Indexes:
    """The ranks, ascending, of each table row: any multiset, or distinct ranks of one suit."""
    rows = (
        combinations(range(13), size) if suited else combinations_with_replacement(range(13), size)
    )
    ranks = np.array(list(rows), np.intp)
    return ranks[np.argsort(rank_keys(ranks))]


@cache
def row_keys(size: int, suited: bool) -> Indexes:
    """The rank key of each table row. They ascend, so `searchsorted` finds a key's row."""
    return rank_keys(board_ranks(size, suited))


def _three_card_table(suited: bool) -> Values:
    flushes = (Category.FLUSH, Category.STRAIGHT_FLUSH)
    hands = {
        value: ranks
        for value, (kind, ranks) in enumerate(high_hands(), 1)
        if (kind in flushes) == suited
    }
    fives = row_keys(5, False)
    by_row = np.zeros(len(fives), np.int16)
    by_row[fives.searchsorted(rank_keys(np.array(list(hands.values()))))] = list(hands)
    return by_row[
        fives.searchsorted(row_keys(3, suited)[:, None] + rank_keys(np.array(_RANK_PAIRS)))
    ]


@cache
def high_table(size: int, suited: bool) -> Values:
    """High values by board row and hole column; flushes if `suited`, else everything else."""
    if size == 3:
        return _three_card_table(suited)
    boards = board_ranks(size, suited)
    table = np.zeros((len(boards), len(_RANK_PAIRS)), np.int16)
    for triple in combinations(range(size), 3):
        rows = row_keys(3, suited).searchsorted(rank_keys(boards[:, triple]))
        np.maximum(table, high_table(3, suited)[rows], out=table)
    return table


@cache
def low_table() -> NDArray[np.uint8]:
    """Low values by the masks of low ranks on the board and in the hole; 0 is no low."""
    table = np.zeros((256, 256), np.uint8)
    for value, low in enumerate(LOW_MASKS, 1):
        for first, second in combinations([1 << n for n in range(8) if low >> n & 1], 2):
            table[low - first - second, first + second] = value
    # More cards never hurt: each mask inherits the best low of the masks inside it.
    for bit in range(16):
        halves = table.reshape(-1, 2, 1 << bit)
        np.maximum(halves[:, 1], halves[:, 0], out=halves[:, 1])
    return table

"""Omaha hand ranking: exactly two hole cards and exactly three board cards play."""

from array import array
from collections.abc import Callable, Sequence
from functools import cache
from itertools import combinations
from typing import TypeAlias

from msgspec import Struct

from engine.cards.deck import RANKS, Cards, high_first
from engine.cards.ranking_tables import (
    FLUSH_SUIT,
    LOW_BIT,
    LOW_MASKS,
    PAIR_COLUMN,
    RANK_KEY,
    SUIT_KEY,
    Ranks,
    high_hands,
    high_table,
    low_table,
    row_keys,
)

_Ranker: TypeAlias = Callable[[Sequence[Cards], Cards], list[int]]


class Made(Struct, frozen=True):
    """A best hand: the two hole cards and three board cards, and all five in reading order."""

    value: int
    hole: Cards
    board: Cards
    cards: Cards


@cache
def high_rows(size: int, suited: bool) -> dict[int, Sequence[int]]:
    """The table's rows by rank key, as arrays, which Python indexes much faster than numpy's."""
    keys = row_keys(size, suited).tolist()
    rows = high_table(size, suited)
    return {key: array("h", row.tobytes()) for key, row in zip(keys, rows, strict=True)}


@cache
def _low_rows() -> tuple[bytes, ...]:
    return tuple(row.tobytes() for row in low_table())


def high_values(holes: Sequence[Cards], board: Cards) -> list[int]:
    """Each hole's best high hand on a board of three to five cards: 1 to 7,462, higher wins."""
    ranks = suits = 0
    for card in board:
        ranks += RANK_KEY[card]
        suits += SUIT_KEY[card]
    row = high_rows(len(board), False)[ranks]
    values = []
    for hole in holes:
        best = 0
        for a, b in combinations(hole, 2):
            value = row[PAIR_COLUMN[a][b]]
            if value > best:
                best = value
        values.append(best)

    suit = FLUSH_SUIT[suits]
    if suit is not None:
        keys = [RANK_KEY[card] for card in board if card & 3 == suit]
        row = high_rows(len(keys), True)[sum(keys)]
        for player, hole in enumerate(holes):
            for a, b in combinations([card for card in hole if card & 3 == suit], 2):
                values[player] = max(values[player], row[PAIR_COLUMN[a][b]])
    return values


def low_mask(cards: Cards) -> int:
    """The ranks from ace to eight among the cards, as the bits of a byte."""
    mask = 0
    for card in cards:
        mask |= LOW_BIT[card]
    return mask


def low_values(holes: Sequence[Cards], board: Cards) -> list[int]:
    """Each hole's best eight-or-better low: 1 to 56, higher wins, or 0 for none."""
    row = _low_rows()[low_mask(board)]
    return [row[low_mask(hole)] for hole in holes]


def _best(rank: _Ranker, hole: Cards, board: Cards) -> tuple[int, Cards, Cards]:
    """The best value, with two hole cards and three board cards that make it."""
    pairs = list(combinations(high_first(hole), 2))
    values = rank(pairs, board)
    value = max(values)
    pair = pairs[values.index(value)]
    triples = combinations(high_first(board), 3)
    return value, pair, next(triple for triple in triples if rank([pair], triple)[0] == value)


def _made(value: int, pair: Cards, triple: Cards, order: Callable[[int], int]) -> Made:
    hole, board, cards = (tuple(sorted(part, key=order)) for part in (pair, triple, pair + triple))
    return Made(value, hole, board, cards)


def best_high(hole: Cards, board: Cards) -> Made:
    value, pair, triple = _best(high_values, hole, board)
    ranks = high_hands()[value - 1][1]
    return _made(value, pair, triple, lambda card: ranks.index(card >> 2))


def best_low(hole: Cards, board: Cards) -> Made | None:
    value, pair, triple = _best(low_values, hole, board)
    return _made(value, pair, triple, lambda card: -LOW_BIT[card]) if value else None


def low_ranks(value: int) -> Ranks:
    """A low's five ranks, from its top card down."""
    mask = LOW_MASKS[value - 1]
    return tuple((bit - 1) % len(RANKS) for bit in range(7, -1, -1) if mask >> bit & 1)

"""The hands that two unseen cards could make, read from the ranking's tables."""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import combinations, combinations_with_replacement

from engine.cards.deck import Cards
from engine.cards.ranking import high_rows, low_mask
from engine.cards.ranking_tables import (
    FLUSH_SUIT,
    LOW_BIT,
    PAIR_COLUMN,
    RANK_KEY,
    SUIT_KEY,
    low_table,
)

_COLUMN_RANKS = {
    PAIR_COLUMN[a * 4][b * 4]: (a, b) for a, b in combinations_with_replacement(range(13), 2)
}


def rank_key(cards: Sequence[int]) -> int:
    return sum([RANK_KEY[card] for card in cards])


def unseen_by_rank(seen: Cards) -> list[int]:
    left = [4] * 13
    for card in seen:
        left[card >> 2] -= 1
    return left


@cache
def _best_first(size: int, key: int, suited: bool) -> bytes:
    """A board's hole columns, from the best hand down.

    Keyed by ranks alone, so the cache cannot outgrow the tables' 10,751 rows.
    """
    row = high_rows(size, suited)[key]
    return bytes(sorted(range(len(row)), key=row.__getitem__, reverse=True))


def better_highs(value: int, hole: Cards, board: Cards) -> Iterator[int]:
    """The best hand of each two unseen cards that beat `value`. A value may come several times."""
    seen = hole + board
    left, suited = unseen_by_rank(seen), [0] * 13
    suit = FLUSH_SUIT[sum([SUIT_KEY[card] for card in board])]
    if suit is not None:
        suited = [int(card not in seen) for card in range(suit, 52, 4)]
        for rival, a, b in _above(value, [card for card in board if card & 3 == suit], True):
            if suited[a] and suited[b]:
                yield rival
    for rival, a, b in _above(value, board, False):
        # Some two cards of these ranks must be left that do not make the flush instead.
        if left[a] > 1 if a == b else left[a] * left[b] > suited[a] * suited[b]:
            yield rival


def _above(value: int, board: Sequence[int], suited: bool) -> Iterator[tuple[int, int, int]]:
    """The values above `value` on this board, each with the two hole ranks that make it."""
    size, key = len(board), rank_key(board)
    row = high_rows(size, suited)[key]
    for column in _best_first(size, key, suited):
        if row[column] <= value:
            return
        a, b = _COLUMN_RANKS[column]
        yield row[column], a, b


def low_standing(hole: Cards, board: Cards) -> int | None:
    """One more than the number of better lows open to somebody else; None without a low."""
    left = unseen_by_rank(hole + board)
    gone = sum(LOW_BIT[rank * 4] for rank in range(13) if not left[rank]) if 0 in left else 0
    on_board = low_mask(board)
    value = low_table().item(on_board, low_mask(hole))
    return _low_standings(on_board, gone)[value] if value else None


@lru_cache(maxsize=2048)
def _low_standings(on_board: int, gone: int) -> bytes:
    """The standing of each low value, when no card of the ranks in `gone` is unseen."""
    bits = [1 << n for n in range(8) if not gone >> n & 1]
    lows = {low_table().item(on_board, a | b) for a, b in combinations(bits, 2)}
    return bytes(1 + sum(low > value for low in lows) for value in range(57))

"""Dealing ranges many times at once, so that every deal that fits them counts the same.

Cards are drawn one at a time from those that still fit. That reaches some deals more easily than
others, so each is weighted by the inverse of its chance: the choices that there were at each draw,
over the number of ways in which the same hands could have been drawn.
"""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from itertools import product
from math import perm
from typing import TypeAlias

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from engine.cards.deck import DECK, Cards
from engine.cards.ranking_tables import Indexes
from engine.odds import refusals
from engine.odds.ranges import Range, Suiting

Weights: TypeAlias = NDArray[np.float64]
Luck: TypeAlias = "np.random.Generator"
"""Quoted, so that a process which never samples does not load that part of numpy."""

# A set of cards is a number with bit `card` set.
_ALL = (1 << len(DECK)) - 1
_CLUBS = _ALL // 15
_DEUCES = 15
_PART = 13
_MOST_LISTED = 400_000
_LONG_SUITS = {Suiting.RAINBOW: (0,), Suiting.SINGLE: (1,), Suiting.DOUBLE: (2, 3)}


class Deals(Struct, frozen=True):
    """Each array has a card, or a weight, for every deal."""

    holes: list[list[Indexes]]
    board: list[Indexes]
    weights: Weights


class _Suitings(Struct, frozen=True):
    """Every way to give suits to a range's ranks and other cards, one to a column."""

    cards: Indexes
    """What the ranks become."""
    taken: Indexes
    """Those, as a set."""
    suits: Indexes
    """Of the other cards."""


class RangeDealer:
    def __init__(self, ranges: Sequence[Range], board: Cards) -> None:
        self._ranges, self._board = ranges, board
        known = [*board, *(card for each in ranges for card in each.cards)]
        self._free = _ALL - sum(1 << card for card in known)
        needed = Counter([card >> 2 for card in known] + [r for each in ranges for r in each.ranks])
        for rank, cards in needed.items():
            if cards > 4:
                raise refusals.RankRunsOut(rank, cards)
        self._suitings = {
            player: _suitings(each, self._free)
            for player, each in enumerate(ranges)
            if each.suiting
        }
        self._left, self._listed = self._list_suitings()

    def _list_suitings(self) -> tuple[Indexes, dict[int, Indexes]]:
        """Every way in which the first players' suitings fit together, so that few tries clash.

        It gives the cards that each way leaves, and by player the column of their suitings.
        """
        left, listed = np.array([self._free]), dict[int, Indexes]()
        for player, ways in self._suitings.items():
            if len(ways.cards) and len(left) * len(ways.taken) <= _MOST_LISTED:
                before, column = np.nonzero(left[:, None] & ways.taken == ways.taken)
                left = left.take(before) ^ ways.taken.take(column)
                listed = {who: each.take(before) for who, each in listed.items()} | {player: column}
                if not len(left):
                    raise refusals.ClashingRanges(tuple(str(self._ranges[who]) for who in listed))
        return left, listed

    def deal(self, tries: int, luck: Luck) -> Deals:
        """Fewer deals than `tries`, as those in which the ranges clash are dropped."""
        free, chosen = self._choose_suits(tries, luck)
        pack = _Pack(free, luck)
        holes = [[np.full(len(free), card) for card in each.cards] for each in self._ranges]
        # The narrowest draws come first, which keeps the weights even.
        for player, each in enumerate(self._ranges):
            if player in chosen:
                holes[player] += list(self._suitings[player].cards.take(chosen[player], axis=1))
            else:
                holes[player] += [pack.draw(_DEUCES << 4 * rank) for rank in each.ranks]
        for player, columns in chosen.items():
            suits = self._suitings[player].suits.take(columns, axis=1)
            holes[player] += [pack.draw(_CLUBS << suit) for suit in suits]
        for hole, each in zip(holes, self._ranges, strict=True):
            hole += [pack.draw(_ALL) for _ in range(len(each) - len(hole))]
            for rank, named in Counter(each.ranks).items():
                held = sum(card >> 2 == rank for card in hole[len(each.cards) :])
                pack.weights /= np.array([perm(n, named) or 1 for n in range(7)]).take(held)
        board = [np.full(len(free), card) for card in self._board]
        board += [pack.draw(_ALL) for _ in range(5 - len(board))]
        if pack.weights.all():
            return Deals(holes, board, pack.weights)
        kept = np.flatnonzero(pack.weights)
        holes = [[card.take(kept) for card in hole] for hole in holes]
        return Deals(holes, [card.take(kept) for card in board], pack.weights.take(kept))

    def _choose_suits(self, tries: int, luck: Luck) -> tuple[Indexes, dict[int, Indexes]]:
        """The cards left in each deal, and by player the column of their suitings."""
        way = luck.integers(len(self._left), size=tries)
        free = self._left.take(way)
        chosen = {player: columns.take(way) for player, columns in self._listed.items()}
        for player, ways in self._suitings.items():
            if player in self._listed:
                continue
            chosen[player] = luck.integers(len(ways.taken), size=len(free))
            taken = ways.taken.take(chosen[player])
            kept = np.flatnonzero(free & taken == taken)
            free ^= taken
            if len(kept) < len(free):
                free = free.take(kept)
                chosen = {who: columns.take(kept) for who, columns in chosen.items()}
        return free, chosen


def _suitings(wanted: Range, free: int) -> _Suitings:
    assert wanted.suiting
    named, unsuited = len(wanted.ranks), len(wanted) - len(wanted.cards)
    suits = np.array(list(product(range(4), repeat=unsuited)), np.intp).T
    known = np.bincount(np.array(wanted.cards, np.intp) & 3, minlength=4)
    long_suits = sum((suits == suit).sum(axis=0) + known[suit] >= 2 for suit in range(4))
    cards = 4 * np.array(wanted.ranks, np.intp)[:, None] + suits[:named]
    taken = np.bitwise_or.reduce(1 << cards, axis=0)
    fits = np.isin(long_suits, _LONG_SUITS[wanted.suiting]) & (
        np.bitwise_count(taken & free) == named
    )
    if not fits.any():
        raise refusals.ImpossibleRange(str(wanted))
    return _Suitings(cards.compress(fits, 1), taken[fits], suits[named:].compress(fits, 1))


@cache
def _set_bits() -> NDArray[np.uint8]:
    """At `16 * bits + n`, the place of the nth bit that is set among `_PART` bits."""
    unset = ~np.arange(1 << _PART)[:, None] >> np.arange(16) & 1
    return unset.argsort(axis=1, kind="stable").astype(np.uint8).ravel()


class _Pack:
    """The cards that are left in each deal."""

    def __init__(self, free: Indexes, luck: Luck) -> None:
        self._free, self._luck = free, luck
        self.weights: Weights = np.ones(len(free))

    def draw(self, among: int | Indexes) -> Indexes:
        """A card for each deal. One that has none to draw gets no weight."""
        cards = self._free & among
        choices = np.bitwise_count(cards)
        self.weights *= choices
        nth = (self._luck.random(len(cards)) * choices).astype(np.uint8)
        start, passed = np.zeros_like(nth), np.zeros_like(nth)
        for edge in range(_PART, len(DECK), _PART):
            below = np.bitwise_count(cards & (1 << edge) - 1)
            beyond = (nth >= below).view(np.uint8)
            start += beyond
            np.maximum(passed, below * beyond, out=passed)
        start *= _PART
        part = cards >> start & (1 << _PART) - 1
        card: Indexes = (start + _set_bits().take((part << 4) + (nth - passed))).astype(np.intp)
        self._free &= ~(1 << card)
        return card

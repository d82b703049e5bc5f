"""What hole cards are worth before the flop, from weights that `train.py` has fitted."""

from functools import cache
from importlib.resources import files
from itertools import combinations

import numpy as np

from bot.opponents.scoring import COLUMNS, GRADE_EDGES, GRADES, Floats, holdings
from engine.cards.deck import DECK
from engine.cards.ranking_tables import ACE, Indexes
from engine.odds.range_deals import Luck
from engine.rules import Variant

WEIGHTS = files("bot.opponents") / "starting_values.npz"
BANDS = np.array([-1.5, 0, 1, 2, 3, 4.25])
"""The grades against which equity is fitted. Between them it is interpolated."""

_RANKS = np.arange(13)
_POOL = 6_000
_STRAIGHTS = np.array([0b11111 << low for low in range(9)] + [0b1111 | 1 << ACE])
_LOW_PAIRS = np.array([1 << a | 1 << b for a, b in combinations(range(8), 2)])


def features(holes: Indexes) -> Floats:
    """A row of noughts and ones for each holding."""
    held, count = holdings(holes), len(holes)
    cards = (held.masks[:, None] >> np.array(DECK) & 1).reshape(count, 13, 4)
    of_rank, of_suit = cards.sum(axis=2), cards.sum(axis=1)
    pairs = np.zeros((count, COLUMNS), bool)
    pairs[np.arange(count), held.pairs % COLUMNS] = True
    tops = np.where(of_suit > 1, (cards * _RANKS[:, None]).max(axis=1), -1)
    toward_straights = np.bitwise_count(((of_rank > 0) @ (1 << _RANKS))[:, None] & _STRAIGHTS)
    lows = held.lows[:, None]
    rest = lows & lows - 1
    lowest_two = lows ^ rest & rest - 1
    columns = [
        pairs,
        *(of_rank > copies for copies in range(3)),
        (tops[:, :, None] == _RANKS).sum(axis=1),
        (of_suit[:, :, None] > np.arange(2, 5)).sum(axis=1),
        *(toward_straights > ranks for ranks in (1, 2)),
        (of_rank > 1).sum(axis=1, keepdims=True) > np.arange(-1, 2),
        lowest_two == _LOW_PAIRS,
        np.bitwise_count(lows) > np.arange(2, 5),
    ]
    return np.concatenate(columns, axis=1, dtype=np.float32)


def random_holes(count: int, variant: Variant, luck: Luck) -> Indexes:
    return luck.permuted(np.tile(DECK, (count, 1)), axis=1)[:, : variant.hole_cards]


class StartingValues:
    """For one variant. The weights' first column gives power, and the rest equity by band."""

    def __init__(self, variant: Variant, weights: Floats) -> None:
        self._weights = weights
        self.holes = random_holes(_POOL, variant, np.random.default_rng(0)).copy()
        """Holdings that stand for all."""
        self.pool = holdings(self.holes)
        power = np.concatenate([features(part) @ weights[:, 0] for part in np.split(self.holes, 6)])
        self._edges = np.quantile(power, GRADE_EDGES)
        self.pool_grades: Indexes = self._edges.searchsorted(power)

    def grades(self, holes: Indexes) -> Indexes:
        grades: Indexes = self._edges.searchsorted(features(holes) @ self._weights[:, 0])
        return grades

    def equities(self, holes: Indexes) -> Floats:
        """Heads-up, by the other's grade and by holding."""
        equities: Floats = _BY_GRADE @ (features(holes) @ self._weights[:, 1:]).T
        return equities


_BY_GRADE = np.array([np.interp(GRADES, BANDS, band) for band in np.eye(len(BANDS))]).T


@cache
def starting_values(variant: Variant) -> StartingValues:
    with WEIGHTS.open("rb") as file:
        return StartingValues(variant, np.load(file)[str(variant.id)].astype(np.float32))

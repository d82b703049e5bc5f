"""Which variant a hand is, and how it is bet."""

from enum import StrEnum

from msgspec import Struct

MAX_CHIPS = 10**12
"""The most that anyone may name at once. It keeps every sum far inside SQLite's integers."""

MAX_SEATS = 10

CAP = 4


class Value(Struct, frozen=True, forbid_unknown_fields=True, cache_hash=True):
    """Immutable state. Stored JSON with a field that we do not know is refused, not half read.

    What every action makes has `gc=False`, which spares the collector. That is safe for plain data
    alone: an exception or a callable can lead back to its holder, which would then never be freed.
    """


class Limit(StrEnum):
    FIXED = "fixed-limit"
    POT = "pot-limit"
    NO = "no-limit"


class Skill(StrEnum):
    """How well a practice table's computers play. Players choose it with the option `level`."""

    EASY = "easy"
    REGULAR = "regular"
    TOUGH = "tough"


class Variant(Value, frozen=True):
    hi_lo: bool = False
    hole_cards: int = 4

    @property
    def id(self) -> int:
        return VARIANT_IDS[self]

    def most_seats(self, boards: int = 1) -> int:
        return min(MAX_SEATS, (52 - 5 * boards) // self.hole_cards)


GAMES = {
    "hi": Variant(),
    "hi-lo": Variant(hi_lo=True),
    "5-card": Variant(hole_cards=5),
    "big-o": Variant(hi_lo=True, hole_cards=5),
    "6-card": Variant(hole_cards=6),
    "6-card-hi-lo": Variant(hi_lo=True, hole_cards=6),
}
"""Every variant, by the key that commands use for it."""

VARIANT_IDS = {
    GAMES["hi"]: 8,
    GAMES["hi-lo"]: 9,
    GAMES["5-card"]: 10,
    GAMES["big-o"]: 11,
    GAMES["6-card"]: 12,
    GAMES["6-card-hi-lo"]: 13,
}
"""These are stored in results and in the ids of buttons: never change or reuse one."""


class Rules(Value, frozen=True):
    variant: Variant
    limit: Limit
    small_bet: int
    """The least bet before the turn: the big blind."""
    big_bet: int
    """The least bet on the turn and river. It differs from `small_bet` in fixed-limit alone."""
    cap: int = CAP
    """Fixed-limit bets a street; 0 for any number."""

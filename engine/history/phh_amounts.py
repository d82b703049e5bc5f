"""A PHH hand's amounts, which may have cents or be unknown, as the engine's whole chips."""

import math
from collections.abc import Iterable
from decimal import Decimal

from engine.errors import Diagnostic
from engine.rules import MAX_CHIPS, Value

MAX_AMOUNT = 1_000 * MAX_CHIPS
"""A stack can outgrow what anyone may name. Floats are still exact at this size."""

MAX_PLACES = 6
"""Anything finer is the noise of floats, or a third of a pot."""

_BOTTOMLESS = 1_000 * MAX_AMOUNT
"""Stands for an unknown stack. No hand's bets add up to half of it."""


class Unit(Value, frozen=True):
    """What one of the engine's chips is worth in a hand: 1, a cent, or less."""

    places: int

    @classmethod
    def fitting(cls, amounts: Iterable[float]) -> "Unit":
        fractions = (n for n in amounts if abs(n) <= MAX_AMOUNT and n % 1)
        digits = (f"{Decimal(str(n)):.{MAX_PLACES}f}".partition(".")[2] for n in fractions)
        return cls(max((max(2, len(each.rstrip("0"))) for each in digits), default=0))

    @property
    def slack(self) -> int:
        """By how many chips a recorded stack may be off, because it was rounded here."""
        return 100 if self.places == MAX_PLACES else 0

    def chips(self, amount: float, what: str, least: int = 0) -> int:
        if not least <= amount <= MAX_AMOUNT:
            raise Diagnostic(f"{what} must be from {least:,} to {MAX_AMOUNT:,}.")
        return round(Decimal(str(amount)).scaleb(self.places))

    def positive(self, amount: float, what: str) -> int:
        if not (amount > 0 and (chips := self.chips(amount, what))):
            raise Diagnostic(f"{what} must be above 0.")
        return chips

    def stack(self, amount: float, what: str) -> int:
        """As `positive`, but `inf` is a stack that nobody knows."""
        return _BOTTOMLESS * self._per_one if amount == math.inf else self.positive(amount, what)

    def amount(self, chips: int) -> float:
        """As the file would have it."""
        whole, part = divmod(chips, self._per_one)
        if whole > _BOTTOMLESS // 2:
            return math.inf
        return chips / self._per_one if part else whole

    @property
    def _per_one(self) -> int:
        return int(10**self.places)

"""Numbers where room is short."""

from decimal import ROUND_DOWN, Context

_UNITS = ((10**15, "Q"), (10**12, "T"), (10**9, "B"), (10**6, "M"), (10**3, "k"))
# Rounding down never shows more than was won, nor 1000k.
_FOUR_DIGITS = Context(prec=4, rounding=ROUND_DOWN)


def brief(number: int, exact_below: int) -> str:
    """`12,345`, or `12.34k` from the given size on."""
    sign, size = "−" * (number < 0), abs(number)
    for unit, letter in _UNITS:
        if size >= max(unit, exact_below):
            return f"{sign}{float(_FOUR_DIGITS.divide(size, unit)):g}{letter}"
    return f"{sign}{size:,}"

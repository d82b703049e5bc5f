"""Big blinds per 100 hands."""

LEAST_HANDS = 100
"""For a rank by this rate."""


def rate(least: int, blinds: str = "blinds", hands: str = "hands") -> str:
    """SQL for tenths of a big blind per 100 hands, which is NULL under `least` hands."""
    return f"iif({hands} < {least}, NULL, CAST(round(1.0 * ({blinds}) / ({hands})) AS INTEGER))"

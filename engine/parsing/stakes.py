"""Two amounts as people type them: stakes, or a range of buy-ins."""

import re

from engine.parsing import refusals
from engine.parsing.amounts import GROUPED, MULTIPLES, NUMBER, parse_chips
from engine.parsing.typed import unlabelled

_BETWEEN_AMOUNTS = re.compile(r"(?<=[^/\\|:~–—, .-]) ?(?:[/\\|:~–—-]| to |, ) ?(?=.)")


def _amounts(text: str) -> list[str]:
    plain = unlabelled(text).lower()
    parts = _BETWEEN_AMOUNTS.split(plain)
    # A space alone may also be inside one amount, as in 1 500 or 20 bb.
    if len(parts) == 1 and not GROUPED.match(plain):
        return re.split(r" (?=\d)", plain)
    return parts


def parse_stakes(text: str) -> tuple[int, int]:
    if "ante" in text.lower():
        raise refusals.AnteInStakes()
    if len(_amounts(text)) > 2 or "straddle" in text.lower():
        raise refusals.ThirdBlind()
    return parse_range(text)


def parse_big_blind(text: str) -> int:
    """From stakes, or from one amount, which may be 0."""
    return parse_chips(text, zero=True) if len(_amounts(text)) == 1 else parse_stakes(text)[1]


def parse_range(text: str, big_blind: int | None = None) -> tuple[int, int]:
    """Two amounts, the smaller first: stakes, or a buy-in range."""
    parts = _amounts(text)
    if len(parts) != 2:
        raise refusals.NotTwoAmounts(bool(big_blind))
    first, second = parts
    big = parse_chips(second, big_blind)
    number = NUMBER.fullmatch(second)
    suffix = number[2] if number and first[-1].isdigit() else None
    if suffix and suffix not in MULTIPLES:
        first += suffix  # 20-100bb
    small = parse_chips(first, big_blind)
    if suffix in MULTIPLES and small * MULTIPLES[suffix] <= big:
        raise refusals.UnclearRange(small, suffix)
    if small > big:
        raise refusals.LargerFirst(big, small)
    return small, big

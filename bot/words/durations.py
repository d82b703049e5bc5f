"""Lengths of time."""

from collections.abc import Callable

from babel.lists import format_list

from bot.words.language import say_n, spoken
from engine.parsing.durations import DAY, HOUR, MINUTE, MONTH, WEEK, YEAR

_COUNTED: dict[int, Callable[[int], str]] = {
    YEAR: lambda n: say_n("{n} year", "{n} years", n),
    MONTH: lambda n: say_n("{n} month", "{n} months", n),
    WEEK: lambda n: say_n("{n} week", "{n} weeks", n),
    DAY: lambda n: say_n("{n} day", "{n} days", n),
    HOUR: lambda n: say_n("{n} hour", "{n} hours", n),
    MINUTE: lambda n: say_n("{n} minute", "{n} minutes", n),
    1: lambda n: say_n("{n} second", "{n} seconds", n),
}


def duration(seconds: int) -> str:
    """Exact, like "1 hour 30 minutes"."""
    parts = []
    for size in _units(seconds):
        count, seconds = divmod(seconds, size)
        if count:
            parts.append(_COUNTED[size](count))
    if len(parts) > 1:
        return format_list(parts, "unit-narrow", spoken().locale)
    return parts[0] if parts else _COUNTED[1](0)


def _units(seconds: int) -> tuple[int, ...]:
    # Only whole months, or six weeks would read as a month, a week and five days.
    if seconds % YEAR % MONTH == 0:
        return YEAR, MONTH
    return (WEEK, DAY, HOUR, MINUTE, 1) if seconds % MONTH else (MONTH,)

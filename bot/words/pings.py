"""Calling a player who has not acted, with the time in words: phones may not count it down."""

from collections.abc import Sequence

from bot.words import text
from bot.words.durations import duration
from bot.words.language import say
from engine.parsing.durations import HOUR, MINUTE
from engine.table.state import Person

_READ_LATER = 5 * MINUTE
"""With this long left, a ping may be read well after it was sent."""


def your_turn(people: Sequence[Person], link: str, left: float, ends: float, *, bank: bool) -> str:
    call = say("{players} [your turn](<{link}>).", players=_mentions(people), link=link)
    return " ".join([call, _time_left(left, ends), *[say("Then your time bank runs.")] * bank])


def last_warning(
    people: Sequence[Person], link: str, left: float, ends: float, *, folds: bool
) -> str:
    call = say(
        "⏳ {players} last call for [your turn](<{link}>).", players=_mentions(people), link=link
    )
    then = say("Then you fold.") if folds else say("Then you check.")
    return " ".join([call, _time_left(left, ends), then])


def vote(people: Sequence[Person], link: str, left: float, ends: float) -> str:
    call = say("{players} [run it twice?](<{link}>)", players=_mentions(people), link=link)
    return " ".join([call, _time_left(left, ends), say("Then it runs once.")])


def _mentions(people: Sequence[Person]) -> str:
    return " ".join(map(text.mention, people))


def _time_left(left: float, ends: float) -> str:
    step = HOUR if left >= 6 * HOUR else MINUTE if left >= _READ_LATER else 1
    time = duration(round(left / step) * step)
    if left < _READ_LATER:
        return say("You have {time}.", time=time)
    return say("You have {time}, until {end}.", time=time, end=text.when(ends, "f"))

"""The options that ring games and tournaments share."""

from engine.parsing import refusals
from engine.parsing.durations import parse_duration
from engine.parsing.options import BadOption, option

LEAST_CLOCK, USUAL_CLOCK, MOST_CLOCK = 15, 45, 86_400
USUAL_SEATS = 9


def table_size(seats: int | None, most: int) -> int:
    if seats is None:
        return min(USUAL_SEATS, most)
    if not 2 <= seats <= most:
        raise BadOption("seats", refusals.SeatsOutOfRange(most))
    return seats


def parse_clock(text: str | None) -> int:
    with option("clock"):
        seconds = parse_duration(text.lower()) if text else USUAL_CLOCK
        if not LEAST_CLOCK <= seconds <= MOST_CLOCK:
            raise refusals.ClockOutOfRange(LEAST_CLOCK, MOST_CLOCK)
    return seconds

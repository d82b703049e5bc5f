from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.times import next_week, parse_time
from engine.errors import Refusal

ZONE = ZoneInfo("Europe/Berlin")


def at(text):
    return datetime.fromisoformat(text).replace(tzinfo=ZONE).timestamp()


NOW = at("2027-01-06 18:00")  # A Wednesday.


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        *((t, "01-06 20:00") for t in ("20:00", "8pm", " 8 PM ", "tonight at 8pm", "20h", "in 2h")),
        *((t, "01-08 20:00") for t in ("friday 8pm", "Fri 20:00", "8pm on Friday", "8 jan 20:00")),
        ("2027-01-08 20:00", "01-08 20:00"),
        ("2027-01-08T20:00:00+02:00", "01-08 19:00"),
        ("19:00 UTC", "01-06 20:00"),
        ("8.30pm", "01-06 20:30"),
        ("20.30", "01-06 20:30"),
        ("friday 20.00", "01-08 20:00"),
        ("in an hour", "01-06 19:00"),
        ("in 30m", "01-06 18:30"),
        ("in 30", "01-06 18:30"),
        ("9am", "01-07 09:00"),
        ("tomorrow noon", "01-07 12:00"),
        ("wednesday 5pm", "01-13 17:00"),
        ("july 4 8pm", "07-04 20:00"),
        (f"<t:{at('2027-02-01 10:00'):.0f}:F>", "02-01 10:00"),
    ],
)
def test_times_as_people_type_them(typed, meant):
    assert parse_time(typed, ZONE.key, NOW) == at(f"2027-{meant}")


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        *((t, "has passed") for t in ("2027-01-05 20:00", "today 9am", "<t:5>", "in 0m")),
        *((t, "two ways") for t in ("03/04", "03/04 20:00", "03/04/2027 8pm", "3.4.", "03-04 8pm")),
        *((t, "time of day") for t in ("friday", "8", "2027-01-08")),
        *((t, "not a time") for t in ("soon", "25:00", "tomorrow", "9" * 50, "nan", "🃏")),
        *((t, "zone out") for t in ("8pm EST", "20:00 UTC+2")),
        *((t, "a year away") for t in ("9999-12-31 23:59", "in 100w", "<t:999999999999>")),
        ("0001-01-01 00:00", "a year away"),
        ("20:00 +9900", "not a time"),
        ("2027-03-28 02:30", "skip 02:30"),
        ("2027-10-31 02:30", "comes twice"),
        ("tonight 8:00", "two ways"),
    ],
)
def test_unclear_times_are_refused(typed, why):
    with pytest.raises(Refusal, match=why):
        parse_time(typed, ZONE.key, NOW)


def test_a_week_on_keeps_the_local_hour():
    first = at("2027-03-21 02:30")
    assert next_week(first, ZONE.key, first) == at("2027-03-28 03:30")
    assert next_week(first, ZONE.key, at("2027-03-29 00:00")) == at("2027-04-04 02:30")


_PIECES = "in |friday|tonight|tomorrow|noon|pm|am|jan|utc|m|h|T|Z|<t:|>|2027|9999|0|8|20|31|60"
_pieces = st.sampled_from([*_PIECES.split("|"), *" :-./+,"])


@settings(max_examples=1_000)
@given(st.text() | st.lists(_pieces, max_size=10).map("".join))
def test_any_text_is_a_time_in_the_coming_year_or_is_refused(typed):
    try:
        assert NOW < parse_time(typed, ZONE.key, NOW) <= NOW + 366 * 86_400
    except Refusal as refusal:
        assert str(refusal).endswith(".")

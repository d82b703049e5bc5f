from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.times.moments import next_week, parse_time
from bot.words.refusals import explain
from engine.errors import Refusal
from tests.refusals import refused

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
        ("tonight 8:00", "01-06 20:00"),
        ("8pm EST", "01-07 02:00"),
        ("20:00 UTC+2", "01-06 19:00"),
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
        *(
            (t, "two ways")
            for t in ("03/04", "3.4.", "03/04 20:00", "03/04/2027 8pm", "3.4. 8pm", "03-04 8pm")
        ),
        *((t, "time of day") for t in ("friday", "8", "2027-01-08", "tomorrow")),
        *((t, "not a time") for t in ("soon", "25:00", "9" * 50, "nan", "🃏")),
        ("8pm IST", "one zone"),
        *((t, "a year away") for t in ("9999-12-31 23:59", "in 100w", "<t:999999999999>")),
        ("0001-01-01 00:00", "has passed"),
        ("20:00 +9900", "not a time"),
        ("2027-03-28 02:30", "skip 02:30"),
        ("2027-10-31 02:30", "comes twice"),
        ("tonight 9am", "part of the day"),
    ],
)
def test_unclear_times_are_refused(typed, why):
    with refused(why):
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
        assert explain(refusal).endswith(".")


NEW_YORK = ZoneInfo("America/New_York")
AFTERNOON = datetime(2027, 1, 6, 15, tzinfo=NEW_YORK)


def in_new_york(typed):
    return datetime.fromtimestamp(parse_time(typed, NEW_YORK.key, AFTERNOON.timestamp()), NEW_YORK)


@pytest.mark.parametrize(
    ("forms", "meant"),
    [
        ("friday 20:00-23:00|friday 8-11pm|fri 8pm to 1am|jan 8 - 8pm|friday 8/1 8pm", "08 20:00"),
        ("friday 7:30-10:30pm|friday 1930|friday evening 7:30", "08 19:30"),
        ("friday 10:00-23:00|2027-01-08 10:00", "08 10:00"),
        ("2 hours|2 hrs|2 hours from now|+2h", "06 17:00"),
        ("1h30m|in 1h30|1.50 hours|90 minutes", "06 16:30"),
        ("friday midnight|friday 24:00|friday night 12", "09 00:00"),
        ("19:30:00|19 h 30|19h 30|19 h30|today 19 h 30", "06 19:30"),
        ("20 hours 30 minutes|in 20h30m|in 20:30:00|in 20 h 30", "07 11:30"),
        ("in 30M|30M|after 30|after 30 minutes", "06 15:30"),
        ("friday 07:30-10:30 PM|friday 7 30pm|2027-01-08 07:30-10:30pm", "08 19:30"),
        ("friday 08:00-11:00am|friday 08:00-11:00", "08 08:00"),
        ("15 jan 27 20:00|15-Jan-27 20:00|20h 15 jan|20h 15/01|jan 15 8 00pm", "15 20:00"),
        ("20:00 UTC+1 tomorrow|UTC+2 21:00|8pm GMT +1 thursday|8pm (UTC+1) 7 jan", "07 14:00"),
        ("2027-01-08 20:00 -05:00|friday 20:00 - 01:00|friday 20:00-01:00", "08 20:00"),
        ("20h30 jan 27|27 jan 27 20h30", "27 20:30"),
        ("next wednesday 8pm", "13 20:00"),
        ("8 p.m.|20:00h|8pm EST|5pm PT|2000 hrs|8pm New York time|thursday 01:00Z", "06 20:00"),
        ("15/01/2027 20:00|1/15 8pm|15.01. 20:00|friday 15th 8pm|friday next week 8pm", "15 20:00"),
    ],
)
def test_spans_lengths_dates_and_zones(forms, meant):
    read = {typed: f"{in_new_york(typed):%Y-%m-%d %H:%M}" for typed in forms.split("|")}
    assert read == dict.fromkeys(read, f"2027-01-{meant}")


@pytest.mark.parametrize(
    ("forms", "why"),
    [
        ("7:30|friday 10:30|friday at 8|friday 8-11|10 to 8pm", "morning or the evening"),
        ("saturday 15th 8pm|saturday jan 15 8pm|tomorrow friday 8pm", "disagree"),
        ("2h|in 1M|in 1:30|next friday 8pm|friday 12am|8/1 8pm", "two ways"),
        ("20h30m|20 h 30 min|1 h 30|after 9|after 20h|friday 8 10pm", "two ways"),
        ("friday 20:00 -01:00|friday 22:00 -0100|20:00 -8|8pm -5", "two ways"),
        ("july 4 8pm EST", "on EDT"),
        ("feb 30 8pm", "no such date"),
        ("jan 5 8pm|last friday 8pm|2 hours ago", "has passed"),
        ("friday saturday 8pm", "more than one day"),
    ],
)
def test_a_time_is_never_guessed(forms, why):
    for typed in forms.split("|"):
        with refused(why):
            in_new_york(typed)


@given(
    st.integers(1, 300),
    st.integers(6 * 60, 24 * 60 - 1),
    st.sampled_from(["%Y-%m-%d", "%d %B", "%b %d,", "%A %d %b %Y", "%a, %B %d, %Y"]),
    st.sampled_from(["%H:%Mh", "%I:%M %p", "at %I.%M%p", "%Hh%M", "%I:%M%p %Z"]),
)
def test_a_written_time_reads_back(days, minutes, day_form, hour_form):
    moment = AFTERNOON.replace(hour=0) + timedelta(days, minutes=minutes)
    assert in_new_york(f"{moment:{day_form} {hour_form}}") == moment

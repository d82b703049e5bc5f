"""Chips, stakes and durations as people type them."""

from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.words.durations import duration
from bot.words.refusals import explain
from engine.errors import Refusal
from engine.hand.legal import Legal
from engine.parsing.amounts import (
    parse_chips,
    parse_wager,
)
from engine.parsing.durations import parse_duration
from engine.parsing.stakes import parse_range
from engine.rules import MAX_CHIPS
from tests.refusals import refused

DAY = 86_400
LEGAL = Legal(call=100, bet=100, all_in=5000, least=200, most=350, pot=350)


@pytest.mark.parametrize(
    "text",
    [
        *("1500", "1,500", "1 500", "1.500", "1.5k", "1,5K", "$1500", "15bb", "1500€", "1’500"),
        *(
            "1\u202f500",
            "\u200f1500",
            "１５００",
            "١٥٠٠",
            " 1500 chips",
            "15 big blinds",
            "1500 (pot)",
        ),
    ],
)
def test_ways_to_write_1500(text):
    assert parse_chips(text, 100) == parse_wager(text, LEGAL, 100) == 1500


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("0", "at least 1"),
        ("-5", "negative"),
        ("−$5", "negative"),
        ("2.5", "whole numbers"),
        ("0.015bb", "whole numbers"),
        ("1000000000001", "at most"),
        ("1.500k", "two ways"),
        ("10,0000", "two ways"),
        ("1500.000", "two ways"),
        ("9" * 5000, "too long"),
        *[(text, "not an amount") for text in ("1e9", "nan", "", "10²", "1$5", "1,500.000", "pot")],
    ],
)
def test_bad_chips_are_refused_with_the_cause(text, why):
    with refused(why):
        parse_chips(text, 100)


def test_big_blinds_need_a_table():
    with refused(r"like 1500 or 1\.5k"):
        parse_chips("15bb")


@pytest.mark.parametrize(
    ("text", "total"),
    [
        *[(text, 350) for text in ("pot", "max", "all in", "All-In")],
        *[(text, 225) for text in ("half", "½ pot", "1/2 pot", "raise to 225", "to 225")],
        *[(text, 287) for text in ("3/4 pot", "¾ pot", "Three-quarter pot")],
        *[(text, 200) for text in ("min", "1/3 pot", "third")],
        ("2/3 pot", 266),
    ],
)
def test_wagers_in_words(text, total):
    assert parse_wager(text, LEGAL, 100) == total


@pytest.mark.parametrize(
    ("text", "amounts"),
    [
        *[(text, (5, 10)) for text in ("5/10", "5-10", "5 / 10", "€5/€10", "5€ – 10€", "5 to 10")],
        *[(text, (200, 1000)) for text in ("20-100bb", "20-100 big blinds", "200/1k")],
        ("1k/2k", (1000, 2000)),
    ],
)
def test_stakes_and_ranges(text, amounts):
    assert parse_range(text, 10) == amounts


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("10/5", "smaller amount comes first"),
        ("0/0", "at least 1"),
        ("5", "two amounts"),
        ("-5/10", "negative"),
        ("5/10/20", "two amounts"),
        ("1/2k", "two ways"),
    ],
)
def test_bad_stakes_are_refused_with_the_cause(text, why):
    with refused(why):
        parse_range(text)


@pytest.mark.parametrize(
    ("text", "seconds"),
    [
        ("45|45s|45 secs|45 seconds.", 45),
        ("1m|1 Min|a minute|one minute", 60),
        ("half an hour|half hour|.5h|thirty minutes|30 mins", 1_800),
        (
            "1h30m|1,5 hours|1 hr, 30 min|1 hour and 30 minutes|an hour and a half",
            5_400,
        ),
        ("1d|a day|24hrs|for 1 day|1-day", DAY),
        ("2 weeks|2w|2 wks|two weeks|1 week & 7 days", 14 * DAY),
        ("1M|1 month|1mo|1 mth|a month|30d", 30 * DAY),
        ("6 months|6mos|six months", 180 * DAY),
        ("1y|1 yr|1 Year|a year", 365 * DAY),
        ("12M", 360 * DAY),
        ("1y6m|1Y6M|1 year 6 months", 545 * DAY),
        ("twenty one days|3w", 21 * DAY),
        ("1h30|1H30M|1:30h|1½h", 5_400),
        ("1y1mo1m", 395 * DAY + 60),
    ],
)
def test_durations(text, seconds):
    assert {typed: parse_duration(typed) for typed in text.split("|")} == dict.fromkeys(
        text.split("|"), seconds
    )


@pytest.mark.parametrize(
    "text", ["1 month", "18 months", "1 year 6 months", "10 years", "6 weeks", "1 day 1 hour"]
)
def test_a_duration_is_shown_as_it_was_meant(text):
    assert duration(parse_duration(text)) == text


@pytest.mark.parametrize(
    "text",
    [
        "",
        "soon",
        "-5s",
        "5ms",
        "1h75",
        "²",
        "month",
        "and",
        "a",
        "2 mondays",
        "1-2 days",
        "1 000s",
        "1.000s",
        "1h-30m",
        "as",
        "1.5.5h",
        "2 half days",
    ],
)
def test_bad_durations(text):
    with refused("not a length of time"):
        parse_duration(text)


@given(st.integers(1, MAX_CHIPS), st.sampled_from(["", ",", ".", " "]), st.integers(0, 10**7))
def test_what_we_write_reads_back(chips, separator, seconds):
    assert parse_chips(f"{chips:,}".replace(",", separator)) == chips
    assert parse_duration(duration(seconds)) == seconds


PIECES = [*"0159.,' /-$kmhs()²½٣\u200f\ud800", "000", "bb", " to ", "pot", "@everyone", "9" * 30]


@settings(max_examples=400)
@given(st.text() | st.lists(st.sampled_from(PIECES), max_size=8).map("".join))
def test_only_a_short_refusal_escapes_and_it_repeats_no_markup(text):
    for parse in (
        lambda: [parse_chips(text, 10)],
        lambda: [parse_wager(text, LEGAL, 10)],
        lambda: parse_range(text, 10),
    ):
        try:
            assert all(1 <= chips <= MAX_CHIPS for chips in parse())
        except Refusal as refusal:
            assert len(explain(refusal)) < 200 and not set(explain(refusal)) & set("@<*$`")
    with suppress(Refusal):
        assert parse_duration(text) >= 0


@pytest.mark.parametrize("text", ["1:30", "13M", "30M", "1d 6M", "1y6m30s"])
def test_a_length_is_never_guessed(text):
    with refused("two ways"):
        parse_duration(text)


def test_groups_and_decimals_of_other_countries():
    assert [parse_chips(t) for t in ("1,00,000", "1,500.00", "1.500,00")] == [100_000, 1500, 1500]
    for text, why in (("1,500.50", "whole"), ("1,500,00", "not an"), ("1,00,000,00", "not an")):
        with refused(why):
            parse_chips(text)

"""Times as people type them. A time is read in its server's zone, unless it names another."""

import re
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo
from zoneinfo import ZoneInfo

from bot.times import refusals
from bot.times.vocabulary import ZONES, Words, english
from bot.times.wall_clock import Reader, Typed
from bot.times.zones import find_zone
from engine.errors import Refusal
from engine.parsing.durations import parse_duration
from engine.parsing.refusals import MonthsOrMinutes
from engine.parsing.typed import plain_text

_FURTHEST = 366 * 86_400
_JUST_PASSED = timedelta(30)
"""A day and month this recent are a slip, not a plan for next year."""
_TIMESTAMP = re.compile(r"`?<t:(\d{1,12})(?::[a-z])?>`?|(\d{10})", re.ASCII | re.IGNORECASE)
_ISO = re.compile(r"\d{4}-\d\d-\d\dT\d\d:\d\d[\d:.]*(Z|[+-]\d\d(:?\d\d)?)", re.IGNORECASE)
_AFTER_AN_HOUR = re.compile(r"[01]?\d|2[0-4]|\d{4}|(1[3-9]|2[0-3]) ?h( ?\d\d)?", re.IGNORECASE)
_DASHES = str.maketrans("–—−‑‐", "-----")


def parse_time(text: str, zone: str, now: float) -> float:
    """A moment in the coming year."""
    plain = plain_text(text).translate(_DASHES)
    words = english()
    if stamp := _TIMESTAMP.fullmatch(plain):
        moment = float(stamp[1] or stamp[2])
    elif _ISO.fullmatch(plain):
        try:
            moment = datetime.fromisoformat(plain.upper()).timestamp()
        except ValueError:
            raise refusals.NotATime() from None
    elif (seconds := _from_now(plain, words)) is not None:
        moment = now + seconds
    else:
        moment = _on_the_clock(plain.lower(), words, datetime.fromtimestamp(now, ZoneInfo(zone)))
    if moment <= now:
        raise refusals.TimeHasPassed(zone)
    if moment > now + _FURTHEST:
        raise refusals.TooFarAway()
    return moment


def next_week(first: float, zone: str, now: float) -> float:
    """The next time after `first` and `now` that has the local weekday and hour of `first`."""
    local = datetime.fromtimestamp(first, ZoneInfo(zone)) + timedelta(weeks=1)
    while local.timestamp() <= now:
        local += timedelta(weeks=1)
    return local.timestamp()


def _from_now(plain: str, words: Words) -> int | None:
    """The seconds to wait, if the text is a length of time."""
    if re.fullmatch(words.now, plain.lower()):
        raise refusals.StartsNow()
    match = re.fullmatch(
        rf"(?is)((?:{words.from_now})(?![a-z])|\+)? ?(.*?)(?: ({words.later})| ({words.ago}))?",
        plain,
    )
    assert match
    span, said = match[2], bool(match[1] or match[3] or match[4])
    if not said and _is_hour_of_day(span.lower()):
        return None
    if re.fullmatch(words.after, (match[1] or "").lower()) and _AFTER_AN_HOUR.fullmatch(span):
        raise refusals.HourOrWait()
    # So many months would be too far away, so these are minutes.
    span = re.sub(r"(?<![\d.,])(1[3-9]|[2-9]\d|\d{3,}) ?M\b", r"\1m", span)
    try:
        seconds = parse_duration(f"{span}m" if span.isdigit() else span.lower())
    except Refusal:
        if said and re.fullmatch(r"[\d:.]+ ?[a-zA-Z]*", span) and match[1]:
            raise
        return None
    if span != span.lower() and seconds != parse_duration(span) <= _FURTHEST:
        raise MonthsOrMinutes()
    return -seconds if match[4] else seconds


def _is_hour_of_day(span: str) -> bool:
    """Without "in", 1930, 20h, 20 h 30 and 20:00:00 are hours of the day. 2h may be either."""
    if re.fullmatch(r"\d+:\d\d:\d\d( ?h| ?hrs?)?", span):
        return True
    if re.fullmatch(r"(0\d|1[3-9]|2[0-3]) ?(h ?\d\d? ?(m|mn|mins?)|hrs? ?\d\d)", span):
        raise refusals.HourOrWait()
    hour = re.fullmatch(r"(\d+)([:.]\d\d)? ?(?:(h)(?: ?\d\d)?|(hrs?|hours))?", span)
    if not hour:
        return False
    number, minutes, unit = int(hour[1]), hour[2], hour[3] or hour[4]
    if not unit or len(hour[1]) == 4:
        return True
    if minutes and (minutes[0] == ":" or number > 12 or unit == "h"):
        return True
    if unit == "h" and (13 <= number <= 23 or hour[1].startswith("0")):
        return True
    if (unit == "h" and number <= 12) or (unit in ("hr", "hrs") and 13 <= number <= 23):
        raise refusals.HourOrWait()
    return False


def _on_the_clock(plain: str, words: Words, now: datetime) -> float:
    typed = Reader(plain, words, now.year).read()
    name = re.sub(r" (standard |daylight )?time$", "", typed.rest)
    zone = _zone(name, typed.offset, now)
    local = now.astimezone(zone).replace(tzinfo=None)
    wall = datetime.combine(_day(typed, local), time()) + timedelta(seconds=typed.seconds)
    moments = [wall.replace(tzinfo=zone, fold=fold) for fold in (0, 1)]
    if moments[0].astimezone(UTC).astimezone(zone).time() != wall.time():
        raise refusals.SkippedHour(wall.time())
    if name.upper() in _abbreviations(zone, now.year):
        # People write EST all year, so in July it may be meant to the letter or not.
        in_use = moments[0].tzname()
        moments = [moment for moment in moments if moment.tzname() == name.upper()]
        if not moments:
            raise refusals.OutOfSeason(name.upper(), str(in_use))
    if moments[0].utcoffset() != moments[-1].utcoffset():
        raise refusals.RepeatedHour(wall.time())
    return moments[0].timestamp()


def _abbreviations(zone: tzinfo, year: int) -> set[str | None]:
    return {datetime(year, month, 1, tzinfo=zone).tzname() for month in (1, 7)}


def _zone(name: str, offset: int | None, now: datetime) -> tzinfo:
    assert now.tzinfo
    if offset is not None and not name:
        return timezone(timedelta(minutes=offset))
    # The server's own meaning comes first: CST is also China's.
    if not name or name.upper() in _abbreviations(now.tzinfo, now.year):
        return now.tzinfo
    if offset is None and (known := ZONES.get(name) or find_zone(name)):
        return ZoneInfo(known)
    raise refusals.UnknownWord()


def _day(typed: Typed, now: datetime) -> date:
    """The one day that fits all that was said; with no year, the next such day."""
    today = now.date()
    # The first day whose hour is still to come. At 00:30, that is yesterday for "night, 1am".
    first = (now - timedelta(seconds=typed.seconds)).date() + timedelta(1)
    if typed.dates:
        days = {day for month, number in typed.dates for day in _dated(typed, month, number, first)}
        if not days:
            raise refusals.NoSuchDate()
    elif typed.days_ahead is not None:
        if first < today and typed.days_ahead == 0:
            raise refusals.UnclearTonight()
        days = {today + timedelta(typed.days_ahead)}
    elif typed.weekday is None:
        days = {first}
    elif typed.weeks_ahead is not None:
        days = {today + timedelta(7 * typed.weeks_ahead + typed.weekday - today.weekday())}
    elif typed.next_weekday:
        ahead = typed.weekday - today.weekday()
        # To some it is the coming one, to others that of next week, which may begin on Sunday.
        if ahead > 0 or (ahead and today.weekday() == 6):
            raise refusals.UnclearNext()
        days = {today + timedelta(ahead + 7)}
    else:
        days = {first + timedelta((typed.weekday - first.weekday()) % 7)}

    fitting = [
        day
        for day in days
        if typed.weekday in (None, day.weekday()) and typed.days_ahead in (None, (day - today).days)
    ]
    if len(fitting) > 1:
        raise refusals.UnclearDate(*typed.dates[0])
    if not fitting:
        raise refusals.DayAndDateDisagree(min(days))
    return fitting[0]


def _dated(typed: Typed, month: int | None, number: int, first: date) -> list[date]:
    """The day that one reading of a date names, if there is one."""
    if typed.year is not None and typed.year > first.year + 2:
        raise refusals.TooFarAway()
    if typed.year is not None and typed.year < first.year - 1:
        raise refusals.YearHasPassed(typed.year)
    days = []
    for year in (typed.year,) if typed.year else (first.year - 1, first.year, first.year + 1):
        for each in range(1, 13) if month is None else (month,):
            with suppress(ValueError):
                days.append(date(year, each, number))
    since = first if month is None else first - _JUST_PASSED
    return [day for day in days if day >= since][:1] or days[-1:]

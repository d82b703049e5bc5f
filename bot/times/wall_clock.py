"""Taking a typed day and hour apart. What they come to is worked out in `moments`."""

import re
from collections.abc import Iterable

from msgspec import Struct

from bot.times import refusals
from bot.times.vocabulary import Words

_START = r"(?<![\d:])(?<!\d[./h])"
_H = r" ?(?:h|hrs?|hours)\b"
_END = r"(?![\w:]|[./]\d)"
_NOT_AN_HOUR = rf"(?![\d:]|\.\d|[ap]m|h\d|{_H})"
_HOUR = re.compile(
    rf"(?P<hour>\d\d??)(?:[:.h]?(?P<minute>\d\d)(?::(?P<second>[0-5]\d))?)?"
    rf"(?P<h>{_H})?(?P<half>[ap]m)?"
)
_ANY = rf"(?:\d\d?(?:[:.h]?\d\d(?::\d\d)?)?(?:{_H})?(?:[ap]m)?)"
_SURE = rf"(?=\d\d?[:h]\d|[\d.]+(?:[ap]m|{_H})){_ANY}"
"""A time of day that no date looks like."""
_SPAN_OR_OFFSET = re.compile(
    r"-\d\d (?:1[2-9]|2\d):\d\d-0\d:\d\d$"
    r"|(?:[:.h]\d\d|\d{4}|\d[ap]m|\dh) -(?:0?\d|1[0-2])(?::?[03]0)?$"
)


class Typed(Struct):
    """What was said. Several `dates` are the readings of one, as month and day."""

    seconds: int = 0
    """From the start of the day named, so its midnight is 24 hours."""
    year: int | None = None
    dates: tuple[tuple[int | None, int], ...] = ()
    days_ahead: int | None = None
    weekday: int | None = None
    next_weekday: bool = False
    weeks_ahead: int | None = None
    offset: int | None = None
    """Minutes ahead of UTC."""
    rest: str = ""
    """The words left over, which can only be a zone."""

    @property
    def names_a_day(self) -> bool:
        return bool(self.dates) or self.days_ahead is not None or self.weekday is not None


def _any_of(words: Iterable[str]) -> str:
    return "|".join(sorted(words, key=len, reverse=True))


class Reader:
    """Cuts each part out of the text, the least mistakable first, so that none is passed over."""

    def __init__(self, text: str, words: Words, this_year: int) -> None:
        self._text, self._words, self._this_year = text, words, this_year
        self._typed, self._iso = Typed(), False

    def read(self) -> Typed:
        words, typed = self._words, self._typed
        for short, full in words.short_forms.items():
            self._text = re.sub(short, full, self._text)
        self._offset()
        self._full_date()
        self._day_words()
        self._join_minutes()
        part = self._take(rf"\b(?:{_any_of(words.parts_of_day)})\b")
        span = self._span(bool(part))
        if span and not typed.dates:
            self._short_date()
        rest = re.sub(rf"\b(?:{words.fillers}|{words.this})\b|[;,.@()!-]", " ", self._text)
        typed.rest = " ".join(rest.split())
        if re.search(rf"\b(?:{_any_of([*words.weekdays, *words.days_ahead])})\b", rest):
            raise refusals.SeveralDays()
        if span is None and len(typed.dates) > 1 and all(day <= 12 for _, day in typed.dates):
            raise refusals.UnclearDate(*typed.dates[0])
        if span is None and (typed.rest.isdigit() or not typed.rest) and len(typed.rest) < 3:
            raise refusals.NoTimeOfDay()
        if span is None or re.search(r"\d", rest):
            raise refusals.NotATime()
        typed.seconds = self._start(*span, words.parts_of_day[part[0]] if part else None)
        return typed

    def _take(self, pattern: str) -> re.Match[str] | None:
        if match := re.search(pattern, self._text):
            self._text = f"{self._text[: match.start()]} ; {self._text[match.end() :]}"
        return match

    def _offset(self) -> None:
        size = r"(\d\d??)(?::?([0-5]\d))?"
        # Otherwise a minus is the dash of a span, as in 20:00-23:00.
        certain = (
            r"(?:utc|gmt) ?|(?=\+)|(?<=:\d\d:\d\d)|(?<=-\d\d \d\d:\d\d )(?=-(?:0\d|1[01]):?[03]0)"
        )
        match = self._take(rf"(?:{certain})([+-]) ?{size}\)?$") or self._take(
            rf"(?:utc|gmt) ?([+-]){size}(?=[ ,)])(?! ?[ap]m)"
        )
        if match:
            if int(match[2]) > 14:
                raise refusals.NotATime()
            self._typed.offset = int(f"{match[1]}1") * (60 * int(match[2]) + int(match[3] or 0))
        elif _SPAN_OR_OFFSET.search(self._text):
            raise refusals.SpanOrOffset()

    def _full_date(self) -> None:
        typed, words = self._typed, self._words
        month = rf"(?<![a-z])(?P<month>{_any_of(words.months)})(?![a-z])\.?"
        day = rf"{_START}(?P<day>\d\d?)(?:{words.ordinal})?{_NOT_AN_HOUR}"
        year = r"(?:[/-](?P<year>\d{4}))?"
        soon = f"{self._this_year % 100}|{(self._this_year + 1) % 100}"
        if match := self._take(rf"{_START}(\d{{4}})([./-])(\d\d?)\2(\d\d?)(?![\d:])t?"):
            typed.year, typed.dates = int(match[1]), ((int(match[3]), int(match[4])),)
            self._iso = True
        elif match := self._take(rf"{_START}(\d\d?)([./-])(\d\d?)\2(\d{{4}}|\d\d){_NOT_AN_HOUR}"):
            typed.year = int(match[4]) + 2000 * (len(match[4]) == 2)
            self._either_order(match[1], match[3])
        elif match := self._take(
            rf"(?<!-){day}(?: of |\.? ?|[/-]){month}(?:[/-]|,? '?)(?P<year>{soon}){_NOT_AN_HOUR}"
        ):
            typed.dates = ((words.months[match["month"]], int(match["day"])),)
            typed.year = 2000 + int(match["year"])
        elif match := self._take(rf"{day}(?: of |\.? ?|[/-]){month}{year}") or self._take(
            rf"{month}[ /-]?(?:the )?{day}{year}"
        ):
            typed.dates = ((words.months[match["month"]], int(match["day"])),)
            typed.year = int(match["year"]) if match["year"] else None
        elif match := self._take(rf"{_START}(\d\d?)(?:{words.ordinal})\b"):
            typed.dates = ((None, int(match[1])),)
        elif match := self._take(rf"{_START}(\d\d?)(?:/(\d\d?){_END}|\.(\d\d?)\.(?!\d))"):
            self._either_order(match[1], match[2] or match[3])
        if typed.dates and typed.year is None:
            # Beside a date, four digits are the year, unless they alone can be the hour.
            alone = not re.search(_START + _SURE, self._text)
            years = f"{self._this_year}|{self._this_year + 1}" if alone else r"\d{4}"
            if match := self._take(rf"{_START}(?:{years}){_NOT_AN_HOUR}"):
                typed.year = int(match[0])

    def _short_date(self) -> None:
        """What is a date only because the hour has been found elsewhere."""
        if match := self._take(rf"{_START}(\d\d?)[.-](\d\d?){_END}"):
            self._either_order(match[1], match[2])
        elif self._typed.weekday is not None and (match := self._take(rf"{_START}\d\d?{_END}")):
            self._typed.dates = ((None, int(match[0])),)

    def _either_order(self, first: str, second: str) -> None:
        pair = int(first), int(second)
        self._typed.dates = tuple(dict.fromkeys((pair, pair[::-1])))

    def _day_words(self) -> None:
        typed, words = self._typed, self._words
        if match := self._take(rf"\b(?:{_any_of(words.days_ahead)})\b"):
            typed.days_ahead = words.days_ahead[match[0]]
        elif match := self._take(rf"\b(?:{words.from_now}) (\d{{1,3}}) (?:{words.days})\b"):
            typed.days_ahead = int(match[1])
        which = rf"(?:(?:{words.this})|(?P<next>{words.next})|(?P<last>{words.last})) "
        if match := self._take(rf"\b(?:{which})?(?P<day>{_any_of(words.weekdays)})(?![a-z])"):
            typed.weekday, typed.next_weekday = words.weekdays[match["day"]], bool(match["next"])
            match = self._take(rf"\b{which}(?:{words.week})\b") or match
            if match["last"] or "day" not in match.groupdict():
                typed.weeks_ahead = bool(match["next"]) - bool(match["last"])

    def _join_minutes(self) -> None:
        """Make one word of 19 h 30 or 8 15pm, now that no date can be mistaken for a part."""
        self._text = re.sub(r"(?<=\d) ?h ?(?=[0-5]\d(?!\w|:|[./-]\d))", "h", self._text)
        if match := re.search(rf"{_START}(?<![\w-])(0?\d|1[0-2]) ([0-5]\d)(?=[ap]m)", self._text):
            if 1 <= int(match[2]) <= 12:
                raise refusals.DayOrHour()
            self._text = self._text.replace(match[0], f"{match[1]}:{match[2]}", 1)

    def _span(self, has_part: bool) -> tuple[str, str] | None:
        """The start, and the end or nothing."""
        typed, words = self._typed, self._words
        named = _any_of(words.named_hours)
        hour, sure = f"({_ANY}|{named})", f"({_SURE}|{named})"
        to = rf" ?(?:[-~]|\b(?:{words.until})\b) ?"
        forms = [f"{sure}{to}{hour}", f"{hour}{to}{sure}", sure]
        # Of 15.01 20.30, the last is the hour.
        unsure = r"(\d\d?\.?\d\d)"
        forms += [f"{unsure}{to}{hour}", rf"{unsure}(?!.*\d\.\d)"]
        # A bare number may be a day of the month.
        if (
            has_part
            or typed.days_ahead is not None
            or re.search(rf"(\b({words.at})|@) ?\d", self._text)
        ):
            forms += [f"{hour}{to}{hour}", hour]
        elif typed.weekday is not None:
            forms.append(rf"(\d|1[01])(?:{to}{hour})?")
        for form in forms:
            if match := self._take(_START + form + _END):
                start, end, *_ = *match.groups(""), ""
                return start, end
        return None

    def _readings(self, text: str, twelve_hour: bool = False) -> list[int]:
        """The seconds since midnight that an hour can mean: one, or morning and evening."""
        if text in self._words.named_hours:
            return [self._words.named_hours[text] * 3_600]
        match = _HOUR.fullmatch(text)
        if not match:
            raise refusals.NotATime()
        hour, minute = int(match["hour"]), int(match["minute"] or 0)
        if minute > 59 or (hour, minute) > (24, 0):
            raise refusals.NoSuchTimeOfDay()
        if match["half"] and (hour > 12 if match["half"] == "am" else hour == 0):
            raise refusals.HourAndHalfDisagree()
        padded = len(match["hour"]) == 2
        all_day = self._iso or match["h"] or "h" in text or (text.isdigit() and len(text) == 4)
        if match["half"]:
            hours = [hour % 12 + 12 * (match["half"] == "pm")]
        elif hour == 0 or hour > 12 or (padded and not twelve_hour and (all_day or hour < 10)):
            hours = [hour]
        else:
            hours = [hour, hour + 12]
        return [3_600 * hour + 60 * minute + int(match["second"] or 0) for hour in hours]

    def _start(self, start: str, end: str, part: range | None) -> int:
        day = 24 * 3_600
        # The pm of 07:30-10:30pm puts the whole span on the 12-hour clock.
        readings = self._readings(start, twelve_hour=end.endswith(("am", "pm")))
        ends = self._readings(end) if end else []
        if part:
            readings = list({s for r in readings for s in (r, r + day) if s // 3_600 in part})
            if not readings:
                raise refusals.HourAndPartDisagree()
        elif re.match(r"1\d\D\d\d$", start) and re.match(r"(1[3-9]|2\d)\D\d\d$", end):
            readings = readings[:1]  # 10:00-23:00 is all on the 24-hour clock.
        elif len(readings) == 2 and len(ends) == 1:
            # 7:30-10:30pm. No game is announced to last much longer.
            readings = [r for r in readings if 0 < (ends[0] - r) % day <= 8 * 3_600] or readings
        elif readings[0] // 3_600 == 12:
            readings = readings[:1]  # On either kind of clock, a plain 12:30 is in the daytime.
        if len(readings) > 1:
            raise refusals.MorningOrEvening()
        if readings == [0] and start.endswith("am") and self._typed.names_a_day:
            raise refusals.UnclearMidnight()
        return readings[0]

"""Times and time zones as people type them. A time is read in its server's zone."""

import functools
import re
import unicodedata
from datetime import UTC, datetime, time, timedelta, timezone, tzinfo
from zoneinfo import ZoneInfo, available_timezones

from dateutil import parser

from engine.amounts import parse_duration
from engine.errors import Refusal

_LONGEST = 60
_FURTHEST = 366 * 86_400
_EXAMPLES = "Write it like 20:00, friday 8pm, in 30m or 2027-01-08 20:00."
_TIMESTAMP = re.compile(r"<t:(\d{1,12})(?::[a-z])?>", re.ASCII)
_DAY_AND_MONTH = re.compile(r"(?<![\d:./-])\d{1,2}[./-]\d{1,2}(?![\d:])")
_DAYS_AHEAD = {"today": 0, "tonight": 0, "tomorrow": 1}
_SPELLINGS = {
    r"\bnoon\b": "12:00",
    r"\bmidnight\b": "0:00",
    r"\b(this|next|every|on|at|of|the)\b": "",
    r"\btues\b": "tue",
    r"\bthurs?\b": "thu",
    r"\b(\d\d?)\.(\d\d ?[ap]\.?m)": r"\1:\2",
    r"(?<![\d.:])(1[3-9]|2[0-3])\.(00|1[3-9]|[2-5]\d)(?![\d.])": r"\1:\2",  # No date reads so.
}


def parse_time(text: str, zone: str, now: float) -> float:
    """A moment in the coming year."""
    plain = " ".join(unicodedata.normalize("NFKC", text).lower().split())
    if len(plain) > _LONGEST:
        raise Refusal(f"That is too long. {_EXAMPLES}")
    if stamp := _TIMESTAMP.fullmatch(plain):
        moment = float(stamp[1])
    elif plain.startswith("in "):
        span = plain[3:]
        moment = now + parse_duration(f"{span}m" if span.isdigit() else span)
    else:
        moment = _on_the_clock(plain, datetime.fromtimestamp(now, ZoneInfo(zone)))
    if moment <= now:
        raise Refusal(f"That time has passed. Times are read in this server's zone, {zone}.")
    if moment > now + _FURTHEST:
        raise Refusal("That is more than a year away.")
    return moment


def next_week(first: float, zone: str, now: float) -> float:
    """The next time after `first` and `now` that has the local weekday and hour of `first`."""
    local = datetime.fromtimestamp(first, ZoneInfo(zone)) + timedelta(weeks=1)
    while local.timestamp() <= now:
        local += timedelta(weeks=1)
    return local.timestamp()


def _on_the_clock(plain: str, now: datetime) -> float:
    for pattern, spelling in _SPELLINGS.items():
        plain = re.sub(pattern, spelling, plain)
    if numbers := _DAY_AND_MONTH.search(plain):
        raise Refusal(f"{numbers[0]} can be read in two ways. {_EXAMPLES}")
    word = next((word for word in _DAYS_AHEAD if word in plain), "")
    plain = plain.replace(word, "")
    midnight = datetime.combine(now.date() + timedelta(_DAYS_AHEAD.get(word, 0)), time())
    moment = _read(plain, midnight, now)
    # What was left out is whatever changes with the default.
    if _read(plain, midnight.replace(hour=1), now) != moment:
        raise Refusal(f"That needs a time of day. {_EXAMPLES}")
    if word == "tonight" and moment.hour < 12:
        raise Refusal("Tonight's hour can be read in two ways. Write it like 8pm or 20:00.")
    # With no full date, the next such time is meant: tomorrow, next week or next year.
    for days in () if word else (1, 366):
        if moment.timestamp() <= now.timestamp():
            moment = _read(plain, midnight + timedelta(days), now)
    if moment.astimezone(UTC).astimezone(moment.tzinfo).time() != moment.time():
        raise Refusal(f"The clocks skip {moment:%H:%M} that night. Choose another time.")
    if moment.utcoffset() != moment.replace(fold=1).utcoffset():
        raise Refusal(
            f"The clocks go back that night, so {moment:%H:%M} comes twice. "
            "Choose another time, or use a Discord timestamp."
        )
    return moment.timestamp()


def _read(plain: str, default: datetime, now: datetime) -> datetime:
    def zone_of(name: str | None, offset: int | None) -> tzinfo | None:
        # The parser would read UTC+2 as two hours behind, as POSIX does.
        if re.search(r"[a-z]{3} ?[+-]\d+(:\d\d)?$", plain) or (name and offset is None):
            raise Refusal(f"Leave the zone out: times are read in this server's, {now.tzinfo}.")
        return now.tzinfo if offset is None else timezone(timedelta(seconds=offset))

    try:
        # In capitals, as only then does the parser know a zone's name for one.
        moment = parser.parse(plain.upper(), default=default, tzinfos=zone_of)
    except (ValueError, ArithmeticError):
        raise Refusal(f"That is not a time. {_EXAMPLES}") from None
    if abs(moment.year - now.year) > 1:
        raise Refusal(f"That is in {moment.year}, more than a year away.")
    return moment


def _zone_key(name: str) -> str:
    return "_".join(name.lower().split())


@functools.cache
def _zones() -> dict[str, str]:
    """IANA names, by themselves and by their cities where only one zone has that city."""
    # Etc/GMT+2 is two hours behind Greenwich, which nobody who types it means.
    names = sorted(
        name
        for name in available_timezones()
        if name in ("UTC", "GMT") or ("/" in name and not name.startswith("Etc/"))
    )
    cities = [_zone_key(name.rpartition("/")[2]) for name in names]
    by_city = {
        city: name for city, name in zip(cities, names, strict=True) if cities.count(city) == 1
    }
    return by_city | {_zone_key(name): name for name in names}


def parse_zone(typed: str) -> str:
    if zone := _zones().get(_zone_key(typed).removeprefix("etc/")):
        return zone
    raise Refusal(
        "Name a city's zone, like Europe/Berlin or America/New_York, or UTC. "
        "An offset or an abbreviation does not say when the clocks change."
    )


def zones_like(typed: str) -> list[str]:
    key = _zone_key(typed)
    return [name for known, name in _zones().items() if key in known]

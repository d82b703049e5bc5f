"""Time zones as people name them."""

import functools
import re
import unicodedata
from importlib import resources
from zoneinfo import available_timezones

from bot.times import refusals

_NOT_PLACES = (
    *("north", "south", "east", "west", "center", "eastern", "central", "mountain", "pacific"),
    *("atlantic", "continental", "general", "act", "victoria"),
)
"""Ends of zones' names, like Brazil/East, that alone could be in many countries."""


def _key(name: str) -> str:
    """Without case, accents or punctuation, so that São Paulo is Sao_Paulo."""
    letters = unicodedata.normalize("NFKD", name.casefold())
    return re.sub(r"[^\w/+]|_", "", letters)


@functools.cache
def _zones() -> dict[str, str]:
    """IANA names, by themselves and by their cities."""
    # Etc/GMT+2 is two hours behind Greenwich, which nobody who types it means.
    names = sorted(
        name
        for name in available_timezones()
        if name in ("UTC", "GMT") or ("/" in name and not name.startswith("Etc/"))
    )
    table = resources.files("tzdata.zoneinfo").joinpath("zone.tab").read_text("utf-8")
    current = {line.split("\t")[2] for line in table.splitlines() if not line.startswith("#")}
    # Where a city also has an older name, like Asia/Istanbul, the current one wins.
    by_city = {
        city: name
        for name in sorted(names, key=lambda name: name in current)
        if (city := _key(name.rpartition("/")[2])) not in _NOT_PLACES
    }
    return {_key(name): name for name in names} | by_city


def find_zone(typed: str) -> str | None:
    key = _key(typed).removeprefix("etc/")
    return _zones().get(key) or _zones().get(re.sub("(city)?(time)?$", "", key))


def parse_zone(typed: str) -> str:
    if zone := find_zone(typed):
        return zone
    raise refusals.NoSuchZone()


def zones_like(typed: str) -> list[str]:
    key = _key(typed)
    return list(dict.fromkeys(name for known, name in _zones().items() if key in known))

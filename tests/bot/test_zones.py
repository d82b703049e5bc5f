import pytest

from bot.times.zones import parse_zone, zones_like
from tests.refusals import refused


@pytest.mark.parametrize(
    ("typed", "zone"),
    [
        ("São Paulo", "America/Sao_Paulo"),
        ("Zürich", "Europe/Zurich"),
        ("Istanbul", "Europe/Istanbul"),
        ("Buenos Aires", "America/Argentina/Buenos_Aires"),
        ("St. John's", "America/St_Johns"),
        ("US/Eastern", "US/Eastern"),
        ("Hawaii", "US/Hawaii"),
        ("Arizona", "US/Arizona"),
        ("Alaska", "US/Alaska"),
        ("Newfoundland", "Canada/Newfoundland"),
    ],
)
def test_a_city_names_its_zone(typed, zone):
    assert parse_zone(typed) == zone and zone in zones_like(typed)


@pytest.mark.parametrize(
    "typed", ["East", "North", "Pacific", "General", "Central", "Eastern", "EST", "Etc/GMT+2", "?"]
)
def test_what_is_no_city_is_refused(typed):
    with refused("No zone has that name"):
        parse_zone(typed)

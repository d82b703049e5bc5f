"""Leaderboards and spreadsheets, with no Discord."""

import pytest

from bot.house import access, standings
from bot.house.standings import Again, Wanted
from bot.words import standings as words
from data.people.acts import Exported
from data.results import periods
from data.results.leaderboards import Metric
from data.results.standings import VARIANT_LABELS, VARIANTS
from engine.rules import GAMES
from tests.data.results import enrol
from tests.house.winning import win
from tests.night import GUILD
from tests.refusals import refused


async def test_a_leaderboard_is_found_again_by_its_numbers(floor):
    house = floor.house
    await enrol(house.store, 3, GUILD)
    await win(floor, 1, 2)
    await win(floor, 3, 2, game="big-o")
    wanted = Wanted(Metric.NET, "week", GAMES["big-o"])
    first = await standings.ranking(house, floor.caller(2), wanted)
    assert [(line.person.user, line.score) for line in first.page.lines] == [(3, 100), (2, -100)]
    assert first.own.rank == 2
    assert await standings.ranking(house, floor.caller(2), Again.of(first.leaderboard)) == first


@pytest.mark.parametrize("numbers", [(6, 0, 0), (0, 2027_13, 0), (0, -1, 0), (0, 0, 7)])
async def test_numbers_that_name_no_leaderboard_are_refused(floor, numbers):
    with refused("no longer works. `/leaderboard`"):
        await standings.ranking(floor.house, floor.caller(1), Again(*numbers))


async def test_an_export_is_for_hosts_and_is_a_case_before_it_is_handed_over(floor):
    await enrol(floor.house.store, 2, GUILD)
    for which in (None, Wanted(Metric.NET), Again(0, 0, 0)):
        with pytest.raises(access.NotAHost):
            async with standings.export(floor.house, floor.caller(1), which):
                pass
    async with standings.export(floor.house, floor.caller(1, manager=True), None, 1) as made:
        assert (made.filed.case.number, made.filed.case.detail) == (1, Exported("ledger", 1, 2))


def test_discord_and_exports_give_the_same_english():
    for period in (0, 1_234, *range(2027_01, 2027_13), 2027_01_04, 2027_09_27):
        assert words.scope(period, 0) == periods.label(period)
    for variant in VARIANTS:
        assert words.scope(0, variant) == f"All time · {VARIANT_LABELS[variant]}"
    rates = [words.score(Metric.RATE, tenths) for tenths in (0, 5, -123_450)]
    assert rates == ["0.0", "+0.5", "−12,345.0"]

"""Seasons, with no Discord."""

import pytest

from bot.house import access, seasons, strikes
from bot.house.caller import Visitor
from data.people import moderation
from data.people.acts import Act, OfSeason
from data.results.leaderboards import Metric
from tests.data.results import enrol
from tests.house.winning import win
from tests.night import GUILD

HOST = 90


def host(floor):
    return floor.caller(HOST, manager=True)


async def test_only_a_host_changes_a_season(floor):
    house, player = floor.house, floor.caller(1)
    await seasons.start(house, host(floor), "Winter", None)
    for act in (
        lambda: seasons.start(house, player, "", None),
        lambda: seasons.at_stake(house, player),
        lambda: seasons.end(house, player),
        lambda: seasons.end(house, player, seasons.Reset(1, 10_000)),
        lambda: strikes.strike(house, player, Visitor(2)),
    ):
        with pytest.raises(access.NotAHost):
            await act()


async def test_a_reset_is_done_only_as_it_was_agreed(floor):
    house = floor.house
    await seasons.start(house, host(floor), "", None)
    stake = await seasons.at_stake(house, host(floor))
    for stale in (seasons.Reset(2, stake.stack), seasons.Reset(1, stake.stack + 1)):
        with pytest.raises(seasons.SeasonChanged):
            await seasons.end(house, host(floor), stale)
    ended = await seasons.end(house, host(floor), seasons.Reset(1, stake.stack))
    case = ended.filed.case
    assert (case.number, case.act, case.detail) == (2, Act.SEASON_END, OfSeason(1, stake.stack))


async def test_a_struck_player_is_off_the_podium_until_put_back(floor):
    house = floor.house
    await enrol(house.store, 2, GUILD)
    await seasons.start(house, host(floor), "", None)
    await win(floor, 1, 2)
    await strikes.strike(house, host(floor), Visitor(1))
    ended = await seasons.end(house, host(floor))
    assert [line.person.user for line in ended.podium[Metric.NET]] == [2]

    await strikes.strike(house, host(floor), Visitor(1), undo=True)
    (podium,) = (await seasons.podiums(house, floor.caller(2), 10**18)).podiums.values()
    assert [line.person.user for line in podium[Metric.NET]] == [1, 2]
    with pytest.raises(strikes.NoResults):
        await strikes.strike(house, host(floor), Visitor(3))
    assert (await moderation.cases(house.store.read, GUILD, 1))[0].act is Act.UNSTRIKE

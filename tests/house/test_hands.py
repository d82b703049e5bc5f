"""Who may see a finished hand, with no Discord."""

import pytest

from bot.dealer.archive import Format
from bot.house import access, hands
from engine.errors import Refusal
from tests.data.results import enrol
from tests.house.winning import win
from tests.night import GUILD

ROOM = 55


async def sees_room(channel):
    return channel == ROOM


async def sees_nothing(channel):
    return False


@pytest.fixture
async def number(floor):
    """Of a hand between 1 and 2, played in the room."""
    await enrol(floor.house.store, 3, GUILD)
    return await win(floor, 1, 2, ROOM)


async def test_a_hand_is_for_its_players_hosts_and_those_who_see_its_channel(floor, number):
    for caller, sees, holes in (
        (floor.caller(1), sees_nothing, [4, 0]),
        (floor.caller(3), sees_room, [0, 0]),
        (floor.caller(3, manager=True), sees_nothing, [0, 0]),
    ):
        shown = await hands.show(floor.house, caller, sees)
        assert [len(hole) for hole in shown.history.holes] == holes
    for look in (hands.show, hands.verify):
        with pytest.raises(hands.OutOfSight):
            await look(floor.house, floor.caller(3), sees_nothing, number)
        with pytest.raises(hands.NumberNeeded):
            await look(floor.house, floor.caller(3), sees_nothing)


async def test_a_review_takes_a_host_and_a_place_to_announce_it(floor, number):
    def cannot_post():
        raise Refusal

    house, host = floor.house, floor.caller(3, manager=True)
    with pytest.raises(access.NotAHost):
        await hands.review(house, floor.caller(1), number, "", lambda: None)
    with pytest.raises(Refusal):
        await hands.review(house, host, number, "", cannot_post)
    assert (await hands.show(house, floor.caller(1), sees_nothing)).reviewed_in is None

    review = await hands.review(house, host, number, "", lambda: None)
    assert all(review.history.holes) and review.channels == {host.channel}
    assert (await hands.show(house, floor.caller(1), sees_nothing)).reviewed_in == 1


async def test_an_export_has_only_the_callers_own_hands(floor, number):
    async def exported(user, since):
        async with hands.export(floor.house, floor.caller(user), Format.PHH, since, 10**6) as files:
            return [(file.first, file.hands) async for file in files.each]

    assert await exported(1, number) == [(number, 1)]
    with pytest.raises(hands.NonePlayedSince):
        await exported(1, number + 1)
    for outsider in (3, 4):
        with pytest.raises(hands.NonePlayed):
            await exported(outsider, 1)

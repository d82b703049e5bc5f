"""Opening and closing tables, and which ones make way for another."""

import pytest

from bot.dealer.refusals import ChannelTaken
from bot.house import making_way, seating, tables
from bot.words.refusals.places import NotShown
from engine.ring.opening import Request
from tests.house.tables import ANN, BOB, Room, practice, ring, until_a_person_acts
from tests.night import GUILD, HOME


async def bob_opens(floor, room=None):
    return await tables.open_table(floor.house, floor.caller(BOB), room or Room(), Request())


async def lone_sitter(floor):
    ref = await ring(floor, ANN, clock="24h")
    await seating.sit_out(floor.house, floor.caller(ANN), ref)


async def silent_learner(floor):
    await practice(floor, Room(), clock="24h")
    await until_a_person_acts(floor)


@pytest.mark.parametrize("hold", [lone_sitter, silent_learner])
async def test_one_idle_person_keeps_a_channel_for_fifteen_minutes(floor, hold):
    await hold(floor)
    floor.night.now += making_way.IDLE - 1
    with pytest.raises(ChannelTaken):
        await bob_opens(floor)
    floor.night.now += 1
    opened = await bob_opens(floor)
    assert opened.unseated == ANN and floor.house.games.at(GUILD, HOME) == opened.ref
    assert await floor.night.wallet(ANN) == 10_000


async def test_two_slow_players_keep_their_table(floor):
    await ring(floor, ANN, BOB, clock="24h")
    await floor.night.tick()
    floor.night.now += 10 * making_way.IDLE
    with pytest.raises(ChannelTaken):
        await bob_opens(floor)


async def test_a_new_table_has_time_to_fill(floor):
    await ring(floor)
    with pytest.raises(making_way.TableIsNew):
        await bob_opens(floor)


async def test_a_table_that_cannot_be_shown_closes_again(floor):
    class Hidden(Room):
        async def require_shown(self, ref):
            raise NotShown("It is hidden.")

    with pytest.raises(NotShown):
        await bob_opens(floor, Hidden())
    assert not floor.house.games.in_server(GUILD)


async def test_only_its_opener_or_a_host_closes_a_table(floor):
    ref = await ring(floor)
    with pytest.raises(tables.NotYoursToClose):
        await tables.close(floor.house, floor.caller(BOB), ref)
    closed = await tables.close(floor.house, floor.caller(BOB, manager=True), ref)
    assert closed.at_once and closed.filed.case.channel == HOME

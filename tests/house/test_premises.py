"""What becomes of games when their server or channel goes."""

from bot.house import premises
from data.people import servers
from engine.tournament.news import CalledOff
from tests.night import GUILD, HOME


async def delete(floor, channel):
    premises.channel_deleted(floor.house, GUILD, channel)
    await floor.house.tasks.drain()
    await floor.house.dealer.tasks.drain()


async def test_a_tournament_is_called_off_with_its_own_channel_and_no_other(floor):
    night = floor.night
    await night.create(buy_in="100")
    before = await night.wallet(1)
    await night.enter(1)
    await delete(floor, HOME + 99)
    assert await night.wallet(1) == before - 100
    await delete(floor, HOME)
    assert night.heard(CalledOff)
    assert await night.wallet(1) == before


async def test_a_server_that_removes_the_bot_keeps_its_games_until_it_is_back(floor):
    night = floor.night
    await night.start(2)
    await premises.server_removed(floor.house, GUILD)
    assert (await servers.removals(night.store.read))[GUILD] == night.now
    await premises.server_joined(floor.house, GUILD)
    assert (await servers.removals(night.store.read))[GUILD] is None
    assert floor.house.games.find(night.ref)

"""A practice table that is in no channel."""

import pytest

from bot.house import finding, leaving, limits, playing, tables
from bot.house.holdings import holdings
from bot.words import leaving as words
from bot.words.holdings import label
from engine.table.commands import Move
from tests.house.tables import ANN, BOB, move, practice, restart, ring, until_a_person_acts
from tests.night import GUILD, HOME
from tests.refusals import refused


async def test_it_is_played_found_again_after_a_restart_and_left(floor):
    ref = await practice(floor, None)
    assert floor.house.games.view(ref).channel == 0 and not floor.house.games.tables(GUILD)
    for _ in range(12):
        await move(floor)
    await until_a_person_acts(floor)
    cards = playing.cards(floor.house, floor.caller(ANN), ref)
    assert cards.hand > 1

    await restart(floor)
    house = floor.house
    for channel in (0, HOME):
        caller = floor.caller(ANN, channel=channel)
        assert finding.table(house, caller) == finding.table_with_cards(house, caller) == ref
    with pytest.raises(finding.NoTableHere):
        finding.table(house, floor.caller(BOB, channel=0))
    assert playing.cards(house, floor.caller(ANN), ref) == cards
    await move(floor, Move.ALL_IN)

    (held,) = holdings(house.games, GUILD, ANN)
    assert label(held) == "Your seat at your own practice table"
    assert leaving.choose(house, floor.caller(ANN, channel=0)) == held
    left = await leaving.leave(house, floor.caller(ANN), ref)
    assert words.left(left, HOME) == "You have left the table."
    while house.games.find(ref):
        await floor.night.tick()
    await restart(floor)
    assert not floor.house.games.in_server(GUILD)


async def test_it_closes_by_itself_when_nobody_plays(floor):
    ref = await practice(floor, None)
    for _ in range(100):
        if floor.house.games.find(ref):
            await floor.night.tick()
    assert floor.house.games.find(ref) is None


async def test_it_shares_no_channel_and_counts_towards_the_limit(floor):
    here = await ring(floor)
    refs = [await practice(floor, None) for _ in range(limits.MOST_PRACTICE_TABLES)]
    assert floor.house.games.at(GUILD, HOME) == here
    with refused(r"5 practice tables .* makes room\.$"):
        await practice(floor, None)
    with refused("in no channel"):
        await tables.allow_repost(floor.house, floor.caller(ANN), refs[0], lambda: None)
    assert (await tables.close(floor.house, floor.caller(ANN), refs[0])).at_once
    await practice(floor, None)

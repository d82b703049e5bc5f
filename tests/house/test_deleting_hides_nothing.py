"""Somebody who deletes their data and comes back is the same entrant, giver and subject."""

import pytest

from bot.house import tournaments
from engine.table.commands import Leave, Move
from tests.house.test_flags import delete
from tests.house.test_no_shows import play, start
from tests.night import GAME
from tests.refusals import refused


@pytest.mark.parametrize("way_out", ["busts", "leaves", "only deletes"])
async def test_deleting_buys_no_other_entry(floor, way_out):
    n = floor.night
    (user, *_), _ = await start(n, 8, 0, seats=9, late_entry="3 levels")
    await play(n, lambda game: not any(seat.yet_to_act for seat in game.tables[0].seats))
    await play(n, lambda game: not game.tables[0].live_deal)
    if way_out == "busts":
        await n.deal()
        for _ in range(2):
            await n.act(0, Move.ALL_IN)
        await play(n, lambda game: game.alive == 7)
        (user,) = (entrant.person.user for entrant in n.game.entrants if entrant.out)
    elif way_out == "leaves":
        await n.do(Leave(user))
    for _ in range(2):
        await delete(floor, user)
        with refused("cannot enter again"):
            await tournaments.register(floor.house, floor.caller(user), GAME)
    assert n.game.entries == len(n.game.entrants) == 8


async def test_a_no_show_may_still_enter_after_deleting(floor):
    n = floor.night
    _, (absent,) = await start(n, 4, 1, late_entry="3 levels")
    await play(n, lambda game: game.no_shows)
    await delete(floor, absent)
    await tournaments.register(floor.house, floor.caller(absent), GAME)
    assert n.game.entries == 5

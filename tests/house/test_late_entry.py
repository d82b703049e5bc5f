"""No entry to a tournament is sure of a prize."""

import pytest

from bot.words.tournaments import whereabouts
from engine.table.commands import Leave, Move
from tests.night import FIRST_USER
from tests.refusals import refused

LATE = FIRST_USER + 100


@pytest.mark.parametrize(
    ("field", "left", "open_"),
    [(7, 2, False), (7, 3, False), (7, 4, True), (6, 2, False), (6, 3, True), (3, 2, True)],
)
async def test_entries_close_at_the_paid_places(floor, field, left, open_):
    n = floor.night
    for user in (await n.start(field, late_entry="3 levels"))[left:]:
        await n.do(Leave(user))
    assert n.dealer.games.lobby(n.ref).takes_entries == open_
    if open_:
        await n.enter(LATE)
        assert n.game.alive > len(n.game.prizes)
    else:
        with refused("reached its paid places"):
            await n.enter(LATE)
        assert await n.wallet(LATE) == 10_000


async def test_a_friend_who_never_acts_does_not_hold_a_prize_open(floor):
    n = floor.night
    users = await n.start(7, late_entry="3 levels")
    await n.enter(LATE, LATE + 1)
    for user in users[2:]:
        await n.do(Leave(user))
    assert (n.game.alive, len(n.game.prizes)) == (4, 3)
    with refused("reached its paid places"):
        await n.enter(LATE + 2)


async def test_entries_are_open_before_anybody_has_acted(floor):
    await floor.night.start(2, present=False, late_entry="1 level")
    await floor.night.enter(LATE)
    assert floor.night.game.alive == 3


async def test_re_entries_close_too(floor):
    n = floor.night
    users = await n.start(7, re_entries=1)
    for user in users[3:]:
        await n.do(Leave(user))
    await n.deal()
    await n.act(0, Move.FOLD)
    while n.game.alive == 3:
        await (n.act(0) if n.actor(0) else n.tick())
    (third,) = (user for user in users[:3] if not n.game.table_of(user))
    with refused("reached its paid places"):
        await n.enter(third)
    said = whereabouts(n.dealer.games.lobby(n.ref), third)
    assert said == "You are out, in 3rd of 7. Your 1,478 chips are paid at the end."

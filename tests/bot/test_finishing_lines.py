"""A finished tournament's places in its PokerStars-style text."""

import pytest
from msgspec.structs import replace

from bot.dealer import archive
from engine.history.stars_write import write_stars
from engine.history.view import Finish
from engine.table.commands import Leave, Move, Void
from tests.bot.test_tournament_rules import finish_hand
from tests.engine.dealt import dealt, view_of
from tests.night import GUILD, night


async def endings(n, member=None):
    """Each hand's lines about the tournament, all of which come before its summary."""
    texts = [write_stars(hand) async for hand in archive.histories(n.store.read, GUILD, member)]
    played = (text.partition("*** SUMMARY ***")[0].splitlines() for text in texts)
    return [[line for line in lines if " the tournament" in line] for lines in played]


async def test_each_place_is_in_its_players_last_hand(tmp_path):
    async with night(tmp_path) as n:
        users = await n.start(4)
        await n.deal()
        await finish_hand(n, 0)
        await n.deal()
        await n.do(Void())
        await n.do(Leave(users[0]))
        assert await endings(n) == [[], []]
        for _ in range(20):
            if n.running:
                await n.deal()
                await finish_hand(n, 0, Move.ALL_IN, Move.ALL_IN)

        first, second, third, fourth = (row.person for row in await n.standings())
        earliest, voided, *later = await endings(n)
        left = [f"{fourth.username} finished the tournament in 4th place"]
        assert (earliest, voided) == (left, [])
        assert [line for lines in later for line in lines] == [
            f"{third.username} finished the tournament in 3rd place",
            f"{second.username} finished the tournament in 2nd place and received 1500.00.",
            f"{first.username} wins the tournament and receives 2500.00 - congratulations!",
        ]
        assert "wins" in later[-1][-1]
        assert await endings(n, fourth.member) == [left, []]


@pytest.mark.parametrize("words", ["1st", "11th", "12th", "13th", "21st", "102nd", "113th"])
def test_ordinals(words):
    view = view_of(deal := dealt()[0], play="tournament")
    finish = Finish(deal.people[0].member, int(words[:-2]), 0, won=False)
    assert f" tournament in {words} place\n" in write_stars(replace(view, finishes=(finish,)))

"""`/stats` by period and game, with tournaments."""

import pytest

from bot.chat.messages.statistics import stats_message
from bot.house.statistics import statistics
from data.results.tournament_stats import TournamentStats
from engine.parsing.durations import DAY
from engine.rules import GAMES
from tests.bot.test_tournament_chat import announce, play_out, start
from tests.club import answers, club, text_of
from tests.house.winning import win
from tests.refusals import refused


async def read(floor, user, **scope):
    floor.night.now += 60  # Heavy reads are rationed.
    async with statistics(floor.house, floor.caller(user), user, None, **scope) as found:
        return found


async def cup(n, **options):
    """Two play to the end. Returns the winner and the loser."""
    await n.start(2, **options)
    while n.running:
        await (n.act(0) if n.actor(0) else n.tick())
    return [row.person.user for row in await n.standings()]


async def test_tournaments_by_period_and_game(floor):
    winner, loser = await cup(floor.night, game="big-o")
    won = TournamentStats(1, 1, 1, 1, 2, 1_000, 141)
    for scope in ({}, {"period": "week"}, {"period": "month", "variant": GAMES["big-o"]}):
        assert (await read(floor, winner, **scope)).tournaments == won
    assert (await read(floor, loser)).tournaments == TournamentStats(1, 0, 0, 2, 2, -1_000, 100)
    with refused("Omaha Hi.*\nYou have finished no hand or tournament"):
        await read(floor, winner, variant=GAMES["hi"])
    floor.night.now += 3 * DAY
    assert (await read(floor, winner, period="month")).tournaments == won
    with refused("no hand or tournament"):
        await read(floor, winner, period="week")


@pytest.mark.parametrize(
    ("scope", "line"),
    [
        ({}, [100, 200, 100]),
        ({"period": "week"}, [100, 0]),
        ({"variant": GAMES["hi"]}, [100, 200]),
        ({"period": "week", "variant": GAMES["hi-lo"]}, [-100]),
    ],
)
async def test_the_graph_covers_what_the_totals_do(floor, scope, line):
    ann, bob = [(await floor.night.member(user)).person.member for user in (1, 2)]
    await win(floor, ann, bob)
    floor.night.now += 7 * DAY
    await win(floor, ann, bob)
    await win(floor, bob, ann, game="hi-lo")
    found = await read(floor, 1, **scope)
    assert found.ring.lines()[0].tolist() == line and found.ring.totals.hands == len(line)
    assert len(found.ring.nets.split(",")) == len(line) and stats_message(found).picture


async def test_a_champion_with_no_ring_hand_has_statistics_and_can_keep_them_private(tmp_path):
    async with club(tmp_path) as c:
        host, people = await announce(c, 2)
        await start(c, host)
        await play_out(c)
        (champion,) = [who for who in people if (await c.member(who)).wallet > 10_000]
        for private in (False, True):
            answer = await c.slash(champion, "stats", private=private)
            assert answers(answer)[0].flags.ephemeral == private
            for line in ("Tournaments **1** · won **1**", "**1st** of 2", "**+1,000**", "**141**"):
                assert line in text_of(answer)

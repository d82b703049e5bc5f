"""Dumping in hands that reach no ring leaderboard: tournaments, and tables that do not count."""

import pytest
from msgspec.structs import replace

from bot.house import flags, profiles
from bot.words import flags as words
from engine.rules import Limit
from engine.table.state import Play, Stage
from tests.data.results import finished, record
from tests.engine.hands import check_down, deal, play
from tests.house.test_flags import GIVER, GUILD, TAKER, dump, host, house, played, won

__all__ = ["host", "house"]


def hand(script, stacks, giver=GIVER, **changes):
    """From a tournament that began with 10,000 chips. The taker's stack comes first."""
    ended = check_down(play(deal(stacks, Limit.NO), script))
    return finished(ended, (TAKER, giver), stage=Stage(0, 1, 1, 10_000), **changes)


def surrender(stack=3_000, **changes):
    return hand(f"{stack - 1} {stack} f", [stack] * 2, **changes)


async def flagged(house, *deals, play=Play.TOURNAMENT):
    await record(house.store, *deals, play=play)
    return [flag.finding for flag in await played(house)]


async def test_a_starting_stack_is_flagged_at_once_and_goes_into_no_sum(house, host):
    (found,) = await flagged(house, given := surrender(10_000))
    assert (found.chips, found.tournament_chips, found.hands) == (0, 9_999, (given.number,))
    assert await flagged(house) == [found]
    assert await won(house, host) == {}
    assert not (await profiles.profile(house, host, TAKER)).record.biggest
    assert not await house.store.read.rows("SELECT * FROM pair_tallies")


async def test_less_is_flagged_the_second_time_whoever_gives_it(house):
    assert await flagged(house, surrender()) == []
    (found,) = await flagged(house, hand("2999 3000 f", [3_000, 30_000], giver=4))
    assert (found.givers, found.tournament_chips) == ((GIVER, 4), 5_998)


async def test_an_old_slip_is_forgotten(house):
    assert await flagged(house, surrender(), replace(surrender(), started=31 * 86_400)) == []


@pytest.mark.parametrize(
    ("script", "stack", "changes"),
    [
        ("9999 10000 f", 10_000, {"timeouts": (4,)}),
        ("9999 10000 f", 10_000, {"voided": True}),
        ("6000 10000 f", 10_000, {}),
        ("10000 c", 10_000, {}),
        ("c 101 f", 101, {}),
        ("f", 51, {}),
        ("9300 c / c c / c c / 700 f", 10_000, {}),
    ],
)
async def test_what_is_no_surrender(house, script, stack, changes):
    assert await flagged(house, *(hand(script, [stack] * 2, **changes) for _ in range(3))) == []


async def test_a_flag_keeps_the_two_kinds_of_chips_apart(house, host):
    await played(house, dump())
    await flagged(house, surrender(20_000), surrender())
    summary = words.summary(await flags.read(house, host, 1))
    assert "**9,999** at ring tables and **19,999** in tournaments" in summary
    with pytest.raises(flags.FlagHasGrown):
        await flags.dismiss(house, host, 1, 9_999)
    await flags.dismiss(house, host, 1, 29_998)
    assert await flagged(house, surrender()) == []
    await house.dealer.purge(GUILD)
    assert not await house.store.read.rows("SELECT * FROM surrenders")


async def test_a_table_that_does_not_count_is_watched_and_practice_is_not(house, host):
    assert await flagged(house, dump(), dump(), play=Play.PRACTICE) == []
    (flag,) = await played(house, replace(dump(), counts=False))
    assert (flag.finding.chips, await won(house, host)) == (9_999, {})

from itertools import pairwise

import pytest

from engine.rules import Limit
from engine.tournament.opening import Request, make_plan
from engine.tournament.structure import Speed
from tests.refusals import refused


def plan(**options):
    return make_plan(Request("Friday", **options), 1, None, "UTC")


def test_payouts_fall_and_add_up_to_the_pool():
    payouts = plan().structure.payouts
    for players in range(2, 201):
        for buy_in in (0, 1, 7, 1_000, 10**9):
            prizes = payouts(players * buy_in, players)
            assert sum(prizes) == players * buy_in and len(prizes) < players
            assert list(prizes) == sorted(prizes, reverse=True) and prizes[-1] >= buy_in
    assert payouts(9_000, 9) == (4_437, 2_662, 1_901)


@pytest.mark.parametrize("speed", Speed)
@pytest.mark.parametrize("limit", Limit)
@pytest.mark.parametrize("stack", [500, 1_234, 10_000, 10**8])
def test_blinds_fit_the_stack_and_keep_rising(speed, limit, stack):
    made = plan(speed=speed, limit=limit, stack=str(stack))
    blinds = [made.options(level).big_blind for level in range(made.expected_levels(2_200) + 3)]
    assert 20 <= stack / blinds[0] <= 250
    assert all(low < high <= 2 * low and high % 2 == 0 for low, high in pairwise(blinds))


def test_the_expected_length_follows_speed_field_and_breaks():
    turbo, normal, deep = (plan(speed=speed).expected_seconds(9) for speed in Speed)
    assert turbo < normal < deep and normal < plan().expected_seconds(200)
    assert plan(breaks=True).expected_seconds(9) == normal + 300


def test_late_entry_is_rounded_up_to_whole_levels():
    assert [plan(late_entry=t).late_levels for t in ("", "25m", "30", "1h")] == [0, 3, 3, 6]


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"weekly": True}, "needs a `start`"),
        ({"ante": True, "limit": Limit.FIXED}, "`ante`"),
        ({"stack": "10"}, "`stack`: It can be from 500"),
        ({"buy_in": "-5"}, "`buy_in`"),
        ({"late_entry": "5h"}, "at most 1 hour"),
        ({"late_entry": "0", "re_entries": 1}, "cannot be 0"),
        ({"game": "6-card", "seats": 9}, "2 to 7 seats"),
        ({"clock": "12h", "speed": Speed.DEEP}, "`clock`.*rise every 15 minutes"),
        ({"clock": "61s", "speed": Speed.TURBO}, "`clock`.*every 5 minutes.*at most 1 minute"),
        ({"field": 201}, "2 to 200"),
    ],
)
def test_bad_options_are_refused_by_name(options, words):
    with refused(words):
        plan(**options)


def test_lengths_in_a_tournament():
    made = plan(late_entry="30M", clock="2M")
    assert (made.late_levels, made.clock, plan(late_entry="2 levels").late_levels) == (3, 120, 2)

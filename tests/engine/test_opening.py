"""What `/poker open` accepts."""

from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.errors import Refusal
from engine.ring.opening import PRESETS, Request, open_practice, open_ring, table_options
from engine.rules import GAMES, MAX_CHIPS, Limit
from engine.table.state import Options
from tests.refusals import refused


def test_the_default_is_pot_limit_hi_at_5_10_with_nine_seats_and_no_extras():
    ring = open_ring(Request(), 7, 1, 0)
    assert ring.table.options == Options((GAMES["hi"],), Limit.POT, 5, 10, 10, 9, 45)
    assert (ring.least_buy_in, ring.usual_buy_in, ring.most_buy_in) == (200, 1000, 2000)
    assert not ring.table.seats


def test_classic_is_the_card_room_game():
    assert table_options(PRESETS["classic"]) == Options(
        (GAMES["hi"],), Limit.FIXED, 2, 5, 10, 10, 45, big_blind_on_button=True
    )


@pytest.mark.parametrize("preset", PRESETS)
def test_a_preset_gives_way_to_what_is_typed(preset):
    def options(**typed):
        return table_options(Request(**typed).over(PRESETS[preset]))

    assert options(game="6-card").games == (GAMES["6-card"],)
    assert options(rotation="PLO, Omaha 8; Big O").games == tuple(
        GAMES[key] for key in ("hi", "hi-lo", "big-o")
    )
    assert options(limit=Limit.FIXED).limit is Limit.FIXED
    assert options(seats=3).seats == 3
    assert not options(big_blind_on_button=False).big_blind_on_button


@pytest.mark.parametrize("two_boards", [{}, {"run_twice": True}, {"bomb_pot_boards": 2}])
@pytest.mark.parametrize(
    ("games", "one", "two"),
    [
        ({"game": "hi-lo"}, 10, 10),
        ({"game": "big-o"}, 9, 8),
        ({"game": "6-card"}, 7, 7),
        ({"rotation": "hi, 5-card"}, 9, 8),
    ],
)
def test_the_deck_limits_the_seats(two_boards, games, one, two):
    most = two if two_boards else one
    assert table_options(Request(seats=most, **games, **two_boards)).seats == most
    assert table_options(Request(**games, **two_boards)).seats == min(9, most)
    with refused(f"2 to {most} seats"):
        table_options(Request(seats=most + 1, **games, **two_boards))


@pytest.mark.parametrize(
    ("options", "why"),
    [
        ({"game": "holdem"}, "`game`"),
        ({"stakes": "10/5"}, "`stakes`"),
        ({"stakes": "100000m/200000m"}, "least buy-in"),
        ({"seats": 1}, "`seats`"),
        ({"buy_in": "5-100"}, "`buy_in`.*one big blind"),
        ({"buy_in": "500"}, "`buy_in`.*two amounts"),
        ({"small_blind": "11"}, "`small_blind`.*at most"),
        ({"stakes": "1/2/5"}, "`stakes`.*`straddle`"),
        ({"ante": "11"}, "`ante`.*at most the big blind, 10"),
        ({"ante": "-1"}, "`ante`"),
        ({"clock": "14s"}, "`clock`.*15 seconds to 1 day"),
        ({"clock": "25h"}, "`clock`.*15 seconds to 1 day"),
        ({"straddle": True, "limit": Limit.FIXED}, "`straddle`"),
        ({"bomb_pot_every": 1}, "every 2 or more"),
        ({"bomb_pot_boards": 3}, "1 or 2 boards"),
        ({"rotation": "hi"}, "`rotation`"),
        ({"rotation": "hi, hi-lo, stud"}, "`rotation`"),
        ({"rotation": "?, !"}, "`rotation`"),
        ({"rotation": "hi, hi-lo", "game": "hi"}, "either"),
    ],
)
def test_a_bad_option_is_named(options, why):
    with refused(why):
        open_ring(Request(**options), 7, 1, 0)


@pytest.mark.parametrize("opponents", [0, 10])
def test_practice_needs_an_opponent_and_a_seat_for_the_learner(opponents):
    with refused("1 to 9"):
        open_practice(Request(), opponents, 7, 1, 0)


def test_nine_opponents_get_a_table_of_ten():
    table = open_practice(Request(), 9, 7, 1, 0).table
    assert (len({seat.number for seat in table.seats}), table.options.seats) == (9, 10)


TEXT = st.none() | st.text(max_size=12) | st.sampled_from(["1/2", "5", "1bb", "1-9bb", "hi, 6"])
NUMBER = st.none() | st.integers(-1, 11)


@given(
    st.sampled_from(list(PRESETS.values())),
    st.dictionaries(
        st.sampled_from(["game", "stakes", "buy_in", "small_blind", "ante", "clock", "rotation"]),
        TEXT,
        max_size=2,
    ),
    st.dictionaries(st.sampled_from(["seats", "bomb_pot_every", "bomb_pot_boards"]), NUMBER),
)
def test_any_request_opens_a_sound_table_or_is_refused(preset, texts, numbers):
    with suppress(Refusal):
        ring = open_ring(Request(**texts, **numbers).over(preset), 7, 1, 0)
        options = ring.table.options
        assert 0 <= options.small_blind <= options.big_blind <= ring.least_buy_in
        assert ring.least_buy_in <= ring.usual_buy_in <= ring.most_buy_in <= MAX_CHIPS


def test_a_clock_is_never_months():
    assert table_options(Request(clock="1M")).clock == 60


def test_a_presets_ante_and_small_blind_give_way_to_the_big_blind():
    def posts(typed, preset):
        options = open_ring(typed.over(preset), 7, 1, 0).table.options
        return options.ante, options.small_blind

    assert posts(Request(), Request(ante="50")) == (10, 5)
    assert posts(Request(), Request(ante="8", small_blind="8")) == (8, 8)
    assert posts(Request(stakes="1/2"), Request(ante="8", small_blind="8")) == (2, 1)
    with refused("`ante`: It can be at most the big blind, 10"):
        posts(Request(ante="11"), Request(ante="5"))

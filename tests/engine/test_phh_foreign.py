"""PHH as rooms and other programs write it: cents, unknowns, and hands that stop early."""

from itertools import chain
from math import inf

import pytest
import tomli_w
from pokerkit import HandHistory

from bot.words.refusals import explain
from engine.history.phh_replay import RefusedAction, play, replay
from tests.engine.phh_samples import ALL_IN, BOARD, HOLES, record
from tests.refusals import refused

HIDDEN = ["d dh p1 ????????", *HOLES[1:]]
TO_THE_FLOP = ["p3 f", "p1 cc", "p2 cc", BOARD[0]]
CHECKS = ["p1 cc", "p2 cc"]
CHECKED_DOWN = [*TO_THE_FLOP, *CHECKS, BOARD[1], *CHECKS, BOARD[2], *CHECKS]
TIED = ["d dh p1 AsAh2s3h", "d dh p2 AdAc2h3d", "d dh p3 ????????"]
SHOWS = ["p1 sm -", "p2 sm -"]
CENTS = {"blinds_or_straddles": [0.1, 0.25, 0], "min_bet": 0.25}


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize(
    ("actions", "fields", "stacks", "unfinished"),
    [
        ([*HOLES, "p3 cbr 0.85", "p1 f", "p2 f"], CENTS, [99.9, 99.75, 100.35], False),
        ([*HOLES, "p3 cbr 20.5", "p1 f", "p2 cc"], {}, [95, 79.5, 79.5], True),
        ([*HOLES, "p3 f", "p1 f"], {"antes": [0.125] * 3}, [94.875, 105.25, 99.875], False),
        ([*TIED, *CHECKED_DOWN, *SHOWS], {"antes": [0.5] * 3}, [100.25, 100.25, 99.5], False),
        ([*HOLES, "p3 f", "p1 f"], {"starting_stacks": [inf, 9.5e3, inf]}, [inf, 9505, inf], False),
        ([*HIDDEN, *CHECKED_DOWN, "p1 sm ????????", "p2 sm -"], {}, [90, 110, 100], False),
        ([*HOLES, *CHECKED_DOWN, "p1 sm ????????", "p2 sm -"], {}, [90, 110, 100], False),
        ([*HIDDEN, *CHECKED_DOWN, "p1 sm Kd??????", "p2 sm -"], {}, [90, 110, 100], False),
        ([*HIDDEN, *CHECKED_DOWN, "p1 sm KdKh????", "p2 sm -"], {}, [110, 90, 100], False),
        ([*HIDDEN, *CHECKED_DOWN], {}, [90, 90, 100], True),
        ([*HOLES, *TO_THE_FLOP], {}, [90, 90, 100], True),
        ([*HOLES, "p3 cbr 35"], {}, [95, 90, 65], True),
        (HOLES[:1], {}, [95, 90, 100], True),
    ],
)
def test_a_hand_ends_as_in_pokerkit(actions, fields, stacks, unfinished):
    table = record(*actions, variant="PO", finishing_stacks=stacks, **fields)
    ending = play(table)
    assert (ending.stacks, ending.unfinished) == (stacks, unfinished)
    *_, state = HandHistory.loads(tomli_w.dumps(table))
    assert [float(stack) for stack in state.stacks] == stacks


def test_an_all_in_that_stops_early_is_not_paid():
    assert replay(record(*HOLES, *ALL_IN, *BOARD[:2])) == [0, 0, 100]
    assert replay(record(*HOLES, *ALL_IN, BOARD[0], _boards=2)) == [0, 0, 100]


def test_a_pot_between_unknown_hands_is_given_to_nobody():
    holes = [HOLES[0], "d dh p2 ????????", "d dh p3 ????????"]
    actions = [*holes, "p3 cbr 100", "p1 cc", "p2 cc", *BOARD, "p1 sm -", "p2 sm ????????"]
    assert play(record(*actions, starting_stacks=[50, 100, 100])).unfinished
    assert replay(record(*actions, "p3 sm", starting_stacks=[50, 100, 100])) == [150, 100, 0]


def test_large_stacks_keep_their_cents():
    stacks = [2_345_678.25, 987_654.5, 100]
    actions = [*HOLES, "p3 f", "p1 cbr 2000000", "p2 cc", *BOARD]
    assert replay(record(*actions, starting_stacks=stacks)) == [3_333_332.75, 0, 100]


def test_an_odd_cent_goes_as_an_odd_chip_unless_the_record_divides_it():
    table = record(*TIED, *CHECKED_DOWN, antes=[0.01] * 3)
    assert replay(table) == [100.01, 100, 99.99]
    halves = [100.005, 100.005, 99.99]
    assert replay(table | {"finishing_stacks": halves}) == halves


def test_thirds_and_the_noise_of_floats_agree():
    holes = ["d dh p1 AsKs2c2d", "d dh p2 AhKh3c3d", "d dh p3 AdKd4c4d"]
    streets = [[f"d db {cards}", *CHECKS, "p3 cc"] for cards in ("QcJhTs", "9c", "8d")]
    actions = [*holes, "d dh p4 ????????", "p3 cc", "p4 f", *CHECKS, *chain(*streets)]
    fields = {"antes": [1] * 4, "blinds_or_straddles": [5, 10, 0, 0], "starting_stacks": [100] * 4}
    thirds = [100 + 1 / 3] * 3 + [99]
    assert replay(record(*actions, **fields, finishing_stacks=thirds)) == pytest.approx(thirds)
    noisy = record(*HOLES, "p3 f", "p1 f", starting_stacks=[100, 100, 0.1 + 0.2])
    assert replay(noisy) == [95, 105, 0.3]


def test_a_refusal_counts_as_the_file_does():
    with pytest.raises(RefusedAction) as caught:
        replay(record(*HOLES, "p3 cbr 0.86", variant="PO", **CENTS))
    assert explain(caught.value.why).endswith("from 0.5 to 0.85.")
    with pytest.raises(RefusedAction) as caught:
        replay(record(*HOLES, "p3 cbr 19", starting_stacks=[inf] * 3))
    assert explain(caught.value.why).endswith("from 20 to inf.")
    with refused(r"\[99\.9, 100\.1, 100\].*\[99\.9, 100\.09, 100\]"):
        replay(record(*HOLES, "p3 f", "p1 f", **CENTS, finishing_stacks=[99.9, 100.09, 100]))


def test_known_stacks_are_compared_beside_an_unknown_one():
    table = record(starting_stacks=[inf, 100, 100], _rake=3)
    assert replay(table | {"finishing_stacks": [inf, 0, 100]}) == [inf, 0, 100]
    with refused("record has"):
        replay(table | {"finishing_stacks": [inf, 1, 100]})

"""Reading PHH hands, refusing bad ones, and our extensions."""

import re
from contextlib import suppress

import pytest
import tomli_w
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.words.refusals import explain
from engine.errors import Refusal
from engine.history.phh_file import MAX_FILE_BYTES, read_hands
from engine.history.phh_record import MAX_ACTIONS
from engine.history.phh_replay import RefusedAction, play, replay
from tests.engine.phh_samples import ALL_IN, BOARD, HOLES, record
from tests.refusals import refused

HIDDEN = ["d dh p1 ????????", *HOLES[1:]]
LIMPS = ["p3 cc", "p1 cc", "p2 cc"]
HEADS_UP = {"antes": [0, 0], "blinds_or_straddles": [5, 10], "starting_stacks": [100, 200]}
BOMB = {"antes": [20, 20, 20], "blinds_or_straddles": [0, 0, 0]}
TWO_BOARDS = ["d db Kc8d7h", "d db Qs5c5d", "d db 3s", "d db 6h", "d db Qd", "d db Jh"]
P1_WINS, P2_WINS = [200, 0, 100], [0, 200, 100]


@pytest.mark.parametrize(
    ("actions", "stacks"),
    [
        ([*HOLES, *ALL_IN, *BOARD], P1_WINS),
        ([*HOLES, *ALL_IN, "p2 sm -", "p1 sm 9d9cKhKd", *BOARD, "p1 sm -"], P1_WINS),
        ([*HOLES, *ALL_IN, *BOARD, "p1 sm Kd??????"], P1_WINS),
        ([*HIDDEN, *ALL_IN, *BOARD, "p1 sm KdKh9c9d"], P1_WINS),
        ([*HIDDEN, *ALL_IN, "p1 sm Kd??????", *BOARD, "p1 sm ??Kh9c9d"], P1_WINS),
        ([*HIDDEN, *ALL_IN, *BOARD, "p2 sm"], P1_WINS),
        ([*HOLES, *ALL_IN, *BOARD, "p1 sm"], P2_WINS),
        ([*HOLES, *ALL_IN, *BOARD, "p1 sm", "p2 sm"], P2_WINS),
        ([*HOLES, *ALL_IN, "p1 sm"], P2_WINS),
        ([*HOLES, "p3 f", "p1 f", "p2 sm QcQh9h9s"], [95, 105, 100]),
        ([*HOLES, *LIMPS, "d db ??????", "p1 f", "p2 f"], [90, 90, 120]),
        ([*HOLES, "", "# go", " p3  f # p3 cc", "p1\tcbr 100.0", "p2 cc#!", *BOARD], P1_WINS),
        (
            [*HOLES[1:], *[f"d dh p1 {c}" for c in ("Kd", "Kh", "9c", "9d")], *ALL_IN, *BOARD],
            P1_WINS,
        ),
    ],
)
def test_legal_ways_to_write_a_hand(actions, stacks):
    assert replay(record(*actions)) == stacks


@pytest.mark.parametrize(
    ("actions", "why"),
    [
        ([*HOLES, "p1 cc"], "p3's turn"),
        ([*HOLES, "p4 cc"], "p1 to p3"),
        ([*HOLES, "p0 cc"], "p1 to p3"),
        ([*HOLES, *LIMPS, "p1 cc"], "Nobody is to act"),
        ([*HOLES, "# a note", "p3 cbr 19"], "too small.*20–100"),
        ([*HOLES, "p3 cbr 101"], "more than you have"),
        ([*HOLES, "p3 cbr 19.5"], "from 20 to 100"),
        ([*HOLES, "p3 cbr inf"], "must be from"),
        ([*HOLES, "p3 cbr nan"], "must be from"),
        ([*HOLES, "p3 cbr -20"], "must be from"),
        ([*HOLES, "p3 cbr pot"], "plain number"),
        ([*HOLES, "p3 sd"], "An Omaha action is"),
        ([*HOLES[:2], "p3 f"], "p3 is still to be dealt"),
        ([*HOLES, "d dh p1 As"], "more than 4"),
        (["d dh p1 AsKsQs"], "4 card"),
        (["d dh p1 AsKsQsJsTs"], "4 card"),
        (["d dh p1 AsKsQs1s"], "'1s' is not a card"),
        (["d dh p1 AsKsQsAs"], "As is dealt twice"),
        ([HOLES[0], "d dh p2 KdAsAhAc"], "Kd is dealt twice"),
        ([*HOLES, *ALL_IN, "d db Jc3s4s"], "Jc is dealt twice"),
        ([*HOLES, *ALL_IN, "d db 3s4s"], "3 card"),
        ([*HOLES, *ALL_IN, BOARD[0], "d db 3s4s"], "1 card"),
        ([*HOLES, *LIMPS[:2], BOARD[0]], "early: p2 is to act"),
        ([*HOLES, *ALL_IN, *BOARD, "d db As"], "over"),
        ([*HOLES, "p3 f", "p1 f", BOARD[0]], "over"),
        ([*HOLES, *LIMPS, "p1 sm -"], "betting is over"),
        ([*HOLES, *LIMPS, BOARD[0], "p1 sm"], "betting is over"),
        ([*HOLES, *ALL_IN, "p3 sm -"], "given up"),
        ([*HOLES, *ALL_IN, "p1 sm", "p1 sm -"], "given up"),
        ([*HOLES, *ALL_IN, "p1 sm KdKh9cAs"], "was dealt KdKh9c9d"),
        ([*HOLES, *ALL_IN, "p1 sm KdKdKh9c"], "was dealt KdKh9c9d"),
        ([*HOLES, *ALL_IN, "p1 sm KdKh"], "4 card"),
        ([*HIDDEN, *ALL_IN, *BOARD, "p1 sm KcKh9c9d"], "Kc is dealt twice"),
    ],
)
def test_the_first_illegal_action_is_named(actions, why):
    with pytest.raises(RefusedAction) as caught:
        replay(record(*actions, "nonsense"))
    assert caught.value.index == len(actions) - 1
    assert re.search(why, explain(caught.value.why))


@pytest.mark.parametrize(
    ("table", "why"),
    [
        (record(*HOLES, finishing_stacks=P1_WINS), "stop before the pots can be paid"),
        (record(*HOLES, *ALL_IN, *BOARD[:2], "d db ??"), "board has unknown cards"),
        (record(*HOLES, "p3 f", "p1 f", _run_twice=True), "could not be run twice"),
        (record(variant="F7S", blinds_or_straddles=None), "'F7S' is not dealt here"),
        (record(variant="FO"), "needs `small_bet`"),
        (record(variant=None), "missing required field `variant`"),
        (record(min_bet=0), "`min_bet` must be above 0"),
        (record(min_bet="10"), "min_bet"),
        (record(antes=[True, 0, 0]), "antes"),
        (record(antes=[-1, 0, 0]), "`antes` must be from 0"),
        (record(antes=[0, 0]), "each of the 3 players"),
        (record(blinds_or_straddles=[5, float("inf"), 0]), "must be from"),
        (record(blinds_or_straddles=[10, 5, 0]), "small one first"),
        (record(blinds_or_straddles=[0, 0, 0]), "needs a big blind"),
        (record(**BOMB, _posts=[5, 0, 0]), "needs a big blind"),
        (record(starting_stacks=[100, 0, 100]), "must be above 0"),
        (record(starting_stacks=[100, float("nan"), 100]), "must be above 0"),
        (record(starting_stacks=[100, 16**9999, 100]), "must be from 0"),
        (record(starting_stacks=[100]), "2 to 10 players"),
        (record(starting_stacks=[100] * 9, _hole_cards=5, _boards=2), "2 to 8 players"),
        (record(_hole_cards=2), "4, 5 or 6"),
        (record(_boards=3), "1 or 2"),
        (record(_button_is_big_blind=True), "two players only"),
        (record(actions=[""] * (MAX_ACTIONS + 1)), "at most 5,000 actions"),
        (record(finishing_stacks=P2_WINS), r"\[200, 0, 100\].*\[0, 200, 100\]"),
        (record(finishing_stacks=[197, 0, 100]), "record has"),
        (record(finishing_stacks=[197, 0, 100], _rake=2), "rake of 2"),
        (record(finishing_stacks=[196, 1, 100], _rake=3), "rake of 3"),
        (7, "not a PHH hand"),
    ],
)
def test_a_fault_of_the_whole_hand_names_no_action(table, why):
    with refused(why) as caught:
        replay(table)
    assert not isinstance(caught.value, RefusedAction)


def test_nobody_acts_between_the_two_boards_of_a_street():
    with pytest.raises(RefusedAction) as caught:
        replay(record(*HOLES, *LIMPS, BOARD[0], "p1 cc", _boards=2))
    assert "second board" in explain(caught.value.why)


def test_stacks_are_computed_before_the_rake():
    assert replay(record(finishing_stacks=[197, 0, 100], _rake=3)) == P1_WINS


def test_whole_floats_become_ints():
    stacks = replay(record(min_bet=10.0, starting_stacks=[100.0] * 3, finishing_stacks=P1_WINS))
    assert repr(stacks) == repr(P1_WINS)


@pytest.mark.parametrize(
    ("fields", "actions", "stacks"),
    [
        ({"blinds_or_straddles": [10, 0, 0]}, ["p2 f", "p3 cbr 20", "p1 f"], [90, 100, 110]),
        ({"blinds_or_straddles": [0, 10, 0]}, ["p3 cbr 20", "p1 f", "p2 f"], [100, 90, 110]),
        ({"blinds_or_straddles": [5, 10, 20]}, ["p1 cbr 40", "p2 f", "p3 f"], [130, 90, 80]),
        ({"blinds_or_straddles": [10, 20, 0]}, ["p3 f", "p1 cbr 40", "p2 f"], [120, 80, 100]),
        ({"blinds_or_straddles": [5, 10, -10]}, ["p3 f", "p1 f"], [95, 115, 90]),
        ({"_posts": [5, 0, 0]}, ["p3 f", "p1 f"], [90, 110, 100]),
        ({"antes": [0, 10, 0]}, ["p3 cbr 20", "p1 f", "p2 f"], [95, 80, 125]),
        (BOMB, [BOARD[0], "p1 cbr 10", "p2 f", "p3 f"], [140, 80, 80]),
        ({"_boards": 2}, [*ALL_IN, *TWO_BOARDS], [100, 100, 100]),
        ({"_run_twice": True}, [*ALL_IN, "p1 sm -", *TWO_BOARDS], [100, 100, 100]),
        (
            {"_run_twice": True},
            [*LIMPS, BOARD[0], "p1 cbr 90", "p2 cc", "p3 f"]
            + [f"d db {card}" for card in ("3s", "Qs", "4h", "Qd")],
            [105, 105, 90],
        ),
        (
            BOMB | {"_boards": 2},
            [*TWO_BOARDS[:2], "p1 cbr 80", "p2 cc", "p3 f", *TWO_BOARDS[2:]],
            [110, 110, 80],
        ),
    ],
)
def test_forced_bets_and_boards(fields, actions, stacks):
    assert replay(record(*HOLES, *actions, **fields)) == stacks


@pytest.mark.parametrize(("trimming", "won"), [(True, 12), (False, 24), (None, 24)])
def test_untrimmed_antes_are_dead_money(trimming, won):
    table = record(
        *[*HOLES, "p3 f", *BOARD],
        antes=[10, 10, 10],
        starting_stacks=[4, 100, 100],
        ante_trimming_status=trimming,
    )
    assert replay(table)[0] == won


def test_heads_up_reverses_blinds_and_antes_but_not_stacks_or_posts():
    actions = [*HOLES[:2], "p2 cbr 30", "p1 f"]
    assert replay(record(*actions, **HEADS_UP | {"antes": [0, 7]})) == [83, 217]
    assert replay(record(*HOLES[:2], "p2 f", **HEADS_UP, _posts=[0, 5])) == [110, 190]


def test_with_the_big_blind_on_the_button_p2_is_first_on_every_street():
    actions = [*HOLES[:2], "p2 cc", "p1 cc", BOARD[0], "p2 cbr 10", "p1 f"]
    assert replay(record(*actions, **HEADS_UP, _button_is_big_blind=True)) == [90, 210]


def test_five_hole_cards():
    holes = [f"{deal}4{suit}" for deal, suit in zip(HOLES, "cdh", strict=True)]
    assert replay(record(*holes, *ALL_IN, *BOARD, _hole_cards=5)) == P1_WINS


def test_the_longest_hand_allowed_is_played():
    raises = [f"p{(n + 2) % 3 + 1} cbr {20 + 10 * n}" for n in range(MAX_ACTIONS - 5)]
    table = record(*HOLES, *raises, "p3 f", "p1 f", starting_stacks=[10**6] * 3)
    assert len(table["actions"]) == MAX_ACTIONS
    assert sum(replay(table)) == 3 * 10**6


@pytest.mark.parametrize(
    ("content", "why"),
    [
        (b"# nothing\n", "no hands"),
        (b"variant = ", "not valid TOML"),
        (b"a = " + b"9" * 9999, "not valid TOML"),
        ("a = 1".encode("utf-16"), "not UTF-8"),
        (b"a = " + b"[" * 99999, "too deeply"),
        (b"a." * 99999 + b"a = 1", "dotted key"),
        (b"[" + b'\'a\' . "\\"".' * 99999 + b"a]", "dotted key"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_files(content, why):
    with refused(why):
        read_hands(content)


def test_an_oversized_file_is_refused():
    with refused("over 64 MiB"):
        read_hands(bytes(MAX_FILE_BYTES + 1))


SAMPLES = [
    record(),
    record(*HIDDEN, *ALL_IN, "p1 sm KdKh9c9d", *BOARD, "p2 sm"),
    record(*HOLES, *ALL_IN, *TWO_BOARDS, _run_twice=True),
    record(*HOLES, *TWO_BOARDS[:2], "p1 cbr 80", "p2 f", "p3 f", **BOMB, _boards=2),
    record(*HOLES[:2], "p2 f", **HEADS_UP, _button_is_big_blind=True),
]
NAMES = [*record(), "finishing_stacks", "small_bet", "big_bet", "_rake", "_posts", "_boards"]
NAMES += ["_run_twice", "_hole_cards", "_button_is_big_blind"]
AMOUNTS = st.integers(-12, 120) | st.integers() | st.floats()
VALUES = st.one_of(
    AMOUNTS,
    st.booleans(),
    st.dates(),
    st.sampled_from(["FO", "PO/8", ""]),
    st.lists(st.integers(-10, 20), min_size=3, max_size=3),
    st.lists(AMOUNTS | st.text(max_size=2), max_size=4),
)
WORDS = ["d", "dh", "db", "p1", "p2", "p3", "f", "cc", "cbr", "sm", "-", "#", "??", "As", "20"]
ACTIONS = st.one_of(
    st.sampled_from([action for sample in SAMPLES for action in sample["actions"]]),
    st.lists(st.sampled_from(WORDS) | st.text(max_size=8), max_size=4).map(" ".join),
)


@settings(max_examples=1000)
@given(
    st.sampled_from(SAMPLES),
    st.dictionaries(st.sampled_from(NAMES), VALUES, max_size=1),
    st.lists(st.tuples(st.integers(0, 12), st.integers(0, 1), ACTIONS), max_size=2),
)
def test_a_changed_hand_is_played_or_refused(sample, fields, edits):
    actions = list(sample["actions"])
    for at, dropped, action in edits:
        actions[at : at + dropped] = [action]
    table = sample | {"actions": actions} | fields
    with suppress(Refusal):
        ending, chips = play(table), sum(table["starting_stacks"])
        if ending.unfinished:
            assert sum(ending.stacks) <= chips + 1e-5
        else:
            assert sum(ending.stacks) == pytest.approx(chips, rel=1e-15, abs=1e-5)


@settings(max_examples=500)
@given(st.sampled_from(SAMPLES), st.integers(0, 400), st.integers(0, 9), st.binary(max_size=4))
def test_a_damaged_file_is_played_or_refused(sample, at, dropped, junk):
    content = tomli_w.dumps({"1": sample}).encode()
    with suppress(Refusal):
        for _, table in read_hands(content[:at] + junk + content[at + dropped :]):
            assert min(replay(table)) >= 0


@pytest.mark.parametrize("kept", ["??", "????", "????????"])
def test_any_number_of_unknown_cards_shows_nothing(kept):
    shown = (*HOLES, *ALL_IN, *BOARD, "p2 sm -", f"p1 sm {kept}")
    assert replay(record(*shown)) == P2_WINS

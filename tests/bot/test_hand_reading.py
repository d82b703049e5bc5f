"""The line that tells a player what they hold and what they are drawing to."""

import random

import pytest

from bot.words.draws import ONE_LINE, reading_line, reading_lines
from engine.cards.deck import parse_cards
from engine.odds.draws import read_hand

EXAMPLES = [
    ("Ah Ks 3c 2h", "9d 7h 4h", True, "Nut flush draw · nut low draw"),
    ("As Ah Ks Kh", "", False, "Double-suited"),
    ("As 9h 5d 2c", "", False, "Rainbow"),
    ("As Ks Qh 9d", "", False, "Single-suited"),
    ("As Ks Qh Jh 9d 8d", "", False, "Triple-suited"),
    ("Js Th 3c 2d", "9d 8h 7c", False, "Nut straight"),
    ("Js Th 3c 2d", "9h 8h 7h", False, "Top straight · flush possible"),
    ("Js Th 3c 2d", "9d 8h 7c 7d", False, "Top straight · paired board"),
    ("Js Th 3c 2d", "9h 8h 7h 7d", False, "Top straight · paired board, flush possible"),
    ("6s 5h 2c 2d", "9d 8h 7c", False, "Third-best straight"),
    ("Js Td 9s 9c", "9d 8h 7c", False, "Nut straight · 7 outs to fill up"),
    ("Jh Th 3c 2d", "9h 8h 7c", False, "Nut straight · 4th-best flush draw"),
    ("Ah 3h Kc Qd", "Jh 8h 2h", False, "Nut flush"),
    ("Kh 3h Ac Qd", "Jh 8h 2h", False, "Second-best flush"),
    ("Kh 3h Ac Qd", "Ah 8h 7h", False, "Nut flush"),
    ("Ah 3h Kc Qd", "9h 8h 7h", False, "Top flush · straight flush possible"),
    ("Ah Th 6h Qd", "9h 8h 5h", False, "Nut flush"),
    ("Ah 7h Kc Qd", "9h 8h 4h 4c", False, "Top flush · paired board"),
    ("Ks Kh 4c 3d", "Kd 8h 2c", False, "Top set (the nuts) · 7 outs to fill up"),
    ("8s 8d 4c 3d", "Kd 8h 2c", False, "Middle set · 7 outs to fill up"),
    ("7s 7h Kc 2d", "9d 8h 7c", False, "Bottom set · straight possible"),
    ("Ks Kh 4c 3d", "Kd 8h 8c", False, "Top full house"),
    ("Ks 8s 4c 3d", "Kd 8h 8c", False, "Second-best full house"),
    ("2s 2h 4c 3d", "Kd 8h 8c 2c", False, "4th-best full house"),
    ("8s 8d 4c 3d", "Kd 8h 8c", False, "Four eights (the nuts)"),
    ("As 8s 4c 3d", "Kd 8h 8c", False, "Three eights · 10 outs to fill up"),
    ("As Qs 4c 3d", "Kd 8h 8c", False, "Pair of eights on the board"),
    ("As Ah 4c 3d", "Kd 8h 2c", False, "Overpair"),
    ("Ks 8s 4c 4d", "Kd 8h 2c", False, "Top two pair · 4 outs to fill up"),
    ("Ah Qh 4c 3d", "Kd 8h 8c 2h", False, "Nut flush draw · paired board"),
    ("Ks Qh Jc 2d", "Td 9h 3c", False, "Wrap (13 nut outs)"),
    ("Ks Qh Jc 2d", "Th 9h 3c", False, "Wrap (13 outs, 10 nut)"),
    ("Qs Jh 8c 7d", "Td 9h 2c", False, "Wrap (20 outs, 14 nut)"),
    ("8s 7h 6c 2d", "Td 9h 2c", False, "Pair of twos · wrap (13 outs, 3 nut)"),
    ("As Kh Qc 2d", "Jd Th 3c", False, "Wrap (13 nut outs)"),
    ("Qs Jh 3c 3d", "Td 9h 2c", False, "Pair of threes · open-ended (8 nut outs)"),
    ("Js 7h Kc Kd", "9d 8h 2c 5s", False, "Overpair · gutshot"),
    ("9s 7h 2c 2d", "Jd 8h 5c", False, "Straight draw (8 outs, 4 nut)"),
    ("As Kh 7c 7d", "Qd Jh 2c", False, "Pair of sevens · nut gutshot"),
    ("Ah Ks 5h 4s", "Qh 9h 8s 2s", False, "Two flush draws (one nut)"),
    ("Ah Ks 3c 2h", "9d 7h 4h Kc Qs", False, "Top pair"),
    ("As 2h Kc Kd", "8d 7h 4c", True, "Overpair · nut low"),
    ("3s 2h Kc Qd", "8d 7h 4c", True, "King high · third-best low"),
    ("As 3h Kc Qd", "9d 7h 4c", True, "Second-best low draw"),
    ("As 2h 5c Kd", "Qd 7h 4c", True, "Nut low draw"),
    ("As 2h Kc Qd", "8d 7h 4c 2s", True, "Pair of twos · 7th-best low (counterfeited)"),
    ("As 2h Kc Qd", "8d 7h 4c 2s Js", True, "Pair of twos · 7th-best low (counterfeited)"),
    ("As 2h Kc Qd", "9d 7h 4c Ad", True, "Top pair · low draw counterfeited"),
    ("As 2h 3c Qd", "8d 7h 4c 2s", True, "Pair of twos · gutshot · nut low"),
    ("As 2h Kc Qd", "5d 4h 3c Ad", True, "Third-best straight · nut low"),
    ("Ks Kh Qc Jd", "8d 7h 2c", True, "Overpair · no low"),
    ("As 2h Kc Qd", "9d Th 4c", True, "Nut gutshot"),
    ("As 2h Kc Qd", "9d 7h 4c Ad Js", True, "Top pair · no low (counterfeited)"),
    ("As Ks 4c 3d", "9d 9h 9c 9s", False, "Three nines on the board"),
    ("Qs 7s Kc Kd", "Qd 7h 8c 9c 2c", False, "Two pair · flush possible"),
    ("9s 9h 6h 5h", "9d 8h 7h", False, "Third-best straight · 6th-best flush draw"),
    ("Js 9h 7c 2d", "Td 8h Kc", False, "Wrap (17 outs, 7 nut)"),
    ("Ah Kh Qs Js 5c 4d", "Th 9h 2c", True, "Nut flush draw · wrap (13 outs, 10 nut)"),
    ("As 2h Kc Qd", "9d Th 4c 5s Js", True, "Nut straight"),
]


def read(hole, board, hi_lo=False):
    return read_hand(parse_cards(hole), parse_cards(board), hi_lo)


@pytest.mark.parametrize(("hole", "board", "hi_lo", "line"), EXAMPLES)
def test_a_hand_reads_as_a_player_would_say_it(hole, board, hi_lo, line):
    assert reading_line(read(hole, board, hi_lo)) == line


def test_two_boards_have_a_line_each_from_the_flop_on():
    hole = "Ah Ks 3c 2h"
    flops = [read(hole, "9d 7h 4h"), read(hole, "Kd 8s 8c")]
    assert reading_lines(flops) == [
        "Board 1: Nut flush draw",
        "Board 2: Two pair, kings and eights",
    ]
    assert reading_lines(flops[:1]) == ["Nut flush draw"]
    assert reading_lines([read(hole, "")] * 2) == ["Single-suited"]


@pytest.mark.parametrize("size", [4, 5, 6])
def test_a_line_is_short_and_promises_no_more_than_is_there(size):
    rng = random.Random(size)
    for _ in range(1000):
        cards = tuple(rng.sample(range(52), size + rng.randint(3, 5)))
        reading = read_hand(cards[:size], cards[size:], True)
        line = reading_line(reading)
        assert 0 < len(line) <= 2 * ONE_LINE
        made = line.split(" · ")[0]
        claims_nuts = made in ("Nut straight", "Nut flush", "Nut full house") or "the nuts" in made
        assert claims_nuts == (not reading.high.beaten_by)
        if len(cards) == size + 5:
            assert not any(word in line for word in ("draw", " out", "gutshot", "wrap"))

"""What a panel and the menu of sizes keep in the little room that they have."""

import random
import re

import pytest
from msgspec.structs import replace

from bot.chat.messages.fitting import height, row_fits, wraps
from bot.chat.messages.panel import panel
from bot.chat.messages.sizes import sizes_menu
from bot.dealer.running import TableRef
from engine.cards.deck import parse_cards
from engine.hand.state import Street
from engine.odds.draws import read_hand
from engine.rules import Limit
from tests.spots import LONG, evening

REF = TableRef(1, 2)


def spots(**options):
    return evening(1, "hi-lo", 6, LONG, range(101, 107), **options)


@pytest.fixture(scope="module")
def flop():
    _, seen = next(spots())
    return replace(seen, hand=12, street=Street.FLOP, may_queue=True)


def words(seen, hole, board, note="", *, queueing=False):
    seen = replace(seen, hole=hole, boards=(board,))
    return panel(REF, seen, note, queueing=queueing, apart=False).content


def test_top_pair_keeps_its_draws_on_a_line_of_their_own(flop):
    lines = words(flop, parse_cards("Ad9c6s5c"), parse_cards("9d7h4h")).split("\n")
    assert lines[1].endswith("Top pair · open-ended · 4th-best low draw")
    assert [wraps(line) for line in lines] == [1, 1]


@pytest.mark.parametrize("queueing", [False, True])
@pytest.mark.parametrize("note", ["", "You call 30."])
def test_no_draw_is_left_out(flop, note, queueing):
    luck = random.Random(0)
    for _ in range(300):
        size = luck.randint(4, 6)
        cards = tuple(luck.sample(range(52), size + luck.randint(3, 4)))
        reading = read_hand(cards[:size], cards[size:], True)
        said = words(flop, cards[:size], cards[size:], note, queueing=queueing)
        for draw, name in (
            (reading.high.flush_draws, "flush draw"),
            (reading.high.straight_draw, "gutshot|open-ended|straight draw|wrap"),
            (reading.low.draw, "low draw"),
        ):
            assert bool(draw) == bool(re.search(name, said.lower())), said
        assert height(said.split("\n")) <= (42 if queueing and not note else 62), said


def test_a_warning_is_a_fact_and_ends_with_the_hand(flop):
    cards = parse_cards("7s7hKc2d"), parse_cards("9d8h7cQs3s")
    assert "Middle set · straight possible" in words(flop, *cards)
    assert words(replace(flop, over=True), *cards).endswith("Middle set · no low")


@pytest.mark.parametrize("limit", [Limit.POT, Limit.NO])
@pytest.mark.parametrize("big_blind", [10, 2_000, 20_000_000])
def test_sizes_take_two_even_rows_with_all_in_apart(limit, big_blind):
    hands = [view.hand for view, _ in spots(limit=limit, big_blind=big_blind, hands=4)]
    menus = [sizes_menu(REF, h, h.legal) for h in hands if h.legal and h.legal.least]
    assert len(menus) > 10
    for menu in menus:
        first, second, shove = ([button.label for button in row] for row in menu.rows)
        assert row_fits(first) and row_fits(second), (first, second)
        assert not second or len(first) - len(second) in (0, 1)
        assert [label for label in first + second + shove if "All-in" in label] == shove

"""Before the flop, a dead small blind counts as full toward the pot limit."""

import tomllib
from contextlib import contextmanager

import pytest
from msgspec.structs import replace

from bot.words.refusals import explain
from engine.cards.deck import DECK
from engine.hand.legal import legal
from engine.history.phh_replay import RefusedAction, replay
from engine.history.phh_write import write_phh
from engine.rules import Limit, Variant
from engine.table.starting import start_deal
from engine.table.state import Blinds, Options, Person, Seat, Shuffle, Table
from tests.engine.dealt import view_of
from tests.engine.hands import play
from tests.engine.phh_samples import HOLES, record


@contextmanager
def over_the_limit():
    with pytest.raises(RefusedAction) as caught:
        yield
    assert "over the limit" in explain(caught.value.why)


def after_the_big_blind_left(small, big, straddle=False):
    options = Options((Variant(),), Limit.POT, small, big, big, seats=6, clock=30)
    seats = tuple(
        Seat(n, Person(n + 1, n + 1, f"P{n}", f"p{n}"), 10_000, 0, straddles=straddle)
        for n in (0, 1, 3)
    )
    table = Table(0, 1, options, seats, Blinds(button=0, small=1, big=2, big_member=3))
    return start_deal(table, Shuffle(1, DECK, bytes(32)), 0)[0].deal


@pytest.mark.parametrize(
    ("small", "big", "straddle", "most"),
    [
        (5, 10, False, 35),
        (100, 200, False, 700),
        (2, 3, False, 11),
        (10, 10, False, 40),
        (2, 10, False, 32),
        (5, 10, True, 75),
    ],
)
def test_the_maximum_at_the_table_and_in_its_export(small, big, straddle, most):
    deal = after_the_big_blind_left(small, big, straddle)
    assert (deal.hand.pot, legal(deal.hand).most) == (big * (3 if straddle else 1), most)
    hand = play(deal.hand, f"{most} f f /")
    fields = tomllib.loads(write_phh(view_of(replace(deal, hand=hand)), 1))["1"]
    assert replay(fields) == [player.stack for player in hand.players]
    more = [action.replace(f"cbr {most}", f"cbr {most + 1}") for action in fields["actions"]]
    with over_the_limit():
        replay(fields | {"actions": more})


def test_it_counts_for_every_raise_before_the_flop_and_never_after():
    hand = after_the_big_blind_left(5, 10).hand
    assert legal(play(hand, "35")).most == 120
    assert legal(play(hand, "c c c /")).most == 30


@pytest.mark.parametrize(
    ("blinds", "first", "most"),
    [([10, 0, 0], "p2", 35), ([10, 20, 0], "p3", 75), ([0, 10, 0], "p3", 30)],
)
def test_a_record_that_does_not_give_it_has_half_a_big_blind(blinds, first, most):
    fields = {"variant": "PO", "blinds_or_straddles": blinds}
    assert 100 - most in replay(record(*HOLES, f"{first} cbr {most}", **fields))
    with over_the_limit():
        replay(record(*HOLES, f"{first} cbr {most + 1}", **fields))

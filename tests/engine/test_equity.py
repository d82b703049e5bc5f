import random
from math import comb

import pytest
from msgspec.structs import astuple

from engine.cards.deck import DECK, UNKNOWN, parse_cards
from engine.odds.equity import Equity, equities, pot_equities
from engine.odds.runouts import runouts
from tests.engine import brute_force
from tests.engine.deals import deal, hands, peer_equities
from tests.refusals import refused

either_game = pytest.mark.parametrize("hi_lo", [False, True], ids=["hi", "hi-lo"])


def assert_agrees_with_peer(holes, board, hi_lo, dead=()):
    ours, theirs = equities(holes, board, hi_lo, dead), peer_equities(holes, board, hi_lo, dead)
    for equity, peer in zip(ours, theirs, strict=True):
        high, low = peer["high_win"] + peer["high_tie"], peer["low_win"] + peer["low_tie"]
        expected = (peer["equity"], high, low, peer["scoop"])
        assert astuple(equity) == pytest.approx(expected, abs=1e-9)


@either_game
@pytest.mark.parametrize("players", range(2, 11))
def test_four_cards_agree_with_poker_equity(players, hi_lo):
    rng = random.Random(players * 2 + hi_lo)
    for board_size in [0] * (1 if players < 7 else 5) + [3, 4, 5] * 10:
        holes, board, _ = deal(rng, players, 4, board_size)
        assert_agrees_with_peer(holes, board, hi_lo)


@pytest.mark.parametrize(("hole_size", "hi_lo"), [(4, True), (5, False), (5, True), (6, False)])
@pytest.mark.parametrize("board_size", [0, 3, 4, 5])
def test_dead_cards_and_bigger_holes_agree_with_poker_equity(hole_size, hi_lo, board_size):
    rng = random.Random(hole_size * 10 + board_size)
    for players in range(2, 8):
        holes, board, rest = deal(rng, players, hole_size, board_size)
        assert_agrees_with_peer(holes, board, hi_lo, dead=rest[20:])


@either_game
@pytest.mark.parametrize("hole_size", [4, 5, 6])
@pytest.mark.parametrize("board_size", [0, 3, 4, 5])
def test_every_size_agrees_exactly_with_brute_force(hole_size, board_size, hi_lo):
    rng = random.Random(hole_size * 10 + board_size)
    for deck in (DECK, [card for card in DECK if card & 3 < 2 or card < 8]):
        holes, board, rest = deal(rng, 3, hole_size, board_size, deck)
        live = rest[:8]
        dead = tuple(set(DECK).difference(*holes, board, live))
        ours = [astuple(equity) for equity in equities(holes, board, hi_lo, dead)]
        assert ours == brute_force.equities(holes, board, hi_lo, live)


@pytest.mark.parametrize("text", ["AsKh2d3c QdJcTs9h", "AsKsQsJs Ts9s8s7s 6s5s4s3s"])
def test_no_flush_draw_or_no_flush_card_left(text):
    holes = hands(text)
    dead = tuple(card for card in DECK[::3] if all(card not in hole for hole in holes))
    assert_agrees_with_peer(holes, (), True, dead)


@pytest.mark.parametrize("left", [5, 6, 12, 28, 44])
def test_every_board_is_counted_once(left):
    deck = tuple(random.Random(left).sample(DECK, left))
    counts = runouts((), deck, range(4)).counts
    assert counts.min() > 0
    assert counts.sum() == comb(left, 5)


@either_game
@pytest.mark.parametrize(("players", "hole_size"), [(10, 4), (9, 5), (7, 6)])
def test_full_tables_share_the_whole_pot(players, hole_size, hi_lo):
    holes, _, _ = deal(random.Random(players), players, hole_size)
    assert sum(equity.share for equity in equities(holes, (), hi_lo)) == pytest.approx(1)


@either_game
def test_mirrored_hands_are_exactly_even(hi_lo):
    first, second = equities(hands("AsKs2h3h AdKd2c3c"), (), hi_lo)
    assert first == second
    assert first.share == 0.5


def test_a_quartered_low():
    result = equities(hands("As2hKdKc Ad2cQsJh"), parse_cards("3c4d8hKs9s"), hi_lo=True)
    assert result == (Equity(0.75, high=1, low=1, scoop=0), Equity(0.25, high=0, low=1, scoop=0))


def test_a_side_pot_without_a_low_goes_whole_to_high():
    holes, board = hands("As2h7d7c KdKcQsJh QdQcJsTh"), parse_cards("3c4d8hKs9s")
    main, side, alone = pot_equities(holes, board, True, [(0, 1, 2), (2, 1), (2,)])
    assert [equity.share for equity in main] == [0.5, 0.5, 0]
    assert side == (Equity(0, 0, 0, 0), Equity(1, high=1, low=0, scoop=1))
    assert alone == (Equity(1, high=1, low=0, scoop=1),)


@either_game
@pytest.mark.parametrize("board_size", [0, 3, 4])
def test_a_side_pot_is_a_spot_with_the_other_hands_dead(board_size, hi_lo):
    holes, board, rest = deal(random.Random(board_size), 5, 4, board_size)
    pots = [[0, 1, 2, 3, 4], [4, 0, 2], [2, 4]]
    for pot, result in zip(pots, pot_equities(holes, board, hi_lo, pots, rest[:3]), strict=True):
        others = tuple(card for n, hole in enumerate(holes) if n not in pot for card in hole)
        assert result == equities([holes[n] for n in pot], board, hi_lo, rest[:3] + others)


@pytest.mark.parametrize("pot", [(), (0, 0), (0, 2), (-1, 0)])
def test_a_pot_names_real_hands_once(pot):
    with refused("A pot needs"):
        pot_equities(hands("AsKh2d3c QdJcTs9h"), (), False, [pot])


def test_impossible_dead_cards_and_unknown_cards_are_refused():
    holes, _, rest = deal(random.Random(1), 2, board_size=0)
    with refused("appears twice"):
        equities(holes, (), False, dead=holes[0][:1])
    with refused("Too few cards"):
        equities(holes, (), False, dead=rest[4:])
    with refused("known"):
        equities([holes[0], (UNKNOWN,) * 4], (), False)

import random
from collections import Counter
from itertools import combinations, permutations

import pytest
from phevaluator import evaluate_cards, evaluate_omaha_cards

from bot.words.cards import high_name, low_name
from engine.cards.deck import DECK, RANKS, notation, parse_cards
from engine.cards.ranking import best_high, best_low, high_values, low_values
from engine.cards.ranking_tables import Category, high_hands
from tests.engine import brute_force
from tests.engine.deals import deal

# Short decks make the rare hands common: flushes, full houses and lows.
DECKS = (DECK, [c for c in DECK if c & 3 < 2], DECK[:20] + DECK[-4:], DECK[:28] + DECK[-4:])


def ranks(made):
    return made and " ".join(RANKS[card >> 2] for card in made.cards)


@pytest.mark.parametrize(
    ("hole", "board", "high", "low"),
    [
        ("AsAhAd2c", "AcKdTh2s8s", "A A A K T", None),
        ("2s4h6dTc", "9cTdJhQsKs", "T T K Q 6", None),
        ("AsThJdKc", "2c8d9hQsAh", "Q J T 9 8", None),
        ("AsAhKd2c", "AdKc4h8s6s", "A A A K 8", "8 6 4 2 A"),
        ("AsAh3d2c", "AcKdTh2s8s", "A A A K T", None),
        ("2s4h6dTc", "AcKdTh8s5s", "T T A K 6", "8 5 4 2 A"),
        ("AsThJd2h", "2c8d9hQsAh", "Q J T 9 8", None),
    ],
)
def test_rulebook_examples(hole, board, high, low):
    hole, board = parse_cards(hole), parse_cards(board)
    assert ranks(best_high(hole, board)) == high
    assert ranks(best_low(hole, board)) == low


def test_every_five_card_hand_falls_into_the_known_classes():
    pairs_below = [list(combinations(range(card), 2)) for card in DECK]
    classes = Counter()
    for triple in combinations(DECK, 3):
        classes.update(high_values(pairs_below[triple[0]], triple))
    assert sorted(classes) == list(range(1, 7463))
    assert classes.total() == 2_598_960

    found = {
        kind: [count for value, count in classes.items() if high_hands()[value - 1][0] is kind]
        for kind in Category
    }
    assert {kind: (len(counts), sum(counts)) for kind, counts in found.items()} == {
        Category.HIGH_CARD: (1277, 1_302_540),
        Category.PAIR: (2860, 1_098_240),
        Category.TWO_PAIR: (858, 123_552),
        Category.THREE_OF_A_KIND: (858, 54_912),
        Category.STRAIGHT: (10, 10_200),
        Category.FLUSH: (1277, 5108),
        Category.FULL_HOUSE: (156, 3744),
        Category.FOUR_OF_A_KIND: (156, 624),
        Category.STRAIGHT_FLUSH: (10, 40),
    }


def test_every_class_has_the_place_that_phevaluator_gives_it():
    seen = set()
    for five in combinations(DECK[::4], 5):
        for cards in (five, (five[0] + 1, *five[1:])):
            seen.add(value := high_values([cards[:2]], cards[2:])[0])
            assert value == 7463 - evaluate_cards(*cards)
    for shape in ((2, 1, 1, 1), (2, 2, 1), (3, 1, 1), (3, 2), (4, 1)):
        for firsts in permutations(DECK[::4], len(shape)):
            cards = tuple(c + suit for c, n in zip(firsts, shape, strict=True) for suit in range(n))
            seen.add(value := high_values([cards[:2]], cards[2:])[0])
            assert value == 7463 - evaluate_cards(*cards)
    assert len(seen) == 7462


def test_showdowns_agree_with_phevaluator():
    rng = random.Random(1)
    for deck in DECKS * 2500:
        holes, board, _ = deal(rng, 4, deck=deck)
        assert high_values(holes, board) == [7463 - evaluate_omaha_cards(*board, *h) for h in holes]


@pytest.mark.parametrize("hole_size", [4, 5, 6])
@pytest.mark.parametrize("board_size", [3, 4, 5])
def test_every_size_agrees_with_brute_force(hole_size, board_size):
    rng = random.Random(hole_size * 10 + board_size)
    for deck in DECKS * 60:
        holes, board, _ = deal(rng, 3, hole_size, board_size, deck)
        highs, lows = high_values(holes, board), low_values(holes, board)
        for hole, high, low in zip(holes, highs, lows, strict=True):
            assert high == brute_force.high(hole, board)
            assert (low_ranks(low) if low else None) == brute_force.low(hole, board)

            made = best_high(hole, board)
            assert_plays_two_and_three(made, hole, board)
            assert made.value == high == 7463 - evaluate_cards(*made.cards)

            made = best_low(hole, board)
            assert (made.value if made else 0) == low
            if made:
                assert_plays_two_and_three(made, hole, board)
                assert ranks(made).replace(" ", "-") == low_name(low)


def low_ranks(value):
    return tuple(int(rank) for rank in low_name(value).replace("A", "1").split("-"))


def assert_plays_two_and_three(made, hole, board):
    assert len(set(made.hole) & set(hole)) == 2
    assert len(set(made.board) & set(board)) == 3
    assert sorted(made.cards) == sorted(made.hole + made.board)


def test_lows_compare_from_the_top_card_down():
    worst_first = list(combinations(range(8, 0, -1), 5))
    assert [low_ranks(value) for value in range(1, 57)] == worst_first


def test_a_straight_flush_does_not_spoil_a_low():
    hole, board = parse_cards("As2sKdKc"), parse_cards("3s4s5s")
    assert best_high(hole, board).cards == best_low(hole, board).cards == parse_cards("5s4s3s2sAs")


@pytest.mark.parametrize(
    ("hole", "board", "cards", "name"),
    [
        ("AsKs2d2c", "QsJsTs", "AsKsQsJsTs", "royal flush"),
        ("As2sKdKc", "3s4s5s", "5s4s3s2sAs", "straight flush, five high"),
        ("6s6hAdKc", "6d6cJh", "6s6h6d6cJh", "four sixes"),
        ("AsAh2d3c", "AdKcKh", "AsAhAdKhKc", "full house, aces over kings"),
        ("2s2h7d8c", "2dKcKh", "2s2h2dKhKc", "full house, twos over kings"),
        ("Ah3hKdKc", "9h7h2hKs", "Ah9h7h3h2h", "flush, ace high"),
        ("As2h9d9c", "3c4d5h", "5h4d3c2hAs", "straight, five high"),
        ("7s7hAdKc", "7d2cJh", "7s7h7dJh2c", "three sevens"),
        ("Js4h8d7c", "Jd4cAh", "JsJd4h4cAh", "two pair, jacks and fours"),
        ("Ts6h3d2c", "TdKcQh", "TsTdKcQh6h", "pair of tens"),
        ("AhQs8d7c", "KhJh4h3h2h", "AhKhQsJh4h", "ace high"),
        ("AhKhQhJh", "9h7h2c", "AhKh9h7h2c", "ace high"),
        ("AhQs8d7c", "2s2h2d2c", "2s2h2dAhQs", "three twos"),
    ],
)
def test_names_and_reading_order(hole, board, cards, name):
    made = best_high(parse_cards(hole), parse_cards(board))
    assert (notation(made.cards), high_name(made.value)) == (cards, name)


def test_every_name_is_short_and_lower_case():
    for name in map(high_name, range(1, 7463)):
        assert name.islower()
        assert len(name) <= 30

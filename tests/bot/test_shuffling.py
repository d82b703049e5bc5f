"""The dealing shows no bias: the real shuffle on seeded bytes, dealt in the engine's order."""

import random

import numpy as np
import pytest

from bot.dealer import shuffling
from engine.cards.deck import DECK
from engine.hand.dealing import advance, start_hand
from engine.hand.state import Post, Verb
from engine.rules import Limit, Rules, Variant

DEALS = 6_000
PLAYERS = 10
LIMIT = 4.5
"""Standard deviations either way, which a fair deal passes about once in 100,000 tries."""


@pytest.fixture(autouse=True)
def seeded_operating_system(monkeypatch):
    """`SystemRandom` and `secrets` both take their bytes from here."""
    monkeypatch.setattr(random, "_urandom", random.Random(52).randbytes)


def deal(count):
    """A row a hand: ten players' cards, then two boards. Everybody is all-in for the ante."""
    rules = Rules(Variant(), Limit.POT, 2, 2)
    antes = [Post(player, Verb.ANTE, 1) for player in range(PLAYERS)]
    rows = []
    for number in range(count):
        hand = start_hand(rules, [1] * PLAYERS, antes, shuffling.shuffle(number).deck, boards=2)
        hand = advance(advance(advance(hand)))
        rows.append(sum([player.hole for player in hand.players] + list(hand.boards), ()))
    return np.array(rows)


def deviations(cards):
    """Three statistics of the rows, each about standard normal for a fair deal."""
    count, places = cards.shape
    table = np.array([np.bincount(column, minlength=52) for column in cards.T])
    chi_square = ((table - count / 52) ** 2).sum() / (count / 52)
    # No card is in two places at once, which widens the statistic a little.
    spread = np.sqrt(2 * places * 52 * (1 - places / 52**2))

    holes = cards[:, : 4 * PLAYERS].reshape(count, PLAYERS, 4)
    # Cards that left the deck one after the other, if the order of a new deck survived.
    successors = (holes[:, 1:] == holes[:, :-1] + 1).sum(axis=(1, 2))
    repeats = (cards[1:] == cards[:-1]).sum(axis=1)

    def mean_off(values, expected):
        return (values.mean() - expected) * np.sqrt(len(values)) / max(values.std(), 0.1)

    return {
        "each card in each place": (chi_square - places * 51) / spread,
        "neighbours": mean_off(successors, 4 * (PLAYERS - 1) / 52),
        "one hand to the next": mean_off(repeats, places / 52),
    }


def test_the_seeded_bytes_are_the_only_source_of_chance(monkeypatch):
    first, second = shuffling.shuffle(1), shuffling.shuffle(1)
    monkeypatch.setattr(random, "_urandom", random.Random(52).randbytes)
    assert shuffling.shuffle(1) == first
    assert first.deck != second.deck and first.secret != second.secret
    assert tuple(sorted(first.deck)) == DECK and len(first.secret) == 32


def test_no_bias_is_found():
    for name, deviation in deviations(deal(DEALS)).items():
        assert abs(deviation) < LIMIT, name


def swaps_with_any_place(rng, deck):
    for place in range(52):
        other = rng.randrange(52)
        deck[place], deck[other] = deck[other], deck[place]


def never_leaves_a_card_in_place(rng, deck):
    for place in range(51, 0, -1):
        other = rng.randrange(place)
        deck[place], deck[other] = deck[other], deck[place]


def only_cuts(rng, deck):
    cut = rng.randrange(52)
    deck[:] = deck[cut:] + deck[:cut]


def favours_the_button(rng, deck):
    random.Random.shuffle(rng, deck)
    if rng.random() < 0.1:
        ace = deck.index(51)
        deck[ace], deck[PLAYERS - 1] = deck[PLAYERS - 1], deck[ace]


def has_few_seeds(rng, deck):
    random.Random(rng.randrange(64)).shuffle(deck)


@pytest.mark.parametrize(
    ("planted", "count", "caught_by"),
    [
        (swaps_with_any_place, 3_000, "each card in each place"),
        (never_leaves_a_card_in_place, 1_000, "each card in each place"),
        (favours_the_button, 1_000, "each card in each place"),
        (only_cuts, 100, "neighbours"),
        (has_few_seeds, 2_000, "one hand to the next"),
    ],
)
def test_a_planted_bias_is_found(monkeypatch, planted, count, caught_by):
    monkeypatch.setattr(random.SystemRandom, "shuffle", planted)
    assert abs(deviations(deal(count))[caught_by]) > LIMIT

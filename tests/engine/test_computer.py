"""Computer players: fair, legal, sensible, and better than no skill at all."""

import random

import pytest

from bot.opponents.starting_hands import better_hands
from engine.cards.deck import UNKNOWN, parse_cards
from engine.hand.betting import check_or_call
from engine.hand.dealing import advance
from engine.hand.state import Verb
from engine.rules import GAMES, Limit
from engine.table.views import as_seen
from tests.engine.hands import antes, deal, play, random_move, shuffled, stacked
from tests.engine.matches import OPPONENTS, computer_move, match, style
from tests.engine.random_play import with_other_unseen_cards


@pytest.mark.parametrize("limit", Limit)
@pytest.mark.parametrize("game", GAMES)
def test_every_move_is_legal_and_depends_on_no_unseen_card(game, limit):
    rng = random.Random(f"{game} {limit}")
    for number in range(6):
        stacks = [rng.choice([30, 150, 1000, 10**12]) for _ in range(rng.randint(2, 7))]
        bomb_pot = {"posts": antes(len(stacks), 100), "boards": 2} if number % 3 == 2 else {}
        hand = deal(stacks, limit, game, deck=shuffled(rng), **bomb_pot)
        while hand.result is None:
            if hand.actor is not None:
                other = with_other_unseen_cards(hand, [hand.actor], rng)
                assert as_seen(other, hand.actor) == as_seen(hand, hand.actor)
                assert computer_move(other).log == computer_move(hand).log
            hand = random_move(hand, rng)


def test_a_computer_is_given_its_own_cards_alone():
    hand = deal([1000] * 3)
    seen = as_seen(hand, 1)
    assert [p.hole for p in seen.players] == [(UNKNOWN,) * 4, hand.players[1].hole, (UNKNOWN,) * 4]
    assert not seen.deck


@pytest.mark.parametrize(
    ("game", "hole", "least", "most"),
    [
        ("hi", "AsAhKsKh", 0, 0.01),
        ("hi", "JsTs9h8h", 0, 0.1),
        ("hi", "Ks7h3d2c", 0.9, 1),
        ("hi", "2s2h2d2c", 0.95, 1),
        ("hi-lo", "As2s3hKh", 0, 0.02),
        ("hi-lo", "Qs9h7d4c", 0.8, 1),
    ],
)
def test_starting_hands_rank_as_players_rank_them(game, hole, least, most):
    assert least <= better_hands(parse_cards(hole), GAMES[game]) <= most


@pytest.mark.parametrize(("hole", "verb"), [("AsKs4d4c", Verb.RAISE), ("7h6d4d3c", Verb.FOLD)])
def test_on_the_river_the_nuts_raise_and_nothing_folds(hole, verb):
    hand = deal([10_000] * 2, deck=stacked(["8h8d5c5d", hole], "QsJsTs2h9d"))
    hand = advance(check_or_call(play(hand, "c c / c c / c")))
    hand = computer_move(play(hand, "200"))
    assert [action.verb for action in hand.log if action.player == 1][-1] is verb


@pytest.mark.parametrize("game", ["hi", "hi-lo"])
def test_computers_are_neither_maniacs_nor_calling_stations(game):
    seen = style(game, Limit.POT, 6, 100)
    assert 0.2 < seen.vpip < 0.4 and 0.1 < seen.raises < 0.25
    assert 0.2 < seen.bets < 0.5 and 0.35 < seen.folds < 0.7


@pytest.mark.parametrize("opponent", OPPONENTS)
@pytest.mark.parametrize("game", ["hi", "hi-lo"])
def test_computers_beat_players_without_skill(game, opponent):
    rate, interval = match(game, OPPONENTS[opponent], 500)
    assert rate > interval

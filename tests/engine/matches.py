"""Seeded matches of the computer player, with stacks of 100 big blinds at every deal."""

import random
from statistics import fmean, stdev
from typing import NamedTuple

from bot.opponents.easy import decide
from engine.hand.betting import check_or_call
from engine.hand.dealing import advance
from engine.hand.state import Street, Verb
from engine.table.play import go_to
from engine.table.views import as_seen
from tests.engine.hands import deal, random_move, shuffled

OPPONENTS = {"always-call": lambda hand, rng: check_or_call(hand), "random": random_move}
STACK, BIG_BLIND = 10_000, 100
WAGERS = (Verb.BET, Verb.RAISE)


class Style(NamedTuple):
    vpip: float
    raises: float
    bets: float
    folds: float
    decisions: int


def computer_move(hand):
    return go_to(hand, decide(as_seen(hand, hand.actor)))


def play(hand, computers, opponent=None, rng=None):
    while hand.result is None:
        if hand.actor is None:
            hand = advance(hand)
        else:
            hand = computer_move(hand) if hand.actor in computers else opponent(hand, rng)
    return hand


def match(game, opponent, hands):
    """Pot-limit, heads-up, swapping seats: bb/100 and the half-width of its 95% interval."""
    rng, won = random.Random(1), []
    for number in range(hands):
        seat = number % 2
        hand = play(deal([STACK] * 2, game=game, deck=shuffled(rng)), [seat], opponent, rng)
        won.append(hand.net(seat) / BIG_BLIND * 100)
    return fmean(won), 1.96 * stdev(won) / hands**0.5


def style(game, limit, seats, hands):
    """How a table of computers plays."""
    rng, entered, raised, later, decisions = random.Random(2), 0, 0, [], 0
    for _ in range(hands):
        hand = play(deal([STACK] * seats, limit, game, deck=shuffled(rng)), range(seats))
        moves = [a for a in hand.log if a.verb in (Verb.FOLD, Verb.CHECK, Verb.CALL, *WAGERS)]
        first = [a for a in moves if a.street is Street.PREFLOP]
        entered += len({a.player for a in first if a.verb in (Verb.CALL, Verb.RAISE)})
        raised += len({a.player for a in first if a.verb is Verb.RAISE})
        later += [a.verb for a in moves[len(first) :]]
        decisions += len(moves)
    unopened = [verb is Verb.BET for verb in later if verb in (Verb.BET, Verb.CHECK)]
    facing = [verb is Verb.FOLD for verb in later if verb not in (Verb.BET, Verb.CHECK)]
    dealt = hands * seats
    return Style(entered / dealt, raised / dealt, fmean(unopened), fmean(facing), decisions)

"""Hands a second beside clubs and pokerkit: six players, pot-limit 1/2, stacks of 200.

Every engine gets a seeded shuffle and the same random player as `random_move`.
"""

import random
import time
import warnings
from functools import partial

import clubs

from engine.hand.dealing import start_hand
from tests.engine.hands import blinds, play_out, rules, shuffled
from tests.engine.pokerkit_peer import DEALS_ITSELF, pokerkit_state

ROUNDS = 7
SECONDS_A_TURN = 0.3
STACKS = [200] * 6


def ours(game):
    rng, played, posts = random.Random(1), rules(game=game, big_blind=2), blinds(6, 1, 2)
    return lambda: play_out(start_hand(played, STACKS, posts, shuffled(rng)), rng)


def clubs_hand(dealer, rng):
    # clubs can crash on an odd chip once its button has moved.
    seen, done = dealer.reset(reset_button=True, reset_stacks=True), [False]
    while not all(done):
        roll, chips = rng.random(), seen["call"]
        if roll < 0.15 and chips:
            chips = -1
        elif roll >= 0.75 and seen["max_raise"] > chips:
            chips = rng.randint(min(seen["min_raise"], seen["max_raise"]), seen["max_raise"])
        seen, _, done = dealer.step(chips)


def pokerkit_hand(played, rng):
    state = pokerkit_state(played, STACKS, 1, 0, DEALS_ITSELF)
    while state.status:
        roll = rng.random()
        if roll < 0.15 and state.checking_or_calling_amount:
            state.fold()
        elif roll >= 0.75 and state.can_complete_bet_or_raise_to():
            least = state.min_completion_betting_or_raising_to_amount
            most = state.max_completion_betting_or_raising_to_amount
            state.complete_bet_or_raise_to(rng.randint(least, most))
        else:
            state.check_or_call()


def main():
    warnings.simplefilter("ignore")
    random.seed(1)  # The peers shuffle with the shared generator.
    dealer = clubs.poker.Dealer(**clubs.configs.POT_LIMIT_OMAHA_SIX_PLAYER)
    contenders = {
        "Hi, ours": ours("hi"),
        "Hi, clubs": partial(clubs_hand, dealer, random.Random(1)),
        "Hi, pokerkit": partial(pokerkit_hand, rules(big_blind=2), random.Random(1)),
        "Hi/Lo, ours": ours("hi-lo"),
        "Hi/Lo, pokerkit": partial(
            pokerkit_hand, rules(game="hi-lo", big_blind=2), random.Random(1)
        ),
    }
    hands, seconds = dict.fromkeys(contenders, 0), dict.fromkeys(contenders, 0.0)
    for turn in range(ROUNDS + 1):
        for name, play_one in contenders.items():
            start, count = time.process_time(), 0
            while (spent := time.process_time() - start) < SECONDS_A_TURN or count < 10:
                play_one()
                count += 1
            if turn:  # The first turn builds look-up tables.
                hands[name] += count
                seconds[name] += spent

    rates = {name: hands[name] / seconds[name] for name in contenders}
    for name, rate in rates.items():
        print(f"{name:<16}{rate:>8,.0f} hands/s")
    print(f"Hi: {rates['Hi, ours'] / rates['Hi, clubs']:.1f}× clubs (target 2×)")
    print(f"Hi/Lo: {rates['Hi/Lo, ours'] / rates['Hi/Lo, pokerkit']:.0f}× pokerkit (target 100×)")


if __name__ == "__main__":
    main()

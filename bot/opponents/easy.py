"""Easy computers: they weigh their chances against random hands, and the price."""

import numpy as np

from bot.opponents.spot import price
from bot.opponents.starting_hands import better_hands
from engine.cards.deck import DECK
from engine.cards.ranking import high_values, low_values
from engine.hand.legal import Legal, actor_of, legal
from engine.hand.state import Hand, Street, Verb
from engine.odds.range_deals import Luck

_TRIALS = 120
_OPPONENTS = 3
"""Against more than this many, most fold before the showdown anyway."""


def decide(seen: Hand) -> int | None:
    """The street's total to go to, or None to check if that is free and otherwise fold."""
    assert seen.actor is not None
    options, hole = legal(seen), seen.players[seen.actor].hole
    # Seeded by what the player sees, so the choice is repeatable and nobody else can foresee it.
    luck = np.random.default_rng([*hole, len(seen.log), seen.pot])
    wagers = [a for a in seen.log if a.verb in (Verb.BET, Verb.RAISE)]
    if seen.street is Street.PREFLOP:
        better = better_hands(hole, seen.rules.variant) * luck.uniform(0.8, 1.2)
        return _before_flop(seen, options, better, len(wagers))

    opponents = min(_OPPONENTS, len(seen.live) - 1)
    # Whoever bets holds better than random cards.
    shown_strength = sum(0.6 if a.street else 0.2 for a in wagers if a.player != seen.actor)
    share = _share(seen, opponents, luck) ** (1 + min(shown_strength, 2))
    strong = 1 / (opponents + 1) + (0.25 if options.bet else 0.14)
    bluff = not options.bet and opponents == 1 and luck.random() < 0.12
    if options.least and (share > strong or bluff):
        return options.fraction_of_pot(*((1, 1) if luck.random() < share - 0.2 else (2, 3)))
    return options.bet if options.call and share >= price(seen, seen.actor) else None


def _before_flop(seen: Hand, options: Legal, better: float, raises: int) -> int | None:
    """Play the best part of all hands: fewer against more players, and fewer after each raise."""
    playable = 0.06 + 1.25 / len(seen.live)
    if options.least and better < playable * 0.6 * 0.2**raises:
        return options.fraction_of_pot(1, 1)
    # Omaha hands run close, so a good price makes up for a lot.
    bargain = min(4, (1 / 3 / price(seen, actor_of(seen))) ** 2) if options.call else 0
    return options.bet if better < playable * 0.6**raises * bargain else None


def _share(seen: Hand, opponents: int, luck: Luck) -> float:
    """The average share of the pot against random hands."""
    assert seen.actor is not None
    hole = seen.players[seen.actor].hole
    size = len(hole)
    unseen = sorted(set(DECK).difference(hole, *seen.boards))
    won = 0.0
    for trial, cards in enumerate(luck.permuted(np.tile(unseen, (_TRIALS, 1)), axis=1).tolist()):
        board = seen.boards[trial % len(seen.boards)]
        board += tuple(cards[: 5 - len(board)])
        holes = [hole, *(tuple(cards[5 + i * size :][:size]) for i in range(opponents))]
        halves = [high_values(holes, board)]
        if seen.rules.variant.hi_lo and any(lows := low_values(holes, board)):
            halves.append(lows)
        won += sum((v[0] == max(v)) / v.count(max(v)) for v in halves) / len(halves)
    return won / _TRIALS

"""Computer opponents for practice: they weigh their chances against the price."""

import numpy as np
from msgspec.structs import replace

from engine.cards import DECK, UNKNOWN
from engine.hand.legal import legal
from engine.hand.state import Hand, Street, Verb
from engine.ranking import high_values, low_values

_TRIALS = 60
_OPPONENTS = 3
"""Against more than this many, most fold before the showdown anyway."""


def as_seen(hand: Hand, viewer: int) -> Hand:
    """The hand without the deck or anybody else's cards."""
    hidden = (UNKNOWN,) * hand.rules.variant.hole_cards
    players = [p if i == viewer else replace(p, hole=hidden) for i, p in enumerate(hand.players)]
    return replace(hand, players=tuple(players), deck=())


def decide(seen: Hand) -> int | None:
    """The street's total to go to, or None to check if that is free and otherwise fold."""
    assert seen.actor is not None
    options = legal(seen)
    # Seeded by what the player sees, so the choice is repeatable and nobody else can foresee it.
    luck = np.random.default_rng([*seen.players[seen.actor].hole, len(seen.log), seen.pot])
    opponents = min(_OPPONENTS, len(seen.live) - 1)
    share, fair = _share(seen, opponents, luck), 1 / (opponents + 1)
    # Whoever bets holds better than random cards.
    wagers = sum(a.verb in (Verb.BET, Verb.RAISE) and a.player != seen.actor for a in seen.log)
    share **= 1 + 0.2 * min(wagers, 4)

    strong = fair + (0.1 if seen.street is Street.PREFLOP else 0.22)
    bluff = not options.bet and opponents == 1 and luck.random() < 0.12
    if options.least and (share > strong or bluff):
        return options.fraction_of_pot(*((1, 1) if share > strong + 0.1 else (2, 3)))
    if options.call and share >= options.call / (seen.pot + options.call) * _wariness(seen):
        return options.bet
    return None


def _wariness(seen: Hand) -> float:
    """Before the flop the pot that a call plays for is still growing."""
    return 0.65 if seen.street is Street.PREFLOP else 1


def _share(seen: Hand, opponents: int, luck: np.random.Generator) -> float:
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

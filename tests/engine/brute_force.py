"""Hands and equities worked out the slow way, sharing no code with the engine's."""

from fractions import Fraction
from itertools import combinations

from phevaluator import evaluate_cards


def fives(hole, board):
    return [pair + triple for pair in combinations(hole, 2) for triple in combinations(board, 3)]


def high(hole, board):
    # phevaluator numbers the cards as we do, and the hands from the other end.
    return 7463 - min(evaluate_cards(*five) for five in fives(hole, board))


def low(hole, board):
    """The best low's ranks from the top down, an ace being 1, or None."""
    ranks = [{(card // 4 + 1) % 13 + 1 for card in five} for five in fives(hole, board)]
    lows = [tuple(sorted(r, reverse=True)) for r in ranks if len(r) == 5 and max(r) <= 8]
    return min(lows, default=None)


def equities(holes, board, hi_lo, deck):
    """Share, high, low and scoop for each hole, over every runout from `deck`."""
    runouts = list(combinations(deck, 5 - len(board)))
    totals = [[0] * 4 for _ in holes]
    for runout in runouts:
        highs = [high(hole, board + runout) for hole in holes]
        lows = [low(hole, board + runout) if hi_lo else None for hole in holes]
        best_low = min(filter(None, lows), default=None)
        for player, total in enumerate(totals):
            wins_high = highs[player] == max(highs)
            wins_low = best_low is not None and lows[player] == best_low
            share = Fraction(wins_high, highs.count(max(highs)))
            if best_low:
                share = (share + Fraction(wins_low, lows.count(best_low))) / 2
            for field, gain in enumerate((share, wins_high, wins_low, share == 1)):
                total[field] += gain
    return [tuple(float(Fraction(gain, len(runouts))) for gain in total) for total in totals]

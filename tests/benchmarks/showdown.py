"""A six-way Omaha showdown, beside phevaluator's public API."""

import random

from phevaluator import evaluate_omaha_cards

from engine.cards.ranking import high_values, low_values
from tests.benchmarks.interleave import interleaved
from tests.engine.deals import deal

SHOWDOWNS = 5000


def main():
    rng = random.Random(1)
    spots = [deal(rng, 6)[:2] for _ in range(SHOWDOWNS)]
    seconds = interleaved(
        lambda: [high_values(holes, board) for holes, board in spots],
        lambda: [[evaluate_omaha_cards(*board, *h) for h in holes] for holes, board in spots],
        lambda: [low_values(holes, board) for holes, board in spots],
        rounds=21,
    )
    ours, peer, low = (taken / SHOWDOWNS * 1e6 for taken in seconds)
    print(f"Six-way Hi showdown: {ours:.2f} µs; phevaluator {peer:.2f} µs; {peer / ours:.2f}×")
    print(f"Six-way low showdown: {low:.2f} µs")


if __name__ == "__main__":
    main()

"""CPU time and size of each picture, for usual and worst cases, over freshly shuffled cards."""

import random
import time
from functools import partial
from statistics import median

import numpy as np

from bot.chat.pictures import Winner, board_picture, hole_picture, profit_picture, showdown_picture
from engine.cards.deck import DECK

ROUNDS = 200
LETTERS = [chr(code) for code in (*range(0xC0, 0x17F), *range(0x3B1, 0x3CA), *range(0x410, 0x450))]
HANDS = (
    "full house, queens over sevens",
    "two pair, jacks and threes",
    "straight flush, eight high",
    "three of a kind, deuces",
    "8-6-4-2-A",
)


def boards(rng, count):
    return [tuple(rng.sample(DECK, 5)) for _ in range(count)]


def showdown(rng, winners, worst):
    """The worst has two boards, six hole cards, and long text that shares little."""
    dealt = boards(rng, 2 if worst else 1)
    rows = []
    for row in range(winners):
        board = row % len(dealt)
        hole = tuple(rng.sample([c for c in DECK if c not in dealt[board]], 6 if worst else 4))
        rows.append(
            Winner(
                name="".join(rng.choices(LETTERS, k=32)) if worst else f"Player {row}",
                username="player",
                board=board,
                half=rng.choice(("high", "low")),
                hole=hole,
                playing=(*rng.sample(hole, 2), *rng.sample(dealt[board], 3)),
                hand=HANDS[row % len(HANDS)],
                word=rng.choice(("wins", "scoops", "splits", "quartered")),
                chips=rng.randrange(10 ** rng.randint(6, 13) if worst else 5000),
                pot=f"side pot {row + 1}" if worst else "",
            )
        )
    return dealt, rows


def results(rng, hands, jagged=False):
    steps = np.random.default_rng(rng.getrandbits(32)).standard_t(3, (2, hands)) * 40
    net, luck = steps if jagged else steps.cumsum(1)
    return net.astype(np.int64), net + luck / 2


CASES = {
    "board": (board_picture, lambda rng: [boards(rng, 1)]),
    "two boards": (board_picture, lambda rng: [boards(rng, 2)]),
    "four hole cards": (hole_picture, lambda rng: [tuple(rng.sample(DECK, 4))]),
    "six hole cards": (hole_picture, lambda rng: [tuple(rng.sample(DECK, 6))]),
    "showdown, 1 winner": (showdown_picture, partial(showdown, winners=1, worst=False)),
    "showdown, 2 winners": (showdown_picture, partial(showdown, winners=2, worst=False)),
    "showdown, 3 winners, worst": (showdown_picture, partial(showdown, winners=3, worst=True)),
    "showdown, 40 winners, worst": (showdown_picture, partial(showdown, winners=40, worst=True)),
    "profit, 300 hands, jagged": (profit_picture, partial(results, hands=300, jagged=True)),
    "profit, 100,000 hands": (profit_picture, partial(results, hands=100_000)),
}


def main():
    print(f"{'':30}{'first ms':>10}{'median ms':>11}{'p95 ms':>9}{'largest kB':>12}")
    for name, (draw, arguments) in CASES.items():
        rng, times, sizes = random.Random(1), [], []
        for _ in range(ROUNDS):
            given = arguments(rng)
            start = time.thread_time()
            picture = draw(*given)
            times.append((time.thread_time() - start) * 1000)
            sizes.append(len(picture.png) / 1000)
        p95 = sorted(times)[ROUNDS * 95 // 100]
        print(f"{name:30}{times[0]:10.1f}{median(times):11.2f}{p95:9.2f}{max(sizes):12.1f}")


if __name__ == "__main__":
    main()

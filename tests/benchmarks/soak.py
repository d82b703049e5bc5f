"""The real process's memory over 100,000 hands: heads-up tables that fold nearly at once."""

import asyncio
import statistics

from tests.benchmarks.crowd import crowd

HANDS, STEP = 100_000, 10_000


def impatient(luck, labels):
    if "Fold" in labels and luck.random() < 0.95:
        return "Fold"
    return next(label for label in labels if label.startswith(("Check", "Call")))


async def run():
    async with crowd(1_000, seats=2, every=0.1, ramp=20, choose=impatient) as people:
        for mark in range(STEP, HANDS + 1, STEP):
            before, sizes = people.hands, []
            while people.hands < mark:
                await asyncio.sleep(1)
                sizes.append(people.bot.rss_bytes / 1e6)
            print(
                f"{people.hands:,} hands, {(people.hands - before) / len(sizes):.0f} a second: "
                f"median {statistics.median(sizes):.0f} MB, most {max(sizes):.0f} MB",
                flush=True,
            )


def main():
    asyncio.run(run())


if __name__ == "__main__":
    main()

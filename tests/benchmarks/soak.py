"""The real process's memory over 100,000 hands: heads-up tables that fold nearly at once."""

import asyncio
import gc
import math
import statistics

from tests.benchmarks.crowd import crowd

HANDS, STEP = 100_000, 10_000


def impatient(luck, labels):
    if "Fold" in labels and luck.random() < 0.95:
        return "Fold"
    return next(label for label in labels if label.startswith(("Check", "Call")))


async def watch(people, until):
    before, sizes = people.hands, []
    while not until(len(sizes)):
        await asyncio.sleep(1)
        sizes.append(people.bot.rss_bytes / 1e6)
    return (
        f"{(people.hands - before) / len(sizes):.0f} hands a second, "
        f"median {statistics.median(sizes):.0f} MB, most {max(sizes):.0f} MB"
    )


async def run():
    # The stand-in's own pauses would lengthen as it fills, like a Discord that gets ever slower.
    gc.disable()
    async with crowd(1_000, seats=2, every=0.1, ramp=20, choose=impatient) as people:
        for mark in range(STEP, HANDS + 1, STEP):
            figures = await watch(people, lambda _, mark=mark: people.hands >= mark)
            print(f"To {mark:,} hands: {figures}", flush=True)
        slow = people.discord.inject(delay=5, after=True, times=math.inf)
        print(f"Each call takes 5 s: {await watch(people, lambda seconds: seconds == 60)}")
        slow.clear()
        print(f"The minute after: {await watch(people, lambda seconds: seconds == 60)}")


def main():
    asyncio.run(run())


if __name__ == "__main__":
    main()

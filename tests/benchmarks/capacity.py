"""Where one process breaks, and how many tables fit under Discord's rate limits."""

import asyncio
import statistics

from tests.benchmarks.crowd import crowd


async def unlimited():
    """1,000 tables that play faster and faster, standing in for more tables."""
    async with crowd(1_000) as people:
        for like in (2_000, 3_000, 4_000):
            people.every = 5_000 / like
            await asyncio.sleep(5)
            print(
                f"No rate limits, pace of {like:,} tables: {await people.measure(20)}", flush=True
            )


async def doubled():
    async with crowd(2_000, ramp=90) as people:
        print(f"No rate limits, 2,000 tables: {await people.measure(60)}", flush=True)


async def limited(tables, dms):
    # Opening a table takes more calls than playing at it, so the crowd arrives slowly.
    async with crowd(tables, limits=True, dms=dms, ramp=tables / (3 if dms else 5)) as people:
        await asyncio.sleep(150 * dms)  # Everybody is new, and opening their DMs takes calls too.
        figures = await people.measure(60)
        shown = statistics.quantiles(people.waits, n=100)[98]
    print(
        f"Rate limits, DMs {'on' if dms else 'off'}, {tables:,} tables: {figures}; "
        f"{figures.hands / 60:.1f} hands/s, next turn shown in {shown:.2f} s (p99), "
        f"{figures.dms_delivered:.0%} of DMs sent, {figures.too_many} answers of 429",
        flush=True,
    )


def main():
    asyncio.run(unlimited())
    asyncio.run(doubled())
    for tables, dms in ((400, True), (500, True), (2_000, False)):
        asyncio.run(limited(tables, dms))


if __name__ == "__main__":
    main()

"""Where one process breaks, and how many tables fit under Discord's rate limits."""

import asyncio
import statistics

from tests.benchmarks.crowd import crowd


async def run():
    for tables in (2_000, 3_000):
        async with crowd(tables) as people:
            print(f"No rate limits, {tables:,} tables: {await people.measure(30)}", flush=True)
    for dms, sizes in ((True, (300, 500)), (False, (1_000, 2_000))):
        for tables in sizes:
            # Opening a table takes more calls than playing at it, so the crowd arrives slowly.
            async with crowd(
                tables, limits=True, dms=dms, ramp=tables / (3 if dms else 12)
            ) as people:
                figures = await people.measure(60)
                shown = statistics.quantiles(people.waits, n=100)[98]
            print(
                f"Rate limits, DMs {'on' if dms else 'off'}, {tables:,} tables: {figures}; "
                f"{figures.hands / 60:.1f} hands/s, next turn shown in {shown:.2f} s (p99), "
                f"{figures.dms_delivered:.0%} of DMs sent, {figures.too_many} answers of 429",
                flush=True,
            )


def main():
    asyncio.run(run())


if __name__ == "__main__":
    main()

"""The longest that each heavy command holds the writer, and with it every table's writes.

The server has 100,000 wallets, and 20 ended seasons. For five years, 100 of its players have had
totals in every week, month, season and variant. SQL makes those up. A hold is one commit, or one
step of the scrub that follows a deletion.
"""

import asyncio
import datetime
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path
from time import perf_counter, process_time

from data.people import ledger, members, servers
from data.privacy import erasure
from data.results import periods, seasons, standings, strikes
from data.store.opening import open_store
from tests.data.results import GUILD

WALLETS, REGULARS, SEASONS, NOW = 100_000, 100, 20, 1.8e9


def build(db):
    days = [periods.today(NOW, "UTC") - datetime.timedelta(weeks=back) for back in range(261)]
    spans = {*range(SEASONS + 2), *map(periods.week, days), *map(periods.month, days)}
    db.executescript(f"""
PRAGMA synchronous = OFF; PRAGMA cache_size = -200000; BEGIN;
CREATE TEMP TABLE numbers AS
WITH RECURSIVE up (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM up LIMIT {WALLETS}) SELECT n FROM up;
INSERT INTO servers (guild_id) VALUES ({GUILD});
INSERT INTO seasons (guild_id, number, name, best_nights, started_at, ended_at)
SELECT {GUILD}, n, '', 8, 0, iif(n > {SEASONS}, NULL, 1) FROM numbers WHERE n <= {SEASONS + 1};
INSERT INTO members (guild_id, member, user_id, name, username)
SELECT {GUILD}, n, n, 'Player ' || n, 'player' || n FROM numbers;
INSERT INTO ledger SELECT {GUILD}, n, 'start:' || n, 0, n, 0, 1 + n % 997, 'grant' FROM numbers;
INSERT INTO standings SELECT {GUILD}, n, p.value, g.value, 100 + n, -n, -n, 9, 9, 9, 9, 9, 9, n, n,
    0, {standings.rate(standings.LEAST_HANDS, "-n", "100 + n")}
FROM numbers CROSS JOIN json_each('{sorted(spans)}') p
CROSS JOIN json_each('{[*standings.VARIANT_LABELS]}') g WHERE n <= {REGULARS};
COMMIT;
""")


class Stopwatch(asyncio.Lock):
    """In place of the writer's lock."""

    def __init__(self):
        super().__init__()
        self.holds = []

    async def __aenter__(self):
        await self.acquire()
        self._began = process_time(), perf_counter()

    async def __aexit__(self, *_):
        self.holds.append((process_time() - self._began[0], perf_counter() - self._began[1]))
        self.release()


async def end_season(tx):
    await seasons.end(tx, GUILD, NOW)
    await ledger.reset_wallets(tx, GUILD, 10_000, "reset", NOW)


async def delete(tx):
    await erasure.erase(tx, GUILD, await members.find(tx, GUILD, 1), NOW)


async def run(path):
    async with open_store(path):
        pass
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        build(db)
    async with open_store(path) as store:
        watch = store._writing = store.scrub._writing = Stopwatch()

        async def scrub():
            with store.scrub.afterwards():
                pass
            await store.scrub.now()

        async def timed(label, work):
            watch.holds.clear()
            await work
            await store.drain()
            cpu, wall = (1000 * max(each) for each in zip(*watch.holds, strict=True))
            print(
                f"{label:28}{cpu:5.0f} ms of CPU,{wall:5.0f} ms in all;{len(watch.holds):5} holds"
            )

        for label, work in {
            "Ending a season, with reset": end_season,
            "A grant to all": lambda tx: members.issue_to_all(tx, GUILD, "all", NOW, 5),
            "A strike": lambda tx: strikes.strike(tx, GUILD, 1),
            "Undoing it": lambda tx: strikes.undo(tx, GUILD, 1),
            "A deletion": delete,
            "Their return": lambda tx: members.register(tx, GUILD, 1, "Back", "back", NOW),
        }.items():
            await timed(label, store.write(work))
        await timed("The scrub", scrub())
        await timed("The server's purge", servers.purge(store, GUILD))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(run(Path(folder) / "omaha.db"))

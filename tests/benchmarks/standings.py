"""Leaderboards, `/stats`, exports and the write of a hand, on a server of 100,000 players.

The results are not dealt. SQL makes up over ten million rows of `hand_players` and sums them into
each player's totals, with made-up scoops and league points; the totals are then copied to a season
and to one variant. Player 1 has 100,000 of the results, one in twenty an all-in. What is timed is
the commands' own code, from opening a connection to the finished message, without Discord.
"""

import asyncio
import random
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path
from statistics import median
from time import perf_counter, process_time, time

from bot.chat.messages.standings import leaderboard_message
from bot.chat.messages.statistics import stats_message
from bot.dealer.dealer import Dealer
from bot.dealer.tasks import Tasks
from bot.house.caller import Caller, Visitor
from bot.house.house import House
from bot.house.standings import Again, ranking
from bot.house.statistics import statistics
from data.people import ledger
from data.results import exports, standings
from data.results.leaderboards import PAGE, Leaderboard, Metric
from data.store.opening import open_store
from data.store.sql import snapshot
from engine.history import stats
from engine.rules import GAMES
from engine.table.state import Play
from tests.club import Decks
from tests.data.results import GUILD, finished, record
from tests.engine.hands import deal, play_out, shuffled

PLAYERS = 100_000
HI = GAMES["hi"].id

BUILD = f"""
PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA cache_size = -200000;
CREATE TEMP TABLE numbers (n INTEGER PRIMARY KEY);
WITH RECURSIVE up (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM up LIMIT {PLAYERS})
INSERT INTO numbers SELECT n FROM up;
INSERT INTO servers (guild_id) VALUES ({GUILD});
INSERT INTO seasons VALUES ({GUILD}, 1, '', 8, 0, NULL);
INSERT INTO members (guild_id, member, user_id, name, username)
SELECT {GUILD}, n, n, 'Player ' || n, 'player' || n FROM numbers;
INSERT INTO hand_players
SELECT {GUILD}, p.n, -h.n, (p.n * 7919 + h.n * 104729) * (p.n + h.n) % 4001 - 2000,
    iif(h.n % 20, 0, h.n * 7919 % 200001 - 100000)
FROM numbers p CROSS JOIN numbers h WHERE h.n <= iif(p.n = 1, 100000, 100 + p.n % 7)
ORDER BY p.n, h.n DESC;
CREATE TEMP TABLE sums AS SELECT member, count(*) AS hands, sum(net) AS net, max(net) AS pot
FROM hand_players WHERE guild_id = {GUILD} GROUP BY member;
INSERT INTO standings (guild_id, member, period, game, {", ".join(standings.COLUMNS)}, rate)
SELECT {GUILD}, member, p.column1, g.column1, hands, net, net * 100, hands, hands / 3, hands / 6,
    hands / 5, hands / 10, member % 3, 1 + member % 997, max(1, pot), 0, net * 100 / hands
FROM sums CROSS JOIN (VALUES (0), (1)) p CROSS JOIN (VALUES (0), ({HI})) g;
INSERT INTO league SELECT {GUILD}, n, 1, 100 + n * 7919 % 5000, 8 FROM numbers;
"""


async def timed(store, work, rounds):
    """Median CPU milliseconds, and the wall time of a table's read while the work runs."""
    await work()
    times = []
    for _ in range(rounds):
        start = process_time()
        await work()
        times.append(process_time() - start)
    waits = []
    for _ in range(rounds):
        task = asyncio.create_task(work())
        while not task.done():
            start = perf_counter()
            await ledger.wallet(store.read, GUILD, 1)
            waits.append(1000 * (perf_counter() - start))
            await asyncio.sleep(0.001)
        await task
    waited = f"{median(waits):.1f} ms, at worst {max(waits):.1f}"
    return f"{1000 * median(times):7.1f} ms; meanwhile a table's read takes {waited}"


def caller(user):
    return Caller(GUILD, Visitor(user), "en", 0, 0, 0, time())


async def reading(store):
    house = House(Dealer(store, time, Decks(0)), Tasks())

    async def draw_page(leaderboard, user, page):
        leaderboard_message(await ranking(house, caller(user), Again.of(leaderboard), page), user)

    async def draw_stats():
        async with statistics(house, caller(1), 1, audience_sees=None) as found:
            await asyncio.to_thread(stats_message, found)

    for metric in Metric:
        leaderboard = Leaderboard(GUILD, metric, 1)
        last, _ = await store.read.row(leaderboard.ranking(PLAYERS - 1, 1))
        for label, page in ("top ten and the worst rank", 1), ("last page", PLAYERS // PAGE):
            took = await timed(store, lambda b=leaderboard, u=last, p=page: draw_page(b, u, p), 15)
            print(f"{metric:7}{label:27}{took}")
    took = await timed(store, draw_stats, 9)
    print(f"{'/stats on 100,000 hands':34}{took}")

    async def export():
        async with snapshot(store.path) as db:
            await exports.sheet(exports.table_standings(db, Leaderboard(GUILD, Metric.NET, 0), 0))

    print(f"{'A full file of standings':34}{await timed(store, export, 1)}")


async def writing(store):
    rng = random.Random(0)
    played = [play_out(deal([10_000] * 6, deck=shuffled(rng)), rng) for _ in range(600)]
    all_ins = [hand for hand in played if stats.luck(hand)]
    others = [hand for hand in played if hand not in all_ins]
    for label, play, batch in (
        ("A hand that does not count", Play.TOURNAMENT, others),
        ("A ring hand", Play.RING, others),
        ("A ring hand with an all-in", Play.RING, all_ins),
    ):
        deals = [finished(hand, rng.sample(range(1, PLAYERS), 6)) for hand in batch]
        start = process_time()
        for each in deals:
            await record(store, each, play=play)
        took = 1000 * (process_time() - start) / len(deals)
        print(f"{label:34}{took:7.1f} ms to write and commit, six-handed")


async def run(path):
    async with open_store(path):
        pass
    start = perf_counter()
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        db.executescript(BUILD)
        (results,) = db.execute("SELECT sum(hands) FROM sums").fetchone()
    print(f"{PLAYERS:,} players and {results:,} made-up results, in {perf_counter() - start:.0f} s")
    async with open_store(path) as store:
        await reading(store)
        await writing(store)


def main():
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(run(Path(folder) / "omaha.db"))


if __name__ == "__main__":
    main()

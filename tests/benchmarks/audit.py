"""`omaha audit` of a million hands that count, played by 10,000 people over 50 weeks.

20,000 hands of random play, two in five of them all-ins, go through the product's own recording,
twenty at a sitting. SQL copies them and their totals to each earlier week.
"""

import asyncio
import datetime
import random
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path
from time import perf_counter, process_time

from msgspec.structs import replace

from data.audit.checks import audit
from data.people import ledger, members
from data.results import hands, periods, standings
from data.store.opening import open_store
from data.store.schema import inspecting
from engine.table.state import Person, Play
from tests.data.results import GUILD, enrol
from tests.engine.dealt import HANDS_A_TABLE, dealt

PEOPLE, HANDS, WEEKS = 10_000, 20_000, 50
NOW, WEEK = 1.8e9, 7 * 86_400


async def first_week(tx):
    luck = random.Random(0)
    for number in range(HANDS):
        if number % HANDS_A_TABLE == 0:
            seated = luck.sample(range(1, PEOPLE + 1), 10)
        deal = dealt()[number % len(dealt())]
        people = tuple(Person(seated[p.member], 0, "", "") for p in deal.people)
        deal = replace(deal, number=number + 1, people=people)
        await hands.record(tx, GUILD, 1, Play.RING, deal, NOW)
    nets = await tx.rows(f"SELECT member, {WEEKS} * sum(net) FROM hand_players GROUP BY 1")
    await members.issue(tx, GUILD, "stake", NOW, [member for member, _ in nets], 10**7, "grant")
    moves = [(member, -(10**7), "buy-in") for member, _ in nets]
    moves += [(member, 10**7 + net, "cash-out") for member, net in nets]
    await ledger.transfer(tx, GUILD, 1, "table", NOW, moves)


def copy_weeks(db):
    db.executescript(
        "PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA cache_size = -500000; BEGIN;"
        "CREATE TEMP TABLE totals AS SELECT * FROM standings WHERE period = 0;"
        "CREATE TEMP TABLE results AS SELECT * FROM hand_players;"
    )
    merged = ", ".join(
        f"{c} = max({c}, excluded.{c})" if c in standings.HIGHEST else f"{c} = {c} + excluded.{c}"
        for c in standings.COLUMNS
    )
    for back in range(1, WEEKS):
        day, shift = periods.today(NOW, "UTC") - datetime.timedelta(weeks=back), back * HANDS
        db.execute(
            "INSERT INTO hands SELECT guild_id, number + ?1, game_id, play, ?2,"
            " iif(day IS NULL, NULL, ?3), season, format,"
            " json_set(record, '$.number', number + ?1), channel_id FROM hands"
            f" WHERE guild_id = {GUILD} AND number <= {HANDS}",
            (shift, NOW - back * WEEK, day.isoformat()),
        )
        sql = "INSERT INTO hand_players SELECT guild_id, member, hand + ?, net, luck FROM results"
        db.execute(sql, (shift,))
        for period in standings.Booking(day, 0).periods:
            db.execute(
                "INSERT INTO standings SELECT guild_id, member, ?, game,"
                f" {', '.join(standings.COLUMNS[:-1])}, iif(best, best + ?, 0), NULL FROM totals"
                f" WHERE true ON CONFLICT DO UPDATE SET {merged}",
                (period, shift),
            )
    db.execute(f"UPDATE standings SET rate = {standings.rate(standings.LEAST_HANDS)}")
    db.execute("COMMIT")


async def build(path):
    async with open_store(path) as store:
        await enrol(store, PEOPLE)
        await store.write(first_week)
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        copy_weeks(db)


async def measure(path):
    async with inspecting(path) as db:
        counted = await db.value("SELECT count(luck) FROM hand_players")
        started, spent = perf_counter(), process_time()
        faults = await audit(db)
    assert not faults, faults[:5]
    print(f"{HANDS * WEEKS:,} hands, {counted:,} results, {path.stat().st_size / 1e9:.1f} GB")
    print(f"Audit: {process_time() - spent:.0f} s of CPU, in {perf_counter() - started:.0f} s")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        for part in (build, measure):
            asyncio.run(part(Path(folder) / "omaha.db"))

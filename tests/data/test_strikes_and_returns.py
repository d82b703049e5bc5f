"""Strikes, deletions and returns, against the audit's recount and through copies of the file."""

import random
import shutil
import sqlite3
from contextlib import closing

import pytest

from bot.cli import forget
from data.people import departures, ledger, members
from data.privacy import erasure
from data.results import leaderboards, player_stats, seasons, strikes
from data.results.leaderboards import Leaderboard, Metric
from data.store import schema, split
from data.store.opening import open_store
from data.store.shards import Shards
from tests.data.results import GUILD, enrol, faults, record, steal
from tests.data.test_standings import end, listed, night, podium, start, strike

USERS = range(1, 7)


@pytest.fixture
async def store(tmp_path):
    async with open_store(tmp_path / "omaha.db") as store:
        await enrol(store, len(USERS))
        yield store


async def delete(store, user):
    member = await members.find(store.read, GUILD, user)
    with store.scrub.afterwards():
        await store.write(lambda tx: erasure.erase(tx, GUILD, member, 0))


async def come_back(store, user, now=1):
    return await members.enrol(store, GUILD, user, f"Player {user}", "p", now)


async def take(store, member, chips, key="take"):
    await store.write(lambda tx: members.issue(tx, GUILD, key, 0, [member], -chips, "revoke"))


async def totals(store):
    return [await store.read.rows(f"SELECT * FROM {t}") for t in ("standings", "league", "podiums")]


async def ranks(store, season):
    return [await listed(store, metric, season) for metric in Metric]


@pytest.mark.parametrize("seed", range(3))
async def test_any_order_of_strikes_deletions_and_returns_agrees_with_a_recount(store, seed):
    rng, db, now, season, running = random.Random(seed), store.read, 1.8e9, 0, False
    number, away, struck = {user: user for user in USERS}, {}, set()
    for step in range(90):
        user, now = rng.choice(USERS), now + rng.uniform(0, 90_000)
        here = [number[each] for each in USERS if each not in away]
        scope = rng.randint(0, season)
        match rng.choice(["hand"] * 3 + ["night", "season", "strike", "undo", "go", "go", "take"]):
            case "hand" if len(here) > 1:
                game = rng.choice(["hi", "hi-lo"])
                await record(store, steal(*rng.sample(here, 2), game=game), now=now)
            case "night" if here:
                await night(store, step, *rng.sample(here, len(here)))
            case "season":
                await (end(store) if running else start(store))
                running = not running
                season += running
            case "strike":
                await strike(store, scope, number[user], (user, scope) not in struck)
                struck ^= {(user, scope)}
            case "undo" if (user, scope) not in struck:
                before = await totals(store)
                await strike(store, scope, number[user])
                await strike(store, scope, number[user], struck=False)
                assert await totals(store) == before
            case "take" if user not in away:
                chips = await ledger.wallet(db, GUILD, number[user])
                await take(store, number[user], rng.choice([chips, chips // 2]), str(step))
            case "go" if user in away:
                back = await come_back(store, user)
                number[user], (wallet, net) = back.person.member, away.pop(user)
                stats = await player_stats.read(db, GUILD, number[user])
                assert (back.wallet, stats.lines()[0][-1] if stats else 0) == (wallet, min(net, 0))
            case "go":
                stats = await player_stats.read(db, GUILD, number[user])
                wallet = await ledger.wallet(db, GUILD, number[user])
                away[user] = wallet, stats.totals.net if stats else 0
                ended = range(1, season + 1 - running)
                before = [await ranks(store, each) for each in ended]
                await delete(store, user)
                assert [await ranks(store, each) for each in ended] == before
        due = tuple(sorted(scope for who, scope in struck if who == user))
        assert await strikes.of(db, GUILD, number[user]) == due
        if step % 10 == 9:
            assert await faults(store) == []


async def test_a_strike_clears_every_leaderboard_and_keeps_later_results_off(store):
    async def ranked():
        rows = await store.read.rows("SELECT DISTINCT period, game FROM standings")
        boards = (Leaderboard(GUILD, m, max(p, ~p), game) for p, game in rows for m in Metric)
        pages = [await leaderboards.page(store.read, each) for each in boards]
        return {line.person.member for page in pages for line in page.lines}

    await night(store, 1, 1, 2)
    await start(store)
    await record(store, steal(1, 2))
    await end(store)
    await strike(store, 0, 1)
    await start(store)
    await record(store, steal(1, 2), now=1.9e9)
    await night(store, 2, 1, 2)
    assert await ranked() == {2} and await podium(store, 1) == [(1, "Player 2")]
    await strike(store, 0, 1, struck=False)
    assert await listed(store) == [(1, 1, 200), (2, 2, -200)]
    assert await listed(store, Metric.LEAGUE, 2) == [(1, 1, 141), (2, 2, 100)]


async def test_a_deleted_winner_keeps_their_place_until_they_themselves_are_struck(store):
    await start(store)
    await record(store, steal(1, 4, 300), steal(2, 4, 200), steal(3, 4))
    await end(store)
    await delete(store, 1)
    heir = (await come_back(store, 1)).person.member
    await strike(store, 1, 2)
    await strike(store, 1, 2, struck=False)
    assert await podium(store, 1) == [(1, "Deleted player"), (2, "Player 2"), (3, "Player 3")]
    assert (await listed(store, period=1))[:3] == [(1, 1, 300), (2, 2, 200), (3, 3, 100)]
    await strike(store, 0, heir)
    assert (await podium(store, 1))[0] == (1, "Player 2")


async def test_a_hash_past_its_time_counts_for_nothing_even_before_the_sweep(store):
    await take(store, 1, 10_000)
    await delete(store, 1)
    assert (await come_back(store, 1, departures.KEPT_FOR)).wallet == 10_000
    assert await faults(store) == []


@pytest.mark.parametrize("how", ["backup before", "backup after", "split"])
async def test_a_copy_of_the_file_still_knows_them(tmp_path, how):
    path, copy = tmp_path / "omaha.db", tmp_path / "copy.db"
    async with open_store(path) as store:
        await enrol(store, 1)
        await take(store, 1, 10_000)
        await strike(store, 0, 1)
        await delete(store, 1)
        await come_back(store, 1)  # With an empty wallet, which a restore must delete again too.
        if how == "backup before":
            await schema.back_up(path, copy)
        await delete(store, 1)
        if how == "backup after":
            await schema.back_up(path, copy)
    if how == "split":
        split.copy_servers(path, copy, [GUILD], Shards(2, (0,)))
    async with open_store(copy if how == "split" else shutil.copy(copy, path)) as store:
        assert await members.find(store.read, GUILD, 1) is None
        back = await come_back(store, 1)
        assert (back.wallet, await strikes.of(store.read, GUILD, back.person.member)) == (0, (0,))
        assert await faults(store) == []


async def test_the_operators_deletion_mints_nothing_either(tmp_path):
    async with open_store(path := tmp_path / "omaha.db") as store:
        await enrol(store, 1)
        await take(store, 1, 9_000)
    await forget._forget(path, 1, None)
    async with open_store(path) as store:
        back = await come_back(store, 1)
        assert (back.person.member, back.wallet) == (2, 1_000)


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE departures SET heir = NULL",
        "UPDATE departures SET chips = 5",
        "DELETE FROM strikes WHERE member = 1",
        "DELETE FROM losses_carried",
        "DELETE FROM standings WHERE member = 1",
        "INSERT INTO ledger VALUES (1, 99, 'k', 0, 7, 0, 1, 'starting chips')",
        "INSERT INTO ledger VALUES (1, 99, 'k', 0, 7, 0, 1, 'left before deletion')",
    ],
)
async def test_the_audit_finds_a_return_that_gained_something(store, damage):
    await start(store)
    await record(store, steal(2, 1))
    await end(store)
    await strike(store, 0, 1)
    await strike(store, 0, 1, struck=False)
    await start(store)
    await strike(store, 2, 1)
    await delete(store, 1)
    await come_back(store, 1)
    assert await faults(store) == []
    await store.write(lambda tx: tx.run(damage))
    assert await faults(store)


async def test_the_strikes_and_deleted_winners_of_schema_5_keep_their_meaning(tmp_path):
    with closing(sqlite3.connect(tmp_path / "omaha.db")) as db:
        for migration in schema.MIGRATIONS[:5]:
            db.executescript(migration.read_text(encoding="utf-8"))
        db.executescript("""
            INSERT INTO servers (guild_id) VALUES (1);
            INSERT INTO members VALUES
                (1, 1, NULL, 'Deleted player', 'deleted', 0, NULL), (1, 2, 2, 'Bob', 'b', 1, NULL);
            INSERT INTO seasons VALUES (1, 1, '', 8, 0, 1), (1, 2, '', 8, 1, 2);
            INSERT INTO podiums VALUES (1, 1, 'points', 1, 1, 141), (1, 1, 'net', 1, 1, 500);
            INSERT INTO strikes VALUES (1, 2, 1), (1, 2, 2);
            INSERT INTO nights VALUES (1, 2, 0, 7, 0, 2, 2, 100), (1, 2, 1, 8, 0, 2, 2, 100),
                (1, 2, 2, 9, 0, 2, 2, 100);
            INSERT INTO league VALUES (1, 2, 0, 100, 1), (1, 2, -1, 100, 1), (1, 2, -2, 100, 1);
        """)
    async with open_store(tmp_path / "omaha.db") as store:
        assert await faults(store) == []
        assert await listed(store, Metric.LEAGUE) == [(1, 2, 100)]
        await strike(store, 1, 2, struck=False)
        assert await podium(store, 1, Metric.LEAGUE) == [(1, "Deleted player"), (2, "Bob")]
        assert await listed(store, period=1) == [(1, 1, 500)]
        assert await seasons.podium(store.read, GUILD, 2) == {}

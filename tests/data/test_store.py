import asyncio
import sqlite3
import stat

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from data.audit.checks import audit
from data.people import ledger, members, servers
from data.store import schema
from data.store.opening import open_store
from data.store.sql import DatabaseRefused, snapshot
from data.store.writer import StorageFailure
from engine.errors import Refusal, Stale
from tests.refusals import refused


@pytest.fixture
def path(tmp_path):
    return tmp_path / "new folder?" / "omaha.db"


@pytest.fixture
async def store(path):
    async with open_store(path) as opened:
        yield opened


async def enrol(store, user, guild=1):
    return (await members.enrol(store, guild, user, f"N{user}", f"n{user}", 1.0)).person.member


def grant(member, chips, key):
    return lambda tx: ledger.transfer(tx, 1, ledger.ISSUER, key, 1.0, [(member, chips, "grant")])


async def test_only_the_owner_can_read_any_of_the_files(store, path):
    await enrol(store, 7)
    modes = {file.name: stat.S_IMODE(file.stat().st_mode) for file in path.parent.iterdir()}
    assert {"omaha.db", "omaha.db-wal"} <= modes.keys()
    assert set(modes.values()) == {0o600}


async def test_every_commit_is_synced_to_the_disk(store):
    async def pragmas(tx):
        return [
            await tx.value(f"PRAGMA {name}")
            for name in ("journal_mode", "synchronous", "foreign_keys")
        ]

    assert await store.write(pragmas) == ["wal", 2, 1]


async def test_a_second_opener_is_refused_by_any_name(store, path, tmp_path):
    (link := tmp_path / "link.db").symlink_to(path)
    for name in (path, link):
        with pytest.raises(DatabaseRefused, match="Another Omaha Dealer is using"):
            async with open_store(name):
                pass


@pytest.mark.parametrize(
    ("script", "words"),
    [
        (f"PRAGMA application_id = {schema.APPLICATION_ID}; PRAGMA user_version = 999", "newer"),
        ("CREATE TABLE recipes (name)", "another program"),
    ],
)
async def test_a_database_that_is_not_ours_to_open_is_refused_untouched(tmp_path, script, words):
    path = tmp_path / "other.db"
    db = sqlite3.connect(path)
    db.executescript(script)
    db.close()
    before = path.read_bytes()
    with pytest.raises(DatabaseRefused, match=words) as refusal:
        async with open_store(path):
            pass
    assert "\n" not in str(refusal.value)
    assert path.read_bytes() == before


async def test_a_file_that_is_no_database_is_refused(tmp_path):
    (path := tmp_path / "notes.txt").write_text("not a database, " * 100)
    with pytest.raises(DatabaseRefused, match="not a database"):
        async with open_store(path):
            pass


def test_migrations_are_numbered_and_each_is_one_transaction():
    for number, migration in enumerate(schema.MIGRATIONS, 1):
        script = migration.read_text()
        assert migration.name.startswith(f"{number:04}_")
        assert script.startswith("BEGIN;")
        assert script.endswith(f"PRAGMA user_version = {number};\nCOMMIT;\n")


async def test_a_migration_follows_a_backup_and_a_failed_one_changes_nothing(
    path, monkeypatch, tmp_path
):
    async with open_store(path) as store:
        await enrol(store, 7)
    version = len(schema.MIGRATIONS)
    later = tmp_path / "later.sql"
    monkeypatch.setattr(schema, "MIGRATIONS", [*schema.MIGRATIONS, later])

    later.write_text("BEGIN; DELETE FROM members; nonsense; COMMIT;")
    with pytest.raises(DatabaseRefused):
        async with open_store(path):
            pass
    later.write_text(f"BEGIN; CREATE TABLE more (a); PRAGMA user_version = {version + 1}; COMMIT;")
    async with open_store(path) as store:
        assert (await members.find(store.read, 1, 7)).wallet == 10_000
        assert await store.read.value("PRAGMA user_version") == version + 1

    copy = path.with_name(f"omaha.db.schema-{version}.bak")
    assert stat.S_IMODE(copy.stat().st_mode) == 0o600
    async with snapshot(copy) as db:
        assert await db.value("PRAGMA user_version") == version
        assert (await members.find(db, 1, 7)).wallet == 10_000


async def test_a_rush_of_writes_is_committed_in_order_a_batch_at_a_time(store):
    member, seen = await enrol(store, 7), []

    async def work(tx):
        await grant(member, 1, f"gift {len(seen)}")(tx)
        seen.append(await ledger.wallet(store.read, 1, member) - 10_000)
        return len(seen)

    assert await asyncio.gather(*(store.write(work) for _ in range(120))) == [*range(1, 121)]
    assert seen == [0] * 50 + [50] * 50 + [100] * 20


async def test_statements_sent_together_are_undone_together_and_spare_other_jobs(store):
    ann, fact = await enrol(store, 7), ("INSERT INTO facts VALUES (?, 1)", ("twice",))
    jobs = [grant(ann, 1, "a"), lambda tx: tx.run_all([fact, fact]), grant(ann, 20, "b")]
    results = await asyncio.gather(*map(store.write, jobs), return_exceptions=True)
    assert [type(result) for result in results] == [type(None), sqlite3.IntegrityError, type(None)]
    assert await store.read.rows("SELECT 1 FROM facts WHERE name = 'twice'") == []
    assert await ledger.wallet(store.read, 1, ann) == 10_021


async def test_a_failed_job_undoes_itself_and_not_those_that_share_its_commit(store):
    ann = await enrol(store, 7)

    async def half_done(tx):
        await grant(ann, 500, "half")(tx)
        raise Refusal("no")

    jobs = [grant(ann, 1, "a"), half_done, grant(ann, 20, "b")]
    results = await asyncio.gather(*map(store.write, jobs), return_exceptions=True)
    assert [type(result) for result in results] == [type(None), Refusal, type(None)]
    assert await ledger.wallet(store.read, 1, ann) == 10_021


async def test_writes_that_wait_for_the_commit_keep_their_order_and_their_jobs_fate(store):
    def job(guild, *, reads=False, fails=False):
        async def work(tx):
            tx.put("INSERT INTO servers (guild_id) VALUES (?)", (guild,))
            seen = await tx.value("SELECT sum(guild_id) FROM servers") if reads else None
            if fails:
                raise Refusal("no")
            return seen

        return store.write(work)

    jobs = [job(1), job(2, fails=True), job(4, reads=True, fails=True), job(8, reads=True), job(16)]
    assert (await asyncio.gather(*jobs, return_exceptions=True))[3] == 9
    assert sorted(await servers.removals(store.read)) == [1, 8, 16]


async def test_a_cancelled_caller_leaves_a_whole_write(store):
    ann = await enrol(store, 7)
    halfway = asyncio.Event()

    async def two_steps(tx):
        await grant(ann, 1, "a")(tx)
        halfway.set()
        await grant(ann, 20, "b")(tx)

    caller = asyncio.create_task(store.write(two_steps))
    await halfway.wait()
    caller.cancel()
    await store.drain()
    assert await ledger.wallet(store.read, 1, ann) == 10_021


async def test_a_write_that_can_wait_goes_with_the_next_commit_and_before_it(store, monkeypatch):
    monkeypatch.setattr("data.store.writer._SOON", 3_600)
    ann = await enrol(store, 7)
    store.write_soon(grant(ann, 1, "a"))
    assert await ledger.wallet(store.read, 1, ann) == 10_000
    assert await store.write(lambda tx: ledger.wallet(tx, 1, ann)) == 10_001
    assert await ledger.wallet(store.read, 1, ann) == 10_001


async def test_a_write_that_can_wait_needs_no_other(store):
    ann, ran = await enrol(store, 7), asyncio.Event()

    async def work(tx):
        await grant(ann, 1, "a")(tx)
        ran.set()

    store.write_soon(work)
    await ran.wait()
    await store.drain()
    assert await ledger.wallet(store.read, 1, ann) == 10_001


async def test_a_write_that_can_wait_is_not_lost_at_a_shutdown(path, monkeypatch):
    monkeypatch.setattr("data.store.writer._SOON", 3_600)
    async with open_store(path) as store:
        ann = await enrol(store, 7)
        store.write_soon(grant(ann, 1, "a"))
    async with open_store(path) as store:
        assert await ledger.wallet(store.read, 1, ann) == 10_001


async def test_a_full_disk_refuses_clearly_and_recovers(store):
    ann = await enrol(store, 7)
    await store.write(lambda tx: tx.run("PRAGMA max_page_count = 1"))
    with refused("disk is full", StorageFailure):
        await store.write(grant(ann, 5, "x" * 100_000))
    assert store.failing
    await store.write(lambda tx: tx.run("PRAGMA max_page_count = 1000000"))
    await store.write(grant(ann, 7, "y"))
    assert not store.failing
    assert await ledger.wallet(store.read, 1, ann) == 10_007


async def test_the_ledger_cannot_be_rewritten_and_takes_a_key_once(store):
    ann = await enrol(store, 7)
    await store.write(grant(ann, 5, "once"))
    with pytest.raises(Stale):
        await store.write(grant(ann, 5, "once"))
    for sql in ("UPDATE ledger SET chips = 1", "DELETE FROM ledger"):
        with pytest.raises(sqlite3.IntegrityError, match="immutable"):
            await store.write(lambda tx, sql=sql: tx.run(sql))
    assert await ledger.wallet(store.read, 1, ann) == 10_005


async def test_racing_first_commands_open_one_wallet(store):
    assert await asyncio.gather(enrol(store, 7), enrol(store, 7), enrol(store, 8)) in (
        [1, 1, 2],
        [2, 2, 1],
    )
    assert (await members.find(store.read, 1, 7)).wallet == 10_000


async def test_purging_one_server_leaves_the_others(store):
    await enrol(store, 7, guild=1)
    await enrol(store, 7, guild=2)
    await servers.purge(store, 1)
    assert await members.find(store.read, 1, 7) is None
    assert (await members.find(store.read, 2, 7)).wallet == 10_000


async def test_a_purge_takes_a_long_ledger_in_small_steps(store, monkeypatch):
    member = await enrol(store, 7, guild=1)
    await store.write(lambda tx: members.issue(tx, 1, "many", 0, [member] * 1_500, 1, "grant"))
    write, left = store.write, [1_501]

    async def counting(work):
        result = await write(work)
        left.append(await store.read.value("SELECT count(*) FROM ledger"))
        return result

    monkeypatch.setattr(store, "write", counting)
    await servers.purge(store, 1)
    assert sorted(set(left)) == [0, 1, 501, 1_001, 1_501]


@settings(max_examples=25)
@given(
    st.lists(
        st.tuples(st.integers(1, 3), st.integers(-15_000, 9_000), st.integers(0, 20)), max_size=25
    )
)
def test_any_transfers_keep_the_books_and_overdraw_nobody(tmp_path_factory, moves):
    async def run(path):
        async with open_store(path) as store:
            wallets = {await enrol(store, user): 10_000 for user in (1, 2, 3)}
            writes = [store.write(grant(member, chips, f"k{key}")) for member, chips, key in moves]
            results, used = await asyncio.gather(*writes, return_exceptions=True), set()
            for (member, chips, key), result in zip(moves, results, strict=True):
                allowed = not chips or (key not in used and wallets[member] + chips >= 0)
                assert result is None if allowed else isinstance(result, Refusal)
                if allowed and chips:
                    wallets[member] += chips
                    used.add(key)
            assert {m: await ledger.wallet(store.read, 1, m) for m in wallets} == wallets
            async with snapshot(path) as db:
                assert await audit(db) == []

    asyncio.run(run(tmp_path_factory.mktemp("ledger") / "omaha.db"))


async def test_the_audit_checks_the_file_beside_the_books(store):
    await enrol(store, 7)
    await store._writer.executescript(
        "PRAGMA foreign_keys = OFF; INSERT INTO accounts VALUES (9, 'wallet', 1, 5)"
    )
    async with snapshot(store.path) as db:
        assert await audit(db) == [
            "Rows of accounts belong to nothing.",
            "Server 9: wallet 1 holds 5; its transfers make 0.",
        ]


async def test_only_a_real_write_clears_failing_and_the_disk_is_tried_again(store, monkeypatch):
    monkeypatch.setattr("data.store.writer._PROBE_AFTER", 0.01)
    await store._writer.execute("PRAGMA query_only = ON")
    for work in (lambda tx: servers.ensure(tx, 1), lambda tx: tx.value("SELECT 1")):
        with refused("did not go through", StorageFailure):
            await store.write(work)
        assert store.failing
    await store._writer.execute("PRAGMA query_only = OFF")
    for _ in range(1_000):
        if store.failing:
            await asyncio.sleep(0.01)
    assert not store.failing


async def test_bad_sql_fails_its_own_job_and_not_the_disk(store):
    bad = store.write(lambda tx: tx.run("VALUES"))
    good = store.write(lambda tx: servers.ensure(tx, 1))
    error, _ = await asyncio.gather(bad, good, return_exceptions=True)
    assert isinstance(error, sqlite3.OperationalError) and not store.failing
    assert await servers.removals(store.read) == {1: None}

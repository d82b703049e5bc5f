"""A copy that is put back is known for one, however it was made. The bot's own file never is."""

import os
import shutil
import sqlite3
from contextlib import closing

import pytest

from data.audit.checks import audit
from data.games import recovery
from data.people import members
from data.privacy import erasure
from data.store import schema, shards
from data.store.opening import open_store
from data.store.sql import snapshot
from data.store.witness import Witness
from tests.data.people import everyone
from tests.fixtures.test_stored import DUMPS, load
from tests.night import FIRST_USER, GAME, GUILD, night
from tests.refusals import refused


def plain_copy(path, target):
    with closing(sqlite3.connect(path)) as db:
        db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    shutil.copy(path, target)


def sqlite_backup(path, target):
    with closing(sqlite3.connect(path)) as db, closing(sqlite3.connect(target)) as copy:
        db.backup(copy)


def vacuum_into(path, target):
    with closing(sqlite3.connect(path)) as db:
        db.execute("VACUUM INTO ?", (str(target),))


def as_if_killed(folder, target):
    """The files as a kill would leave them now."""
    target.mkdir()
    for file in sorted(folder.glob("omaha.db*")):
        shutil.copy(file, target)
    return target / "omaha.db"


async def opened(path):
    """The games that are marked for voiding, and the number of people."""
    async with open_store(path) as store:
        async with snapshot(path) as db:
            assert await audit(db) == [] and await db.value("PRAGMA integrity_check") == "ok"
        return await recovery.restored(store.read), len(await everyone(store.read, GUILD))


async def mid_hand(n):
    await n.start(2)
    await n.deal()


async def more_people(n, first=10):
    for user in range(first, first + 40):
        await n.member(FIRST_USER + user)


@pytest.mark.parametrize("left", ["everything", "no log", "nothing"])
@pytest.mark.parametrize("make", [plain_copy, sqlite_backup, vacuum_into])
async def test_a_copy_put_back_after_a_kill_is_whole_and_marked(tmp_path, make, left, caplog):
    async with night(tmp_path) as n:
        await mid_hand(n)
        make(n.store.path, copy := tmp_path / "copy")
        await more_people(n)
        if make is plain_copy:  # Until a checkpoint, that copy is the file, byte for byte.
            await n.store._writer.execute_fetchall("PRAGMA wal_checkpoint(RESTART)")
            await more_people(n, 100)
        path = as_if_killed(tmp_path, tmp_path / "killed")
    for file in path.parent.glob({"everything": "-", "no log": "*-*", "nothing": "*"}[left]):
        file.unlink()
    shutil.copy(copy, path)
    assert await opened(path) == ({(GUILD, GAME)}, 2)
    assert caplog.text.count("taken for a restored copy") == 1
    assert len(list(path.parent.glob("replaced-*/omaha.db-wal"))) == (left == "everything")


async def test_reading_a_copy_beside_a_stale_log_shows_the_copy(tmp_path):
    async with night(tmp_path) as n:
        await mid_hand(n)
        await schema.back_up(n.store.path, copy := tmp_path / "copy")
        await more_people(n)
        path = as_if_killed(tmp_path, tmp_path / "killed")
    shutil.copy(copy, path)
    async with schema.inspecting(path) as db:
        assert len(await everyone(db, GUILD)) == 2


@pytest.mark.parametrize("checkpoint", [None, "PASSIVE", "RESTART", "TRUNCATE"])
async def test_a_kill_or_a_restart_marks_and_loses_nothing(tmp_path, checkpoint):
    async with night(tmp_path) as n:
        await mid_hand(n)
        await more_people(n)
        if checkpoint:
            await n.store._writer.execute_fetchall(f"PRAGMA wal_checkpoint({checkpoint})")
        first = as_if_killed(tmp_path, tmp_path / "first")
        await n.member(FIRST_USER + 5)
        second, third = (as_if_killed(tmp_path, tmp_path / name) for name in ("second", "third"))
    # A power cut loses the witness's last write. An operator looks inside, and changes the mode.
    shutil.copy(f"{first}.witness", second.parent)
    second.chmod(0o600)
    with closing(sqlite3.connect(third)) as db:
        db.execute("VACUUM")
    assert await opened(first) == (set(), 42)
    for path in (second, third, n.store.path, n.store.path):
        assert await opened(path) == (set(), 43)


async def test_a_restored_copy_is_marked_once_even_if_its_opening_is_cut_short(
    tmp_path, monkeypatch
):
    (folder := tmp_path / "new").mkdir()
    async with night(tmp_path) as n:
        await mid_hand(n)
    shutil.copy(n.store.path, path := folder / "omaha.db")
    with monkeypatch.context() as patch, pytest.raises(TypeError):
        patch.setattr("data.store.copies.take_up", None)
        await opened(path)
    async with open_store(path) as store:
        assert await recovery.restored(store.read) == {(GUILD, GAME)}
        await store.write(lambda tx: recovery.clear_restored(tx, GUILD, GAME))
        killed = as_if_killed(folder, tmp_path / "killed")
    assert await opened(path) == await opened(killed) == (set(), 2)


def older(folder):
    """A connection to a database as 0.2.0 keeps it."""
    if not (folder / "omaha.db").exists():
        load(DUMPS[1], folder)
    db = sqlite3.connect(folder / "omaha.db", isolation_level=None)
    db.execute("PRAGMA journal_mode = WAL")
    return db


def play_on(db, first=100):
    rows = [(GUILD, n, n, "x" * 200, "x") for n in range(first, first + 100)]
    db.executemany("INSERT INTO members VALUES (?, ?, ?, ?, ?, 1, NULL)", rows)


async def test_an_upgrade_marks_nothing_and_its_copy_put_back_does(tmp_path):
    with closing(older(tmp_path)) as db:
        play_on(db)
        path = as_if_killed(tmp_path, tmp_path / "killed")
    assert await opened(path) == (set(), 106)
    shutil.copy(tmp_path / "omaha.db", path)
    assert len((await opened(path))[0]) == 4
    (elsewhere := tmp_path / "elsewhere").mkdir()
    for target in (path, elsewhere / "omaha.db"):
        shutil.copy(f"{path}.schema-5.bak", target)
        assert len((await opened(target))[0]) == 4


async def test_an_older_versions_backup_beside_its_stale_log_is_marked(tmp_path):
    with closing(older(tmp_path)) as db:
        sqlite_backup(tmp_path / "omaha.db", tmp_path / "copy")
        play_on(db)
        path = as_if_killed(tmp_path, tmp_path / "killed")
    shutil.copy(tmp_path / "copy", path)
    marked, people = await opened(path)
    assert (len(marked), people) == (4, 6)


async def test_an_older_versions_plain_copy_is_not_corrupted_by_its_stale_log(tmp_path):
    with closing(older(tmp_path)) as db:
        plain_copy(tmp_path / "omaha.db", tmp_path / "copy")
        play_on(db)
        db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        play_on(db, 200)
        path = as_if_killed(tmp_path, tmp_path / "killed")
    shutil.copy(tmp_path / "copy", path)
    marked, people = await opened(path)
    assert (len(marked), people) == (4, 6)


async def test_a_backup_that_an_older_version_has_played_on_is_upgraded_unmarked(tmp_path):
    older(tmp_path).close()
    (folder := tmp_path / "restored").mkdir()
    sqlite_backup(tmp_path / "omaha.db", folder / "omaha.db")
    with closing(older(folder)) as db:
        play_on(db)
        killed = as_if_killed(folder, tmp_path / "killed")
    assert await opened(killed) == await opened(folder / "omaha.db") == (set(), 106)


async def test_a_deletion_is_made_again_in_a_copy_and_spares_a_numbers_next_holder(tmp_path):
    async def delete(store, user):
        member = await members.find(store.read, GUILD, user)
        with store.scrub.afterwards():
            await store.write(lambda tx: erasure.erase(tx, GUILD, member))

    async with open_store(path := tmp_path / "omaha.db") as store:
        await members.enrol(store, GUILD, 7, "Zebulon", "zeb", 1)
        await schema.back_up(path, tmp_path / "first")
        await members.enrol(store, GUILD, 8, "Ann", "ann", 2)
        await delete(store, 7)
        await delete(store, 8)
    shutil.copy(tmp_path / "first", path)
    async with open_store(path) as store:
        await members.enrol(store, GUILD, 9, "Bob", "bob", 3)
        await schema.back_up(path, tmp_path / "second")
    assert not any(b"Zebulon" in file.read_bytes() for file in tmp_path.glob("omaha.db*"))
    shutil.copy(tmp_path / "second", path)
    async with open_store(path) as store:
        assert await store.read.rows("SELECT user_id FROM members") == [(None,), (9,)]


@pytest.mark.parametrize("loss", ["moved away", "emptied"])
async def test_a_database_that_has_gone_is_not_started_afresh(tmp_path, loss):
    async with night(tmp_path) as n:
        await mid_hand(n)
        path = as_if_killed(tmp_path, tmp_path / "killed")
    log = path.with_name("omaha.db-wal").read_bytes()
    path.unlink() if loss == "moved away" else path.write_bytes(b"")
    with refused("missing or empty.*omaha restore"):
        await opened(path)
    assert [file.read_bytes() for file in path.parent.rglob("*-wal")] == [log]


async def test_a_change_of_mode_loses_no_commit_that_an_older_version_made_on_a_backup(tmp_path):
    (folder := tmp_path / "restored").mkdir()
    older(tmp_path).close()
    sqlite_backup(tmp_path / "omaha.db", folder / "omaha.db")
    with closing(older(folder)) as db:
        play_on(db)
        path = shutil.copytree(folder, tmp_path / "killed") / "omaha.db"
    os.utime(path, (0, 0))
    os.utime(f"{path}-wal", (1, 1))
    path.chmod(0o600)
    assert (await opened(path))[1] == 106


async def test_a_part_that_an_older_version_split_off_is_known_by_its_name(tmp_path):
    older(tmp_path).close()
    path = (tmp_path / "omaha.db").rename(tmp_path / "shard-0-of-2.db")
    async with open_store(path) as store:
        assert await shards.held(store.read, path) == shards.Shards(2, (0,))
        assert await shards.held(store.read, path.with_name("shard-1-of-2.db")) is None


def test_a_witness_that_a_sync_tool_replaces_still_follows_the_commits(tmp_path):
    witness = Witness(tmp_path / "omaha.db")
    witness.record(1)
    witness.follow(2)
    os.replace(shutil.copy(witness.path, tmp_path / "new"), witness.path)
    witness.follow(3)
    assert witness.stamp() == 3

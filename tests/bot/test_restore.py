"""`omaha backup`, `restore` and `split`, and the files that each verb refuses."""

import asyncio
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import discord
import pytest
from click.testing import CliRunner

from bot.cli import main
from bot.cli.run import reaching_discord
from data.games import recovery
from data.people import members
from data.privacy import erasure
from data.store import facts, schema, shards
from data.store.opening import open_store
from data.store.shards import Shards
from data.store.sql import DatabaseRefused
from engine.table.commands import Void
from engine.table.events import VoidedByRestore
from tests.data.results import on_disk
from tests.data.test_copies import as_if_killed, mid_hand, more_people, opened
from tests.fixtures.test_stored import DUMPS, load
from tests.night import FIRST_USER, GAME, GUILD, night
from tests.refusals import refused

NOWHERE = {"OMAHA_API_URL": "http://127.0.0.1:9/api/v10", "OMAHA_GATEWAY_URL": "ws://127.0.0.1:9"}
VERBS = (["audit"], ["backup"], ["export", "out.phhs"], ["forget", "7"], ["split", "2", "parts"])


@pytest.fixture
def path(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("OMAHA_DB", str(tmp_path / "omaha.db"))
    monkeypatch.delenv("DISCORD_TOKEN", raising=False)
    monkeypatch.setattr("bot.cli.doctor.redirect", lambda settings: None)
    return tmp_path / "omaha.db"


async def omaha(*arguments, stdin=None, **env):
    result = await asyncio.to_thread(
        CliRunner().invoke, main, arguments, stdin, NOWHERE | env, catch_exceptions=False
    )
    return result.exit_code, result.output


def damage(path):
    with closing(sqlite3.connect(path)) as db:
        (root,) = db.execute("SELECT rootpage FROM sqlite_schema WHERE name = 'ledger'").fetchone()
    with path.open("r+b") as file:
        file.seek((root - 1) * 4096)
        file.write(b"\xff" * 4096)


@pytest.mark.parametrize("piped", [False, True])
async def test_restore_keeps_the_old_files_and_repeats_deletions(path, tmp_path, piped):
    async with night(tmp_path) as n:
        await mid_hand(n)
        gone = await n.member(FIRST_USER + 5)
        assert await omaha("backup", "copy.db") == (0, "copy.db\n")
        await more_people(n)
        await n.store.write(lambda tx: erasure.erase(tx, GUILD, gone))
        status, output = await omaha("restore", "copy.db")
        assert status == 1 and "Stop it first" in output
        killed = as_if_killed(tmp_path, tmp_path / "killed")
    copy = (tmp_path / "copy.db").read_bytes()
    status, output = await omaha(
        "restore", "-" if piped else "copy.db", stdin=copy, OMAHA_DB=str(killed)
    )
    (old,) = killed.parent.glob("replaced-*")
    assert status == 0 and all(words in output for words in ("1 game,", "1 deletion", str(old)))
    assert killed.stat().st_mode & 0o777 == 0o600 and (tmp_path / "copy.db").read_bytes() == copy
    assert await opened(killed) == ({(GUILD, GAME)}, 2)

    assert (await omaha("restore", str(old / "omaha.db"), OMAHA_DB=str(killed)))[0] == 0
    assert await opened(killed) == ({(GUILD, GAME)}, 42)


async def test_a_restored_game_forgets_whoever_has_deleted_their_data_since(path, tmp_path):
    async with night(tmp_path) as n:
        await n.start(3)
        await n.deal()
        await schema.back_up(path, tmp_path / "copy.db")
        gone = await n.member(FIRST_USER)
        await n.store.write(lambda tx: erasure.erase(tx, GUILD, gone))
    assert (await omaha("restore", "copy.db"))[0] == 0
    async with night(tmp_path) as n:
        await n.restart()
        assert n.heard(VoidedByRestore) and n.game.entrant(FIRST_USER) is None
        assert n.game.entrant(FIRST_USER + 1) and not await recovery.restored(n.store.read)
    assert f"Name{FIRST_USER}".encode() not in on_disk(path)


@pytest.mark.parametrize("old", [None, b"", b"ruined" * 999])
async def test_restore_needs_no_old_database_and_leaves_an_older_schema_as_it_is(path, old):
    (folder := path.parent / "older").mkdir()
    load(DUMPS[0], folder)
    if old is not None:
        path.write_bytes(old)
    status, output = await omaha("restore", "older/omaha.db")
    assert status == 0 and "No old database could be read" in output
    assert [f.read_bytes() for f in path.parent.glob("replaced-*/*.db")] == [old] * bool(old)
    async with schema.inspecting(path, as_it_is=True) as db:
        assert await db.value("PRAGMA user_version") == 4
    assert len((await opened(path))[0]) == 4


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (damage, "the copy is damaged"),
        (lambda copy: copy.write_bytes(b""), "the copy is empty"),
        (lambda copy: copy.write_bytes(copy.read_bytes()[:50_000]), "malformed"),
        (lambda copy: copy.write_text("notes " * 99), "not a database"),
        ("PRAGMA application_id = 5", "another program"),
        ("PRAGMA user_version = 999", "newer"),
        ("UPDATE accounts SET balance = balance + 1", "fails the audit"),
    ],
)
async def test_restore_refuses_a_bad_copy_and_changes_nothing(path, tmp_path, spoil, words):
    async with night(tmp_path) as n:
        await mid_hand(n)
    shutil.copy(path, copy := tmp_path / "copy.db")
    if isinstance(spoil, str):
        with closing(sqlite3.connect(copy)) as db:
            db.executescript(spoil)
    else:
        spoil(copy)
    status, output = await omaha("restore", "copy.db")
    assert (status, output.count("\n")) == (1, 1) and words in output
    assert not [file for file in tmp_path.iterdir() if file.is_dir()]
    assert await opened(path) == (set(), 2)


@pytest.mark.parametrize("name", ["file:club.db", ":memory:"])
async def test_a_name_that_is_special_to_sqlite_is_a_file_like_any_other(path, tmp_path, name):
    async with open_store(Path(name)) as store:
        await store.write(lambda tx: tx.run("INSERT INTO facts VALUES ('mark', 7)"))
    assert (await omaha("backup", "file:copy.db", OMAHA_DB=name))[0] == 0
    with closing(sqlite3.connect(tmp_path / "file:copy.db")) as copy:
        assert ("mark", 7) in copy.execute("SELECT * FROM facts").fetchall()


async def test_a_backup_makes_its_folder_and_none_is_made_of_a_damaged_file(path, tmp_path):
    async with open_store(path) as store:
        await members.enrol(store, GUILD, 7, "Ann", "ann", 0)
    status, output = await omaha("backup", "nightly/")
    (copy,) = (tmp_path / "nightly").iterdir()
    assert (status, output) == (0, f"nightly/{copy.name}\n")
    damage(path)
    status, output = await omaha("backup", "nightly/second.db")
    assert status == 1 and "omaha.db is damaged" in output
    assert list(copy.parent.iterdir()) == [copy]


@pytest.mark.parametrize("verb", VERBS, ids=lambda verb: verb[0])
async def test_an_empty_file_is_called_empty(path, verb):
    path.touch()
    assert await omaha(*verb) == (1, f"Error: {path} is empty: it holds no database.\n")
    assert list(path.parent.iterdir()) == [path]


@pytest.mark.parametrize("verb", [*VERBS, ["run"], ["doctor"], ["restore", "-"]], ids=str)
async def test_an_old_sqlite_is_named(path, verb, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    status, output = await omaha(*verb)
    assert status == 1 and "needs SQLite 3.37 or newer, and this Python has 3.34.1" in output
    assert not list(path.parent.iterdir())


async def test_doctor_reports_a_quarantine(path):
    async with open_store(path) as store:
        await store.write(lambda tx: facts.put(tx, facts.DMS_QUARANTINED, 1.8e9))
    assert "PROBLEM  Discord quarantined the bot on 2027-01-15" in (await omaha("doctor"))[1]


async def claim(path, count=None, *ids):
    async with open_store(path) as store:
        await store.write(lambda tx: shards.claim(tx, path, Shards.of(count, list(ids))))


async def test_a_part_of_a_split_serves_only_its_own_servers_and_its_hands_go_on(path, tmp_path):
    async with night(tmp_path) as n:
        await mid_hand(n)
    assert (await omaha("split", "2", "parts"))[0] == 0
    (tmp_path / "parts/shard-0-of-2.db").replace(path)
    assert await opened(path) == (set(), 2)
    for allowed in ((2, 0), (4, 0, 2), (4, 2)):
        await claim(path, *allowed)
    for wrong in ((2, 1), (2, 0, 1), (3, 0), ()):
        with pytest.raises(DatabaseRefused, match="only the servers of OMAHA_SHARD_COUNT=2"):
            await claim(path, *wrong)
    with pytest.raises(DatabaseRefused):
        await claim(tmp_path / "parts/shard-1-of-2.db", 2, 0)

    assert "multiple of 2" in (await omaha("split", "3", "thirds"))[1]
    assert (await omaha("split", "4", "quarters"))[0] == 0
    quarters = sorted((tmp_path / "quarters").iterdir())
    assert [file.name for file in quarters] == ["shard-0-of-4.db", "shard-2-of-4.db"]
    assert await opened(quarters[0]) == (set(), 2)
    shard_0 = {"OMAHA_SHARD_COUNT": "2", "OMAHA_SHARD_IDS": "0"}
    assert "only the servers of" in (await omaha("restore", "parts/shard-1-of-2.db", **shard_0))[1]


async def test_a_new_file_is_its_first_shards_and_an_older_one_is_known_by_its_servers(tmp_path):
    await claim(tmp_path / "new.db", 2, 0)
    with pytest.raises(DatabaseRefused):
        await claim(tmp_path / "new.db", 2, 1)
    load(DUMPS[1], tmp_path)
    with pytest.raises(DatabaseRefused, match="only other shards' servers"):
        await claim(tmp_path / "omaha.db", 2, 1)
    for allowed in ((2, 0), (), (3, 0), (2, 0, 1)):
        await claim(tmp_path / "omaha.db", *allowed)


def test_a_refusal_is_not_blamed_on_the_network():
    response = type("Response", (), {"status": 403, "reason": "Forbidden"})()
    with refused(r"^Discord refused the bot \(HTTP 403"), reaching_discord():
        raise discord.Forbidden(response, "")


async def test_a_copy_with_one_damaged_hand_is_restored_and_says_so(path, tmp_path):
    async with night(tmp_path) as n:
        await mid_hand(n)
        await n.do(Void())
    shutil.copy(path, copy := tmp_path / "copy.db")
    with closing(sqlite3.connect(copy)) as db:
        db.executescript("UPDATE hands SET record = '{'")
    status, output = await omaha("restore", "copy.db")
    assert status == 0 and "has all its chips, but `omaha audit` finds" in output

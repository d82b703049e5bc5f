import asyncio
import json
import random
import sqlite3
from contextlib import closing

import msgspec
import pytest

from data.people import members, moderation, servers
from data.people.moderation import Case
from data.privacy import erasure, personal_data
from data.store import scrub
from data.store.opening import open_store
from data.store.sql import snapshot
from tests.data.people import everyone
from tests.data.results import GUILD, enrol, on_disk, record, steal


@pytest.fixture
async def store(tmp_path):
    async with open_store(tmp_path / "omaha.db") as store:
        yield store


async def erase(tx, guild, user):
    await erasure.erase(tx, guild, await members.find(tx, guild, user))


async def crowd(store):
    """Their changes of name move rows between pages, so that emptying the log is not enough."""
    luck = random.Random(0)
    people = [(luck.randint(1, 5), 10**17 + luck.getrandbits(56)) for _ in range(300)]

    async def work(tx):
        for guild, user in people * 3:
            await members.register(tx, guild, user, f"{user}{'x' * luck.randint(0, 300)}", "u", 0)

    await store.write(work)
    return people


def traces(path, people):
    raw = on_disk(path)
    return [user for _, user in people if b"%d" % user in raw or user.to_bytes(8) in raw]


async def test_a_scrub_clears_the_log_and_the_unused_middles_of_pages(store):
    people = await crowd(store)
    gone, kept = people[:200], people[200:]

    async def work(tx):
        for guild, user in gone:
            await erase(tx, guild, user)

    await store.write(work)
    assert len(traces(store.path, gone)) == len(gone)

    rows = await store.read.rows("SELECT * FROM members")
    with store.scrub.afterwards():
        pass
    assert await store.scrub.now()
    assert traces(store.path, gone) == []
    assert len(traces(store.path, kept[:5])) == 5
    assert await store.read.rows("SELECT * FROM members") == rows


async def test_a_purge_is_scrubbed_by_the_time_the_store_closes(tmp_path):
    async with open_store(tmp_path / "omaha.db") as store:
        people = await crowd(store)
        for guild in (2, 4):
            await servers.purge(store, guild)
    assert traces(store.path, people) == [user for guild, user in people if guild not in (2, 4)]


async def test_a_reader_puts_off_the_scrub_and_no_write(store, monkeypatch):
    monkeypatch.setattr(scrub, "DELAY", 0.01)
    await members.enrol(store, GUILD, 7, "Zebulon", "zeb", 0)
    async with snapshot(store.path) as backup:
        await backup.rows("SELECT * FROM members")
        with store.scrub.afterwards():
            await store.write(lambda tx: erase(tx, GUILD, 7))
        clean, *_ = await asyncio.gather(store.scrub.now(), enrol(store, 3), enrol(store, 5))
        assert not clean and not store.failing
        assert (await members.find(backup, GUILD, 7)).person.name == "Zebulon"
    for _ in range(1_000):
        if b"Zebulon" in on_disk(store.path):
            await asyncio.sleep(0.01)
    assert b"Zebulon" not in on_disk(store.path)


async def test_a_scrub_that_a_crash_prevented_is_made_at_the_next_start(store, tmp_path):
    await members.enrol(store, GUILD, 7, "Zebulon", "zeb", 0)
    await store.write(lambda tx: erase(tx, GUILD, 7))
    for side in ("", "-wal"):
        (tmp_path / f"crashed.db{side}").write_bytes((tmp_path / f"omaha.db{side}").read_bytes())
    crashed = tmp_path / "crashed.db"
    assert b"Zebulon" in on_disk(crashed)
    async with open_store(crashed):
        assert b"Zebulon" not in on_disk(crashed)


async def test_a_scrub_that_fails_halfway_loses_no_row(store, monkeypatch, caplog):
    await enrol(store, 3)
    with monkeypatch.context() as patch:
        patch.setattr(scrub, "_REWRITE", scrub._REWRITE.replace("INSERT", "nonsense"))
        with store.scrub.afterwards():
            pass
        assert not await store.scrub.now()
    assert "Cannot clear" in caplog.text
    assert await everyone(store.read, GUILD) == [1, 2, 3]
    assert await store.scrub.now()


@pytest.mark.parametrize("damage", [(4, 2), (0, 99)], ids=["a row is hidden", "not a page"])
async def test_a_damaged_table_is_left_as_it_is_and_the_rest_is_scrubbed(tmp_path, caplog, damage):
    path = tmp_path / "omaha.db"
    async with open_store(path) as store:
        await enrol(store, 3)
    with closing(sqlite3.connect(path)) as db:
        (root,) = db.execute("SELECT rootpage FROM sqlite_schema WHERE name = 'members'").fetchone()
    raw, page = bytearray(path.read_bytes()), slice((root - 1) * 4096, root * 4096)
    raw[page.start + damage[0]] = damage[1]
    path.write_bytes(raw)

    user = 123_456_789_012_345_678
    async with open_store(path) as store:
        await store.write(lambda tx: moderation.ban(tx, GUILD, user, None))
        with store.scrub.afterwards():
            await store.write(lambda tx: moderation.unban(tx, GUILD, user, 0))
        assert not await store.scrub.now()
        assert traces(path, [(GUILD, user)]) == []
    assert "members is damaged" in caplog.text
    assert path.read_bytes()[page] == raw[page]


@pytest.mark.parametrize(
    ("name", "at", "reason", "left"),
    [
        ("Zoë", 5, "with ZOË's help, says @zed.99", "with [deleted]'s help, says @[deleted]"),
        ("Al", 5, "Al stalled Alan and Alç", "[deleted] stalled Alan and Alç"),
        ("(.*)  x", 5, "ask (.*) x or y x", "ask [deleted] or y x"),
        ("田中", 5, "田中さんと共謀", "[deleted]さんと共謀"),
        ("cheating", 1, "cheating", "cheating"),
    ],
)
async def test_a_name_goes_from_the_cases_of_others_since_its_wallet_opened(
    store, name, at, reason, left
):
    host = (await members.enrol(store, GUILD, 1, "Host", "host", 0)).person
    await members.enrol(store, GUILD, 7, name, "zed.99", 2)
    await store.write(lambda tx: moderation.record(tx, GUILD, Case(at, "ban", host, reason=reason)))
    await store.write(lambda tx: erase(tx, GUILD, 7))
    assert [case.reason for case in await moderation.cases(store.read, GUILD, 9)] == [left]


@pytest.mark.parametrize("batch", [1, 2, 5, 100])
async def test_the_pieces_of_a_dossier_make_one_indented_document(store, monkeypatch, batch):
    monkeypatch.setattr(personal_data, "_BATCH", batch)
    await enrol(store, 2)
    await record(store, *(steal(1, 2) for _ in range(5)))
    member = await members.enrol(store, GUILD, 1, 'A "b"\n]', "a", 0)
    await store.write(lambda tx: moderation.ban(tx, GUILD, 1, None))
    text = b"".join(
        [piece async for piece in personal_data.as_json(store.read, GUILD, 1, member, 0)]
    )
    found = json.loads(text)
    assert text == msgspec.json.format(msgspec.json.encode(found))
    assert (found["name"], found["ban"], found["cases"]) == ('A "b"\n]', {"until": None}, [])
    assert [result["net"] for result in found["standings"]["results"]] == [100] * 5

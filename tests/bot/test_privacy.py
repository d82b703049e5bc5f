import gzip
import json
import sqlite3

from data.people import servers
from data.store import scrub
from tests.club import answers, club, text_of
from tests.data.results import on_disk


def dump(c):
    db = sqlite3.connect(f"{c.store.path.as_uri()}?mode=ro", uri=True)
    try:
        return "\n".join(db.iterdump())
    finally:
        db.close()


async def delete(c, who):
    return await c.press(who, "Delete my data", await c.slash(who, "privacy delete"))


async def assert_scrubbed(c, who):
    await c.env.advance_time(scrub.DELAY)
    raw = on_disk(c.store.path)
    assert b"zebulon" not in raw.lower()
    assert b"%d" % who.id not in raw and who.id.to_bytes(8) not in raw


async def test_looking_stores_nothing(tmp_path):
    async with club(tmp_path) as c:
        ann = c.person("Ann")
        for command in ("privacy show", "privacy export", "privacy delete"):
            assert all(m.flags.ephemeral for m in answers(await c.slash(ann, command)))
        assert str(ann.id) not in dump(c)


async def test_show_and_export_tell_what_is_kept(tmp_path):
    async with club(tmp_path) as c:
        ann, _ = await c.start("Ann", "Bob")
        await c.check_down()
        assert "1 hand," in text_of(await c.slash(ann, "privacy show"))
        export = await c.slash(ann, "privacy export")
        raw = await answers(export)[0].attachments[0].read()
        data = json.loads(raw)
        assert (data["user"], data["name"], data["wallet"]) == (str(ann.id), "Ann", 9_000)
        assert [t["chips"] for t in data["transfers"]] == [10_000, -1_000]
        assert b"Bob" not in raw
        hands = await c.press(ann, "Send my hands", export)
        assert answers(hands)[0].attachments[0].filename.endswith(".phhs")


async def test_an_export_is_compressed_to_fit_and_refused_if_it_still_does_not(
    tmp_path, monkeypatch
):
    async with club(tmp_path) as c:
        ann, _ = await c.start("Ann", "Bob")
        await c.check_down()
        plain = await answers(await c.slash(ann, "privacy export"))[0].attachments[0].read()
        monkeypatch.setattr("bot.house.privacy.FILE_BYTES", len(plain) // 3)
        (file,) = answers(await c.slash(ann, "privacy export"))[0].attachments
        assert (file.filename, gzip.decompress(await file.read())) == ("omaha-data.json.gz", plain)
        monkeypatch.setattr("bot.house.privacy.FILE_BYTES", 50)
        assert "too large" in text_of(await c.slash(ann, "privacy export"))


async def test_deleting_mid_hand_leaves_no_id_or_name_and_other_results_stand(tmp_path):
    async with club(tmp_path) as c:
        host = c.person("Host", host=True)
        zed, bob, _ = await c.start("Zebulon", "Bob", "Cy")
        await c.check_down()
        await c.slash(host, "host grant", player=zed, chips="5", reason="for Zebulon")
        await c.slash(host, "host grant", player=bob, chips="5", reason=f"owed by <@{zed.id}>")
        await c.slash(host, "host grant", player=bob, chips="5", reason="beat zebulon twice")
        await c.tick()
        before = text_of(await c.slash(bob, "stats"))
        await delete(c, zed)
        assert text_of(await c.slash(bob, "stats")) == before
        for _ in range(2):
            assert str(zed.id) not in dump(c)
            assert "zebulon" not in dump(c).lower()
            await c.check_down()
        assert len(c.view().seats) == 2
        assert "Deleted player" in text_of(await c.slash(bob, "hand show", number=1))
        assert "Zebulon" not in text_of(await c.slash(bob, "leaderboard"))
        assert "no wallet" in text_of(await c.slash(zed, "privacy show"))
        assert "beat [deleted] twice" in dump(c)
        await assert_scrubbed(c, zed)


async def test_somebody_who_has_left_is_deleted_from_the_tables_last_hand(tmp_path):
    async with club(tmp_path) as c:
        zed, _ = await c.start("Zebulon", "Bob")
        await c.check_down()
        await c.slash(zed, "poker leave")
        await delete(c, zed)
        assert str(zed.id) not in dump(c)
        assert "Zebulon" not in text_of(c.table_message())
        await assert_scrubbed(c, zed)


async def test_somebody_who_only_opened_a_table_is_deleted_from_it(tmp_path):
    async with club(tmp_path) as c:
        await c.slash(zed := c.person("Zebulon"), "poker open")
        assert "Your id is removed" in text_of(await c.slash(zed, "privacy delete"))
        await assert_scrubbed(c, zed)


async def test_a_ban_outlives_deletion(tmp_path):
    async with club(tmp_path) as c:
        host, ann = c.person("Host", host=True), c.person("Ann")
        await c.slash(host, "poker open")
        await c.slash(ann, "balance")
        await c.slash(host, "host ban", player=ann)
        await delete(c, ann)
        assert "banned" in text_of(await c.slash(ann, "poker join"))
        assert dump(c).count(str(ann.id)) == 1
        await c.slash(host, "host unban", player=ann)
        assert "You sit down" in text_of(await c.slash(ann, "poker join"))


async def test_a_server_is_purged_only_long_after_removal_and_never_for_an_outage(tmp_path):
    async with club(tmp_path) as c:
        guilds = {name: c.env.create_guild(name) for name in ("removed", "returned", "down")}
        for guild in guilds.values():
            channel, ann = guild.create_text_channel("poker"), c.person("Ann", guild=guild)
            await c.slash(ann, "poker open", channel)
            await c.slash(ann, "poker join", channel)
        for name, guild in guilds.items():
            c.take_away(guild, outage=name == "down")
        await c.env.advance_time(servers.PURGE_AFTER - 86_400)
        assert len(await servers.removals(c.store.read)) == 3
        c.give_back(guilds["returned"])
        await c.env.advance_time(2 * 86_400)
        assert set(await servers.removals(c.store.read)) == {
            guilds["returned"].id,
            guilds["down"].id,
        }
        assert str(guilds["removed"].id) not in dump(c)
        assert c.dealer.games.in_server(guilds["removed"].id) == []


async def test_a_person_who_leaves_the_server_strands_no_chips(tmp_path):
    async with club(tmp_path) as c:
        ann, bob = await c.start("Ann", "Bob")
        c.guild.remove_member(ann)
        await c.env.advance_time(2 * 3_600)
        assert (await c.member(ann)).wallet + (await c.member(bob)).wallet == 20_000

"""Who may look at a hand, and how the hand that is meant is found."""

import sqlite3
from contextlib import closing

import discord
import pytest

from data.games import recovery
from data.results import hand_index
from data.store.opening import open_store
from tests.club import club, text_of
from tests.fixtures.test_stored import DUMPS, load
from tests.night import GUILD

CLOSED = "is only for its players"
PUBLIC_THREAD, PRIVATE_THREAD = 11, 12


def hidden_from(c, who):
    barred = {who: discord.PermissionOverwrite(view_channel=False)}
    return c.guild.create_text_channel("back-room", overwrites=barred)


async def thread_in(c, parent, kind):
    made = c.env.backend.create_thread(parent.id, "Game", c.env.bot.user.id, type=kind)
    await c.env.settle()
    return next(thread for thread in parent.threads if thread.id == made.id)


async def play(c, where=None):
    players = await c.start("Ann", "Bob", where=where)
    await c.press(c.actor(where), "Fold", where=where)
    return players


async def show(c, who, where=None, **options):
    return text_of(await c.slash(who, "hand show", where, **options))


async def test_a_hand_in_a_hidden_channel_is_for_players_hosts_and_those_who_see_it(tmp_path):
    async with club(tmp_path) as c:
        outsider, insider, host = c.person("Di"), c.person("Ed"), c.person("Hal", host=True)
        room = hidden_from(c, outsider)
        ann, _ = await c.start("Ann", "Bob", where=room)
        seal = c.view(room).hand.commitment
        assert CLOSED in await show(c, outsider, number=1)
        assert "still being played" in await show(c, insider, number=1)
        await c.press(c.actor(room), "Fold", where=room)

        for options in ({"number": 1}, {"seal": seal}):
            assert CLOSED in text_of(await c.slash(outsider, "hand verify", **options))
        assert CLOSED in await show(c, outsider, number=1)
        assert "no finished hands" in await show(c, outsider)
        for viewer in (ann, insider, host):
            assert "Before the flop" in await show(c, viewer)

        shown = await c.slash(insider, "hand show")
        await c.slash(host, "host close", room)
        c.env.backend.delete_channel(room.id)
        await c.env.settle()
        assert CLOSED in text_of(await c.press(insider, "Check the deal", shown))
        for viewer in (ann, host):
            assert "Before the flop" in await show(c, viewer, number=1)


async def test_the_default_is_the_last_hand_that_is_open_to_the_caller(tmp_path):
    async with club(tmp_path) as c:
        outsider = c.person("Di")
        await play(c)
        await play(c, hidden_from(c, outsider))
        assert "Hand #1 " in await show(c, outsider)
        assert "Hand #1 " not in await show(c, c.person("Ed"))


async def test_an_archived_thread_is_as_open_as_its_channel(tmp_path):
    async with club(tmp_path) as c:
        outsider, insider = c.person("Di"), c.person("Ed")
        thread = await thread_in(c, hidden_from(c, outsider), PUBLIC_THREAD)
        await play(c, thread)
        await c.slash(c.person("Hal", host=True), "host close", thread)
        await c.env.bot.get_channel(thread.id).edit(archived=True)
        await c.env.settle()
        assert c.env.bot.get_channel(thread.id) is None
        for _ in range(3):
            assert "Before the flop" in await show(c, insider, number=1)
            assert CLOSED in await show(c, outsider, number=1)
        asked = [r for r in c.env.http_requests if r.method == "GET" and str(thread.id) in r.path]
        assert len(asked) <= 2  # A minute may have ended in between.


async def test_a_hand_in_a_private_thread_is_for_its_members(tmp_path):
    async with club(tmp_path) as c:
        thread = await thread_in(c, c.channel, PRIVATE_THREAD)
        *players, member = (c.person(name) for name in ("Ann", "Bob", "Cy"))
        for person in (*players, member):
            c.env.backend.add_thread_member(thread.id, person.id)
        await c.slash(players[0], "poker open", thread)
        for player in players:
            await c.slash(player, "poker join", thread)
        await c.tick(thread)
        await c.press(c.actor(thread), "Fold", where=thread)
        assert CLOSED in await show(c, c.person("Di"), number=1)
        assert "Before the flop" in await show(c, member, number=1)


async def test_a_hand_whose_channel_is_not_known_is_for_players_and_hosts(tmp_path):
    async with club(tmp_path) as c:
        ann, _ = await play(c)
        await c.store.write(lambda tx: tx.run("UPDATE hands SET channel_id = NULL"))
        assert CLOSED in await show(c, c.person("Di"), number=1)
        for viewer in (ann, c.person("Hal", host=True)):
            assert "Before the flop" in await show(c, viewer, number=1)


async def test_a_seal_finds_its_hand(tmp_path):
    async with club(tmp_path) as c:
        ann, _ = await play(c)
        first = c.view().hand.commitment
        await c.tick()
        second = c.view().hand.commitment

        async def verify(**options):
            return text_of(await c.slash(ann, "hand verify", **options))

        assert "#2 is still being played" in await verify(seal=second)
        await c.press(c.actor(), "Fold")
        for seal in (first, first[:32].upper()):
            words = await verify(seal=seal)
            assert "Hand #1 " in words and "The seal is the one you gave" in words
        assert "No hand on this server" in await verify(seal=first[:8] + second[8:])
        assert "another deck" in await verify(seal=first, number=2)


@pytest.mark.parametrize("dump", DUMPS, ids=lambda dump: dump.stem)
async def test_older_hands_get_their_channels_and_are_found_by_seal(tmp_path, dump):
    load(dump, tmp_path)
    with closing(sqlite3.connect(tmp_path / "omaha.db")) as db:
        sql = "SELECT number, game_id, json_extract(record, '$.commitment') FROM hands"
        *stored, (damaged, _, _) = db.execute(sql).fetchall()
        db.execute("UPDATE hands SET record = CAST(x'7bff' AS TEXT) WHERE number = ?", (damaged,))
        db.commit()
    async with open_store(tmp_path / "omaha.db") as store:
        homes = [await recovery.home(store.read, GUILD, game) for _, game, _ in stored]
        assert len(set(homes) - {None}) > 1
        for (number, _, seal), home in zip(stored, homes, strict=True):
            assert await hand_index.sealed(store.read, GUILD, seal) == number
            if home:
                assert (await hand_index.access(store.read, GUILD, number, None)).channel == home

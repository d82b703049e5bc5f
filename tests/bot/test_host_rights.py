"""Who may act as a host and on whom, and what an act may store."""

import discord
import pytest

from tests.bot.test_hosts import cases, public, wallet
from tests.bot.test_privacy import dump
from tests.club import club, text_of

ACTS = {
    "host ban": {},
    "host kick": {},
    "host unban": {},
    "host strike": {"undo": True},
    "host grant": {"chips": "5"},
    "host revoke": {"chips": "5"},
}


async def staff(c):
    owner, role = c.person("Owner", host=True), c.guild.create_role("Floor")
    await c.slash(owner, "host settings", host_role=role)
    return owner, c.person("Floor", roles=[role]), role


async def test_a_ban_ends_the_rights_of_a_host_by_role_while_it_lasts(tmp_path):
    async with club(tmp_path) as c:
        owner, floor, _ = await staff(c)
        await c.slash(owner, "host ban", player=floor, duration="1h")
        for command, options in [
            ("host grantall", {"chips": "5"}),
            ("host unban", {"player": floor}),
            ("host ban", {"player": owner}),
            ("season start", {}),
            ("host log", {}),
        ]:
            assert "cannot act as a host" in text_of(await c.slash(floor, command, **options))
        assert [case.act for case in await cases(c)] == ["settings", "ban"]
        await c.env.advance_time(3_601)
        assert "has begun" in text_of(await c.slash(floor, "season start"))


async def test_only_manage_server_acts_on_a_host(tmp_path):
    async with club(tmp_path) as c:
        owner, floor, role = await staff(c)
        peer = c.person("Peer", roles=[role])
        for target in (owner, peer, floor):
            for command, options in ACTS.items():
                answer = await c.slash(floor, command, player=target, **options)
                assert "is a host" in text_of(answer), command
        assert len(await cases(c)) == 1
        assert "is banned" in text_of(await c.slash(floor, "host ban", player=c.person("Ann")))
        assert "is banned" in text_of(await c.slash(owner, "host ban", player=peer))


async def test_a_ban_closes_the_tables_where_nobody_else_sits(tmp_path):
    async with club(tmp_path) as c:
        rogue, *_ = await c.start("Rogue", "Bob", "Cy")
        empty, alone = (c.guild.create_text_channel(name) for name in ("empty", "alone"))
        for room in (empty, alone):
            await c.slash(rogue, "poker open", room, clock="24h")
        await c.slash(rogue, "poker join", alone)
        answer = await c.slash(c.person("Host", host=True), "host ban", player=rogue)
        assert "2 empty tables" in text_of(answer) and "Case 1 · ban" in public(empty)
        assert c.ref(empty) is None and c.ref(alone) is None and not c.view().closing


@pytest.mark.parametrize("played", [True, False])
async def test_an_act_on_somebody_with_no_data_stores_none(tmp_path, played):
    async with club(tmp_path) as c:
        host, zed = c.person("Host", host=True), c.person("Zebulon")
        log = c.guild.create_text_channel("log")
        await c.slash(host, "host settings", log_channel=log)
        await c.slash(host, "season start")
        if played:
            await c.slash(zed, "balance")
            await c.press(zed, "Delete", await c.slash(zed, "privacy delete"))
        for command in ("host grant", "host revoke"):
            assert "no wallet" in text_of(await c.slash(host, command, player=zed, chips="5"))
        struck = text_of(await c.slash(host, "host strike", player=zed))
        assert ("is struck" if played else "no results") in struck
        await c.slash(host, "host ban", player=zed, reason=f"zebulon, <@{zed.id}>, spams")

        assert "banned" in text_of(await c.slash(zed, "poker open"))
        assert f"ban** <@{zed.id}>" in public(log)
        for options in ({}, {"player": zed}):
            shown = text_of(await c.slash(host, "host log", **options))
            assert f"ban** <@{zed.id}>" in shown and "spams" in shown
        assert "zebulon" not in dump(c).lower() and dump(c).count(str(zed.id)) == 1
        await c.slash(host, "host unban", player=zed)
        assert str(zed.id) not in dump(c) and await c.member(zed) is None and not c.dms(zed)


async def test_a_table_in_an_archived_thread_can_be_named(tmp_path):
    async with club(tmp_path) as c:
        host = c.person("Host", host=True)
        thread = new_thread(c, host, discord.ChannelType.public_thread)
        ann, bob = await c.start("Ann", "Bob", where=thread)
        await forget(c, thread)
        for act in ("pause", "resume", "void", "close"):
            assert "(Case" in text_of(await c.slash(host, f"host {act}", table=thread))
        assert c.ref(thread) is None and await wallet(c, ann) == await wallet(c, bob) == 10_000


def new_thread(c, maker, kind):
    c.env.backend.create_thread(c.channel.id, "Thread", maker.id, type=kind.value)
    return c.channel.threads[-1]


async def forget(c, thread):
    """Leave it out of discord.py's cache, as is one that is archived or hidden from the bot."""
    await c.env.settle()
    c.env.bot.get_guild(c.guild.id)._remove_thread(discord.Object(thread.id))


async def test_nothing_opens_where_the_bot_is_known_to_be_missing(tmp_path):
    async with club(tmp_path) as c:
        host = c.person("Host", host=True)
        as_invited = {c.guild.default_role: discord.PermissionOverwrite(manage_threads=False)}
        c.channel = c.guild.create_text_channel("club", overwrites=as_invited)
        thread = new_thread(c, host, discord.ChannelType.private_thread)
        await forget(c, thread)
        assert "not in this private thread" in text_of(await c.slash(host, "poker open", thread))
        c.take_away(c.guild)
        await c.env.settle()
        assert "without me" in text_of(await c.slash(host, "poker open"))
        assert "without me" in text_of(await c.slash(host, "tournament create", name="Cup"))
        assert not list(c.dealer.games)

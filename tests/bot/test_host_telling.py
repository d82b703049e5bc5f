"""Whoever a host's act touches hears of it, and the host hears of what Discord refused."""

import discord
import pytest

from tests.bot.test_host_questions import cup, heard, lobby
from tests.bot.test_hosts import public
from tests.club import club, text_of


def refuse_posts(c, channel):
    path = f"/channels/{channel.id}/messages"
    c.env.inject_error("POST", path, status=403, code=50013, times=100)


async def test_the_player_hears_of_each_act_on_them(tmp_path):
    async with club(tmp_path) as c:
        host, ann = c.person("Host", host=True), c.person("Ann")
        await c.slash(ann, "balance")
        await c.slash(host, "season start")
        for command, options, words in [
            ("grant", {"chips": "500", "reason": "prize"}, "500 chips. Your wallet holds 10,500"),
            ("revoke", {"chips": "200"}, "taken 200 chips"),
            ("strike", {"reason": "for the log"}, "struck you"),
            ("strike", {"undo": True}, "put you back"),
            ("ban", {"duration": "2h"}, "banned you"),
            ("unban", {}, "lifted your ban"),
        ]:
            await c.slash(host, f"host {command}", player=ann, **options)
            assert words in text_of(c.dms(ann)[-1])
        assert "prize" in heard(c, ann) and "for the log" not in heard(c, ann)
        await c.slash(host, "host grantall", chips="5")
        assert "5 chips each to 2 wallets" in public(c.channel)


async def test_without_dms_the_player_is_mentioned_where_they_can_see_it(tmp_path):
    async with club(tmp_path) as c:
        host, ann = c.person("Host", host=True), c.person("Ann")
        floor = c.guild.create_role("Floor")
        c.env.backend.add_member_role(c.guild.id, host.id, floor.id)
        overwrites = {
            c.guild.default_role: discord.PermissionOverwrite(view_channel=False),
            floor: discord.PermissionOverwrite(view_channel=True),
        }
        office = c.guild.create_text_channel("office", overwrites=overwrites)
        await c.slash(ann, "poker open")
        await c.press(ann, "Stop DMs", await c.slash(ann, "poker join"))
        await c.slash(host, "host grant", office, player=ann, chips="500")
        assert "given you 500" in public(c.channel) and not c.dms(ann)
        await c.slash(ann, "poker close")
        reply = await c.slash(host, "host grant", office, player=ann, chips="500")
        assert "not told" in text_of(reply)


@pytest.mark.parametrize("closed", [False, True])
async def test_the_host_hears_when_no_dm_reaches_a_player_who_cannot_see(tmp_path, closed):
    async with club(tmp_path) as c:
        host, ann = c.person("Host", host=True), c.person("Ann")
        await c.slash(ann, "balance")
        hidden = {ann: discord.PermissionOverwrite(view_channel=False)}
        office = c.guild.create_text_channel("office", overwrites=hidden)
        if closed:
            path = f"/channels/{ann.user.dm_channel.id}/messages"
            c.env.inject_error("POST", path, status=403, code=50007, times=100)
        for _ in range(2):
            reply = await c.slash(host, "host revoke", office, player=ann, chips="900")
            assert ("not told" in text_of(reply)) == closed
        await c.env.advance_time(60)
        assert len(c.dms(ann)) == (0 if closed else 2) and "taken" not in public(office)


@pytest.mark.parametrize("fate", ["deleted", "refused"])
async def test_the_next_act_says_that_the_log_channel_is_lost(tmp_path, fate):
    async with club(tmp_path) as c:
        host, log = c.person("Host", host=True), c.guild.create_text_channel("log")
        assert "⚠️" not in text_of(await c.slash(host, "host settings", log_channel=log))
        if fate == "deleted":
            c.env.backend.delete_channel(log.id)
        else:
            refuse_posts(c, log)
        reply = text_of(await c.slash(host, "season start"))
        assert "has begun" in reply and "log channel did not get" in reply and str(log.id) in reply
        assert "⚠️" not in text_of(await c.slash(host, "host settings", clear="log channel"))


async def test_the_log_channel_hears_that_it_is_turned_off(tmp_path):
    async with club(tmp_path) as c:
        host, log = c.person("Host", host=True), c.guild.create_text_channel("log")
        await c.slash(host, "host settings", log_channel=log)
        await c.slash(host, "host settings", clear="log channel")
        assert "Log channel: none" in public(log)


async def test_a_podium_or_a_lobby_that_is_refused_reaches_the_host(tmp_path):
    async with club(tmp_path) as c:
        host = c.person("Host", host=True)
        await c.slash(host, "season start")
        refuse_posts(c, c.channel)
        cause = f"I can't post in <#{c.channel.id}>"
        reply = text_of(await c.slash(host, "season end"))
        assert cause in reply and "The season is over" in reply
        assert cause in text_of(await c.slash(host, "tournament create", name="Cup"))


async def test_resume_says_when_the_tournament_starts(tmp_path):
    async with club(tmp_path) as c:
        host = c.person("Host", host=True)
        await cup(c, host, "Ann", "Bob", started=False, start="in 30m")
        await c.slash(host, "tournament pause")
        assert "starts <t:" in text_of(await c.slash(host, "tournament resume"))
        await c.slash(host, "tournament pause")
        await c.env.advance_time(3 * 3_600)
        reply = text_of(await c.slash(host, "tournament resume"))
        await c.env.advance_time(10)
        assert "starts now" in reply and lobby(c).started


async def test_after_a_reset_nothing_says_that_stacks_went_back(tmp_path):
    async with club(tmp_path) as c:
        host = c.person("Host", host=True)
        await c.slash(host, "season start")
        await c.start("Ann", "Bob")
        await c.press(host, "End", await c.slash(host, "season end", reset_wallets=True))
        reply = await c.slash(host, "host void")
        assert c.ref() is None and "Results" in public(c.channel)
        assert "back in" not in public(c.channel) + text_of(reply)


async def test_a_kick_after_a_reset_does_not_say_that_chips_are_cashed_out(tmp_path):
    async with club(tmp_path) as c:
        host, other = c.person("Host", host=True), c.guild.create_text_channel("other")
        await c.slash(host, "season start")
        await c.start("Ann", "Bob", "Cy")
        await c.press(host, "End", await c.slash(host, "season end", reset_wallets=True))
        await c.slash(player := c.actor(), "poker open", other)
        await c.slash(player, "poker join", other)
        asked = await c.slash(host, "host kick", player=player)
        done = await c.press(host, "All of them", asked)
        for words in (text_of(asked), text_of(done), heard(c, player)):
            (old,) = (line for line in words.splitlines() if f"<#{c.channel.id}>:" in line)
            assert "do not carry over" in old and words.count("cashed out") == 1

import asyncio

import aiohttp
import discord
import pytest

from tests.standin import StandIn


async def test_injected_answers(rig):
    rig.discord.inject("POST", "/channels/*", status=429, retry_after=0.01)
    rig.discord.inject("POST", "/channels/*", status=503, delay=0.01)
    with pytest.raises(discord.DiscordServerError):
        await rig.outlet.send("Refused")
    await rig.outlet.send("Sent")
    assert [sent.status for sent in rig.discord.requests[-3:]] == [429, 503, 200]


async def test_rate_limits_and_a_rejected_token():
    async with StandIn(rate_limits=True) as standin, aiohttp.ClientSession() as http:
        standin.now = lambda: 0
        guild = standin.add_guild()
        headers = {"Authorization": f"Bot {standin.token}"}

        async def send(channel):
            url = f"{standin.api_url}/channels/{channel.id}/messages"
            async with http.post(url, json={"content": "Hand"}, headers=headers) as answer:
                return answer.status, answer.headers.get("X-RateLimit-Scope")

        busy = guild.add_channel()
        assert [await send(busy) for _ in range(6)] == [(200, None)] * 5 + [(429, "user")]
        spread = [await send(guild.add_channel()) for _ in range(45)]
        assert spread == [(200, None)] * 44 + [(429, "global")]
        standin.now = lambda: 5
        assert await send(busy) == (200, None)
        standin.reset_token()
        assert await send(busy) == (401, None)


async def test_a_resume_replays_and_an_invalid_session_loses(rig):
    gateway = rig.discord.gateway
    gateway.drop(0, hold=True)
    replayed = rig.ann.slash(rig.channel, "deal")
    gateway.restore()
    assert (await replayed).kind == "message"
    gateway.ask_to_reconnect(0)
    await rig.ann.slash(rig.channel, "deal")
    assert (gateway.logins, gateway.resumes) == (2, 2)

    gateway.invalidate(0)
    lost = rig.ann.slash(rig.channel, "deal")
    await rig.discord.until(lambda: gateway.connected(0))
    await rig.ann.slash(rig.channel, "deal")
    assert lost.kind is None
    assert (await rig.bot.http.get_bot_gateway())[2]["remaining"] == 997


async def test_a_server_joins_its_shard_goes_down_and_removes_the_bot(rig):
    async def event(name):
        return await asyncio.wait_for(rig.bot.wait_for(name), 10)

    guild = rig.discord.add_guild()
    channel, cy = guild.add_channel(), guild.add_member("Cy")
    assert [session.sequence for session in rig.discord.gateway.connected(1)] == [3]
    await cy.slash(channel, "deal")
    guild.begin_outage()
    assert (await event("guild_unavailable")).shard_id == 1
    guild.end_outage()
    await rig.discord.until(lambda: not rig.bot.get_guild(guild.id).unavailable)
    guild.remove_bot()
    assert (await event("guild_remove")).id == guild.id

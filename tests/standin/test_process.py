import signal

import pytest

from tests.standin import BARE_BOT, BotProcess, StandIn


async def test_a_button_outlives_a_killed_process(tmp_path):
    async with StandIn(records=False) as discord:
        guild = discord.add_guild()
        channel, ann = guild.add_channel(), guild.add_member("Ann")
        async with BotProcess(discord, tmp_path / "db", program=BARE_BOT) as bot:
            message = await ann.slash(channel, "deal").reply()
            assert (await ann.press(message, "Call")).kind == "update"
            assert bot.cpu_seconds > 0 and bot.rss_bytes > 10_000_000
            assert await bot.kill() == -signal.SIGKILL
            lost = ann.press(message, "Call")
            await bot.start()
            await ann.press(message, "Call")
            assert (message.content, lost.kind, discord.gateway.logins) == ("Presses: 2", None, 2)
            discord.reset_token()
            assert await bot.wait() == 1
            assert "4004" in bot.output
        assert not discord.requests
        assert discord.counts["POST", "/interactions/{interaction}/{token}/callback", 200] == 3


async def test_a_process_is_not_started_without_a_loopback_address(tmp_path):
    async with StandIn() as discord:
        bot = BotProcess(discord, tmp_path / "db", program=("-c", ""), env={"OMAHA_API_URL": ""})
        with pytest.raises(ValueError, match="OMAHA_API_URL must be on"):
            await bot.spawn()
        assert not bot.running

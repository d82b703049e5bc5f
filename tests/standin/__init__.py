"""A stand-in for Discord on loopback, which drives a real bot process.

    async with StandIn() as discord, BotProcess(discord, folder / "omaha.db") as bot:
        guild = discord.add_guild()
        channel = guild.add_channel()
        ann = guild.add_member("Ann", manage_guild=True)
        answer = await ann.slash(channel, "poker join", chips="500")
        hand = await channel.until(lambda: channel.with_button("Fold"))
        await ann.press(hand, "Fold")
        await bot.kill()
        await bot.start()

It follows Discord's documentation and has never been compared with the live service.
"""

from tests.standin.errors import Impossible, Unanswered
from tests.standin.process import BARE_BOT, BotProcess
from tests.standin.server import StandIn

__all__ = ["BARE_BOT", "BotProcess", "Impossible", "StandIn", "Unanswered"]

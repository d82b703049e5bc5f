"""The least a discord.py bot can do for a press, for testing the stand-in itself.

`/deal` posts a message with a button, and each press is answered with the updated message.
"""

import os

import discord
import yarl
from discord import app_commands
from discord.gateway import DiscordWebSocket


def table(presses):
    view = discord.ui.View()
    view.add_item(discord.ui.Button(label="Call", custom_id=str(presses)))
    view.stop()
    return {"content": f"Presses: {presses}", "view": view}


@app_commands.command(description="Post a button")
async def deal(interaction):
    await interaction.response.send_message(**table(0))


class BareBot(discord.AutoShardedClient):
    def __init__(self):
        super().__init__(intents=discord.Intents(guilds=True), max_messages=None)
        self.tree = app_commands.CommandTree(self)
        self.tree.add_command(deal)

    async def setup_hook(self):
        await self.tree.sync()

    async def before_identify_hook(self, shard_id, *, initial=False):
        """The stand-in needs no five seconds between logins."""

    async def on_interaction(self, interaction):
        if interaction.type is discord.InteractionType.component:
            await interaction.response.edit_message(**table(int(interaction.data["custom_id"]) + 1))


if __name__ == "__main__":
    discord.http.Route.BASE = os.environ["OMAHA_API_URL"]
    DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(os.environ["OMAHA_GATEWAY_URL"])
    BareBot().run(os.environ["DISCORD_TOKEN"])

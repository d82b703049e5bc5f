"""A bare discord.py bot that sends a table's messages with no rules, storage or pictures.

A hand is 13 presses, each answered with the updated message. Each deal costs a new message, an
edit of the old one, six DMs and six private panels; each street, an edit of the live panels.
"""

import asyncio
import os

import discord
import yarl
from discord import app_commands
from discord.gateway import DiscordWebSocket

LABELS = ["Call 10", "Raise to 20", "Pot 35", "Raise…", "My cards", "Join", "More…", "Fold"]
PRESSES = 13
PANELS_AFTER = {6: 3, 9: 2, 11: 2}


def layout(labels):
    view = discord.ui.View(timeout=None)
    for label in labels:
        view.add_item(discord.ui.Button(label=label, custom_id=label))
    view.stop()
    return view


class Table:
    def __init__(self, client, channel):
        self.client, self.channel = client, channel
        self.hooks, self.panels, self.presses, self.last = {}, [], 0, None

    def message(self):
        users = list(self.hooks)
        lines = [f"**Player {user}** · 1,000 · calls 10" for user in users]
        embed = discord.Embed(title="Hand", description="\n".join(lines))
        content = f"<@{users[self.presses % 6]}> to act {self.presses}"
        return {"content": content, "embed": embed, "view": layout(LABELS)}

    async def deal(self):
        self.presses = 0
        if self.last:
            await self.last.edit_original_response(view=None)
        await self.channel.send(**self.message())
        self.panels = []
        for user, hook in list(self.hooks.items()):
            if user not in DMS:
                DMS[user] = (await self.client.create_dm(discord.Object(user))).id
            await self.client.get_partial_messageable(DMS[user]).send("A♠ K♥ 7♦ 2♣")
            panel = await hook.send("A♠ K♥ 7♦ 2♣", view=layout(LABELS[:3]), ephemeral=True)
            self.panels.append((hook, panel.id))

    async def press(self, interaction):
        self.presses += 1
        self.hooks[interaction.user.id], self.last = interaction.followup, interaction
        if self.presses == PRESSES:
            await interaction.response.edit_message(content="Over", view=layout(LABELS[4:7]))
            await asyncio.sleep(8)
            await self.deal()
            return
        await interaction.response.edit_message(**self.message())
        for hook, panel in self.panels[: PANELS_AFTER.get(self.presses, 0)]:
            await hook.edit_message(panel, content="A♠ K♥ 7♦ 2♣ pair", view=layout(LABELS[:3]))


TABLES, DMS = {}, {}
poker = app_commands.Group(name="poker", description="Tables")


@poker.command(name="open", description="Open a table")
async def open_table(interaction, seats: int):
    TABLES[interaction.channel_id] = Table(interaction.client, interaction.channel)
    await interaction.response.send_message("Open.", ephemeral=True)


@poker.command(description="Sit down")
async def join(interaction):
    table = TABLES[interaction.channel_id]
    table.hooks[interaction.user.id] = interaction.followup
    full = len(table.hooks) == 6
    await interaction.response.send_message("Seated.", ephemeral=True)
    if full:
        await table.deal()


class FloorBot(discord.AutoShardedClient):
    def __init__(self):
        super().__init__(intents=discord.Intents(guilds=True), max_messages=None)
        self.tree = app_commands.CommandTree(self)
        self.tree.add_command(poker)

    async def setup_hook(self):
        await self.tree.sync()

    async def on_interaction(self, interaction):
        if interaction.type is discord.InteractionType.component:
            await TABLES[interaction.channel_id].press(interaction)


if __name__ == "__main__":
    discord.http.Route.BASE = os.environ["OMAHA_API_URL"]
    DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(os.environ["OMAHA_GATEWAY_URL"])
    FloorBot().run(os.environ["DISCORD_TOKEN"])

"""A bare discord.py bot that sends a table's messages with no rules, storage or pictures.

A hand is 13 presses, each answered with the updated message. Each deal costs an edit of that
message, six DMs and an edit of six private panels, of which the oldest is replaced once it is
worn; each street, an edit of the live panels.
"""

import asyncio
import os
import time

import discord
import yarl
from discord import app_commands
from discord.gateway import DiscordWebSocket

MOVES = ["Call 10", "Raise to 25", "Pot 35", "Fold"]
OTHERS = ["Raise…", "My cards", "More…"]
PRESSES = 13
PANELS_AFTER = {6: 3, 9: 2, 11: 2}
PAUSE, WORN = 7, 6 * 60
CARDS = "A♠ K♥ 7♦ 2♣"


def layout(controls):
    view = discord.ui.View(timeout=None)
    for label, control in controls.items():
        view.add_item(discord.ui.Button(label=label, custom_id=control))
    view.stop()
    return view


class Table:
    def __init__(self, client, channel):
        self.client, self.channel = client, channel
        self.hooks, self.panels, self.last = {}, {}, None
        self.hand = self.presses = 0

    def message(self):
        users, controls = list(self.hooks), {label: label for label in OTHERS}
        lines = [f"**Player {user}** 1,000 · calls 10" for user in users]
        if self.presses < PRESSES:
            lines.append(f"<@{users[self.presses % 6]}> to act")
            for number, label in enumerate(MOVES):
                controls[label] = f"act:0:0:{self.hand}:{self.presses}:{number}"
        return {"content": "\n".join(lines), "view": layout(controls)}

    async def deal(self):
        self.hand, self.presses = self.hand + 1, 0
        await (self.last.edit_original_response if self.last else self.channel.send)(
            **self.message()
        )
        for user, (hook, panel, sent) in list(self.panels.items())[:1]:
            if time.monotonic() - sent > WORN:
                del self.panels[user]
                await hook.delete_message(panel)
        for user, hook in list(self.hooks.items()):
            if user not in DMS:
                DMS[user] = (await self.client.create_dm(discord.Object(user))).id
            await self.client.get_partial_messageable(DMS[user]).send(CARDS)
            if user in self.panels:
                await self.redraw(user)
            else:
                panel = await hook.send(CARDS, ephemeral=True)
                self.panels[user] = hook, panel.id, time.monotonic()

    async def redraw(self, user):
        hook, panel, _ = self.panels[user]
        await hook.edit_message(panel, content=f"{CARDS} · a pair")

    async def press(self, interaction):
        self.presses += 1
        self.hooks[interaction.user.id], self.last = interaction.followup, interaction
        presses = self.presses
        await interaction.response.edit_message(**self.message())
        for user in list(self.panels)[: PANELS_AFTER.get(presses, 0)]:
            await self.redraw(user)
        if presses == PRESSES:
            await asyncio.sleep(PAUSE)
            await self.deal()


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

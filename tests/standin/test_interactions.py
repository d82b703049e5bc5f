import asyncio
from typing import Literal

import discord
import pytest
from discord import app_commands, ui

from tests.standin import Impossible, Unanswered
from tests.standin.bare_bot import table


async def refusal(call):
    with pytest.raises(discord.HTTPException) as caught:
        await call
    return caught.value.code


async def test_options_are_typed_resolved_and_completed(rig):
    hosts, seen = discord.Permissions(manage_guild=True), []
    poker = app_commands.Group(
        name="poker", description="Poker", guild_only=True, default_permissions=hosts
    )

    @poker.command(description="Join")
    async def join(
        interaction,
        chips: app_commands.Range[int, 1],
        name: str = "",
        game: Literal["hi", "hilo"] = "hi",
        who: discord.Member | None = None,
        role: discord.Role | None = None,
        channel: discord.Thread | None = None,
    ):
        seen.extend([chips, name, game, who.display_name, role.name, channel.name])
        await interaction.response.send_message(str(interaction.permissions.manage_guild))

    @join.autocomplete("name")
    async def complete(interaction, typed):
        return [app_commands.Choice(name=f"{typed}!", value=typed)]

    rig.bot.tree.add_command(poker)
    await rig.bot.tree.sync()
    things = {
        "who": rig.bob,
        "role": rig.guild.add_role("Host"),
        "channel": rig.channel.add_thread(),
    }
    answer = await rig.ann.slash(
        rig.channel, "poker join", chips="5", name=7, game="hilo", **things
    )
    assert seen == [5, "7", "hilo", "Bob", "Host", "thread"]
    assert answer.message.content == "True"
    completed = await rig.ann.autocomplete(rig.channel, "poker join", "name", "A")
    assert completed.choices == [{"name": "A!", "value": "A"}]
    for bad in ({}, {"chips": 0}, {"chips": "x"}, {"chips": 1, "game": "stud"}):
        with pytest.raises(Impossible):
            rig.ann.slash(rig.channel, "poker join", **bad)


async def test_an_answer_is_given_once_and_in_time_and_its_token_expires(rig):
    late = rig.ann.slash(rig.channel, "deal")
    rig.discord.skip(3.1)
    with pytest.raises(Unanswered):
        await late
    await rig.heard()
    await rig.discord.until(lambda: rig.discord.requests[-1].code == 10062)

    rig.ann.press(await rig.ann.slash(rig.channel, "deal").reply(), "Call")
    await rig.heard()
    press = await rig.heard()
    assert await refusal(press.followup.send("Early")) == 10015
    await press.response.defer()
    assert await refusal(discord.InteractionResponse(press).defer()) == 40060
    await press.edit_original_response(content="Edited")
    assert (
        (await press.original_response()).content == rig.channel.messages()[0].content == "Edited"
    )
    rig.discord.skip(15 * 60)
    assert await refusal(press.delete_original_response()) == 50027


@pytest.mark.parametrize("private", [True, False])
async def test_the_first_followup_takes_the_visibility_of_thinking(rig, private):
    await rig.outlet.send(**table(0))
    rig.ann.press(rig.channel.with_button("Call"), "Call")
    press = await rig.heard()
    await press.response.defer(thinking=True, ephemeral=private)
    await press.followup.send("First", ephemeral=not private)
    second = await press.followup.send("Second", ephemeral=True)

    def seen(member):
        return [message.content for message in rig.channel.messages(member)[1:]]

    assert seen(rig.ann) == ["First", "Second"]
    assert seen(rig.bob) == seen(None) == ([] if private else ["First"])
    assert await refusal(rig.outlet.get_partial_message(second.id).edit(content="x")) == 10008
    await second.delete()
    assert seen(rig.ann) == ["First"]


async def test_stale_and_simultaneous_presses_all_arrive(rig):
    sent = await rig.outlet.send(**table(0))
    message = rig.channel.with_button("Call")
    old = message.copy()
    await sent.edit(**table(1))
    presses = asyncio.gather(rig.ann.press(old, "Call"), rig.bob.press(message, "Call"))
    heard = [await rig.heard(), await rig.heard()]
    assert [press.data["custom_id"] for press in heard] == ["0", "1"]
    for press in heard:
        await press.response.edit_message(content=press.user.display_name)
    assert [press.kind for press in await presses] == ["update", "update"]
    assert (old.content, message.content) == ("Presses: 0", "Bob")


async def test_a_menu_opens_a_modal_that_updates_the_message(rig):
    class Raise(ui.Modal, title="Raise"):
        amount = ui.Label(text="Amount", component=ui.TextInput(max_length=3, id=5))
        note = ui.TextInput(label="Note", default="none")

        async def on_submit(self, interaction):
            await interaction.response.edit_message(content=f"{self.amount.component} {self.note}")

    menu = ui.Select(options=[discord.SelectOption(label="Other amount", value="other")])
    await rig.outlet.send(view=ui.View().add_item(menu))
    message = rig.channel.messages()[0]
    opener = rig.ann.select(message, "Other amount")
    picked = await rig.heard()
    assert picked.data["values"] == ["other"]
    await picked.response.send_modal(Raise())
    with pytest.raises(Impossible):
        rig.ann.submit(opener, Amount="1234")
    await rig.ann.submit(opener, Amount="50")
    assert message.content == "50 none"

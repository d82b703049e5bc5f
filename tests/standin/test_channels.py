import asyncio
import io

import aiohttp
import discord
import pytest
from discord import ui

from tests.standin.bare_bot import table
from tests.standin.test_interactions import refusal


def picture(name):
    return discord.File(io.BytesIO(b"\r\n--" + name.encode() + b"\r\n"), name, description="Alt")


async def test_an_edit_keeps_files_unless_it_lists_them(rig):
    sent = await rig.outlet.send(files=[picture("a.png"), picture("b.png")])
    await sent.edit(content="Flop")
    message = rig.channel.messages()[0]
    assert [file.filename for file in message.attachments] == ["a.png", "b.png"]
    await sent.edit(attachments=[sent.attachments[1], picture("c.png")])
    assert [file.data for file in message.attachments] == [b"\r\n--b.png\r\n", b"\r\n--c.png\r\n"]
    message.delete()
    assert await refusal(sent.edit(content="Turn")) == 10008


async def test_uploads_through_a_token_and_a_slow_answer_that_took_effect(rig):
    await rig.outlet.send(**table(0), file=picture("flop.png"))
    message = rig.channel.with_button("Call")
    rig.ann.press(message, "Call")
    press = await rig.heard()
    await press.response.edit_message(attachments=[picture("turn.png")])
    assert [(file.filename, file.description) for file in message.attachments] == [
        ("turn.png", "Alt")
    ]
    rig.discord.inject("PATCH", "/webhooks/*", delay=600, after=True)
    slow = asyncio.create_task(press.edit_original_response(attachments=[picture("river.png")]))
    await rig.channel.until(lambda: message.attachments[0].filename == "river.png")
    assert not slow.done() and not rig.discord.requests[-1].is_global
    slow.cancel()


async def test_only_allowed_mentions_of_a_new_message_ping(rig):
    only_ann = discord.AllowedMentions(everyone=False, users=[discord.Object(rig.ann.id)])
    text = f"{rig.bob.mention} {rig.ann.mention} @everyone"
    sent = await rig.outlet.send(text, allowed_mentions=only_ann)
    await sent.edit(content=text)
    message = rig.channel.messages()[0]
    assert (message.mentions, message.pings) == ([rig.bob.id, rig.ann.id], [rig.ann.mention])


async def test_size_limits(rig):
    def buttons(*labels):
        view = ui.View()
        for label in labels:
            view.add_item(ui.Button(label=label, custom_id=label))
        return view

    await rig.outlet.send("x" * 2000, view=buttons("x" * 80))
    for too_much in (
        {"content": "x" * 2001},
        {"embeds": [discord.Embed(description="x" * 3001)] * 2},
        {"embed": discord.Embed().add_field(name="x", value="x" * 1025)},
        {"view": buttons("x" * 81)},
        {"view": buttons("same", "same")},
        {"content": "x", "nonce": "n" * 26},
    ):
        assert await refusal(rig.outlet.send(**too_much)) == 50035
    assert len(rig.channel.messages()) == 1


async def test_permissions_threads_and_dms(rig):
    thread = await rig.outlet.create_thread(name="Table 1", type=discord.ChannelType.public_thread)
    sent = await thread.send("Hand")
    rig.channel.threads[0].archive()
    assert await refusal(sent.edit(content="Flop")) == 50083
    await thread.send("Revived")
    await sent.edit(content="Flop")
    await thread.edit(archived=True)
    rig.channel.threads[0].archive(locked=True)
    assert await refusal(thread.send("Locked")) == 160005

    rig.channel.deny("attach_files")
    assert await refusal(rig.outlet.send(file=picture("a.png"))) == 50013
    rig.ann.slash(rig.channel, "deal")
    heard = await rig.heard()
    assert not heard.app_permissions.attach_files and heard.app_permissions.embed_links
    assert heard.channel.permissions_for(heard.guild.me) == heard.app_permissions
    rig.channel.delete()
    assert await refusal(thread.send("Gone")) == 10003

    dm = await rig.bot.create_dm(discord.Object(rig.ann.id))
    await dm.send("Cards")
    rig.ann.close_dms()
    assert await refusal(dm.send("Closed")) == 50007
    rig.guild.remove_bot()
    assert await refusal(dm.send("Strangers")) == 50278
    assert [message.content for message in rig.ann.dms] == ["Cards"]


@pytest.mark.parametrize("after", [False, True])
async def test_a_nonce_makes_a_dropped_send_safe_to_repeat(rig, after):
    rig.discord.inject("POST", "/channels/*", drop=True, after=after)
    with pytest.raises(aiohttp.ClientError):
        await rig.outlet.send("Hand", nonce="1")
    assert len(rig.channel.messages()) == after
    await rig.outlet.send("Hand", nonce="1")
    assert len(rig.channel.messages()) == 1
    rig.discord.skip(600)
    await rig.outlet.send("Hand", nonce="1")
    assert len(rig.channel.messages()) == 2

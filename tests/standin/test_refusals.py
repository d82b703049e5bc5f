"""The refusals that bots meet in the wild."""

import discord

from tests.standin.test_channels import picture
from tests.standin.test_interactions import refusal


async def test_a_quarantined_bot_neither_opens_nor_sends_dms(rig):
    opened = await rig.bot.create_dm(discord.Object(rig.ann.id))
    rig.discord.quarantined = True
    assert await refusal(rig.bot.create_dm(discord.Object(rig.bob.id))) == 20026
    assert await refusal(opened.send("Hello")) == 20026


async def test_limited_uploads_are_refused_by_every_way(rig):
    rig.guild.uploads_limited = True
    sent = await rig.outlet.send("Words")
    assert await refusal(rig.outlet.send(file=picture("a.png"))) == 400001
    assert await refusal(sent.edit(attachments=[picture("a.png")])) == 400001
    await rig.ann.slash(rig.channel, "deal")
    interaction = await rig.heard()
    assert await refusal(interaction.followup.send(file=picture("a.png"))) == 400001


async def test_threads_are_refused_for_their_name_or_number(rig):
    def make(name):
        return rig.outlet.create_thread(name=name, type=discord.ChannelType.public_thread)

    rig.guild.barred_words, rig.guild.most_threads = ["nuts"], 1
    assert await refusal(make("The Nuts")) == 20031
    await make("One")
    assert await refusal(make("Two")) == 160006


async def test_a_sync_may_not_leave_out_the_entry_point(rig):
    rig.discord.enable_activities()
    assert await refusal(rig.bot.tree.sync()) == 50240


async def test_the_nonce_of_a_deleted_message_is_refused(rig):
    await (await rig.outlet.send("Once", nonce="a")).delete()
    assert await refusal(rig.outlet.send("Once", nonce="a")) == 10008


async def test_permissions_look_fine_where_the_bot_cannot_post(rig):
    async def looks_fine_and_refuses(channel):
        await rig.ann.slash(channel, "deal")
        assert (await rig.heard()).app_permissions.send_messages_in_threads
        assert await refusal(rig.bot.get_partial_messageable(channel.id).send("Hello")) == 50001

    await looks_fine_and_refuses(rig.channel.add_thread(private=True))
    rig.guild.remove_bot(keep_commands=True)
    await looks_fine_and_refuses(rig.channel)

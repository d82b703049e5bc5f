"""`/stats` is public, so its best hand comes only from a channel that all its readers can see."""

import discord

from tests.bot.test_hand_access import PRIVATE_THREAD, PUBLIC_THREAD, hidden_from, thread_in
from tests.club import club, text_of


async def shows_cards(c, who, where=None):
    words = text_of(await c.slash(who, "stats", where))
    assert "Best hand shown (#1)" in words
    shown = any(suit in words for suit in "♠♥♦♣")
    assert shown != ("only for those who can see its channel" in words)
    return shown


async def winner_in(c, where, private=False):
    players = [c.person("Ann"), c.person("Bob")]
    for player in players if private else ():
        c.env.backend.add_thread_member(where.id, player.id)
    await c.slash(players[0], "poker open", where)
    for player in players:
        await c.slash(player, "poker join", where)
    await c.tick(where)
    await c.check_down(where)
    shown = next(player for player in c.view(where).hand.players if player.shown)
    return next(each for each in players if each.id == shown.person.user)


async def test_a_best_hand_stays_among_those_who_can_see_its_channel(tmp_path):
    async with club(tmp_path) as c:
        outsider = c.person("Di")
        room = hidden_from(c, outsider)
        winner = await winner_in(c, room)
        assert not await shows_cards(c, winner)
        assert not await shows_cards(c, winner, hidden_from(c, c.person("Ed")))
        for where in (room, await thread_in(c, room, PUBLIC_THREAD), hidden_from(c, outsider)):
            assert await shows_cards(c, winner, where)

        let_in = {
            outsider: discord.PermissionOverwrite(view_channel=False),
            c.person("Flo"): discord.PermissionOverwrite(view_channel=True),
        }
        wider = c.guild.create_text_channel("wider", overwrites=let_in)
        assert not await shows_cards(c, winner, wider)


async def test_a_best_hand_from_an_open_channel_is_shown_anywhere_until_that_is_gone(tmp_path):
    async with club(tmp_path) as c:
        room = c.guild.create_text_channel("open")
        winner = await winner_in(c, room)
        assert await shows_cards(c, winner)
        await c.slash(c.person("Hal", host=True), "host close", room)
        c.env.backend.delete_channel(room.id)
        await c.env.settle()
        assert not await shows_cards(c, winner)


async def test_a_best_hand_from_a_private_thread_stays_there(tmp_path):
    async with club(tmp_path) as c:
        thread = await thread_in(c, c.channel, PRIVATE_THREAD)
        winner = await winner_in(c, thread, private=True)
        assert await shows_cards(c, winner, thread)
        assert not await shows_cards(c, winner)

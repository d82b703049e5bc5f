"""When the table's message stays put, and when it moves."""

import random

import discord

from bot.chat.messages.payload import Payload
from engine.table.commands import Act, Move
from tests.bot.rig import Room, dealing, plays_on, standin, together
from tests.bot.test_chat_pace import public
from tests.club import buttons, club, text_of

SCREEN, TALLEST_PUBLIC, TALLEST_PRIVATE = 650, 400, 200


def looks(c):
    path = f"/channels/{c.channel.id}/messages"
    return sum((r.method, r.path) == ("GET", path) for r in c.env.http_requests)


async def next_hand(c):
    while not c.view().hand.over:
        await c.press(c.actor(), "Fold")
    await c.tick()
    return c.table_message()


async def test_an_hour_at_six_seats_scrolls_under_five_screens(tmp_path):
    async with club(tmp_path, schema=False) as c:
        players, luck = await c.start(*"ABCDEF"), random.Random(1)
        ends, tables = c.dealer.now() + 3_600, set()
        while c.dealer.now() < ends:
            tables.add(c.table_message().id)
            if c.view().hand.over or luck.random() < 0.08:
                await c.tick()
            else:
                await c.env.advance_time(luck.choice([20, 44, 44]))
                if not c.view().hand.over:
                    folds = "Fold" in buttons(c.table_message()) and luck.random() < 0.8
                    await c.press(c.actor(), "Fold" if folds else ("Check", "Call"))
            for notice in public(c, "is sitting out"):
                await c.press(c.people[notice.raw_mentions[0]], "I'm back", notice)
        pings = sum("[your turn]" in str(request.json) for request in c.env.http_requests)
        assert c.view().hand.number > 8 and pings > 60 and 2 <= len(tables) <= 4
        assert [m.id for m in public(c) if "More…" in buttons(m)] == [c.table_message().id]
        for who in players:
            private = TALLEST_PRIVATE * len(c.private(who))
            assert TALLEST_PUBLIC * len(public(c)) + private <= 5 * SCREEN


async def test_chat_moves_the_table_at_the_next_deal_and_nothing_else_does(tmp_path):
    async with club(tmp_path) as c:
        ann, _ = await c.start("Ann", "Bob")
        first = c.table_message()
        await c.env.advance_time(16)
        assert public(c, "your turn")
        await ann.delete(await ann.send(c.channel, "oops"))
        assert (await next_hand(c)).id == first.id and "Hand #2" in c.table_message().content

        await ann.send(c.channel, "nice hand")
        await c.press(c.actor(), "Call")
        assert c.table_message().id == first.id
        await c.check_down()
        moved = await next_hand(c)
        assert [m.content for m in public(c)] == ["nice hand", moved.content]

        assert (await next_hand(c)).id == moved.id
        await c.restart()
        assert (await next_hand(c)).id == moved.id


async def test_chat_that_no_interaction_told_of_is_found_at_the_ping(tmp_path):
    async with club(tmp_path) as c:
        ann, _ = await c.start("Ann", "Bob")
        screen, told = c.env.bot.services.publisher.screen(c.ref()), []
        screen._drawn = lambda ref, view, message, buried_by: told.append(buried_by)
        chat, before = await ann.send(c.channel, "hello"), looks(c)
        await c.env.advance_time(16)
        assert told == [chat.id] and looks(c) == before + 1


async def test_a_players_private_reply_moves_the_table_and_a_spectators_does_not(tmp_path):
    async with club(tmp_path) as c:
        ann, _ = await c.start("Ann", "Bob")
        first = c.table_message()
        await c.slash(c.person("Spectator"), "balance")
        assert (await next_hand(c)).id == first.id
        await c.slash(ann, "balance")
        assert (await next_hand(c)).id > first.id and len(public(c)) == 1


async def test_a_showdowns_picture_goes_with_the_next_deal(tmp_path):
    async with club(tmp_path) as c:
        await c.start("Ann", "Bob")
        await c.check_down()
        shown = c.table_message()
        await c.env.advance_time(6)
        assert c.picture(c.table_message()) == c.picture(shown) != b""
        dealt = await next_hand(c)
        assert dealt.id == shown.id and not dealt.attachments


async def test_a_slow_hand_leaves_its_result(tmp_path):
    async with club(tmp_path) as c:
        await c.start("Ann", "Bob", clock="12h")
        await c.env.advance_time(3_000)
        await next_hand(c)
        record, table = public(c)
        assert "Hand #1" in record.content and "🏆" in record.content and not record.components
        assert "Hand #2" in table.content and len(record.content.splitlines()) <= 3


async def test_a_message_with_an_embed_carries_on_without_it(tmp_path):
    """As release 0.2.0 drew them."""
    async with club(tmp_path) as c:
        await c.start("Ann", "Bob")
        old, dressed = c.table_message(), Payload("Old", discord.Embed(title="Hand #1"))
        await c.env.bot.services.outbox.edit(c.guild.id, c.channel.id, old.id, dressed)
        await c.restart()
        (table,) = public(c)
        assert table.id == old.id and not table.embeds and "Hand #1" in text_of(table)
        assert (await next_hand(c)).id == old.id


async def test_on_the_wire(tmp_path, monkeypatch):
    def gets(room):
        return [r for r in room.discord.requests if (r.method, r.path) == ("GET", room.path)]

    async def a_quiet_table_needs_no_look(bot, room):
        table = await room.start()
        await room.press("Fold")
        assert await room.turn("Hand #2") is table and not gets(room)

    async def without_the_hint_each_deal_looks(bot, room):
        payload = room.channel.payload
        room.channel.payload = lambda: {k: v for k, v in payload().items() if "last_m" not in k}
        table = await room.start()
        await room.press("Fold")
        assert await room.turn("Hand #2") is table and len(gets(room)) == 1
        room.bury()
        await room.press("Fold")
        await plays_on(bot, room, "Hand #3")
        assert table.deleted

    async def without_the_history_the_hint_is_believed(bot, room):
        room.parent.deny("read_message_history")
        table = await room.start()
        await room.press("Fold")
        assert await room.turn("Hand #2") is table
        room.bury()
        await room.press("Fold")
        assert await room.turn("Hand #3") is not table

    async def a_result_is_seen_though_discord_is_slower_than_the_deal(bot, room):
        table = await room.start()
        room.discord.inject("PATCH", f"{room.path}/*", delay=0.7)
        await room.actor(table).slash(room.channel, "call")
        await room.until(lambda: any(r.status is None for r in edits(room)))
        dealer = bot.services.dealer
        (other,) = set(room.players) - {room.actor(table)}
        ref = dealer.games.at(room.guild.id, room.channel.id)
        await dealer.submit(ref, Act(other.id, Move.RAISE, "30"))
        await dealer.submit(ref, Act(room.actor(table).id, Move.FOLD))
        await room.turn("Hand #2")
        result, deal = edits(room)[-2:]
        assert "🏆" in result.body["content"] and deal.time - result.time >= 0.19

    def edits(room):
        return [r for r in room.discord.requests if r.method == "PATCH" and room.path in r.path]

    async with standin(monkeypatch) as discord:
        scenarios = {
            scenario: Room(discord)
            for scenario in (
                a_quiet_table_needs_no_look,
                without_the_hint_each_deal_looks,
                without_the_history_the_hint_is_believed,
                a_result_is_seen_though_discord_is_slower_than_the_deal,
            )
        }
        async with dealing(discord, tmp_path) as bot:
            await together(*(scenario(bot, room) for scenario, room in scenarios.items()))

"""Tokens, the gateway, rate limits and made-up controls, on the stand-in."""

import asyncio
import random
import re

from bot.chat.context import CONTROLS
from bot.chat.publisher.outbox import Outbox
from tests.bot.rig import (
    Room,
    check_traffic,
    clock_stops,
    dealing,
    plays_on,
    running,
    standin,
    together,
)
from tests.standin import wire
from tests.standin.interactions import COMPONENT, Interaction


async def test_dead_tokens_are_tried_once(tmp_path, monkeypatch):
    async with standin(monkeypatch) as discord:
        room = Room(discord, players=3)
        async with dealing(discord, tmp_path) as bot:
            table = await room.start()
            for _ in range(2):
                await room.press()
            discord.skip(16 * 60)
            await room.actor(table).slash(room.channel, "check")
            await room.until(lambda: "Board" in table.text)
            await plays_on(bot, room, "Hand #1")
            dead = [request.path for request in room.refusals()]
            assert dead and len(dead) == len(set(dead))
            for who in room.players:
                assert any(
                    re.search("on the (flop|turn|river)", m.text)
                    for m in room.channel.messages(who)
                )


async def test_the_clock_stops_while_the_gateway_is_down(tmp_path, monkeypatch):
    monkeypatch.setattr("discord.backoff.ExponentialBackoff.delay", lambda self: 0.05)
    # discord.py waits five seconds between logins.
    monkeypatch.setattr("discord.Client.before_identify_hook", lambda *_, **__: asyncio.sleep(0))
    async with standin(monkeypatch) as discord:
        room, gateway = Room(discord), discord.gateway
        async with dealing(discord, tmp_path) as bot:
            table = await room.start()
            gateway.drop(hold=True)
            await clock_stops(bot, room)
            room.actor(table).press(table, "Call")
            (other,) = set(room.players) - {room.actor(table)}
            other.slash(room.channel, "allin")
            # Both arrive too late to be answered. Only the press names its turn, so only it counts.
            discord.skip(60)
            monkeypatch.setattr("bot.chat.replies._FIRST_ANSWER", 0)
            gateway.restore()
            await room.until(lambda: "Check" in table.buttons)
            await plays_on(bot, room, "Hand #1")
            await room.showed(table, "Pot 20")
            assert (gateway.logins, gateway.resumes) == (1, 1)

            await room.turn("Hand #2")
            gateway.drop(hold=True)
            await clock_stops(bot, room)
            gateway.invalidate()
            gateway.restore()
            await plays_on(bot, room)
            assert gateway.logins == 2

            await room.turn("Hand #3")
            gateway.ask_to_reconnect()
            await room.until(lambda: gateway.resumes == 2)
            await plays_on(bot, room, "Hand #3")


async def test_with_few_logins_left_the_bot_waits(tmp_path, monkeypatch, caplog):
    async with standin(monkeypatch) as discord:
        discord.gateway.logins = 990
        async with dealing(discord, tmp_path, wait=False):
            await discord.until(lambda: "Only 10 logins are left" in caplog.text)
            await asyncio.sleep(0.2)
            assert discord.gateway.logins == 990


async def test_real_rate_limits_are_kept(tmp_path, monkeypatch):
    async def play(bot, room):
        table = await room.start()
        for _ in range(3):
            actor = running(bot, room).game.table.deal
            await room.guild.members[actor.people[actor.hand.actor].user].slash(
                room.channel, "call"
            )
        await room.until(lambda: "Board" in table.text)
        await plays_on(bot, room, "Hand #1")

    async with standin(monkeypatch, rate_limits=True) as discord:
        rooms = [Room(discord, players=3) for _ in range(10)]
        async with dealing(discord, tmp_path, global_limit=50) as bot:
            await together(*(play(bot, room) for room in rooms))
        # A stalled machine can bunch calls that left well apart.
        assert len([request for request in discord.requests if request.status >= 400]) <= 5
        assert sum(request.is_global for request in discord.requests) > 100


async def test_tables_go_before_dms_and_a_late_dm_is_dropped(tmp_path, monkeypatch):
    monkeypatch.setattr("bot.chat.publisher.pacing._WINDOW", 0.3)
    async with standin(monkeypatch) as discord:
        room = Room(discord, players=8)
        async with dealing(discord, tmp_path, global_limit=1) as bot:
            table = await room.start()
            await room.players[0].slash(room.channel, "poker close")
            asked = len(discord.requests)
            await room.until(lambda: "Last hand" in table.text)
            # Sixteen calls for DMs were waiting before that edit.
            paths = [request.path for request in discord.requests[asked:] if request.is_global]
            assert not paths or f"{room.path}/{table.id}" in paths[:2]
            for _ in range(7):
                await room.press("Fold")
            await room.until(lambda: room.showing("Results"))
            await bot.services.outbox.tasks.drain()
            assert sum(len(who.dms) for who in room.players) < 8
        check_traffic(discord)


async def test_made_up_controls_are_refused_privately(tmp_path, monkeypatch):
    async with standin(monkeypatch) as discord:
        room, other, luck = Room(discord), Room(discord), random.Random(1)
        async with dealing(discord, tmp_path) as bot:
            table, _ = await asyncio.gather(room.start(), other.start())
            games = [running(bot, place) for place in (room, other)]
            before = [game.game.table.deal for game in games]
            odd = [0, 0, 1, 2, 5, 99, 2**63 - 1, 2**63, -1, "", "x", "٣", "1.5"]
            ids = ["", ":", "act", "ACT:1", "act:" * 25, "cards:1:0\n", "🂡"]
            for name in CONTROLS:
                for count in range(7):
                    numbers = [luck.choice(games).id, 0, *luck.choices(odd[:7], k=5)][:count]
                    ids.append(":".join(map(str, [name, *numbers])))
                ids.append(":".join(map(str, [name, *luck.choices(odd, k=luck.randrange(7))])))
            for number, custom_id in enumerate(ids):
                who = room.guild.add_member(f"Stranger {number}")
                data = {"component_type": 2, "custom_id": custom_id}
                press = await Interaction(who, room.channel, COMPONENT, data, table)
                assert press.kind != "update", custom_id
                for reply in press.replies:
                    assert reply.ephemeral and "went wrong" not in reply.text, custom_id
            assert [game.game.table.deal for game in games] == before
            assert len(games[1].game.table.seats) == 2


async def test_panels_come_though_our_clock_is_an_hour_ahead_of_discords(tmp_path, monkeypatch):
    monkeypatch.setattr(wire, "_EPOCH_MS", wire._EPOCH_MS + 3_600_000)
    async with standin(monkeypatch) as discord:
        room = Room(discord)
        async with dealing(discord, tmp_path):
            await room.start()
            for who in room.players:
                await room.until(
                    lambda who=who: any("your cards" in m.text for m in room.channel.messages(who))
                )


async def test_a_call_that_need_not_wait_is_made_though_its_hand_is_over():
    outbox = Outbox(None, lambda: 0.0, 50)
    assert await outbox.spare_turn(1, lambda: False)

"""A busy server keeps no other waiting."""

import asyncio

from bot.chat.publisher.lane import Lane
from bot.chat.publisher.outbox import Outbox
from tests.bot.rig import PATIENCE, Room, dealing, standin


async def order_of(calls, monkeypatch):
    """The order in which the outbox lets through calls, each a server and whether it is a DM."""
    monkeypatch.setattr("bot.chat.publisher.pacing._WINDOW", 0.005)
    outbox, order = Outbox(None, asyncio.get_running_loop().time, 10), []

    async def call(guild, dm):
        await (outbox.spare_turn(guild, lambda: True) if dm else outbox.turn(guild))
        order.append((guild, dm))

    await asyncio.gather(*(call(*each) for each in calls))
    return order


async def test_a_flood_delays_another_servers_table_and_dms_by_a_few_calls(monkeypatch):
    flood = [(1, False)] * 150 + [(1, True)] * 150
    order = await order_of([*flood, (2, False), (2, True), (2, True)], monkeypatch)
    last = max(place for place, (guild, _) in enumerate(order) if guild == 2)
    assert order.index((2, False)) < 30 and last < 50


async def test_when_many_servers_wait_their_tables_go_before_dms(monkeypatch):
    servers = range(100)
    order = await order_of([(g, dm) for dm in (False, True) for g in servers], monkeypatch)
    assert sum(dm for _, dm in order[:100]) <= 5


async def test_a_lane_takes_the_servers_in_turn_and_loses_no_place_to_a_cancel():
    lane, order = Lane(2), []

    async def call(guild):
        async with lane.place(guild):
            order.append(guild)
            await asyncio.sleep(0)

    tasks = [asyncio.create_task(call(guild)) for guild in [1] * 50 + [2, 3]]
    for task in tasks[:10]:
        await asyncio.sleep(0)
        task.cancel()
    await asyncio.wait(tasks)
    assert {2, 3} <= set(order[:5]) and len(order) >= 42
    async with lane.place(1), lane.place(1):
        pass


async def test_a_deal_in_one_server_does_not_wait_for_the_tables_of_another(tmp_path, monkeypatch):
    monkeypatch.setattr("bot.chat.publisher.pacing._WINDOW", 0.03)
    async with standin(monkeypatch) as discord:
        busy, quiet = Room(discord, players=0), Room(discord)
        async with dealing(discord, tmp_path, global_limit=1):
            await quiet.start()
            await quiet.until(lambda: all(who.dms for who in quiet.players))
            channels = [busy.guild.add_channel() for _ in range(100)]
            await asyncio.gather(
                *(
                    busy.guild.add_member(f"P{n}").slash(channel, "poker open")
                    for n, channel in enumerate(channels)
                )
            )
            await quiet.press("Fold")
            await quiet.turn("Hand #2")
            await discord.until(lambda: all(len(who.dms) == 2 for who in quiet.players), PATIENCE)
            assert not all(channel.messages() for channel in channels)

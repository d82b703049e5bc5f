"""Discord misbehaving, on the stand-in. Scenarios have a table each, and run at once."""

import asyncio
import logging
import math
import random

import pytest

from bot.chat.context import CONTROLS
from tests.bot.rig import Room, check_traffic, dealing, standin, together
from tests.secrecy import CARD
from tests.standin.interactions import COMPONENT, Interaction


@pytest.fixture(autouse=True)
def _quiet_log(caplog):
    """At the level of `omaha run`: no error, no token and no card."""
    caplog.set_level(logging.INFO)
    yield
    for record in caplog.get_records("call"):
        line = logging.Formatter().format(record)
        assert record.levelno < logging.ERROR or record.name == "discord.shard", line
        assert not CARD.search(line) and "stand-in.token" not in line and "token-" not in line


def running(bot, room):
    games = bot.house.dealer.games
    return games.running(games.at(room.guild.id, room.channel.id))


def clock_stops(bot, room):
    return room.until(lambda: running(bot, room).timer is None and running(bot, room).game)


async def plays_on(bot, room, hand="Hand #2"):
    """That hand has one message, which is up to date, with a running clock and working buttons."""
    table = await room.turn(hand)
    game = running(bot, room)
    await room.until(
        lambda: (
            game.timer
            and not game.held
            and f"<t:{round(game.game.table.deadline)}:R>" in table.content
            and [message for message in room.channel.messages() if message.buttons] == [table]
        )
    )
    assert room.showing(hand) == [table] and len(table.attachments) == 1
    assert await room.check_down() is table


def faulty_send(**how):
    async def scenario(bot, room):
        await room.start()
        fault = room.discord.inject("POST", room.path, **how)
        await room.press("Fold")
        await room.until(lambda: fault.hits == fault.times)
        await plays_on(bot, room)

    return scenario


def faulty_answer(**how):
    """The press counts, whatever becomes of the answer to it."""

    async def scenario(bot, room):
        table = await room.start()
        press = room.actor(table).press(table, "Call")
        room.discord.inject("POST", f"/interactions/{press.id}/*", **how)
        await room.until(lambda: "Check" in table.buttons)
        await plays_on(bot, room, "Hand #1")

    return scenario


def faulty_edit(**how):
    async def scenario(bot, room):
        table = await room.start()
        await room.press()
        room.discord.inject("PATCH", "*/@original", when=room.owns, **how)
        await room.press()
        assert "Board" in table.text and "no cards" not in table.attachments[0].description
        await plays_on(bot, room, "Hand #1")

    return scenario


async def a_record_survives_a_dropped_edit(bot, room):
    first = await room.start()
    room.discord.inject("PATCH", "*/@original", when=room.owns, drop=True)
    await room.press("Fold")
    await plays_on(bot, room)
    assert not first.buttons


async def an_outage_stops_the_clock(bot, room):
    table = await room.start()
    fault = room.discord.inject("*", f"{room.path}*", status=503, times=math.inf)
    await room.actor(table).slash(room.channel, "call")
    await clock_stops(bot, room)
    fault.clear()
    await plays_on(bot, room, "Hand #1")


async def a_slow_edit_stops_the_clock_and_never_lands_last(bot, room):
    table = await room.start()
    first = room.actor(table)
    (second,) = set(room.players) - {first}
    room.discord.inject("PATCH", f"{room.path}/*", delay=2.5)
    await first.slash(room.channel, "call")
    await clock_stops(bot, room)
    await second.slash(room.channel, "check")
    await room.until(lambda: "Board" in table.text)
    await plays_on(bot, room, "Hand #1")


async def a_hanging_answer_stops_the_clock(bot, room):
    table = await room.start()
    press = room.actor(table).press(table, "Call")
    room.discord.inject("POST", f"/interactions/{press.id}/*", delay=3.2)
    await clock_stops(bot, room)
    await plays_on(bot, room, "Hand #1")


async def a_deleted_message(bot, room):
    table = await room.start()
    await room.press()
    table.delete()
    await room.actor(table).slash(room.channel, "check")
    await plays_on(bot, room, "Hand #1")


async def a_move_to_the_bottom_leaves_no_twin(bot, room):
    table = await room.start()
    room.discord.inject("POST", room.path, drop=True, after=True)
    room.discord.inject("DELETE", f"{room.path}/*", status=503, times=2)
    await room.players[0].slash(room.channel, "poker table")
    await room.until(lambda: table.deleted)
    await plays_on(bot, room, "Hand #1")


async def a_deleted_channel(bot, room):
    await room.start()
    await room.press("Pot")
    room.parent.delete()
    await room.until(lambda: not bot.house.dealer.games.tables(room.guild.id))
    lobby = room.guild.add_channel()
    for who in room.players:
        assert "10,000" in (await who.slash(lobby, "balance").reply()).text


async def an_archived_thread(bot, room):
    table = await room.start()
    room.actor(table).press(table, "Fold")
    room.channel.archive()
    await plays_on(bot, room)


async def a_locked_thread(bot, room):
    table = await room.start()
    room.actor(table).press(table, "Fold")
    room.channel.archive(locked=True)
    await clock_stops(bot, room)
    room.channel.update(archived=False, locked=False)
    await plays_on(bot, room)
    assert len(room.refusals()) <= 3


def without(permission):
    async def scenario(bot, room):
        await room.start()
        room.parent.deny(permission)
        await room.check_down()
        await clock_stops(bot, room)
        # Each of these might mean that the permission is back.
        for _ in range(15):
            await room.players[0].slash(room.channel, "poker lobby")
        assert (
            "I can't deal here"
            in (await room.players[0].slash(room.channel, "poker table").reply()).text
        )
        room.parent.allow(permission)
        await plays_on(bot, room)
        assert len(room.refusals()) <= 6

    return scenario


async def a_press_mends_a_refused_table(bot, room):
    table = await room.start()
    room.discord.inject("PATCH", f"{room.path}/*", code=50013)
    await room.guild.add_member("Late").slash(room.channel, "poker join")
    await clock_stops(bot, room)
    assert await room.press() is table
    await plays_on(bot, room, "Hand #1")


async def a_closing_table_loses_its_buttons(bot, room):
    table = await room.start()
    await room.players[0].slash(room.channel, "poker close")
    await room.until(lambda: "Last hand" in table.text)
    room.discord.inject("*", f"{room.path}*", drop=True, times=2)
    await room.actor(table).slash(room.channel, "fold")
    await room.until(lambda: "has closed" in table.text and not table.buttons)


async def a_dropped_dm_comes_once(bot, room):
    for who, after in zip(room.players, (False, True), strict=True):
        room.discord.inject("POST", f"/channels/{who.user.dm_channel.id}/*", drop=True, after=after)
    await room.start()
    await room.until(lambda: all(who.dms for who in room.players))
    await room.check_down()
    assert [sum("Hand #1" in dm.text for dm in who.dms) for who in room.players] == [1, 1]


async def a_dismissed_panel_comes_back(bot, room):
    await room.start()
    who = room.players[0]
    (await room.until(lambda: room.channel.with_button("Queue", who))).delete()
    for _ in range(2):
        await room.press()
    await room.until(lambda: any("High:" in m.text for m in room.channel.messages(who)))


async def a_server_outage(bot, room):
    await room.start()
    room.guild.begin_outage()
    await clock_stops(bot, room)
    room.guild.end_outage()
    await plays_on(bot, room, "Hand #1")


FAULTS = [
    {"status": 429},
    {"status": 500},
    {"status": 502, "after": True},
    {"status": 503},
    {"status": 503, "after": True},
    {"drop": True},
    {"drop": True, "after": True},
    {"delay": 1.5},
]
SCENARIOS = [
    *(kind(**how) for kind in (faulty_send, faulty_answer, faulty_edit) for how in FAULTS),
    *map(without, ("send_messages", "view_channel", "embed_links", "attach_files")),
    a_record_survives_a_dropped_edit,
    an_outage_stops_the_clock,
    a_slow_edit_stops_the_clock_and_never_lands_last,
    a_hanging_answer_stops_the_clock,
    a_deleted_message,
    a_move_to_the_bottom_leaves_no_twin,
    a_deleted_channel,
    a_press_mends_a_refused_table,
    a_closing_table_loses_its_buttons,
    a_dropped_dm_comes_once,
    a_dismissed_panel_comes_back,
    a_server_outage,
]
IN_THREADS = [a_deleted_channel, an_archived_thread, a_locked_thread]


async def test_no_fault_stalls_a_table_or_leaves_a_twin(tmp_path, monkeypatch):
    async with standin(monkeypatch) as discord:
        plays = [(scenario, Room(discord)) for scenario in SCENARIOS]
        plays += [(scenario, Room(discord, thread=True)) for scenario in IN_THREADS]
        async with dealing(discord, tmp_path) as bot:
            await together(*(scenario(bot, room) for scenario, room in plays))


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
                assert any("High:" in message.text for message in room.channel.messages(who))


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
            assert "🏆" in table.text and "Pot · 20" in table.text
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
        assert len([request for request in discord.requests if request.status != 200]) <= 5
        assert sum(request.is_global for request in discord.requests) > 100


async def test_tables_go_before_dms_and_a_late_dm_is_dropped(tmp_path, monkeypatch):
    monkeypatch.setattr("bot.chat.publisher.outbox._WINDOW", 0.3)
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
            await bot.house.outbox.tasks.drain()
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

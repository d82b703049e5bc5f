"""Discord misbehaving, on the stand-in. Scenarios have a table each, and run at once."""

import math

from tests.bot.rig import Room, clock_stops, dealing, plays_on, standin, together


def faulty_send(**how):
    async def scenario(bot, room):
        await room.start()
        room.bury()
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


async def a_result_survives_a_dropped_edit(bot, room):
    first = await room.start()
    room.discord.inject("PATCH", "*/@original", when=room.owns, drop=True)
    await room.press("Fold")
    await plays_on(bot, room)
    assert any("Hand #1" in text and "Next hand" in text for text in first.past)


async def a_failed_look_holds_up_no_hand(bot, room):
    first = await room.start()
    room.bury()
    room.discord.inject("GET", room.path, status=503)
    await room.press("Fold")
    await plays_on(bot, room)
    assert first.deleted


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
    await room.until(lambda: not bot.services.dealer.games.tables(room.guild.id))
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
        room.bury()
        room.parent.deny(permission)
        await room.check_down()
        if permission == "attach_files":  # Nothing is uploaded before the flop.
            await room.turn("Hand #2")
        else:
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
    (panel,) = await room.until(
        lambda: [m for m in room.channel.messages(who) if "your cards" in m.text]
    )
    panel.delete()
    for _ in range(2):
        await room.press()
    await room.until(lambda: any("on the flop" in m.text for m in room.channel.messages(who)))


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
    *map(without, ("send_messages", "view_channel", "attach_files")),
    a_result_survives_a_dropped_edit,
    a_failed_look_holds_up_no_hand,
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

"""The real `omaha run` process on the stand-in. Its timers are real, so scenarios run together."""

import asyncio
import re
import signal

from tests.bot.rig import PATIENCE, Room, check_traffic, together
from tests.secrecy import CARD
from tests.standin import BotProcess, StandIn


async def test_the_real_process(tmp_path, monkeypatch):
    monkeypatch.setattr("tests.standin.interactions.ANSWER_SECONDS", PATIENCE)
    await together(_a_crash(tmp_path / "crash"), _an_evening(tmp_path / "evening"))


async def _audit(discord, database):
    audit = BotProcess(discord, database, program=("-m", "bot", "audit"))
    await audit.spawn()
    assert await audit.wait() == 0, audit.output


def _keeps_secrets(bot):
    assert not CARD.search(bot.output) and "Traceback" not in bot.output
    assert bot.discord.token not in bot.output and "token-" not in bot.output


def _deadline(message):
    return int(re.search(r"<t:(\d+):R>", message.content)[1])


def _timeless(message):
    return re.sub(r"<t:\d+:R>", "", message.content)


async def _cards(room):
    panels = [await who.slash(room.channel, "cards").reply() for who in room.players]
    return [(_timeless(panel), panel.attachments[0].data) for panel in panels]


async def _a_crash(folder):
    folder.mkdir()
    async with StandIn() as discord:
        room = Room(discord, players=3)
        async with BotProcess(discord, folder / "omaha.db") as bot:
            table = await room.start(game="hi-lo")
            while "Board" not in table.text:
                await room.press()
            menu = await room.actor(table).press(table, "Bet…").reply()
            form = await room.actor(table).press(menu, "Other")
            cards, before = await _cards(room), table.copy()
            assert await bot.kill() == -signal.SIGKILL
            await asyncio.sleep(1)  # Deadlines are shown in whole seconds.
            await bot.start()
            await room.until(lambda: _deadline(table) > _deadline(before))
            assert room.showing("Hand #1") == [table] and table.components == before.components
            assert _timeless(table) == _timeless(before)
            assert await _cards(room) == cards
            await room.actor(table).submit(form, amount="15")
            await room.until(lambda: menu.deleted and "**15** to call" in table.text)
            assert await room.check_down() is table
            # A crowded result leaves some hands to the record, where a spectator sees them all.
            record = await room.guild.add_member("Rail").press(table, "Last hand").reply()
            for who in room.players:
                assert " ".join(CARD.findall(who.dms[0].text)) in record.text
                assert sum("Hand #1" in dm.text for dm in who.dms) == 1
            await bot.kill()
        _keeps_secrets(bot)
        await _audit(discord, bot.database)
        check_traffic(discord)


async def _an_evening(folder):
    folder.mkdir()
    async with StandIn() as discord:
        rooms = [Room(discord) for _ in range(3)]
        rooms[1].players[0].close_dms()
        async with BotProcess(discord, folder / "omaha.db") as bot:
            await together(_by_buttons(rooms[0]), _by_buttons(rooms[1]), _bad_presses(rooms[2]))
            assert await bot.terminate() == 0
        assert "Stopped." in bot.output and "Invite the bot" in bot.output
        _keeps_secrets(bot)
        assert [request.code for request in discord.requests if request.status >= 400] == [50007]
        await _audit(discord, bot.database)
        check_traffic(discord)


async def _by_buttons(room):
    await room.start()
    for hand in ("Hand #1", "Hand #2"):
        await room.turn(hand)
        for who in room.players:
            await room.until(
                lambda who=who, hand=hand: any(
                    f"{hand} · your cards" in m.text for m in room.channel.messages(who)
                )
            )
        table = await (room.press("Fold") if hand == "Hand #1" else room.check_down())
    for who in room.players:
        menu = await who.press(table, "More").reply()
        await who.press(menu, "Leave")
        await room.until(lambda menu=menu: "You leave with" in menu.text)
        told = any("can't send you DMs" in m.text for m in room.channel.messages(who))
        assert (len(who.dms), told) == ((2, False) if who.user.dms_open else (0, True))


async def _bad_presses(room):
    table = await room.start()
    actor, stale = room.actor(table), table.copy()
    (other,) = set(room.players) - {actor}

    async def refused(press, words):
        answer = await press.reply()
        assert answer.ephemeral and words in answer.text

    await refused(room.guild.add_member("Stranger").press(table, "Fold"), "not seated")
    await refused(other.press(table, "Fold"), "not your turn")
    assert table.content == stale.content

    first, second = actor.press(stale, "Call"), actor.press(stale, "Call")
    await refused(second, "moved on")
    await room.until(lambda: first.kind and "Check" in table.buttons)
    await refused(actor.press(stale, "Fold"), "moved on")
    assert "**Pot 20**" in table.text and room.actor(table) is other

    presses = [who.press(table, label) for label in ("Pot", "Check") for who in (other, actor)]
    for press in presses[1:]:
        await refused(press, "moved on")
    await room.until(lambda: "**20** to call" in table.text)
    assert "**Pot 40**" in table.text and room.showing("Hand #1") == [table]

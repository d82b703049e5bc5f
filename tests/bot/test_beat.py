import asyncio
from contextvars import ContextVar
from functools import partial
from types import SimpleNamespace

import pytest

from bot.dealer.beat import Beat
from tests.bot.rig import Room, dealing, running, standin


async def struck(beat):
    done = asyncio.Event()
    beat.start(done.set)
    await done.wait()


async def test_work_waits_only_in_a_crowd_and_never_overtakes_what_is_waiting():
    games, done = SimpleNamespace(tables=299), []
    beat = Beat(games)
    for tables in (299, 300, 1):
        games.tables = tables
        beat.start(partial(done.append, tables))
    assert done == [299]
    await struck(beat)
    beat.start(partial(done.append, 2))
    assert done == [299, 300, 1, 2]


async def test_a_fault_loses_no_other_work_and_each_keeps_its_own_context(caplog):
    beat, done = Beat(SimpleNamespace(tables=300)), []
    language = ContextVar("language")
    for code in ("de", "fr"):
        language.set(code)
        beat.start(lambda: done.append(language.get()))
        beat.start(lambda: 1 / 0)
    await struck(beat)
    assert done == ["de", "fr"]
    assert [record.exc_info[0] for record in caplog.records] == [ZeroDivisionError] * 2


async def test_nothing_is_held_back_at_a_shutdown():
    beat, done = Beat(SimpleNamespace(tables=300)), []
    beat.start(partial(done.append, 1))
    beat.stop()
    beat.start(partial(done.append, 2))
    assert done == [1, 2]


@pytest.mark.parametrize("by_button", [True, False])
async def test_a_move_held_over_its_deadline_still_beats_the_clock(
    tmp_path, monkeypatch, by_button
):
    async with standin(monkeypatch) as discord:
        room = Room(discord)
        async with dealing(discord, tmp_path) as bot:
            table, dealer = await room.start(), bot.services.dealer
            game = running(bot, room)
            await room.until(lambda: game.timer and not game.lock.locked())
            monkeypatch.setattr("bot.dealer.beat._CROWD", 0)
            monkeypatch.setattr("bot.dealer.beat._GAP", 3_600)
            who = room.actor(table)
            move = who.press(table, "Call") if by_button else who.slash(room.channel, "call")
            await room.until(lambda: dealer.beat._waiting)
            due, commits = game.due, dealer.commits
            monkeypatch.setattr(dealer, "now", lambda: due)
            dealer._ring(game, due)
            dealer.beat.stop()
            await move
            await room.until(lambda: "Check" in table.buttons)
            assert dealer.commits == commits + 1  # The clock did not even start the time bank.

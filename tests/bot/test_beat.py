import asyncio
from contextvars import ContextVar
from functools import partial
from types import SimpleNamespace

from bot.dealer.beat import Beat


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


async def test_a_fault_loses_no_other_work_and_each_keeps_its_own_context():
    beat, done, faults = Beat(SimpleNamespace(tables=300)), [], []
    asyncio.get_running_loop().set_exception_handler(lambda _, told: faults.append(told))
    language = ContextVar("language")
    for code in ("de", "fr"):
        language.set(code)
        beat.start(lambda: done.append(language.get()))
        beat.start(lambda: 1 / 0)
    await struck(beat)
    assert done == ["de", "fr"]
    assert [type(fault["exception"]) for fault in faults] == [ZeroDivisionError] * 2

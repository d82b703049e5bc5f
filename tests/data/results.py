"""Finished hands put straight into a store, with no table or wallet behind them."""

import itertools

from data.audit import recount
from data.people import members
from data.results import hands
from data.store.sql import snapshot
from engine.table.state import Deal, Person, Play
from tests.engine.hands import deal, play

GUILD = 1
_numbers = itertools.count(1_000)


def finished(hand, players, **changes):
    """The hand's record, its players being the members of those numbers."""
    people = tuple(Person(member, member, "", "") for member in players)
    seats = tuple(range(len(people)))
    return Deal(next(_numbers), 0, hand, people, seats, seats[-1], 9, 50, b"", "", **changes)


def steal(winner, loser, chips=100, game="hi"):
    """A hand in which one member takes `chips` from another, and no card is shown."""
    script = "c c / 100 f /" if chips == 100 else f"{chips} c / 100 f /"
    return finished(play(deal([10_000] * 2, game=game), script), (winner, loser))


async def enrol(store, count, guild=GUILD):
    async def work(tx):
        for user in range(1, count + 1):
            await members.register(tx, guild, user, f"Player {user}", f"player{user}", 0)

    await store.write(work)


async def record(store, *deals, now=1.8e9, play=Play.RING, guild=GUILD):
    async def work(tx):
        for each in deals:
            await hands.record(tx, guild, 1, play, each, now)

    await store.write(work)


async def faults(store):
    async with snapshot(store.path) as db:
        return [fault async for fault in recount.faults(db)]


def on_disk(path):
    """The bytes of a database and its log."""
    files = (path, path.with_name(f"{path.name}-wal"))
    return b"".join(file.read_bytes() for file in files if file.exists())

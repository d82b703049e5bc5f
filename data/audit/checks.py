"""Proof, from the ledger and the stored games, that no chip was made, lost or miscounted."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Callable
from pathlib import Path

from data.audit import recount
from data.games import snapshots
from data.people import servers
from data.store.sql import Reader, snapshot
from engine.errors import BrokenInvariant
from engine.games import check, holdings

_IN_A_RING_GAME = (
    "NOT EXISTS (SELECT 1 FROM tournaments t"
    " WHERE t.guild_id = r.guild_id AND t.game_id = r.game_id)"
)


async def audit(db: Reader) -> list[str]:
    """One line for each fault. `db` must be a snapshot."""
    # SQLite reads the whole file on a thread of its own while Python recounts the hands.
    file = asyncio.create_task(_file(Path(await db.value("SELECT file FROM pragma_database_list"))))
    try:
        faults = await _faults(db, _accounts, _games, _results, recount.faults)
    finally:
        damage = await file
    return damage + faults


async def unbalanced(db: Reader) -> list[str]:
    """Of the audit's faults, those in which chips were made or lost."""
    return await _faults(db, _accounts)


async def _faults(db: Reader, *checks: Callable[[Reader], AsyncIterator[str]]) -> list[str]:
    """A server that is half deleted cannot add up, so it is left out."""
    removals = (await servers.removals(db)).items()
    half_gone = tuple(f"Server {guild}:" for guild, at in removals if at == servers.PURGING)
    return [fault for part in checks async for fault in part(db) if not fault.startswith(half_gone)]


async def totals(db: Reader) -> dict[str, int]:
    """The sum of each kind of account."""
    sums = Counter[str]()
    async for kind, balance in db.stream("SELECT kind, balance FROM accounts"):
        sums[kind] += balance
    return sums


async def _file(path: Path) -> list[str]:
    async with snapshot(path) as db:
        lines = await db.rows("PRAGMA quick_check")
        orphaned = {row[0] for row in await db.rows("PRAGMA foreign_key_check")}
    damage = [f"The file is damaged: {line}" for (line,) in lines if line != "ok"]
    return damage + [f"Rows of {table} belong to nothing." for table in orphaned]


async def _accounts(db: Reader) -> AsyncIterator[str]:
    """Each balance equals its transfers, so all of a server's add up to nothing."""
    async for guild, kind, number, booked, balance in db.stream(
        "SELECT guild_id, kind, number, sum(booked), sum(balance) FROM ("
        " SELECT guild_id, 'wallet' AS kind, member AS number, chips AS booked, 0 AS balance"
        "  FROM ledger"
        " UNION ALL SELECT guild_id, iif(game_id, 'game', 'issuer'), game_id, -chips, 0 FROM ledger"
        " UNION ALL SELECT guild_id, kind, number, 0, balance FROM accounts"
        ") GROUP BY 1, 2, 3 HAVING sum(booked) != sum(balance)"
    ):
        yield f"Server {guild}: {kind} {number} holds {balance:,}; its transfers make {booked:,}."
    async for guild, number, balance in db.stream(
        "SELECT guild_id, number, balance FROM accounts a WHERE kind = 'game' AND balance != 0 AND"
        " NOT EXISTS (SELECT 1 FROM games g WHERE g.guild_id = a.guild_id AND game_id = number)"
    ):
        yield f"Server {guild}: game {number} is over but still holds {balance:,} chips."


async def _games(db: Reader) -> AsyncIterator[str]:
    for stored in await snapshots.load(db):
        name = f"Server {stored.guild}: game {stored.id}"
        if stored.game is None:
            yield f"{name} cannot be read."
            continue
        try:
            check(stored.game, stored.game.tables, stored.account)
        except BrokenInvariant as fault:
            yield f"{name}: {fault}."
            continue
        if holdings(stored.game) != await snapshots.holdings(db, stored.guild, stored.id):
            yield f"{name}: its players' chips differ from their recorded holdings."


async def _results(db: Reader) -> AsyncIterator[str]:
    """What each person has taken out of ring games, or holds in them, is what their hands won."""
    async for guild, member, won, gained in db.stream(
        "SELECT guild_id, member, sum(won), sum(gained) FROM ("
        " SELECT guild_id, member, net AS won, 0 AS gained FROM hand_players"
        # The plus signs forbid a plan that scans a server's players once for each hand.
        "  WHERE (+guild_id, +hand) IN (SELECT guild_id, number FROM hands WHERE play = 'ring')"
        " UNION ALL SELECT guild_id, member, 0, chips FROM ledger r"
        f"  WHERE game_id != 0 AND {_IN_A_RING_GAME}"
        f" UNION ALL SELECT guild_id, member, 0, chips FROM holdings r WHERE {_IN_A_RING_GAME}"
        ") GROUP BY 1, 2 HAVING sum(won) != sum(gained)"
    ):
        yield f"Server {guild}: member {member} won {won:,} in hands but gained {gained:,}."

"""Transfers of chips between wallets, games and the issuer. Bets are not transfers."""

import sqlite3
from collections.abc import Iterable

from data.sql import Reader, Transaction
from engine.errors import Refusal, Stale
from engine.rules import Value

ISSUER = 0
"""In place of a game: where starting chips, refills and grants come from."""


class Entry(Value, frozen=True):
    at: float
    chips: int
    reason: str


class Tally(Value, frozen=True):
    name: str
    bought: int
    net: int


async def transfer(
    tx: Transaction,
    guild: int,
    game: int,
    key: str,
    now: float,
    moves: Iterable[tuple[int, int, str]],
) -> None:
    """Book each (member, chips into the wallet, reason). A repeated `key` is refused."""
    try:
        await tx.run_many(
            "INSERT INTO ledger SELECT ?1, coalesce(max(entry), 0) + 1, ?2, ?3, ?4, ?5, ?6, ?7"
            " FROM ledger WHERE guild_id = ?1",
            (
                (guild, f"{key}:{index}", now, member, game, chips, reason)
                for index, (member, chips, reason) in enumerate(moves)
                if chips
            ),
        )
    except sqlite3.IntegrityError as error:
        if error.sqlite_errorcode == sqlite3.SQLITE_CONSTRAINT_UNIQUE:
            raise Stale("That was already done.") from None
        if "overdrawn" in str(error):
            raise Refusal("The wallet has too few chips for that. See `/balance`.") from None
        raise


async def _balance(db: Reader, guild: int, kind: str, number: int) -> int:
    sql = "SELECT balance FROM accounts WHERE guild_id = ? AND kind = ? AND number = ?"
    return await db.value(sql, (guild, kind, number)) or 0


async def wallet(db: Reader, guild: int, member: int) -> int:
    return await _balance(db, guild, "wallet", member)


async def game_account(db: Reader, guild: int, game: int) -> int:
    return await _balance(db, guild, "game", game)


async def in_play(db: Reader, guild: int, member: int) -> int:
    """The member's chips on tables and in prize pools."""
    sql = (
        "SELECT sum(chips) FROM holdings INDEXED BY holdings_by_member"
        " WHERE guild_id = ? AND member = ?"
    )
    return await db.value(sql, (guild, member)) or 0


async def recent(db: Reader, guild: int, member: int, count: int) -> list[Entry]:
    rows = await db.rows(
        "SELECT at, chips, reason FROM ledger INDEXED BY ledger_by_member"
        " WHERE guild_id = ? AND member = ? ORDER BY entry DESC LIMIT ?",
        (guild, member, count),
    )
    return [Entry(*row) for row in rows]


async def tallies(db: Reader, guild: int, game: int) -> list[Tally]:
    """What each player bought at a closed table and how they did, best first."""
    rows = await db.rows(
        "SELECT name, -sum(min(chips, 0)), sum(chips) AS net"
        " FROM ledger INDEXED BY ledger_by_game JOIN members USING (guild_id, member)"
        " WHERE guild_id = ? AND game_id = ? AND game_id != 0 GROUP BY member ORDER BY net DESC",
        (guild, game),
    )
    return [Tally(*row) for row in rows]

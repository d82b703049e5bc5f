"""Snapshots of running games. Recovery reads these; it never replays."""

from collections import defaultdict

import msgspec
from msgspec.structs import replace

from data.people import servers
from data.store.sql import Reader, Row, Transaction
from engine.games import Game
from engine.rules import Value
from engine.table.state import Table

FORMAT = 1
"""Of the JSON. A change that older snapshots cannot be read under needs a migration."""

_encode = msgspec.json.Encoder().encode
_decode_game = msgspec.json.Decoder(Game).decode
_decode_table = msgspec.json.Decoder(Table).decode


class Stored(Value, frozen=True):
    guild: int
    id: int
    game: Game | None
    """None if the snapshot cannot be read."""
    version: int
    saved_at: float
    channels: tuple[int, ...]
    account: int
    """The chips that the ledger says the game holds."""


async def save(
    tx: Transaction, guild: int, game_id: int, old: Game | None, new: Game, version: int, now: float
) -> None:
    """Write only the parts that changed: for most actions, one table's row."""
    if old is None:
        await servers.ensure(tx, guild)
    if head_changed(old, new):
        head = replace(new, tables=())
        await tx.run(
            "INSERT INTO games VALUES (?1, ?2, ?3, ?4, ?5, ?6)"
            " ON CONFLICT DO UPDATE SET format = ?3, version = ?4, saved_at = ?5, state = ?6",
            (guild, game_id, FORMAT, version, now, _encode(head).decode()),
        )
    for table in changed_tables(old, new):
        tx.put(
            "INSERT INTO game_tables VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7)"
            " ON CONFLICT DO UPDATE SET channel_id = ?4, version = ?5, saved_at = ?6, state = ?7",
            (guild, game_id, table.number, table.channel, version, now, _encode(table).decode()),
        )


async def mark_time(tx: Transaction, guild: int, game_id: int, version: int, now: float) -> None:
    sql = "UPDATE games SET version = ?3, saved_at = ?4 WHERE guild_id = ?1 AND game_id = ?2"
    tx.put(sql, (guild, game_id, version, now))


def head_changed(old: Game | None, new: Game) -> bool:
    return old is None or replace(new, tables=()) != replace(old, tables=())


def changed_tables(old: Game | None, new: Game) -> list[Table]:
    before = old.tables if old else ()
    return [t for t in new.tables if t.number >= len(before) or t is not before[t.number]]


async def delete(tx: Transaction, guild: int, game_id: int) -> None:
    await tx.run("DELETE FROM games WHERE guild_id = ? AND game_id = ?", (guild, game_id))


async def load(db: Reader, only: tuple[int, int] | None = None) -> list[Stored]:
    """Every running game, or just the one with that (guild, id)."""
    where, key = (" WHERE g.guild_id = ? AND g.game_id = ?", only) if only else ("", ())
    tables = defaultdict(list)
    # As blobs, so that damaged text spoils one game and not the whole query.
    for row in await db.rows(
        "SELECT guild_id, game_id, channel_id, version, saved_at, CAST(state AS BLOB)"
        f" FROM game_tables g{where} ORDER BY guild_id, game_id, number",
        key,
    ):
        tables[row[:2]].append(row)
    heads = await db.rows(
        "SELECT g.guild_id, game_id, format, version, saved_at, CAST(state AS BLOB), balance"
        " FROM games g LEFT JOIN accounts a"
        f" ON a.guild_id = g.guild_id AND kind = 'game' AND number = game_id{where}",
        key,
    )
    return [_stored(head, tables[head[:2]]) for head in heads]


def _stored(head: Row, tables: list[Row]) -> Stored:
    try:
        decoded = tuple(_decode_table(row[5]) for row in tables)
        game = replace(_decode_game(head[5]), tables=decoded) if head[2] == FORMAT else None
    except ValueError:
        game = None
    version, saved_at = max(row[3:5] for row in (head, *tables))
    channels = tuple(row[2] for row in tables)
    return Stored(head[0], head[1], game, version, saved_at, channels, head[6] or 0)


async def holdings(db: Reader, guild: int, game_id: int) -> dict[int, int]:
    sql = "SELECT member, chips FROM holdings WHERE guild_id = ? AND game_id = ?"
    return dict(await db.rows(sql, (guild, game_id)))


async def save_holdings(
    tx: Transaction, guild: int, game_id: int, old: dict[int, int], new: dict[int, int]
) -> None:
    await tx.run_many(
        "DELETE FROM holdings WHERE guild_id = ? AND game_id = ? AND member = ?",
        ((guild, game_id, member) for member in old if member not in new),
    )
    await tx.run_many(
        "INSERT INTO holdings VALUES (?1, ?2, ?3, ?4) ON CONFLICT DO UPDATE SET chips = ?4",
        ((guild, game_id, m, chips) for m, chips in new.items() if chips != old.get(m)),
    )

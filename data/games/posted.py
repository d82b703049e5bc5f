"""Which messages show each table, so that a restart edits them and posts no others."""

from data.store.sql import Reader, Transaction
from engine.rules import Value


class Posted(Value, frozen=True):
    hand: int
    message: int
    ping: int | None = None


async def load(db: Reader) -> dict[tuple[int, int, int], Posted]:
    rows = await db.rows("SELECT guild_id, game_id, number, hand, message_id, ping_id FROM screens")
    return {row[:3]: Posted(*row[3:]) for row in rows}


async def save(tx: Transaction, guild: int, game: int, table: int, posted: Posted) -> None:
    # The game may have ended while the message was on its way.
    tx.put(
        "INSERT INTO screens SELECT guild_id, game_id, ?3, ?4, ?5, ?6 FROM games"
        " WHERE guild_id = ?1 AND game_id = ?2"
        " ON CONFLICT DO UPDATE SET hand = ?4, message_id = ?5, ping_id = ?6",
        (guild, game, table, posted.hand, posted.message, posted.ping),
    )

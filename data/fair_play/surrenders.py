"""For each taker, the tournament surrender that was too small to flag alone."""

import msgspec

from data.fair_play import flags
from data.store.sql import Transaction
from engine.fair_play.surrenders import Surrender, judge

_SURRENDER = msgspec.json.Decoder(Surrender)


async def take(tx: Transaction, guild: int, taker: int) -> Surrender | None:
    """It is forgotten."""
    sql = "DELETE FROM surrenders WHERE guild_id = ? AND taker = ? RETURNING surrender"
    row = await tx.row(sql, (guild, taker))
    return _SURRENDER.decode(row[0]) if row else None


async def add(tx: Transaction, guild: int, new: Surrender, now: float) -> None:
    if verdict := judge(new, await take(tx, guild, new.taker)):
        await flags.report(tx, guild, verdict, now)
    else:
        row = (guild, new.taker, msgspec.json.encode(new).decode())
        await tx.run("INSERT INTO surrenders VALUES (?, ?, ?)", row)

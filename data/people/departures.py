"""People who have deleted their data, known for a time by a keyed hash of their id.

Somebody who comes back gets a new member number, the heir of their earlier ones, so what they did
before stays unnamed.
"""

import hmac
import secrets
from collections.abc import Callable

from data.store.sql import Reader, Transaction
from engine.rules import Value

KEPT_FOR = 180 * 86_400
"""Seconds from a deletion until its hash and facts are dropped: longer than most seasons."""


class Departure(Value, frozen=True):
    member: int
    until: float
    chips: int
    """Those that wait for their return."""


async def hashing(db: Reader, guild: int) -> Callable[[int], bytes]:
    """Until a server's first deletion it has no key, and no hash to match."""
    key = await db.value("SELECT key FROM hash_keys WHERE guild_id = ?", (guild,)) or b""
    return lambda user: hmac.digest(key, str(user).encode(), "sha256")


async def _hash(db: Reader, guild: int, user: int) -> bytes:
    return (await hashing(db, guild))(user)


async def record(
    tx: Transaction, guild: int, member: int, user: int, now: float, most: int
) -> None:
    """`most` is how many chips they can come back with, once their games have paid out."""
    await tx.run("INSERT OR IGNORE INTO hash_keys VALUES (?, ?)", (guild, secrets.token_bytes(32)))
    sql = "UPDATE departures SET heir = NULL WHERE guild_id = ? AND heir = ?"
    await tx.run(sql, (guild, member))
    await tx.run(
        "INSERT INTO departures VALUES (?, ?, ?, ?, 0, ?, NULL)",
        (guild, member, await _hash(tx, guild, user), now + KEPT_FOR, most),
    )


async def of(db: Reader, guild: int, user: int) -> list[Departure]:
    """That person's deletions, oldest first, whether or not they are back."""
    rows = await db.rows(
        "SELECT member, until, chips FROM departures INDEXED BY departures_by_hash"
        " WHERE guild_id = ? AND hash = ? ORDER BY member",
        (guild, await _hash(db, guild, user)),
    )
    return [Departure(*row) for row in rows]


async def inherit(tx: Transaction, guild: int, user: int, heir: int, now: float) -> list[Departure]:
    """Name the heir of that person's deletions, and return those as they stood."""
    found = await of(tx, guild, user)
    if not found or found[-1].until <= now:  # The sweep has yet to drop them.
        sql = "DELETE FROM departures WHERE guild_id = ? AND member = ?"
        await tx.run_many(sql, [(guild, departure.member) for departure in found])
        return []
    sql = "UPDATE departures SET heir = ?, chips = 0 WHERE guild_id = ? AND member = ?"
    await tx.run_many(sql, [(heir, guild, departure.member) for departure in found])
    return found


async def same_person(db: Reader, guild: int, member: int) -> list[int]:
    """That member number and any others of its holder, oldest first."""
    rows = await db.rows(
        "WITH theirs AS (SELECT member, heir FROM departures WHERE guild_id = ?1 AND hash ="
        " (SELECT hash FROM departures WHERE guild_id = ?1 AND ?2 IN (member, heir)))"
        " SELECT ?2 UNION SELECT member FROM theirs"
        " UNION SELECT heir FROM theirs WHERE heir NOT NULL ORDER BY 1",
        (guild, member),
    )
    return [number for (number,) in rows]


async def newest_numbers(db: Reader, guild: int) -> dict[int, int]:
    """By each number that was given up, the newest that its holder has had."""
    sql = (
        "SELECT member, max(coalesce(heir, member)) OVER (PARTITION BY hash)"
        " FROM departures WHERE guild_id = ?"
    )
    return dict(await db.rows(sql, (guild,)))


async def any_expired(db: Reader, now: float) -> bool:
    return bool(await db.value("SELECT 1 FROM departures WHERE until <= ? LIMIT 1", (now,)))


async def drop_expired(tx: Transaction, now: float) -> None:
    await tx.run("DELETE FROM departures WHERE until <= ?", (now,))

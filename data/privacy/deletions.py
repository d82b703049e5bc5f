"""Deletions of people's data, in a form that names nobody and can be kept outside the database."""

import hashlib

from data.store.sql import Reader

# A restore gives out member numbers again, so the time of the first transfer is part of the key.
_MEMBERS = (
    "SELECT guild_id, user_id, member, (SELECT at FROM ledger INDEXED BY ledger_by_member"
    " WHERE guild_id = m.guild_id AND member = m.member ORDER BY entry LIMIT 1) AS since"
    " FROM members m WHERE user_id {} AND since NOT NULL"
)


def _key(guild: int, member: int, since: float) -> bytes:
    return hashlib.sha256(f"{guild} {member} {since!r}".encode()).hexdigest()[:24].encode()


async def made(db: Reader) -> set[bytes]:
    rows = await db.rows(_MEMBERS.format("IS NULL"))
    return {_key(guild, member, since) for guild, _, member, since in rows}


async def undone(db: Reader, keys: set[bytes]) -> list[tuple[int, int]]:
    """The (guild, user) of each person whose deletion is among those, and who is here again."""
    rows = await db.rows(_MEMBERS.format("NOT NULL")) if keys else []
    return [(guild, user) for guild, user, *rest in rows if _key(guild, *rest) in keys]

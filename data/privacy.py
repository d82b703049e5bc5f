"""All that is kept about one person, and its deletion."""

import datetime
from typing import Any

from data import moderation, standings
from data.members import Member
from data.sql import Reader, Transaction


def _iso(time: float) -> str:
    return datetime.datetime.fromtimestamp(time, datetime.UTC).isoformat(timespec="seconds")


async def counts(db: Reader, guild: int, member: int) -> tuple[int, int, int]:
    """Transfers, hands, and cases about the member."""
    transfers, hands, cases = await db.row(
        "SELECT (SELECT count(*) FROM ledger INDEXED BY ledger_by_member"
        "  WHERE guild_id = ?1 AND member = ?2),"
        " (SELECT count(*) FROM hand_players WHERE guild_id = ?1 AND member = ?2),"
        " (SELECT count(*) FROM cases WHERE guild_id = ?1 AND target = ?2)",
        (guild, member),
    )
    return transfers, hands, cases


async def everything(
    db: Reader, guild: int, user: int, member: Member | None, now: float
) -> dict[str, Any]:
    """Apart from the hands themselves. Ids are text, as JavaScript would round them."""
    found: dict[str, Any] = {"server": str(guild), "user": str(user), "ban": None}
    if ban := await moderation.ban_of(db, guild, user, now):
        found["ban"] = {"until": ban.until and _iso(ban.until)}
    if member is None:
        return found
    key = (guild, member.person.member)
    transfers = db.stream(
        "SELECT at, chips, reason FROM ledger INDEXED BY ledger_by_member"
        " WHERE guild_id = ? AND member = ? ORDER BY entry",
        key,
    )
    cases = db.stream(
        "SELECT number, at, act, iif(target = ?2, 'subject', 'host'), detail, reason FROM cases"
        " WHERE guild_id = ?1 AND ?2 IN (target, host) ORDER BY number",
        key,
    )
    return found | {
        "name": member.person.name,
        "username": member.person.username,
        "wallet": member.wallet,
        "wants_dms": member.wants_dms,
        "dm_channel": member.dm_channel and str(member.dm_channel),
        "transfers": [
            {"at": _iso(at), "chips": n, "reason": why} async for at, n, why in transfers
        ],
        "cases": [
            {
                "case": number,
                "at": _iso(at),
                "act": act,
                "as": role,
                "detail": detail,
                "reason": why,
            }
            async for number, at, act, role, detail, why in cases
        ],
        "standings": await standings.about(db, *key),
    }


async def in_a_game(db: Reader, guild: int, user: int) -> bool:
    """Whether a stored game holds their id. It is searched as text, so a damaged one counts."""
    sql = "SELECT 1 FROM {} WHERE guild_id = ?1 AND instr(state, ?2)"
    either = f"{sql.format('games')} UNION ALL {sql.format('game_tables')} LIMIT 1"
    return bool(await db.value(either, (guild, str(user))))


async def erase(tx: Transaction, guild: int, member: Member) -> None:
    """Cut the link from a person to their member number. What the number did stands."""
    nobody = member.person.anonymous()
    await tx.run(
        "UPDATE members SET user_id = NULL, name = ?, username = ?, wants_dms = 0,"
        " dm_channel = NULL WHERE guild_id = ? AND member = ?",
        (nobody.name, nobody.username, guild, nobody.member),
    )
    # A host's words about somebody may well name them, and any other case may mention them.
    await tx.run(
        "UPDATE cases SET reason = '' WHERE guild_id = ? AND (target = ? OR instr(reason, ?))",
        (guild, nobody.member, str(member.person.user)),
    )
    await standings.forget(tx, guild, nobody.member)

"""Hosts' numbered cases, and bans."""

import msgspec

from data.people import departures, members
from data.people.acts import Act, Detail
from data.store.sql import Reader, Transaction
from engine.errors import Refusal
from engine.rules import Value
from engine.table.state import Person


class NotBanned(Refusal):
    pass


class Case(Value, frozen=True):
    at: float
    act: Act
    host: Person
    target: Person | None = None
    channel: int | None = None
    detail: Detail | None = None
    reason: str = ""
    """The host's words."""
    number: int = 0


class Ban(Value, frozen=True):
    until: float | None


_DETAIL: msgspec.json.Decoder[Detail | None] = msgspec.json.Decoder(Detail | None)


def read_detail(stored: str) -> Detail | None:
    return _DETAIL.decode(stored)


async def record(tx: Transaction, guild: int, case: Case) -> int:
    target = case.target.member if case.target else None
    number: int = await tx.value(
        "INSERT INTO cases SELECT ?1, coalesce(max(number), 0) + 1, ?2, ?3, ?4, ?5, ?6, ?7, ?8"
        " FROM cases WHERE guild_id = ?1 RETURNING number",
        (
            guild,
            case.at,
            case.act,
            case.host.member,
            target,
            case.channel,
            msgspec.json.encode(case.detail).decode(),
            case.reason,
        ),
    )
    return number


async def cases(
    db: Reader, guild: int, count: int, before: int | None = None, target: int | None = None
) -> list[Case]:
    """The newest first. Those of a target follow them through a deletion."""
    which, theirs = "WHERE", []
    if target:
        which = "INDEXED BY cases_by_target WHERE target IN (SELECT value FROM json_each(:of)) AND"
        theirs = await departures.same_person(db, guild, target)
    rows = await db.rows(
        "SELECT at, act, host, target, channel_id, detail, reason, number FROM cases"
        f" {which} guild_id = :guild AND number < :before"
        " ORDER BY number DESC LIMIT :count",
        {"guild": guild, "before": before or 2**62, "of": str(theirs), "count": count},
    )
    people = await members.people(db, guild, [n for row in rows for n in row[2:4] if n])
    return [
        Case(at, Act(act), people[host], people.get(target), channel, read_detail(detail), *rest)
        for at, act, host, target, channel, detail, *rest in rows
    ]


async def first_review(db: Reader, guild: int, hand: int) -> int | None:
    """The number of the first case in which a host saw that hand's cards."""
    number: int | None = await db.value(
        "SELECT min(number) FROM cases INDEXED BY cases_by_hand"
        " WHERE guild_id = ? AND act = 'review' AND json_extract(detail, '$.hand') = ?",
        (guild, hand),
    )
    return number


async def ban(
    tx: Transaction, guild: int, user: int, until: float | None, case: Case | None = None
) -> None:
    """A case that has nobody for its target gets one from the ban, while that lasts."""
    number = case.number if case and case.target is None else None
    await tx.run("INSERT OR REPLACE INTO bans VALUES (?, ?, ?, ?)", (guild, user, until, number))


async def banned_strangers(db: Reader, guild: int) -> dict[int, int]:
    """Users who had no data here when they were banned, by the number of that case."""
    sql = "SELECT case_number, user_id FROM bans WHERE guild_id = ? AND case_number NOT NULL"
    return dict(await db.rows(sql, (guild,)))


async def require_banned(db: Reader, guild: int, user: int, now: float) -> None:
    if not await ban_of(db, guild, user, now):
        raise NotBanned


async def unban(tx: Transaction, guild: int, user: int, now: float) -> None:
    await require_banned(tx, guild, user, now)
    await tx.run("DELETE FROM bans WHERE guild_id = ? AND user_id = ?", (guild, user))


async def ban_of(db: Reader, guild: int, user: int, now: float) -> Ban | None:
    row = await db.row(
        "SELECT until FROM bans WHERE guild_id = ? AND user_id = ? AND coalesce(until > ?, 1)",
        (guild, user, now),
    )
    return None if row is None else Ban(row[0])


async def banned(db: Reader, now: float) -> list[tuple[int, int]]:
    """Every ban in force, as (guild, user)."""
    return await db.rows("SELECT guild_id, user_id FROM bans WHERE coalesce(until > ?, 1)", (now,))


async def drop_expired_bans(tx: Transaction, now: float) -> None:
    await tx.run("DELETE FROM bans WHERE until <= ?", (now,))

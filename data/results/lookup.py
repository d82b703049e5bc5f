"""Reading finished hands back, with people's names as they are now."""

import sqlite3
from contextlib import suppress
from typing import TypeAlias

from msgspec.structs import replace

from data.people import members
from data.results import hands
from data.store.sql import Reader
from engine.history.soundness import is_sound
from engine.history.view import Finish
from engine.rules import Value
from engine.table.state import Deal, Play

_OWN = "SELECT hand FROM hand_players WHERE guild_id = :guild AND member = :member"
_BYTES = "CAST(record AS BLOB)"
_SEAL = f"""substr({_BYTES}, instr({_BYTES}, '"commitment":"') + 14, {{}})"""
"""With 8 digits, it is the expression of the index `hands_by_seal`."""
_CHANNEL = (
    "coalesce(h.channel_id, (SELECT channel_id FROM tournaments t"
    " WHERE t.guild_id = h.guild_id AND t.game_id = h.game_id))"
)


class Recorded(Value, frozen=True):
    """It holds the deck, so it goes no further than the dealer."""

    game: int
    play: str
    deal: Deal


Batch: TypeAlias = dict[int, Recorded | None]
"""Hands by number. One whose record is damaged is None."""


class Access(Value, frozen=True):
    """What decides whether a member may look at a hand."""

    channel: int | None
    """None if it is not known."""
    dealt_in: bool


async def _read(db: Reader, guild: int, numbers: list[int]) -> Batch:
    batch: Batch = dict.fromkeys(numbers)
    try:
        # As blobs, so that damaged text spoils one hand and not the whole query.
        rows = await db.rows(
            f"SELECT number, game_id, CAST(play AS BLOB), {_BYTES} FROM hands"
            " WHERE guild_id = ? AND number IN (SELECT value FROM json_each(?))",
            (guild, str(numbers)),
        )
    except sqlite3.DatabaseError as error:
        if getattr(error, "sqlite_errorname", "") != "SQLITE_CORRUPT":
            raise
        rows = []
        for number in numbers if len(numbers) > 1 else ():
            batch |= await _read(db, guild, [number])
    for number, game, play, record in rows:
        with suppress(ValueError, TypeError):
            deal = hands.decode(record)
            if deal.number == number and is_sound(deal):
                batch[number] = Recorded(game, Play(play.decode()).value, deal)
    return batch


async def _named(db: Reader, guild: int, sql: str, **parameters: int | None) -> Batch:
    """The hands whose numbers `sql` selects, in that order."""
    numbers = [row[0] for row in await db.rows(sql, {"guild": guild, **parameters})]
    batch = await _read(db, guild, numbers)
    sound = [record for record in batch.values() if record]
    known = await members.people(db, guild, list({p.member for r in sound for p in r.deal.people}))
    for record in sound:
        people = tuple(known.get(person.member, person) for person in record.deal.people)
        batch[record.deal.number] = replace(record, deal=replace(record.deal, people=people))
    return batch


async def find(db: Reader, guild: int, number: int) -> Batch:
    sql = "SELECT number FROM hands WHERE guild_id = :guild AND number = :number"
    return await _named(db, guild, sql, number=number)


async def following(db: Reader, guild: int, member: int | None, after: int, count: int) -> Batch:
    """The next hands by number: one member's, or the whole server's."""
    hands_of = _OWN if member else "SELECT number AS hand FROM hands WHERE guild_id = :guild"
    sql = f"{hands_of} AND hand > :after ORDER BY hand LIMIT :count"
    return await _named(db, guild, sql, member=member, after=after, count=count)


async def newest(db: Reader, guild: int, member: int, skip: int, count: int) -> Batch:
    sql = f"{_OWN} ORDER BY hand DESC LIMIT :count OFFSET :skip"
    return await _named(db, guild, sql, member=member, skip=skip, count=count)


async def last_played(db: Reader, guild: int, member: int | None) -> int | None:
    sql = f"{_OWN} ORDER BY hand DESC LIMIT 1"
    number: int | None = await db.value(sql, {"guild": guild, "member": member})
    return number


async def sealed(db: Reader, guild: int, seal: str) -> int | None:
    """The number of the hand whose deck seal begins so."""
    number: int | None = await db.value(
        "SELECT number FROM hands INDEXED BY hands_by_seal"
        f" WHERE guild_id = ? AND {_SEAL.format(8)} = ? AND {_SEAL.format('?')} = ?",
        (guild, seal[:8].encode(), len(seal), seal.encode()),
    )
    return number


async def access(db: Reader, guild: int, number: int, member: int | None) -> Access | None:
    row = await db.row(
        f"SELECT {_CHANNEL}, EXISTS ({_OWN} AND hand = :number) FROM hands h"
        " WHERE guild_id = :guild AND number = :number",
        {"guild": guild, "number": number, "member": member},
    )
    return Access(row[0], bool(row[1])) if row else None


async def latest_by_channel(db: Reader, guild: int) -> list[tuple[int, int | None]]:
    """The last hand's number, and the channel, of each of the few where hands were last played."""
    return await db.rows(
        f"SELECT max(number), channel FROM (SELECT number, {_CHANNEL} AS channel FROM hands h"
        " WHERE guild_id = ? ORDER BY number DESC LIMIT 500)"
        " GROUP BY channel ORDER BY 1 DESC LIMIT 10",
        (guild,),
    )


async def finishes(db: Reader, guild: int, game: int) -> list[tuple[int, Finish]]:
    """A finished tournament's places, the last first, each with its player's last paid hand."""
    its_hands = "hands WHERE guild_id = :guild AND game_id = :game AND play = 'tournament'"
    rows = await db.rows(
        "SELECT (SELECT hand FROM hand_players p CROSS JOIN hands h"
        "   ON h.guild_id = p.guild_id AND h.number = p.hand"
        "  WHERE p.guild_id = :guild AND p.member = t.member AND h.game_id = :game"
        f"   AND hand >= (SELECT min(number) FROM {its_hands})"
        f"   AND hand <= (SELECT max(number) FROM {its_hands})"
        f"""   AND NOT instr({_BYTES}, '"voided":true') ORDER BY hand DESC LIMIT 1),"""
        " member, place, prize FROM tournament_places t"
        " WHERE guild_id = :guild AND game_id = :game ORDER BY place DESC, member",
        {"guild": guild, "game": game},
    )
    alone = [row[2] for row in rows].count(1) == 1
    return [
        (hand, Finish(member, place, prize, alone and place == 1))
        for hand, member, place, prize in rows
    ]


async def played(db: Reader, guild: int, member: int) -> int:
    count: int = await db.value(
        f"SELECT count(*) FROM ({_OWN})", {"guild": guild, "member": member}
    )
    return count


async def servers_with_hands(db: Reader) -> list[int]:
    rows = await db.rows(
        "SELECT guild_id FROM servers s"
        " WHERE EXISTS (SELECT 1 FROM hands WHERE guild_id = s.guild_id) ORDER BY guild_id"
    )
    return [row[0] for row in rows]


async def first_case(db: Reader, guild: int, act: str, detail: str) -> int | None:
    """The number of the first case, if any, in which a host did that."""
    sql = "SELECT min(number) FROM cases WHERE guild_id = ? AND act = ? AND detail = ?"
    number: int | None = await db.value(sql, (guild, act, detail))
    return number

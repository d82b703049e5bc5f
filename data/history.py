"""Reading finished hands back, with people's names as they are now."""

from msgspec.structs import replace

from data import hands, members
from data.sql import Reader, Row
from engine.rules import Value
from engine.table.state import Deal

_HANDS = "SELECT game_id, play, record FROM hands WHERE guild_id = :guild"
_OWN = "SELECT hand FROM hand_players WHERE guild_id = :guild AND member = :member"


class Recorded(Value, frozen=True):
    """It holds the deck, so it goes no further than the dealer."""

    game: int
    play: str
    deal: Deal


async def _named(db: Reader, guild: int, rows: list[Row]) -> list[Recorded]:
    deals = [hands.decode(row[2]) for row in rows]
    numbers = {person.member for deal in deals for person in deal.people}
    known = await members.people(db, guild, list(numbers))
    return [
        Recorded(
            game, play, replace(deal, people=tuple(known.get(p.member, p) for p in deal.people))
        )
        for (game, play, _), deal in zip(rows, deals, strict=True)
    ]


async def find(db: Reader, guild: int, number: int) -> Recorded | None:
    rows = await db.rows(f"{_HANDS} AND number = :number", {"guild": guild, "number": number})
    return (await _named(db, guild, rows))[0] if rows else None


async def following(
    db: Reader, guild: int, member: int | None, after: int, count: int
) -> list[Recorded]:
    """The next hands by number: one member's, or the whole server's."""
    which = f"IN ({_OWN} AND hand > :after ORDER BY hand LIMIT :count)" if member else "> :after"
    rows = await db.rows(
        f"{_HANDS} AND number {which} ORDER BY number LIMIT :count",
        {"guild": guild, "member": member, "after": after, "count": count},
    )
    return await _named(db, guild, rows)


async def newest(db: Reader, guild: int, member: int, skip: int, count: int) -> list[Recorded]:
    rows = await db.rows(
        f"{_HANDS} AND number IN ({_OWN} ORDER BY hand DESC LIMIT :count OFFSET :skip)"
        " ORDER BY number DESC",
        {"guild": guild, "member": member, "skip": skip, "count": count},
    )
    return await _named(db, guild, rows)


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

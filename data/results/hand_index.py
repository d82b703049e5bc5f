"""Finding and counting finished hands. Nothing here returns a card."""

from data.store.sql import Reader
from engine.history.view import Finish
from engine.rules import Value

OWN = "SELECT hand FROM hand_players WHERE guild_id = :guild AND member = :member"
BYTES = "CAST(record AS BLOB)"
_SEAL = f"""substr({BYTES}, instr({BYTES}, '"commitment":"') + 14, {{}})"""
"""With 8 digits, it is the expression of the index `hands_by_seal`."""
_CHANNEL = (
    "coalesce(h.channel_id, (SELECT channel_id FROM tournaments t"
    " WHERE t.guild_id = h.guild_id AND t.game_id = h.game_id))"
)


class Access(Value, frozen=True):
    """What decides whether a member may look at a hand."""

    channel: int | None
    """None if it is not known."""
    dealt_in: bool


async def last_played(db: Reader, guild: int, member: int | None) -> int | None:
    sql = f"{OWN} ORDER BY hand DESC LIMIT 1"
    number: int | None = await db.value(sql, {"guild": guild, "member": member})
    return number


async def newest(db: Reader, guild: int, member: int, skip: int, count: int) -> list[int]:
    wanted = {"guild": guild, "member": member, "skip": skip, "count": count}
    rows = await db.rows(f"{OWN} ORDER BY hand DESC LIMIT :count OFFSET :skip", wanted)
    return [number for (number,) in rows]


async def biggest(db: Reader, guild: int, member: int, count: int, *, won: bool) -> list[int]:
    """Wins or losses. Hands that count come first, as a tournament's chips would bury them."""
    rows = await db.rows(
        f"{OWN} AND net * :sign > 0"
        " ORDER BY luck IS NULL, net * :sign DESC, hand DESC LIMIT :count",
        {"guild": guild, "member": member, "sign": 1 if won else -1, "count": count},
    )
    return [number for (number,) in rows]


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
        f"SELECT {_CHANNEL}, EXISTS ({OWN} AND hand = :number) FROM hands h"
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
        f"""   AND NOT instr({BYTES}, '"voided":true') ORDER BY hand DESC LIMIT 1),"""
        " member, place, prize + bounty FROM tournament_places t"
        " WHERE guild_id = :guild AND game_id = :game ORDER BY place DESC, member",
        {"guild": guild, "game": game},
    )
    alone = [row[2] for row in rows].count(1) == 1
    return [
        (hand, Finish(member, place, prize, alone and place == 1))
        for hand, member, place, prize in rows
    ]


async def played(db: Reader, guild: int, member: int) -> int:
    count: int = await db.value(f"SELECT count(*) FROM ({OWN})", {"guild": guild, "member": member})
    return count


async def played_over(db: Reader, guild: int, member: int, hands: int) -> bool:
    """It counts no further than that."""
    return bool(await newest(db, guild, member, hands, 1))


async def servers_with_hands(db: Reader) -> list[int]:
    rows = await db.rows(
        "SELECT guild_id FROM servers s"
        " WHERE EXISTS (SELECT 1 FROM hands WHERE guild_id = s.guild_id) ORDER BY guild_id"
    )
    return [row[0] for row in rows]


async def any_finished(db: Reader, guild: int) -> bool:
    return bool(await db.value("SELECT 1 FROM hands WHERE guild_id = ? LIMIT 1", (guild,)))

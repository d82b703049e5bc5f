"""Whose chips each member won and lost, and their biggest hands, in ring hands that count."""

from collections.abc import Iterable, Mapping
from typing import TypeAlias

import msgspec

from data.people import members
from data.store.sql import Reader, Transaction
from engine.table.state import Person

KEPT = 3
"""Of wins, and as many of losses."""

Hands: TypeAlias = list[tuple[int, int]]
"""The net and the number of each."""

_HANDS = msgspec.json.Decoder(Hands)


def extremes(hands: Hands) -> Hands:
    """From the biggest win to the biggest loss."""
    ranked = sorted(hands, reverse=True)
    return [h for h in ranked[:KEPT] if h[0] > 0] + [h for h in ranked[-KEPT:] if h[0] < 0]


async def biggest(db: Reader, guild: int, whose: Iterable[int]) -> dict[int, Hands]:
    rows = await db.rows(
        "SELECT member, hands FROM biggest_hands"
        " WHERE guild_id = ? AND member IN (SELECT value FROM json_each(?))",
        (guild, str([*whose])),
    )
    return {member: _HANDS.decode(hands) for member, hands in rows}


def add(
    tx: Transaction, guild: int, moved: Mapping[tuple[int, int], int], hands: Mapping[int, Hands]
) -> None:
    """`moved` is chips by loser and winner. `hands` replace those members' biggest."""
    sql = "INSERT INTO dealings VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE SET net = net + ?4"
    for (loser, winner), chips in moved.items():
        tx.put(sql, (guild, winner, loser, chips))
        tx.put(sql, (guild, loser, winner, -chips))
    for member, theirs in hands.items():
        row = (guild, member, msgspec.json.encode(theirs).decode())
        tx.put("INSERT OR REPLACE INTO biggest_hands VALUES (?, ?, ?)", row)


async def opponents(db: Reader, guild: int, member: int, sign: int) -> list[tuple[Person, int]]:
    """Whom they won most from (1) or lost most to (-1). All deleted players count as one."""
    rows = await db.rows(
        "SELECT min(other), sum(net) AS total FROM dealings d"
        " CROSS JOIN members m ON m.guild_id = d.guild_id AND m.member = other"
        " WHERE d.guild_id = ?1 AND d.member = ?2 AND net * ?3 > 0"
        " GROUP BY user_id ORDER BY total * ?3 DESC LIMIT ?4",
        (guild, member, sign, KEPT),
    )
    people = await members.people(db, guild, [other for other, _ in rows])
    return [(people[other], net) for other, net in rows]

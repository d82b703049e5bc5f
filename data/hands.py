"""The record of every finished hand. It names people by member number alone."""

from enum import StrEnum

import msgspec
from msgspec.structs import replace

from data.sql import Reader, Transaction
from engine.table.state import Deal, Person

FORMAT = 1

decode = msgspec.json.Decoder(Deal).decode


class Play(StrEnum):
    RING = "ring"
    PRACTICE = "practice"
    TOURNAMENT = "tournament"


def _encode(deal: Deal) -> str:
    people = tuple(p if p.computer else Person(p.member, 0, "", "") for p in deal.people)
    return msgspec.json.encode(replace(deal, people=people)).decode()


async def record(
    tx: Transaction, guild: int, game: int, play: Play, deal: Deal, now: float
) -> None:
    await tx.run(
        "INSERT INTO hands VALUES (?, ?, ?, ?, ?, ?, ?)",
        (guild, deal.number, game, play, now, FORMAT, _encode(deal)),
    )
    await tx.run_many(
        "INSERT INTO hand_players VALUES (?, ?, ?, ?)",
        (
            (guild, person.member, deal.number, 0 if deal.voided else deal.hand.net(index))
            for index, person in enumerate(deal.people)
            if not person.computer
        ),
    )


async def record_show(tx: Transaction, guild: int, deal: Deal) -> None:
    sql = "UPDATE hands SET record = ? WHERE guild_id = ? AND number = ?"
    await tx.run(sql, (_encode(deal), guild, deal.number))


async def last_number(db: Reader, guild: int) -> int:
    return await db.value("SELECT max(number) FROM hands WHERE guild_id = ?", (guild,)) or 0

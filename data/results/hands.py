"""The record of every finished hand. It names people by member number alone."""

import datetime
from itertools import chain

import msgspec
from msgspec.structs import replace

from data.results import standings
from data.store.sql import Reader, Statement, Transaction
from engine.history import stats
from engine.table.state import Deal, Person, Play

FORMAT = 1

decode = msgspec.json.Decoder(Deal).decode


def _encode(deal: Deal) -> str:
    people = tuple(p if p.computer else Person(p.member, 0, "", "") for p in deal.people)
    return msgspec.json.encode(replace(deal, people=people)).decode()


def counts(play: str, deal: Deal) -> bool:
    """Whether a hand goes into the standings."""
    return play == Play.RING and deal.counts and not deal.voided


def results(play: str, deal: Deal, *, with_luck: bool = True) -> list[tuple[int, int, int | None]]:
    """Each person's member number, net and luck, as `hand_players` keeps them."""
    luck = None
    if counts(play, deal):
        luck = stats.luck(deal.hand) if with_luck else {}
    return [
        (
            person.member,
            0 if deal.voided else deal.hand.net(index),
            None if luck is None else round(100 * luck.get(index, 0)),
        )
        for index, person in enumerate(deal.people)
        if not person.computer
    ]


async def record(
    tx: Transaction,
    guild: int,
    game: int,
    play: Play,
    deal: Deal,
    now: float,
    channel: int | None = None,
) -> None:
    when = await standings.booking(tx, guild, game, now) if counts(play, deal) else None
    booked = (when.day.isoformat(), when.season) if when else (None, None)
    row = (guild, deal.number, game, play, now, *booked, FORMAT, _encode(deal), channel)
    writes: list[Statement] = [("INSERT INTO hands VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", row)]
    if rows := [(guild, deal.number, *result) for result in results(play, deal)]:
        sql = "INSERT INTO hand_players (guild_id, hand, member, net, luck)"
        writes.append((f"{sql} {standings.values(len(rows), 5)}", list(chain(*rows))))
    await tx.run_all(writes + (standings.additions(guild, when, deal) if when else []))
    if when:
        await standings.add_late_losses(tx, guild, when, deal)


async def record_show(tx: Transaction, guild: int, deal: Deal) -> None:
    sql = "UPDATE hands SET record = ? WHERE guild_id = ? AND number = ? RETURNING day, season"
    day, season = await tx.row(sql, (_encode(deal), guild, deal.number))
    if day:
        when = standings.Booking(datetime.date.fromisoformat(day), season)
        await standings.add_show(tx, guild, when, deal)


async def last_number(db: Reader, guild: int) -> int:
    return await db.value("SELECT max(number) FROM hands WHERE guild_id = ?", (guild,)) or 0

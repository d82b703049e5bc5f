"""Each player's totals for every period and variant, kept up in the hand's own transaction."""

import datetime
from collections.abc import Sequence
from functools import cache
from itertools import chain, product

import msgspec
from msgspec.structs import astuple

from data.people.servers import ServerSettings
from data.results import arrears, losses, periods
from data.results.rates import LEAST_HANDS as LEAST_HANDS
from data.results.rates import rate as rate
from data.store.sql import Statement, Transaction
from engine.history import stats
from engine.rules import GAMES, Value
from engine.table.state import Deal

ALL_VARIANTS = 0
"""In the column `game`, which otherwise holds a variant's id."""
VARIANTS = {variant.id: variant for variant in GAMES.values()}
VARIANT_LABELS = {
    ALL_VARIANTS: "All games",
    GAMES["hi"].id: "Omaha Hi",
    GAMES["hi-lo"].id: "Omaha Hi/Lo",
    GAMES["5-card"].id: "5-card Omaha Hi",
    GAMES["big-o"].id: "Big O",
    GAMES["6-card"].id: "6-card Omaha Hi",
    GAMES["6-card-hi-lo"].id: "6-card Omaha Hi/Lo",
}
"""For exports, which are in English."""

HIGHEST = ("pot", "best")
"""The columns that keep a maximum. The others keep a sum."""
COLUMNS = (*stats.Totals.__struct_fields__, "best")

HAND_BITS = 48
"""`best` is a hand's value followed by this many bits of the hand's number."""

_FOR_WINNERS = ("scoops", "pot")
_FOR_EVERYBODY = tuple(column for column in COLUMNS if column not in _FOR_WINNERS)
_decode_settings = msgspec.json.Decoder(ServerSettings).decode


class Booking(Value, frozen=True):
    """When a hand counts. It is stored with the hand, so a new time zone moves no old result."""

    day: datetime.date
    season: int

    @property
    def periods(self) -> list[int]:
        calendar = [periods.ALL_TIME, periods.month(self.day), periods.week(self.day)]
        return [*calendar, self.season] if self.season else calendar


async def booking(tx: Transaction, guild: int, game: int, now: float) -> Booking:
    """A hand played with chips from before a wallet reset belongs to no season."""
    settings, season = await tx.row(
        "SELECT settings, (SELECT number FROM seasons WHERE guild_id = ?1 AND ended_at IS NULL"
        " AND NOT EXISTS (SELECT 1 FROM expired_games WHERE guild_id = ?1 AND game_id = ?2))"
        " FROM servers WHERE guild_id = ?1",
        (guild, game),
    )
    return Booking(periods.today(now, _decode_settings(settings).time_zone), season or 0)


def variants_of(deal: Deal) -> tuple[int, int]:
    return ALL_VARIANTS, deal.hand.rules.variant.id


def lines(deal: Deal) -> dict[int, tuple[int, ...]]:
    """What the hand adds to `COLUMNS`, by member."""
    shown = stats.shown_values(deal)
    return {
        deal.people[player].member: (
            *astuple(totals),
            shown[player] << HAND_BITS | deal.number if player in shown else 0,
        )
        for player, totals in enumerate(stats.totals(deal.hand))
    }


def additions(guild: int, when: Booking, deal: Deal) -> list[Statement]:
    rows = [(member, *line) for member, line in lines(deal).items()]
    # Apart, as SQLite rewrites the index of every column that a statement sets, changed or not.
    winners = [row for row in rows if row[1 + COLUMNS.index("pot")]]
    everybody = _merge(guild, when, deal, rows, _FOR_EVERYBODY)
    return everybody + _merge(guild, when, deal, winners, _FOR_WINNERS)


async def add_late_losses(tx: Transaction, guild: int, when: Booking, deal: Deal) -> None:
    """Of those who deleted their data during the hand, and so get no additions."""
    for member in (person.member for person in deal.people if not person.user):
        hands, net, blinds, *_ = lines(deal)[member]
        if net < 0:
            lost = [(*key, hands, net, blinds) for key in product(when.periods, variants_of(deal))]
            await losses.add_late(tx, guild, member, lost)


async def add_show(tx: Transaction, guild: int, when: Booking, deal: Deal) -> None:
    rows = [(member, *line) for member, line in lines(deal).items() if line[-1]]
    await tx.run_all(_merge(guild, when, deal, rows, ("best",)))


def _merge(
    guild: int, when: Booking, deal: Deal, rows: Sequence[tuple[int, ...]], columns: tuple[str, ...]
) -> list[Statement]:
    if not rows:  # Not even a winner is certain: a walk with no small blind has no pot.
        return []
    sql = _merging(len(rows), len(when.periods), columns)
    return [(sql, (*chain(*rows), *when.periods, *variants_of(deal), guild))]


def values(rows: int, columns: int) -> str:
    """SQL for a block of parameters."""
    return "VALUES " + ", ".join([f"({', '.join('?' * columns)})"] * rows)


@cache
def _merging(players: int, spans: int, columns: tuple[str, ...]) -> str:
    """One statement for all of a hand's rows."""
    merged = [
        f"{c} = max({c}, excluded.{c})" if c in HIGHEST else f"{c} = {c} + excluded.{c}"
        for c in columns
    ]
    if "hands" in columns:
        merged.append(f"rate = {rate(LEAST_HANDS, 'blinds + excluded.blinds', 'hands + 1')}")
    names = ", ".join(COLUMNS)
    return (
        f"WITH line (member, {names}) AS ({values(players, 1 + len(COLUMNS))}),"
        f" span (period) AS ({values(spans, 1)}), kind (game) AS ({values(2, 1)})"
        f" INSERT INTO standings (guild_id, member, period, game, {names})"
        f" SELECT guild_id, r.member, {periods.filed_under('span.period')}, game,"
        f" {', '.join(c if c in columns else '0' for c in COLUMNS)}"
        " FROM line CROSS JOIN members r CROSS JOIN span CROSS JOIN kind"
        " WHERE guild_id = ? AND r.member = line.member AND user_id IS NOT NULL"
        f" ON CONFLICT DO UPDATE SET {', '.join(merged)}"
    )


async def forget(tx: Transaction, guild: int, member: int, last_ended: int) -> None:
    """Take somebody who deletes their data off every leaderboard but those of ended seasons.

    Their places there stay, under the bare number, as other people's ranks rest on them.
    """
    await losses.keep(tx, guild, member, last_ended)
    for table in ("league", "losses_carried", "nights"):
        period = "season" if table == "nights" else periods.UNFILED
        await tx.run(
            f"DELETE FROM {table} WHERE guild_id = ? AND member = ?"
            f" AND {period} NOT BETWEEN 1 AND ?",
            (guild, member, last_ended),
        )
    await drop_deleted(tx, guild, member)


async def drop_deleted(tx: Transaction, guild: int, member: int) -> None:
    """Their totals that `forget` is to remove, but for any that are left in arrears."""
    theirs = "guild_id = ?1 AND member = ?2"
    spent = (
        f"standings CROSS JOIN members USING (guild_id, member) WHERE {theirs} AND user_id IS NULL"
        f" AND last_season NOT NULL AND {periods.UNFILED} NOT BETWEEN 1 AND last_season"
    )
    rows = await tx.rows(
        f"DELETE FROM standings WHERE {theirs} AND period IN ({arrears.next_periods(spent)})"
        f" RETURNING {periods.UNFILED}",
        (guild, member),
    )
    arrears.note(tx, guild, member, (period for (period,) in rows))

"""One player's statistics over their ring hands."""

import datetime

import numpy as np
from numpy.typing import NDArray

from data.results import periods, standings
from data.store.sql import Reader
from engine.history import stats
from engine.rules import Value


class PlayerStats(Value, frozen=True):
    totals: stats.Totals
    rate: int
    """Tenths of a big blind per 100 hands."""
    best_number: int
    """Of the hand in which they showed their best high hand; 0 if they have shown none."""
    nets: str
    """Each hand's, oldest first, with commas between: far quicker to fetch than rows."""
    lucks: str

    def lines(self) -> tuple[NDArray[np.int64], NDArray[np.float64] | None]:
        """The running net and, if an all-in makes it differ, the same with the luck taken out."""
        net, luck = (
            np.fromstring(each, np.int64, sep=",").cumsum() for each in (self.nets, self.lucks)
        )
        return net, net - luck / 100 if luck.any() else None


def span(period: int) -> tuple[datetime.date, datetime.date]:
    """The first day of a week or a month, and of the next."""
    first = periods.first_day(period)
    if periods.is_week(period):
        return first, first + datetime.timedelta(7)
    return first, (first + datetime.timedelta(31)).replace(day=1)


def of_variant(variant: int) -> str:
    """SQL for whether a row of `hands` is of that variant. A damaged record is of none."""
    wanted, path = standings.VARIANTS[variant], "$.hand.rules.variant"
    return (
        f"iif(json_valid(record), json_extract(record, '{path}.hi_lo') = {wanted.hi_lo:d}"
        f" AND json_extract(record, '{path}.hole_cards') = {wanted.hole_cards:d}, 0)"
    )


async def read(
    db: Reader,
    guild: int,
    member: int,
    period: int = periods.ALL_TIME,
    variant: int = standings.ALL_VARIANTS,
) -> PlayerStats | None:
    """`db` must be a snapshot."""
    row = await db.row(
        f"SELECT {', '.join(standings.COLUMNS)}, {standings.rate(least=1)} FROM standings"
        " WHERE guild_id = ?1 AND member = ?2 AND period IN (?3, ~?3) AND game = ?4",
        (guild, member, period, variant),
    )
    if row is None:
        return None
    *totals, best, rate = row
    nets, lucks = await db.row(
        "SELECT group_concat(net), group_concat(luck) FROM (SELECT net, luck FROM hand_players"
        f" WHERE guild_id = ?1 AND member = ?2 AND luck IS NOT NULL{_within(period, variant)}"
        " ORDER BY hand)",
        (guild, member),
    )
    for (carried,) in await db.rows(  # What they came back with counts as a first step.
        "SELECT net FROM losses_carried"
        " WHERE guild_id = ? AND member = ? AND period = ? AND game = ?",
        (guild, member, period, variant),
    ):
        nets, lucks = (f"{carried},{nets}", f"0,{lucks}") if nets else (str(carried), "0")
    return PlayerStats(stats.Totals(*totals), rate, best % 2**standings.HAND_BITS, nets, lucks)


def _within(period: int, variant: int) -> str:
    """SQL that narrows `hand_players`. All time and all games need no look at the hands."""
    tests = []
    if periods.is_season(period):
        tests.append(f"season = {period:d}")
    elif period != periods.ALL_TIME:
        first, after = span(period)
        tests.append(f"day >= '{first}' AND day < '{after}'")
    if variant != standings.ALL_VARIANTS:
        tests.append(of_variant(variant))
    if not tests:
        return ""
    return (
        " AND EXISTS (SELECT 1 FROM hands WHERE guild_id = ?1 AND number = hand"
        f" AND {' AND '.join(tests)})"
    )

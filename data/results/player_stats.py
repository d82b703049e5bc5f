"""One player's statistics over all their ring hands."""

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


async def read(db: Reader, guild: int, member: int) -> PlayerStats | None:
    """`db` must be a snapshot."""
    row = await db.row(
        f"SELECT {', '.join(standings.COLUMNS)}, {standings.rate(least=1)} FROM standings"
        " WHERE guild_id = ? AND member = ? AND period = ? AND game = ?",
        (guild, member, periods.ALL_TIME, standings.ALL_VARIANTS),
    )
    if row is None:
        return None
    *totals, best, rate = row
    nets, lucks = await db.row(
        "SELECT group_concat(net), group_concat(luck) FROM (SELECT net, luck FROM hand_players"
        " WHERE guild_id = ? AND member = ? AND luck IS NOT NULL ORDER BY hand)",
        (guild, member),
    )
    return PlayerStats(stats.Totals(*totals), rate, best % 2**standings.HAND_BITS, nets, lucks)

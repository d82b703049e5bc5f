"""The audit's own count of the standings, from the stored hands and tournament finishes."""

import datetime
from collections import defaultdict
from collections.abc import AsyncIterator
from itertools import product
from operator import add, call

from data.results import hands, league, periods, standings
from data.store.sql import Reader

_MERGES = [max if column in standings.HIGHEST else add for column in standings.COLUMNS]
_NOTHING = (0,) * len(standings.COLUMNS)


class _Count:
    """One server's totals, and each member's sums over `hand_players`."""

    def __init__(self, listed: set[int], strikes: set[tuple[int, int]]) -> None:
        self._listed, self._strikes = listed, strikes
        self.totals: dict[tuple[int, ...], tuple[int, ...]] = {}
        self.results: dict[int, tuple[int, ...]] = defaultdict(lambda: (0, 0, 0, 0))

    def add(self, play: str, ended_at: float, day: str, season: int, record: bytes) -> None:
        """Raises `ValueError` for a hand that is not stored as it should be."""
        deal = hands.decode(record)
        if not deal.over or hands.counts(play, deal) != bool(day):
            raise ValueError("it is not booked as its kind of hand should be")
        for member, net, luck in hands.results(play, deal):
            played, won, counted, lucky = self.results[member]
            if luck is not None:
                counted, lucky = counted + 1, lucky + luck
            self.results[member] = (played + 1, won + net, counted, lucky)
        if not day:
            return
        when = standings.Booking(datetime.date.fromisoformat(day), season)
        if abs((when.day - periods.today(ended_at, "UTC")).days) > 1:
            raise ValueError(f"in no time zone did it end on {day}")
        leaderboards = list(product(when.periods, standings.variants_of(deal)))
        for member, line in standings.lines(deal).items():
            if member not in self._listed:
                continue
            for period, variant in leaderboards:
                key = (member, -period if (member, period) in self._strikes else period, variant)
                self.totals[key] = tuple(map(call, _MERGES, self.totals.get(key, _NOTHING), line))


async def faults(db: Reader) -> AsyncIterator[str]:
    for (guild,) in await db.rows("SELECT guild_id FROM servers"):
        for part in (_hands, _league, _podiums):
            async for fault in part(db, guild):
                yield f"Server {guild}: {fault}."


async def _hands(db: Reader, guild: int) -> AsyncIterator[str]:
    key = (guild,)
    listed = await db.rows(
        "SELECT member FROM members WHERE guild_id = ? AND user_id NOT NULL", key
    )
    strikes = await db.rows("SELECT member, season FROM strikes WHERE guild_id = ?", key)
    count = _Count({member for (member,) in listed}, set(strikes))
    async for number, *stored in db.stream(
        "SELECT number, play, ended_at, day, season, CAST(record AS BLOB) FROM hands"
        " WHERE guild_id = ?",
        key,
    ):
        try:
            count.add(*stored)
        except ValueError as error:
            yield f"hand {number} cannot be counted: {error}"

    wrong = set()
    async for row in db.stream(
        f"SELECT member, period, game, {', '.join(standings.COLUMNS)},"
        f" rate IS {standings.rate(standings.LEAST_HANDS)} FROM standings WHERE guild_id = ?",
        key,
    ):
        if count.totals.pop(row[:3], None) != row[3:-1] or not row[-1]:
            wrong.add(row[0])
    async for row in db.stream(
        "SELECT member, count(*), sum(net), count(luck), coalesce(sum(luck), 0) FROM hand_players"
        " WHERE guild_id = ? GROUP BY member",
        key,
    ):
        if count.results.pop(row[0], None) != row[1:]:
            wrong.add(row[0])
    for member in sorted(wrong.union(count.results, (missing[0] for missing in count.totals))):
        yield f"the standings of member {member} differ from their hands"


async def _league(db: Reader, guild: int) -> AsyncIterator[str]:
    sql = "SELECT member, place, field, points FROM nights WHERE guild_id = ?"
    wrong = {
        member
        async for member, place, field, points in db.stream(sql, (guild,))
        if not 0 < place <= field or points != league.points(place, field)
    }
    kept = set(await db.rows("SELECT * FROM league WHERE guild_id = ?", (guild,)))
    due = set(await db.rows(league.totals("guild_id = ?"), (guild,)))
    for member in sorted(wrong.union(row[1] for row in kept ^ due)):
        yield f"the league points of member {member} differ from their finishes"


async def _podiums(db: Reader, guild: int) -> AsyncIterator[str]:
    async for (season,) in db.stream(
        "SELECT DISTINCT season FROM podiums p JOIN members USING (guild_id, member)"
        " WHERE guild_id = ?1 AND user_id NOT NULL AND score IS NOT iif(metric = 'net',"
        " (SELECT net FROM standings"
        "  WHERE guild_id = ?1 AND member = p.member AND period = season AND game = 0),"
        " (SELECT points FROM league"
        "  WHERE guild_id = ?1 AND member = p.member AND period = season))",
        (guild,),
    ):
        yield f"the podium of season {season} differs from its standings"

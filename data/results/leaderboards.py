"""Leaderboards. Each metric has an index, so a rank is a count along it."""

from enum import StrEnum

from data.results import standings
from data.store.sql import Reader
from engine.rules import Value
from engine.table.state import Person

PAGE = 10


class Metric(StrEnum):
    """Named for their columns."""

    NET = "net"
    RATE = "rate"
    POT = "pot"
    SCOOPS = "scoops"
    HANDS = "hands"
    LEAGUE = "points"


class Leaderboard(Value, frozen=True):
    guild: int
    metric: Metric
    period: int
    variant: int = standings.ALL_VARIANTS
    """Its id, which the column `game` holds."""

    @property
    def played(self) -> str:
        """The column that counts a player's hands, or their tournaments."""
        return "nights" if self.metric is Metric.LEAGUE else "hands"

    @property
    def table(self) -> str:
        return "league" if self.metric is Metric.LEAGUE else "standings"

    @property
    def key(self) -> str:
        """SQL that picks the leaderboard's rows of its table."""
        key = f"guild_id = {self.guild:d} AND period = {self.period:d}"
        return key if self.metric is Metric.LEAGUE else f"{key} AND game = {self.variant:d}"

    @property
    def floor(self) -> int:
        """A score must be above this to have a rank."""
        return -(2**62) if self.metric in (Metric.NET, Metric.RATE) else 0

    @property
    def indexed(self) -> str:
        return f"{self.table} INDEXED BY {self.table}_by_{self.metric} WHERE {self.key}"

    def ranking(self, skip: int, count: int) -> str:
        """SQL for a stretch of members and their scores. Ties are listed oldest member first."""
        return (
            f"SELECT member, {self.metric} AS score FROM {self.indexed}"
            f" AND {self.metric} > {self.floor} ORDER BY score DESC, member"
            f" LIMIT {count:d} OFFSET {skip:d}"
        )


class Line(Value, frozen=True):
    rank: int
    person: Person
    score: int


class Own(Value, frozen=True):
    """Where one person stands. Without a rank there is no score."""

    played: int = 0
    rank: int = 0
    score: int = 0


class Page(Value, frozen=True):
    number: int
    lines: list[Line]
    more: bool


class Ranks:
    """Numbers a stretch of a leaderboard as it is read. Equal scores share a rank: 1, 2, 2, 4."""

    def __init__(self, db: Reader, leaderboard: Leaderboard, skip: int) -> None:
        self._db, self._leaderboard, self._place = db, leaderboard, skip
        self._rank, self._score = 0, 0

    async def next(self, score: int) -> int:
        self._place += 1
        if not self._rank:
            self._rank = await _rank(self._db, self._leaderboard, score)
        elif score != self._score:
            self._rank = self._place
        self._score = score
        return self._rank


async def _rank(db: Reader, leaderboard: Leaderboard, score: int) -> int:
    sql = f"SELECT 1 + count(*) FROM {leaderboard.indexed} AND {leaderboard.metric} > ?"
    rank: int = await db.value(sql, (score,))
    return rank


async def page(db: Reader, leaderboard: Leaderboard, number: int = 1) -> Page:
    """A page that is past the end gives way to the first."""
    skip = (number - 1) * PAGE
    rows = await db.rows(
        "SELECT score, member, coalesce(user_id, 0), name, username"
        f" FROM ({leaderboard.ranking(skip, PAGE + 1)}) CROSS JOIN members USING (member)"
        " WHERE guild_id = ? ORDER BY score DESC, member",
        (leaderboard.guild,),
    )
    if skip and not rows:
        return await page(db, leaderboard)
    ranks = Ranks(db, leaderboard, skip)
    lines = [Line(await ranks.next(row[0]), Person(*row[1:]), row[0]) for row in rows[:PAGE]]
    return Page(number, lines, len(rows) > PAGE)


async def own(db: Reader, leaderboard: Leaderboard, member: int) -> Own:
    played, score = await db.row(
        f"SELECT {leaderboard.played}, {leaderboard.metric} FROM {leaderboard.table}"
        f" WHERE {leaderboard.key} AND member = ?",
        (member,),
    ) or (0, None)
    if score is None or score <= leaderboard.floor:
        return Own(played)
    return Own(played, await _rank(db, leaderboard, score), score)


async def page_of(db: Reader, leaderboard: Leaderboard, member: int, standing: Own) -> int:
    """The page that lists somebody who has a rank, however many they tie with."""
    sql = f"SELECT count(*) FROM {leaderboard.indexed} AND {leaderboard.metric} = ? AND member < ?"
    tied_ahead: int = await db.value(sql, (standing.score, member))
    return (standing.rank - 1 + tied_ahead) // PAGE + 1

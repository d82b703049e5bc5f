"""What a host chose for a tournament, and the blind schedule that follows from it."""

from enum import StrEnum
from functools import lru_cache

from engine.rules import MAX_CHIPS, Limit, Value, Variant
from engine.table.state import Options

BREAK = 300
_BREAK_EVERY = 3_600

_LAST_BIG_BLINDS = 20
"""A tournament tends to end when all its chips make about this many big blinds."""

_ROUND_BLINDS = (
    *(2, 4, 6, 8),
    *(n * 10**power for power in range(12) for n in (10, 12, 16, 20, 24, 30, 40, 50, 60, 80)),
)


class Speed(StrEnum):
    TURBO = "turbo"
    NORMAL = "normal"
    DEEP = "deep"


class Pace(Value, frozen=True):
    level_seconds: int
    depth: int
    """The starting stack in big blinds."""
    growth: float


PACES = {
    Speed.TURBO: Pace(300, 50, 1.6),
    Speed.NORMAL: Pace(600, 100, 1.5),
    Speed.DEEP: Pace(900, 200, 1.4),
}


class Weekly(Value, frozen=True):
    first: float
    """The first start. Every later one has its weekday and hour in `zone`."""
    zone: str


class Plan(Value, frozen=True):
    name: str
    channel: int
    """Where the lobby is, and the parent of the tables' threads."""
    variant: Variant
    limit: Limit
    seats: int
    clock: int
    buy_in: int
    stack: int
    speed: Speed
    field: int
    ante: bool = False
    breaks: bool = False
    late_levels: int = 0
    """For how many levels one may still enter, or enter again."""
    re_entries: int = 0
    weekly: Weekly | None = None

    @property
    def level_seconds(self) -> int:
        return PACES[self.speed].level_seconds

    def tables_for(self, players: int) -> int:
        return -(-players // self.seats)

    def options(self, level: int) -> Options:
        """A table's rules at a level, counted from 0."""
        blinds = _big_blinds(self.stack, self.speed, self.limit)
        big = blinds[min(level, len(blinds) - 1)]
        return Options(
            games=(self.variant,),
            limit=self.limit,
            small_blind=big // 2,
            big_blind=big,
            big_bet=2 * big if self.limit is Limit.FIXED else big,
            seats=self.seats,
            clock=self.clock,
            big_blind_ante=big if self.ante else 0,
            tournament=True,
        )

    def break_follows(self, level: int) -> bool:
        return self.breaks and (level + 1) * self.level_seconds % _BREAK_EVERY == 0

    def expected_levels(self, entries: int) -> int:
        # An ante makes each orbit dearer, so the end comes at lower blinds.
        last = entries * self.stack / (_LAST_BIG_BLINDS * (1.5 if self.ante else 1))
        return 1 + sum(big < last for big in _big_blinds(self.stack, self.speed, self.limit))

    def expected_seconds(self, entries: int) -> int:
        levels = self.expected_levels(entries)
        return levels * self.level_seconds + BREAK * sum(map(self.break_follows, range(levels - 1)))


@lru_cache(maxsize=256)
def _big_blinds(stack: int, speed: Speed, limit: Limit) -> tuple[int, ...]:
    """Round numbers that keep rising until no stack could cover one."""
    pace = PACES[speed]
    # Fixed-limit pots are smaller, so the same pace needs higher blinds.
    ideal = stack / pace.depth * (2 if limit is Limit.FIXED else 1)
    blinds = [0]
    while blinds[-1] < MAX_CHIPS:
        higher = (big for big in _ROUND_BLINDS if big > blinds[-1])
        blinds.append(min((abs(big - ideal), big) for big in higher)[1])
        ideal *= pace.growth
    return tuple(blinds[1:])

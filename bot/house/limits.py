"""What one person may use of a channel and of the bot. Each limit lies well above real use."""

from collections import Counter, OrderedDict
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager, nullcontext

from bot.dealer.directory import Directory
from engine.errors import Refusal

COMMANDS_A_MINUTE = 600

# Open at one time, on all servers together.
MOST_PRACTICE_TABLES = 5
MOST_TABLES = 20
MOST_TABLES_OF_A_HOST = 100


class TooManyCommands(Refusal):
    most: int


class TooManyTables(Refusal):
    most: int
    practice: bool
    channel: int
    """Where one of them is; 0 if none has a channel."""


class TooOften(Refusal):
    again_at: float


class OpensTooOften(TooOften):
    pass


class QuickTooOften(TooOften):
    pass


class RepostsTooOften(TooOften):
    pass


class JustReposted(TooOften):
    pass


class SharesTooOften(TooOften):
    pass


class ReadsTooOften(TooOften):
    pass


class JustShared(TooOften):
    pass


class Pace:
    """At most `times` in any `seconds`, for each key."""

    def __init__(
        self, now: Callable[[], float], times: int, seconds: int, refusal: type[TooOften]
    ) -> None:
        self._now, self._times, self._seconds, self._refusal = now, times, seconds, refusal
        self._recent: OrderedDict[Hashable, list[float]] = OrderedDict()

    def count(self, key: Hashable) -> Callable[[], None]:
        """Count one, or raise `TooOften`. Returns a way to take it back."""
        now = self._now()
        while self._recent and not self._within(next(iter(self._recent.values())), now):
            self._recent.popitem(last=False)
        times = self._recent.setdefault(key, [])
        times[:] = self._within(times, now)
        if len(times) >= self._times:
            raise self._refusal(times[0] + self._seconds)
        times.append(now)
        self._recent.move_to_end(key)
        return lambda: times.remove(now) if now in times else None

    @contextmanager
    def counting(self, key: Hashable) -> Iterator[None]:
        """What is refused for another reason does not count."""
        take_back = self.count(key)
        try:
            yield
        except Refusal:
            take_back()
            raise

    def _within(self, times: list[float], now: float) -> list[float]:
        # One in the future means that the clock was set back.
        return [time for time in times if 0 <= now - time < self._seconds]


class Limits:
    def __init__(self, now: Callable[[], float], games: Directory) -> None:
        self._openings = Pace(now, 30, 600, OpensTooOften)
        self.seat_changes = Pace(now, 50, 300, TooOften)
        """Leaving and sitting out are not counted: each follows a join or a return, which is."""
        self.quick_games = Pace(now, 3, 3_600, QuickTooOften)
        self.public_replies = Pace(now, 10, 600, TooOften)
        self.reposts_by_person = Pace(now, 10, 600, RepostsTooOften)
        self.reposts_of_table = Pace(now, 1, 20, JustReposted)
        self.shares_by_person = Pace(now, 5, 600, SharesTooOften)
        self.shares_of_hand = Pace(now, 1, 600, JustShared)
        self._now, self._games = now, games
        self._minute = 0
        self._commands = Counter[int]()
        self._opening: set[tuple[int, int]] = set()
        """The user and game of each table on its way, which the registry may not know yet."""

    def count_command(self, user: int) -> None:
        if (minute := int(self._now() // 60)) != self._minute:
            self._minute = minute
            self._commands.clear()
        self._commands[user] += 1
        if self._commands[user] > COMMANDS_A_MINUTE:
            raise TooManyCommands(COMMANDS_A_MINUTE)

    @contextmanager
    def opening(self, user: int, game: int, *, practice: bool, host: bool) -> Iterator[None]:
        """Refuse, or count a new table as the user's while the block opens it."""
        refs = self._games.opened_by(user)
        coming = {game for opener, game in self._opening if opener == user}
        coming -= {ref.game for ref in refs}
        most = MOST_TABLES_OF_A_HOST if host else MOST_TABLES
        if only_practice := practice and len(refs) + len(coming) < most:
            refs = [ref for ref in refs if self._games.view(ref).practice]
            most = MOST_PRACTICE_TABLES
        if len(refs) + len(coming) >= most:
            channels = (self._games.view(ref).channel for ref in refs)
            raise TooManyTables(most, only_practice, next(filter(None, channels), 0))
        self._opening.add((user, game))
        try:
            with nullcontext() if host and not practice else self._openings.counting(user):
                yield
        finally:
            self._opening.discard((user, game))

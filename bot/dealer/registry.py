"""The running games, by id and by channel. It holds their decks, so it stays in the dealer."""

from collections import defaultdict
from collections.abc import Iterator

from bot.dealer.refusals import AlreadyOpened, ChannelTaken, NoSuchTable, TooManyGames
from bot.dealer.running import Running, TableRef

MOST_GAMES = 2_000
"""On one server."""


class Registry:
    def __init__(self) -> None:
        self._games: dict[int, dict[int, Running]] = defaultdict(dict)
        self._channels: dict[tuple[int, int], TableRef] = {}
        self._claimed: set[tuple[int, int]] = set()

    def __iter__(self) -> Iterator[Running]:
        return iter([running for guild in self._games.values() for running in guild.values()])

    @property
    def tables(self) -> int:
        """How many have a channel."""
        return len(self._channels)

    def admit(self, running: Running, channels: tuple[int, ...]) -> None:
        """Make room for a new game. It is found in its channels only once it is stored."""
        if running.id in self._games[running.guild]:
            raise AlreadyOpened
        if len(self._games[running.guild]) >= MOST_GAMES:
            raise TooManyGames(MOST_GAMES)
        self.claim(running, channels)
        self.place(running, ())

    def claim(self, running: Running, channels: tuple[int, ...]) -> None:
        """Keep other games out of the channels that a commit is about to give to this one."""
        if channels == running.channels:
            return
        fresh = {*channels} - {*running.channels, 0}
        places = {(running.guild, channel) for channel in fresh} - running.claimed
        if any(place in self._channels or place in self._claimed for place in places):
            raise ChannelTaken
        self._claimed |= places
        running.claimed |= places

    def unclaim(self, running: Running) -> None:
        self._claimed -= running.claimed
        running.claimed = frozenset()

    def place(self, running: Running, channels: tuple[int, ...]) -> None:
        """File the game under its tables' channels, 0 standing for none."""
        for table, channel in enumerate(running.channels):
            if self._channels.get((running.guild, channel)) == running.ref(table):
                del self._channels[running.guild, channel]
        running.channels = channels
        self._games[running.guild][running.id] = running
        for table, channel in enumerate(channels):
            if channel:
                self._channels[running.guild, channel] = running.ref(table)

    def remove(self, running: Running) -> None:
        running.computers.forget()
        self.place(running, ())
        del self._games[running.guild][running.id]
        running.gone = True
        running.stop_timer()
        running.stop_giving_up()

    def in_server(self, guild: int) -> list[Running]:
        return list(self._games.get(guild, {}).values())

    def find(self, ref: TableRef) -> Running | None:
        return self._games.get(ref.guild, {}).get(ref.game)

    def running(self, ref: TableRef) -> Running:
        running = self.find(ref)
        if running is None or not 0 <= ref.table < max(1, len(running.channels)):
            raise NoSuchTable
        return running

    def at(self, guild: int, channel: int) -> TableRef | None:
        return self._channels.get((guild, channel))

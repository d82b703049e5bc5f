"""Finding running games, and the views that they give."""

from collections import defaultdict
from collections.abc import Iterator

from bot.dealer.running import Frozen, Running, TableRef
from engine import games
from engine.errors import Refusal, Stale
from engine.ring.buying import Span, join_span, top_up_span
from engine.ring.state import Ring
from engine.table.acting import check_turn
from engine.tournament.state import Tournament
from engine.tournament.views import LobbyView, homeless, lobby_view
from engine.views import PrivateView, TableView, private_view

MOST_GAMES = 2_000
"""On one server."""


class Registry:
    def __init__(self) -> None:
        self._games: dict[int, dict[int, Running]] = defaultdict(dict)
        self._channels: dict[tuple[int, int], TableRef] = {}
        self._claimed: set[tuple[int, int]] = set()

    def __iter__(self) -> Iterator[Running]:
        return iter([running for guild in self._games.values() for running in guild.values()])

    def admit(self, running: Running, channels: tuple[int, ...]) -> None:
        """Make room for a new game. It is found in its channels only once it is stored."""
        if running.id in self._games[running.guild]:
            raise Stale("That was already done.")
        if len(self._games[running.guild]) >= MOST_GAMES:
            raise Refusal(f"A server can run {MOST_GAMES:,} games at once. Close one first.")
        self.claim(running, channels)
        self.place(running, ())

    def claim(self, running: Running, channels: tuple[int, ...]) -> None:
        """Keep other games out of the channels that a commit is about to give to this one."""
        if channels == running.channels:
            return
        fresh = {*channels} - {*running.channels, 0}
        places = {(running.guild, channel) for channel in fresh} - running.claimed
        if any(place in self._channels or place in self._claimed for place in places):
            raise Refusal(
                "This channel already has a table: `/poker table` shows it. "
                "Open another in a different channel or a thread."
            )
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
            raise Stale("That table has closed. `/poker open` starts a new one.")
        return running

    def at(self, guild: int, channel: int) -> TableRef | None:
        return self._channels.get((guild, channel))

    def tables(self, guild: int) -> dict[TableRef, int]:
        """Each open table of the server that has a channel, with that channel."""
        return {
            running.ref(table): channel
            for running in self.in_server(guild)
            for table, channel in enumerate(running.channels)
            if channel and not (running.game and games.is_closed(running.game, table))
        }

    def games_of(self, guild: int, user: int) -> list[TableRef]:
        """The games that the user is in: first those where they sit, each by their own table."""
        seated, others = [], []
        for running in self.in_server(guild):
            if running.game and user in games.users(running.game):
                if table := next((t for t in running.game.tables if t.find(user)), None):
                    seated.append(running.ref(table.number))
                else:
                    others.append(running.ref())
        return seated + others

    def opened_by(self, user: int) -> list[TableRef]:
        """The ring and practice tables that the user opened, on every server."""
        return [r.ref() for r in self if isinstance(r.game, Ring) and r.game.opener == user]

    def game(self, ref: TableRef) -> games.Game:
        """For the dealer's layer alone: it holds the deck."""
        game = self.running(ref).game
        if game is None:
            raise Frozen
        return game

    def view(self, ref: TableRef) -> TableView:
        return games.view(self.game(ref), ref.table)

    def lobby(self, ref: TableRef) -> LobbyView:
        game = self.game(ref) if self.find(ref) else None
        if not isinstance(game, Tournament):
            raise Stale("That tournament is over. `/tournament list` shows the others.")
        return lobby_view(game)

    def homeless(self, ref: TableRef) -> list[int]:
        """The tables of a tournament that wait for a channel."""
        running = self.find(ref)
        game = running.game if running and not running.frozen else None
        return homeless(game) if isinstance(game, Tournament) else []

    def private_view(self, ref: TableRef, user: int) -> PrivateView | None:
        return private_view(self.game(ref).tables[ref.table], user)

    def live_cards(self, ref: TableRef, user: int) -> PrivateView | None:
        """As `private_view`, but None once the hand or the game is over."""
        try:
            view = self.private_view(ref, user)
        except Refusal:
            return None
        return view if view and not view.over else None

    def buy_in_span(self, ref: TableRef, user: int, member: int, wallet: int, now: float) -> Span:
        """What the user may join or top up with."""
        ring = self.game(ref)
        if not isinstance(ring, Ring):
            raise Refusal("Chips cannot be bought at a tournament table.")
        seat = ring.table.find(user)
        if seat and not seat.leaving:
            return top_up_span(ring, seat, wallet)
        return join_span(ring, member, wallet, now)

    def check_turn(self, ref: TableRef, user: int, turn: tuple[int, int] | None) -> None:
        check_turn(self.game(ref).tables[ref.table], user, turn)

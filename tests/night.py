"""A tournament on the real dealer and database, with a clock that the test moves."""

from contextlib import asynccontextmanager

from msgspec.structs import replace

from bot.dealer.dealer import Dealer
from bot.dealer.running import TableRef
from data.audit.checks import audit
from data.games import tournaments
from data.people import ledger, members
from data.store.opening import open_store
from data.store.sql import snapshot
from engine.ring.opening import parse_clock
from engine.rules import Limit
from engine.table.commands import Act, Move
from engine.tournament.opening import Request, make_plan, open_tournament
from engine.tournament.state import Place, Register, Start
from tests.club import Decks

GUILD, GAME, HOME = 1, 2**60, 500
FIRST_USER = 7_000_000
NEW_YEAR = 1_798_761_600.0
"""Friday 2027-01-01, 00:00 UTC."""


class HandWound(Dealer):
    def __init__(self, store, now, shuffle):
        super().__init__(store, now, shuffle)
        self._clocks.steady = now
        self._clocks.set_timer = lambda running, delay, due: setattr(running, "due", due)


async def turn_up(dealer, running):
    """Everybody who is seated counts as having acted, with no hand played for it."""
    game = running.game
    for table in game.tables:
        seats = tuple(replace(seat, yet_to_act=False) for seat in table.seats)
        game = game.with_table(replace(table, seats=seats))
    async with running.lock:
        await dealer._committer.commit(running, 0, game, [], None, None)


class Night:
    def __init__(self, store, seed):
        self.store, self.decks, self.now = store, Decks(seed), NEW_YEAR
        self.ref = TableRef(GUILD, GAME)
        self.notices, self._threads = [], HOME
        self.dealer = self._dealer()

    def _dealer(self):
        dealer = HandWound(self.store, lambda: self.now, self.decks)
        dealer.listeners.append(self)
        return dealer

    def table_changed(self, ref, view):
        pass

    def dissolved(self, ref):
        pass

    def noticed(self, ref, notice):
        self.notices.append(notice)

    def frozen(self, ref, channel):
        raise AssertionError("the game froze")

    @property
    def running(self):
        return self.dealer._games.find(self.ref)

    @property
    def game(self):
        return self.running.game

    def heard(self, kind):
        return [notice for notice in self.notices if isinstance(notice, kind)]

    async def create(self, starts_at=None, zone="UTC", **options):
        # Set past the check, since a clock longer than a level lets a test hold a hand still.
        clock = parse_clock(options.pop("clock", None))
        request = Request(**{"name": "Friday", "limit": Limit.NO} | options)
        plan = replace(make_plan(request, HOME, starts_at, zone), clock=clock)
        game = open_tournament(plan, starts_at, self.now)
        await self.dealer.open(GUILD, GAME, game)

    async def member(self, user):
        return await members.enrol(self.store, GUILD, user, f"Name{user}", f"u{user}", self.now)

    async def enter(self, *users):
        for user in users:
            member = await self.member(user)
            await self.do(Register(member.person, member.wallet))

    async def start(self, players, present=True, **options):
        """Create a tournament, fill it and draw its seats. Nobody `present` can be a no-show."""
        await self.create(**options)
        users = list(range(FIRST_USER, FIRST_USER + players))
        await self.enter(*users)
        await self.do(Start())
        await self.tick()
        if present:
            await turn_up(self.dealer, self.running)
        return users

    async def do(self, command, table=0):
        await self.dealer.submit(TableRef(GUILD, self.ref.game, table), command)
        await self.make_threads()

    async def make_threads(self):
        for table in self.dealer.games.homeless(self.ref):
            self._threads += 1
            await self.dealer.submit(TableRef(GUILD, self.ref.game, table), Place(self._threads))

    async def tick(self):
        running = self.running
        assert running.due is not None, "nothing is due"
        self.now = max(self.now, running.due)
        await self.dealer._wake(running, running.due)
        await self.dealer.tasks.drain()
        assert not running.frozen
        await self.make_threads()

    async def deal(self):
        """Until every table has a hand in progress."""
        while not all(table.live_deal for table in self.game.in_play):
            await self.tick()

    def actor(self, table):
        deal = self.game.tables[table].live_deal
        return None if not deal or deal.hand.actor is None else deal.people[deal.hand.actor].user

    async def act(self, table, move=Move.ALL_IN):
        await self.do(Act(self.actor(table), move), table)

    async def restart(self, down=0):
        await self.dealer.close()
        self.now += down
        self.dealer = self._dealer()
        await self.dealer.recover()
        self.dealer.go_online(GUILD)
        await self.dealer.tasks.drain()

    async def wallet(self, user):
        return await ledger.wallet(self.store.read, GUILD, (await self.member(user)).person.member)

    async def standings(self):
        return await tournaments.standings(self.store.read, GUILD, self.ref.game)

    async def faults(self):
        async with snapshot(self.store.path) as db:
            return await audit(db)


@asynccontextmanager
async def night(folder, seed=0):
    """On the way out, the audit passes."""
    async with open_store(folder / "omaha.db") as store:
        await store._writer.execute("PRAGMA synchronous = OFF")
        place = Night(store, seed)
        yield place
        await place.dealer.close()
        assert await place.faults() == []

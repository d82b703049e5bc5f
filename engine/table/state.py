"""The state of one table."""

from enum import StrEnum

from msgspec.structs import replace

from engine.cards.deck import Cards
from engine.hand.state import Action, Hand, Street
from engine.rules import Limit, Skill, Value, Variant
from engine.table.refusals import NotSeated


class Play(StrEnum):
    """What a table's hands are played for."""

    RING = "ring"
    PRACTICE = "practice"
    TOURNAMENT = "tournament"


class Person(Value, frozen=True, gc=False):
    member: int
    """Their number on this server, which the ledger uses. Computers have negative ones."""
    user: int
    """Their Discord id; 0 for a computer, and for somebody who deleted their data."""
    name: str
    username: str

    @property
    def computer(self) -> bool:
        return self.member < 0

    def is_user(self, user: int) -> bool:
        """Nobody is user 0, so that id opens neither a computer's cards nor its seat."""
        return self.user == user != 0

    def half_matches(self, other: "Person") -> bool:
        """Whether only the wallet or only the id is the same, as after a deletion of data."""
        return (self.member == other.member) != self.is_user(other.user)

    def anonymous(self) -> "Person":
        return Person(self.member, 0, "", "")

    @property
    def name_in_files(self) -> str:
        """File formats are English. Messages have their own words for somebody who has gone."""
        return self.name if self.user or self.computer else "Deleted player"


class Options(Value, frozen=True):
    games: tuple[Variant, ...]
    """More than one rotate, an orbit each."""
    limit: Limit
    small_blind: int
    big_blind: int
    big_bet: int
    seats: int
    clock: int
    """Seconds for a turn. Only a private practice can have 0, for no limit."""
    ante: int = 0
    big_blind_ante: int = 0
    big_blind_on_button: bool = False
    straddle: bool = False
    run_twice: bool = False
    bomb_pot_every: int = 0
    bomb_pot_boards: int = 1
    tournament: bool = False
    """Absent players are dealt in and folded, and nobody owes a missed blind."""
    hand_help: bool = True
    """Players are told their hand's standing and draws."""
    counts: bool = True
    """False for a ring game whose hands stay out of the standings."""
    skill: Skill = Skill.EASY
    """Of its computers, if it has any."""

    @property
    def stakes(self) -> tuple[int, int]:
        if self.limit is Limit.FIXED:
            return self.big_blind, self.big_bet
        return self.small_blind, self.big_blind

    @property
    def time_bank(self) -> int:
        return max(15, self.clock // 2)


class Queued(Value, frozen=True):
    """An action chosen before one's turn: a call of exactly `price`, or check/fold if that is 0."""

    street: Street
    price: int


class Dequeued(Value, frozen=True):
    """What became of a queued action. With neither `made` nor `new_price`, its street ended."""

    queued: Queued
    made: Action | None = None
    new_price: int | None = None
    """The price that made a queued call lapse."""


class Seat(Value, frozen=True, omit_defaults=True, gc=False):
    """Stored without its defaults, so that a six-seat table fits one of SQLite's pages."""

    number: int
    person: Person
    stack: int
    """As it stood when the hand began: bets move only the hand's own copy."""
    time_bank: float
    pending: int = 0
    """Bought during a hand, and added when it ends."""
    misses: int = 0
    away_since: float | None = None
    """When they began to sit out."""
    absent_since: float | None = None
    """When they first sat out since their last hand. Sitting in does not end that; playing does."""
    leaving: bool = False
    owes_blind: bool = False
    waits_for_blind: bool = False
    straddles: bool = False
    auto_top_up: bool = False
    queued: Queued | None = None
    dequeued: Dequeued | None = None
    """Kept until they next act or queue, or the next deal."""
    yet_to_act: bool = False
    """Set by a game that watches for no-shows, and cleared by the first move of their own."""

    @property
    def chips(self) -> int:
        return self.stack + self.pending

    @property
    def staying(self) -> bool:
        return self.away_since is None and not self.leaving

    @property
    def tops_up(self) -> bool:
        """A missed turn suspends it, so that nobody's wallet drains while they are gone."""
        return self.auto_top_up and self.staying and not self.misses

    @property
    def ready(self) -> bool:
        return self.staying and (self.stack > 0 or self.tops_up)

    def back_in(self, wait: bool) -> "Seat":
        since = self.absent_since if self.away_since is None else self.away_since
        wait = wait and self.owes_blind
        return replace(self, away_since=None, absent_since=since, misses=0, waits_for_blind=wait)


class Blinds(Value, frozen=True, gc=False):
    """Seat numbers, any of which may be empty by now."""

    button: int
    small: int
    big: int
    big_member: int


class Shuffle(Value, frozen=True):
    """What the dealer brings from outside the rules to start a hand."""

    hand_number: int
    deck: Cards
    secret: bytes


class Stage(Value, frozen=True):
    """Where in a tournament a hand was dealt. Levels and tables count from 1, as players do."""

    buy_in: int
    level: int
    table: int
    stack: int = 0
    """The starting stack; 0 in hands that were stored without it."""


class Once(StrEnum):
    DECLINED = "declined"
    SILENCE = "silence"
    GONE = "gone"
    """Leaving or absent, and so unable to agree."""


class RunsOnce(Value, frozen=True):
    """Why a hand that could run twice does not."""

    why: Once
    players: tuple[int, ...]


class Deal(Value, frozen=True, gc=False):
    """A hand as this table dealt it. Once over, it is the hand's record."""

    number: int
    started: float
    hand: Hand
    people: tuple[Person, ...]
    """In the order of the hand's players, as is `seats`."""
    seats: tuple[int, ...]
    button: int
    table_size: int
    small_blind: int
    secret: bytes
    commitment: str
    undecided: tuple[int, ...] | None = None
    """Players yet to agree to run it twice; None until the question is put."""
    winner_shows: bool = False
    voided: bool = False
    stage: Stage | None = None
    """None in a ring game, and in tournament hands that were stored without it."""
    timeouts: tuple[int, ...] = ()
    """The places in the hand's log of the checks and folds that the clock made."""
    runs_once: RunsOnce | None = None
    counts: bool = True
    """False if its table keeps its hands out of the standings."""

    @property
    def over(self) -> bool:
        return self.voided or self.hand.result is not None

    @property
    def turn(self) -> int:
        return len(self.hand.log)

    @property
    def computer_to_act(self) -> bool:
        return (
            not self.over and self.hand.actor is not None and self.people[self.hand.actor].computer
        )

    @property
    def shown(self) -> list[int]:
        """The players whose cards everybody has seen."""
        return self.hand.live if self.winner_shows or self.hand.face_up else []

    def run_once(self, why: Once, *players: int) -> "Deal":
        return replace(self, undecided=(), runs_once=RunsOnce(why, players))

    def player_of(self, user: int) -> int | None:
        return next((i for i, person in enumerate(self.people) if person.is_user(user)), None)


class Table(Value, frozen=True, gc=False):
    number: int
    channel: int
    """0 for none. A ring game plays without one; a tournament's table waits for its thread."""
    options: Options
    seats: tuple[Seat, ...] = ()
    """The occupied seats, by number."""
    blinds: Blinds | None = None
    deal: Deal | None = None
    """The hand in progress, or else the last one."""
    deadline: float | None = None
    """When the dealer next moves here: a clock runs out, a card falls or a hand starts."""
    on_time_bank: bool = False
    paused: bool = False
    hands_dealt: int = 0
    game: int = 0
    """The place in the rotation."""
    orbit_left: int = 0
    hand_before: int = 0
    """The number of the hand before `deal`."""

    @property
    def live_deal(self) -> Deal | None:
        return None if self.deal is None or self.deal.over else self.deal

    @property
    def bank(self) -> float:
        """The seconds of time bank that follow the deadline, for the player to act."""
        deal = self.live_deal
        if deal is None or deal.hand.actor is None or self.on_time_bank:
            return 0
        seat = self.at(deal.seats[deal.hand.actor])
        return 0 if seat.person.computer or seat.misses or seat.time_bank < 1 else seat.time_bank

    @property
    def ready(self) -> list[Seat]:
        """Who wants cards."""
        if self.options.tournament:
            return [seat for seat in self.seats if seat.stack]
        return [seat for seat in self.seats if seat.ready]

    @property
    def free(self) -> set[int]:
        """The numbers of the empty seats."""
        return set(range(self.options.seats)) - {seat.number for seat in self.seats}

    def at(self, number: int) -> Seat:
        return next(seat for seat in self.seats if seat.number == number)

    def find(self, user: int) -> Seat | None:
        return next((seat for seat in self.seats if seat.person.is_user(user)), None)

    def seat_of(self, user: int) -> Seat:
        if seat := self.find(user):
            return seat
        raise NotSeated(self.options.tournament)

    def player_at(self, seat: Seat) -> int | None:
        """The seat's index in the hand in progress, if it was dealt in."""
        deal = self.live_deal
        return deal.seats.index(seat.number) if deal and seat.number in deal.seats else None

    def with_seat(self, seat: Seat) -> "Table":
        seats = [*(other for other in self.seats if other.number != seat.number), seat]
        return replace(self, seats=tuple(sorted(seats, key=lambda s: s.number)))

    def without(self, seat: Seat) -> "Table":
        return replace(self, seats=tuple(s for s in self.seats if s.number != seat.number))

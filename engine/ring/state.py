"""The state of a ring game."""

from typing import ClassVar

from msgspec.structs import replace

from engine.rules import Value
from engine.table.score import Score
from engine.table.state import Person, Play, Table

USUAL_BUY_IN = 100
"""In big blinds."""


class BuyInTerms(Value, frozen=True):
    """What the table lets somebody buy, and why."""

    least: int
    most: int
    top_up: bool = False
    left_with: int = 0
    """The stack with which they left within the hour, if that raises `least`."""
    wallet: int | None = None
    """Set if their wallet holds less than `most`."""


class Departure(Value, frozen=True):
    """Somebody who left within the hour."""

    member: int
    seat: int
    stack: int
    at: float
    owes_blind: bool


class Waiter(Value, frozen=True):
    person: Person
    offer_ends: float | None = None
    """Set while a free seat is held for them."""


class Ring(Value, frozen=True, tag="ring", gc=False):
    has_lobby: ClassVar[bool] = False

    tables: tuple[Table, ...]
    """Exactly one."""
    opener: int
    least_buy_in: int
    most_buy_in: int
    idle_since: float | None
    """None while hands are being dealt."""
    role: int = 0
    """The role that a player needs, if any."""
    practice: bool = False
    departures: tuple[Departure, ...] = ()
    waiting: tuple[Waiter, ...] = ()
    closing: bool = False
    over: bool = False
    score: Score | None = None
    """Set for a private practice, which goes at the pace of its one person."""
    seen: int = 0
    """In a private practice, the last hand that its person has moved on from. Play waits for it."""

    @property
    def table(self) -> Table:
        return self.tables[0]

    @property
    def home(self) -> int:
        return self.table.channel

    @property
    def play(self) -> Play:
        return Play.PRACTICE if self.practice else Play.RING

    @property
    def usual_buy_in(self) -> int:
        usual = USUAL_BUY_IN * self.table.options.big_blind
        return max(self.least_buy_in, min(self.most_buy_in, usual))

    def with_table(self, table: Table) -> "Ring":
        return self if table is self.table else replace(self, tables=(table,))

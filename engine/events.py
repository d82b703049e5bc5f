"""What a command caused, besides the new state."""

from enum import StrEnum

from engine.rules import Value
from engine.table.state import Deal, Person


class Event(Value, frozen=True):
    pass


class Transfer(Event, frozen=True):
    """Chips moving from a wallet into the game or, if negative, back."""

    member: int
    chips: int
    reason: str


class HandStarted(Event, frozen=True):
    table: int


class HandEnded(Event, frozen=True):
    """Paid or voided. It holds the deck, so it goes to storage alone."""

    table: int
    deal: Deal


class HandShown(Event, frozen=True):
    """The winner of an uncontested pot turned their cards over, so the record changes."""

    deal: Deal


class Notice(Event, frozen=True):
    """Public news: the only events that leave the dealer."""

    table: int


class Reason(StrEnum):
    MISSED_TURNS = "missed turns"
    LONG_ABSENCE = "long absence"
    SEAT_OFFERED = "seat offered"


class SeatNotice(Notice, frozen=True):
    person: Person
    reason: Reason


class TableClosed(Notice, frozen=True):
    idle: bool

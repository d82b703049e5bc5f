"""The part that somebody has in each game of a server, and so what taking them out would cost."""

from enum import Enum, auto

from bot.dealer.registry import Registry
from bot.dealer.running import TableRef
from engine.rules import Value


class Kind(Enum):
    SEAT = auto()
    PRACTICE = auto()
    WAITING = auto()
    ENTRY = auto()
    """In a tournament that has yet to start."""
    STACK = auto()
    """In one that has."""
    RE_ENTRY = auto()
    """Out of one that they may enter again."""
    FROZEN = auto()


class Part(Value, frozen=True):
    ref: TableRef
    kind: Kind
    channel: int
    """Their table's, or else the tournament's. A frozen game may have none."""
    member: int = 0
    chips: int = 0
    tournament: str = ""

    @property
    def final(self) -> bool:
        """Whether it is lost for good with them."""
        return self.kind in (Kind.STACK, Kind.RE_ENTRY)


def parts_of(games: Registry, guild: int, user: int) -> list[Part]:
    """A game that they are already leaving, or are out of for good, is not among them."""
    return [part for ref in games.games_of(guild, user) if (part := _part(games, ref, user))]


def _part(games: Registry, ref: TableRef, user: int) -> Part | None:
    running = games.running(ref)
    if running.frozen:
        return Part(ref, Kind.FROZEN, running.channels[ref.table])
    table = games.view(ref)
    seat = table.seat_of(user)
    if seat and seat.leaving:
        return None
    if table.practice:
        return Part(ref, Kind.PRACTICE, table.channel)
    if not table.options.tournament:
        if seat:
            return Part(ref, Kind.SEAT, table.channel, seat.person.member, seat.chips)
        return Part(ref, Kind.WAITING, table.channel)
    lobby = games.lobby(ref)
    home, name = lobby.plan.channel, lobby.plan.name
    if seat:
        return Part(ref, Kind.STACK, table.channel or home, seat.person.member, seat.chips, name)
    if not lobby.started:
        member = next(person.member for person in lobby.entrants if person.is_user(user))
        return Part(ref, Kind.ENTRY, home, member, lobby.plan.buy_in, name)
    return Part(ref, Kind.RE_ENTRY, home, tournament=name) if user in lobby.may_re_enter else None

"""The commands that a table carries out by itself, whatever game it belongs to."""

from collections.abc import Callable

from msgspec.structs import replace

from engine.errors import BrokenInvariant
from engine.table import acting, commands, refusals
from engine.table.events import Event, VoidedByRestore
from engine.table.play import carry_on, end_deal, reading_time
from engine.table.state import Once, Person, Seat, Table

FIRST_DEAL = 5
"""Seconds from there being two players to the first hand."""

LEAST_LEFT = 45
"""Seconds that an outage leaves of any wait, unless the whole wait is shorter."""

_MOVES = (commands.Act, commands.ComputerMove, commands.Queue, commands.RunTwice)


def apply(table: Table, command: commands.Command, now: float) -> tuple[Table, list[Event]]:
    if table.paused and isinstance(command, _MOVES):
        raise refusals.TableIsPaused
    match command:
        case commands.Act():
            return acting.act(table, command, now)
        case commands.ComputerMove():
            return acting.computer_act(table, command, now)
        case commands.Queue():
            return acting.queue(table, command, now)
        case commands.Show():
            return acting.show(table, command, now)
        case commands.RunTwice():
            return acting.vote(table, command, now)
        case commands.SitOut(user):
            seat = table.seat_of(user)
            if seat.away_since is not None:
                raise refusals.AlreadySittingOut
            since = now if seat.absent_since is None else seat.absent_since
            return change_seat(table, replace(seat, away_since=since), now)
        case commands.SitIn(user, wait):
            return table.with_seat(_sat_in(table.seat_of(user), wait)), []
        case commands.Straddle(user, on):
            if not table.options.straddle:
                raise refusals.NoStraddles
            return table.with_seat(replace(table.seat_of(user), straddles=on)), []
        case commands.Rename():
            return rename(table, command), []
        case commands.Pause(on):
            if on == table.paused:
                raise refusals.AlreadyPaused if on else refusals.NotPaused
            return fresh_clock(replace(table, paused=on), now)
        case commands.Void():
            if table.live_deal is None:
                raise refusals.NothingToVoid
            return end_deal(table, replace(table.live_deal, voided=True), now)
        case commands.Restored():
            if (deal := table.live_deal) is None:
                return table, []
            table, events = end_deal(table, replace(deal, voided=True), now)
            return table, [*events, VoidedByRestore(table.number, deal.number)]
    raise refusals.WrongKindOfTable


def _sat_in(seat: Seat, wait: bool) -> Seat:
    wait = wait and seat.owes_blind
    if not seat.chips and not seat.tops_up:
        raise refusals.NoChips
    if seat.leaving:
        raise refusals.Leaving
    if seat.away_since is None and wait == seat.waits_for_blind:
        raise refusals.NotSittingOut
    return seat.back_in(wait)


def change_seat(table: Table, seat: Seat, now: float) -> tuple[Table, list[Event]]:
    """Change a seat and, if the table was waiting for somebody who has now gone, play on."""
    table, deal = table.with_seat(seat), table.live_deal
    gone = seat.leaving or (table.options.tournament and seat.away_since is not None)
    player = table.player_at(seat)
    if not gone or deal is None or player is None:
        return table, []
    if player in (deal.undecided or ()):
        table = replace(table, deal=deal.run_once(Once.GONE, player))
    elif player != deal.hand.actor:
        return table, []
    return (table, []) if table.paused else carry_on(table, now)


def fresh_clock(table: Table, now: float) -> tuple[Table, list[Event]]:
    """Start the table's clock again."""
    if table.paused or table.deadline is None:
        return table, []
    if table.live_deal:
        return carry_on(table, now)
    wait = reading_time(table.deal) if table.deal else FIRST_DEAL
    return replace(table, deadline=now + wait), []


def time_left(deadline: float, since: float, whole: float) -> float:
    """What an outage that began at `since` leaves of a wait that was `whole` seconds long."""
    return min(whole, max(LEAST_LEFT, deadline - since))


def give_back(table: Table, since: float, now: float) -> tuple[Table, list[Event]]:
    """Go on where the clock stood at `since`. A fresh one would let outages stall a slow table."""
    fresh, events = fresh_clock(table, now)
    if table.paused or table.deadline is None or fresh.deadline is None or fresh.deal != table.deal:
        return fresh, events
    left = time_left(table.deadline, since, table.options.clock)
    return replace(table, deadline=min(fresh.deadline, now + left)), events


def schedule(table: Table, now: float, dealing: bool) -> Table:
    """Between hands, set or clear the time of the next deal."""
    dealing = dealing and len(table.ready) > 1
    if table.live_deal or dealing == (table.deadline is not None):
        return table
    return replace(table, deadline=now + FIRST_DEAL if dealing else None)


def anonymise(table: Table, user: int) -> Table:
    return _change_person(table, user, Person.anonymous)


def rename(table: Table, command: commands.Rename) -> Table:
    return _change_person(table, command.user, command.of)


def _change_person(table: Table, user: int, change: Callable[[Person], Person]) -> Table:
    if seat := table.find(user):
        table = table.with_seat(replace(seat, person=change(seat.person)))
    if table.deal and table.deal.player_of(user) is not None:
        people = tuple(change(p) if p.user == user else p for p in table.deal.people)
        table = replace(table, deal=replace(table.deal, people=people))
    return table


def check(table: Table) -> None:
    """Raise unless the hand in progress holds exactly the chips that its seats put up."""
    if any(seat.stack < 0 or seat.pending < 0 for seat in table.seats):
        raise BrokenInvariant("a stack is negative")
    if (deal := table.live_deal) is None:
        return
    hand = deal.hand
    if len({*map(len, (deal.seats, deal.people, hand.players, hand.starting_stacks))}) > 1:
        raise BrokenInvariant("a player is missing from the hand")
    stacks = {seat.number: seat.stack for seat in table.seats}
    paid = 0
    for number, player, start in zip(deal.seats, hand.players, hand.starting_stacks, strict=True):
        # A leaver who folded has taken the rest of their stack home.
        least = start - player.stack if player.folded else start
        if player.stack < 0 or not least <= stacks.get(number, -1) <= start:
            raise BrokenInvariant("a seat does not cover its stack in the hand")
        paid += start - player.stack
    if paid != hand.pot:
        raise BrokenInvariant(f"the pot is {hand.pot} but the players put in {paid}")

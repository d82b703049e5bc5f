"""Buying in, topping up and cashing out."""

from msgspec.structs import replace

from engine.errors import Refusal
from engine.parsing.amounts import parse_chips
from engine.ring import refusals
from engine.ring.state import BuyInTerms, Departure, Ring, Waiter
from engine.rules import Value
from engine.table.blinds import best_seat
from engine.table.commands import AutoTopUp, Join, Spend, TopUp
from engine.table.events import Event, Purpose, TopUpStopped, Transfer
from engine.table.refusals import Leaving
from engine.table.state import Person, Seat, Table

RETURN_WINDOW = 3_600
MOST_WAITING = 20


class Span(Value, frozen=True):
    """The chips that somebody may put on the table now."""

    least: int
    usual: int
    most: int
    terms: BuyInTerms


def join_span(ring: Ring, member: int, wallet: int, now: float) -> Span:
    terms = BuyInTerms(ring.least_buy_in, ring.most_buy_in)
    left = _departure(ring, member, now)
    if left and not ring.practice and (least := min(left.stack, wallet)) > terms.least:
        terms = BuyInTerms(least, max(terms.most, least), left_with=left.stack)
    return _within_wallet(ring, wallet, ring.usual_buy_in, terms)


def top_up_span(ring: Ring, seat: Seat, wallet: int) -> Span:
    room = ring.most_buy_in - seat.chips
    if room <= 0:
        raise refusals.StackAtMost(ring.most_buy_in)
    least = 1 if seat.chips else ring.least_buy_in
    usual = ring.usual_buy_in - seat.chips if seat.chips < ring.usual_buy_in else room
    return _within_wallet(ring, wallet, usual, BuyInTerms(least, room, top_up=True))


def _within_wallet(ring: Ring, wallet: int, usual: int, terms: BuyInTerms) -> Span:
    least, most = terms.least, terms.most
    if not ring.practice and wallet < most:
        most, terms = wallet, replace(terms, wallet=wallet)
        if wallet < least:
            raise refusals.WalletTooSmall(terms)
    return Span(least, max(least, min(most, usual)), most, terms)


def _chosen(ring: Ring, text: str, span: Span) -> int:
    words = {"": span.usual, "min": span.least, "max": span.most}
    try:
        chips = words.get(text.strip().lower()) or parse_chips(text, ring.table.options.big_blind)
    except Refusal as refusal:
        raise refusals.UnreadableBuyIn(refusal, span.terms) from None
    if chips < span.least:
        raise refusals.BuyInTooSmall(chips, span.terms)
    if chips > span.most:
        raise refusals.BuyInTooLarge(chips, span.terms)
    return chips


def join(ring: Ring, command: Join, now: float) -> tuple[Ring, list[Event]]:
    table, person = ring.table, command.person
    if ring.closing:
        raise refusals.ClosingToNewPlayers
    seat = table.find(person.user)
    if seat and seat.staying:
        raise refusals.AlreadySeated
    _require_one_identity(table, person)
    if seat and not seat.leaving:
        # Whoever sits out and presses Join wants to play again.
        if not seat.chips:
            return top_up(ring, TopUp(person, command.wallet, command.chips))
        return ring.with_table(table.with_seat(seat.back_in(command.wait_for_blind))), []
    left = _departure(ring, person.member, now)
    if seat:
        seat = replace(seat, leaving=False, away_since=None, misses=0)
        if not _folded(table, seat):
            # Still in the hand with every chip, so they simply stay.
            return ring.with_table(table.with_seat(seat)), []

    chips = _chosen(ring, command.chips, join_span(ring, person.member, command.wallet, now))
    others = tuple(w for w in ring.waiting if w.person.member != person.member)
    if seat:
        seat = replace(seat, pending=chips)
    else:
        free = table.free
        if len(free) <= sum(waiter.offer_ends is not None for waiter in others):
            return _wait(ring, command), []
        number = left.seat if left and left.seat in free else best_seat(table)
        owes = left is not None and _owes_blind(table, left, number)
        seat = Seat(number, person, chips, table.options.time_bank, owes_blind=owes)
        seat = replace(seat, waits_for_blind=owes and command.wait_for_blind)
    departures = tuple(d for d in ring.departures if d.member != person.member)
    ring = replace(ring, tables=(table.with_seat(seat),), departures=departures, waiting=others)
    # A table that is idle starts its wait anew, rather than closing on whoever just sat down.
    return replace(ring, idle_since=now), _transfer(ring, person.member, chips, Purpose.BUY_IN)


def _require_one_identity(table: Table, person: Person) -> None:
    if any(seat.person.half_matches(person) for seat in table.seats):
        raise refusals.SeatFromBeforeDeletion


def _owes_blind(table: Table, left: Departure, number: int) -> bool:
    """Another seat could lie behind the big blind, which matters unless they have just paid it."""
    last = table.blinds
    moved = last is not None and number != left.seat and last.big_member != left.member
    return left.owes_blind or moved


def _folded(table: Table, seat: Seat) -> bool:
    player = table.player_at(seat)
    return table.deal is not None and player is not None and table.deal.hand.players[player].folded


def _wait(ring: Ring, command: Spend) -> Ring:
    members = [waiter.person.member for waiter in ring.waiting]
    if command.person.member in members:
        place = members.index(command.person.member) + 1
        raise refusals.AlreadyWaiting(place)
    if len(members) >= MOST_WAITING:
        raise refusals.WaitingListFull
    return replace(ring, waiting=(*ring.waiting, Waiter(command.person)))


def _buyer(table: Table, person: Person) -> Seat:
    seat = table.seat_of(person.user)
    if seat.leaving:
        raise Leaving
    _require_one_identity(table, person)
    return seat


def _rebought(seat: Seat) -> Seat:
    """They asked for chips, and not to post a blind that they missed while they had none."""
    return seat.back_in(wait=True)


def top_up(ring: Ring, command: TopUp) -> tuple[Ring, list[Event]]:
    table = ring.table
    seat = _buyer(table, command.person)
    chips = _chosen(ring, command.chips, top_up_span(ring, seat, command.wallet))
    if table.player_at(seat) is not None:
        seat = replace(seat, pending=seat.pending + chips)
    elif seat.stack:
        seat = replace(seat, stack=seat.stack + chips)
    else:
        seat = replace(_rebought(seat), stack=chips)
    ring = ring.with_table(table.with_seat(seat))
    return ring, _transfer(ring, seat.person.member, chips, Purpose.TOP_UP)


def switch_auto_top_up(ring: Ring, command: AutoTopUp) -> Ring:
    seat = replace(_buyer(ring.table, command.person), auto_top_up=command.on)
    if command.on and not ring.practice and command.wallet < max(1, _shortfall(ring, seat)):
        raise refusals.TooPoorToTopUp(command.wallet, ring.usual_buy_in)
    if command.on and not seat.chips:
        seat = _rebought(seat)
    return ring.with_table(ring.table.with_seat(seat))


def _shortfall(ring: Ring, seat: Seat) -> int:
    return ring.usual_buy_in - seat.chips


def short_stacks(ring: Ring) -> list[Seat]:
    """Who is to be topped up at the next deal."""
    return [seat for seat in ring.table.seats if seat.tops_up and _shortfall(ring, seat) > 0]


def top_up_short_stacks(
    ring: Ring, wallets: dict[int, int], now: float
) -> tuple[Ring, list[Event]]:
    """Between hands. Somebody whose wallet is not given buys nothing this time."""
    table = ring.table
    events: list[Event] = []
    for seat in short_stacks(ring):
        member, needed = seat.person.member, _shortfall(ring, seat)
        if ring.practice or wallets.get(member, 0) >= needed:
            seat = replace(seat, stack=seat.stack + needed)
            events += _transfer(ring, member, needed, Purpose.TOP_UP)
        elif member in wallets:
            seat = replace(seat, auto_top_up=False)
            events.append(TopUpStopped(table.number, seat.person, needed))
        table = table.with_seat(seat if seat.stack else replace(seat, away_since=now))
    return ring.with_table(table), events


def cash_out(ring: Ring, seat: Seat, now: float) -> tuple[Ring, list[Event]]:
    """Pay out all that is no longer at stake. The seat stays taken until its hand ends."""
    table, player = ring.table, ring.table.player_at(seat)
    if player is None:
        chips, table = seat.chips, table.without(seat)
    else:
        assert table.deal is not None
        in_pot = -table.deal.hand.net(player)
        if not _folded(table, seat) or seat.chips == in_pot:
            return ring, []
        chips, table = seat.chips - in_pot, table.with_seat(replace(seat, stack=in_pot, pending=0))
    member = seat.person.member
    earlier = _departure(ring, member, now)
    left = Departure(
        member, seat.number, chips + (earlier.stack if earlier else 0), now, seat.owes_blind
    )
    recent = (d for d in ring.departures if d.member != member and now - d.at < RETURN_WINDOW)
    ring = replace(ring, tables=(table,), departures=(*recent, left))
    return ring, _transfer(ring, member, -chips, Purpose.CASH_OUT)


def _departure(ring: Ring, member: int, now: float) -> Departure | None:
    recent = (left for left in ring.departures if now - left.at < RETURN_WINDOW)
    return next((left for left in recent if left.member == member), None)


def _transfer(ring: Ring, member: int, chips: int, reason: Purpose) -> list[Event]:
    return [Transfer(member, chips, reason)] if chips and not ring.practice else []

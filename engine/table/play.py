"""Carrying a hand forward until somebody must be waited for."""

from msgspec.structs import replace

from engine.hand.betting import bet_or_raise, check_or_call, fold
from engine.hand.dealing import advance, can_run_twice, run_twice
from engine.hand.legal import legal
from engine.hand.state import Hand, Street
from engine.table.events import Event, HandEnded, Reason, SeatNotice
from engine.table.state import Deal, Dequeued, Once, Seat, Table

MISSES_TO_SIT_OUT = 2

# Seconds.
COMPUTER_THINKS = 1.5
RUN_OUT_PAUSE = 3
RUN_TWICE_VOTE = 15
RESULT_STAYS = 3
SHOWDOWN_STAYS = 7
EACH_FURTHER_SHARE = 2


def carry_on(table: Table, now: float) -> tuple[Table, list[Event]]:
    """Make every move that needs no waiting, and start the clock on the first that does."""
    deal = table.deal
    assert deal is not None
    hand = deal.hand
    while hand.result is None:
        if hand.actor is not None:
            seat = table.at(deal.seats[hand.actor])
            if moved := _unasked(replace(deal, hand=hand), seat, table.options.tournament):
                deal, seat = moved
                hand, table = deal.hand, table.with_seat(replace(seat, queued=None))
                continue
            wait = COMPUTER_THINKS if seat.person.computer else table.options.clock
        elif hand.face_up and hand.street is not Street.RIVER:
            if deal.undecided is None and table.options.run_twice and can_run_twice(hand):
                deal = _ask_to_run_twice(table, replace(deal, hand=hand))
                hand = deal.hand
            vote = max(RUN_TWICE_VOTE, table.options.clock // 3)
            wait = vote if deal.undecided else RUN_OUT_PAUSE
        else:
            hand = advance(hand)
            continue
        deal = replace(deal, hand=hand)
        seats = tuple(_lapse_queue(seat, deal) for seat in table.seats)
        return replace(table, seats=seats, deal=deal, deadline=now + wait, on_time_bank=False), []
    return end_deal(table, replace(deal, hand=hand), now)


def end_deal(table: Table, deal: Deal, now: float) -> tuple[Table, list[Event]]:
    nets = {} if deal.voided else {seat: deal.hand.net(i) for i, seat in enumerate(deal.seats)}
    seats = tuple(
        replace(seat, stack=seat.chips + nets.get(seat.number, 0), pending=0, queued=None)
        for seat in table.seats
    )
    if not table.options.tournament:
        # Whoever asked to sit out during this hand is absent only from now on.
        seats = tuple(_played(seat, now) if seat.number in deal.seats else seat for seat in seats)
    deal = replace(deal, undecided=None)
    deadline = now + reading_time(deal)
    table = replace(table, seats=seats, deal=deal, deadline=deadline, on_time_bank=False)
    return table, [HandEnded(table.number, deal)]


def _played(seat: Seat, now: float) -> Seat:
    return replace(seat, away_since=None if seat.away_since is None else now, absent_since=None)


def cut_short(table: Table, now: float) -> tuple[Table, list[Event]]:
    """End the hand in progress at once. If its betting is over it is paid, and otherwise void."""
    if (deal := table.live_deal) is None:
        return table, []
    hand = deal.hand
    while hand.face_up and hand.result is None:
        hand = advance(hand)
    return end_deal(table, replace(deal, hand=hand, voided=hand.result is None), now)


def reading_time(deal: Deal) -> float:
    if not deal.shown or deal.hand.result is None:
        return RESULT_STAYS
    shares = sum(len(pot.awards) for pot in deal.hand.result)
    return SHOWDOWN_STAYS + EACH_FURTHER_SHARE * min(5, shares - 1)


def time_out(table: Table, deal: Deal, now: float) -> tuple[Table, list[Event]]:
    """The deadline of a hand in progress has come."""
    hand = deal.hand
    notices: list[Event] = []
    if deal.undecided:
        deal = deal.run_once(Once.SILENCE, *deal.undecided)
    if hand.actor is None:
        deal = replace(deal, hand=advance(hand))
    elif (seat := table.at(deal.seats[hand.actor])).person.computer:
        deal = _timed_out(deal, _check_or_fold(hand))  # Its move has not come.
    elif table.bank:
        return replace(table, deadline=now + table.bank, on_time_bank=True), []
    else:
        deal = _timed_out(deal, _check_or_fold(hand))
        seat = replace(seat, misses=seat.misses + 1, time_bank=0)
        if seat.misses >= MISSES_TO_SIT_OUT and seat.away_since is None:
            seat = replace(seat, away_since=now)
            notices.append(SeatNotice(table.number, seat.person, Reason.MISSED_TURNS))
        table = table.with_seat(seat)
    table, events = carry_on(replace(table, deal=deal), now)
    return table, notices + events


def _timed_out(deal: Deal, moved: Hand) -> Deal:
    return replace(deal, hand=moved, timeouts=(*deal.timeouts, deal.turn))


def price_to_call(hand: Hand, player: int) -> int:
    return min(hand.bet - hand.players[player].bet, hand.players[player].stack)


def go_to(hand: Hand, total: int | None) -> Hand:
    """Call or raise to that total for the street or, with None, check or else fold."""
    if total is None:
        return _check_or_fold(hand)
    return bet_or_raise(hand, total) if total > hand.bet else check_or_call(hand)


def _check_or_fold(hand: Hand) -> Hand:
    return fold(hand) if legal(hand).call else check_or_call(hand)


def _unasked(deal: Deal, seat: Seat, tournament: bool) -> tuple[Deal, Seat] | None:
    """The move of a player who is gone, absent or has queued one."""
    hand = deal.hand
    assert hand.actor is not None
    if seat.leaving:
        return replace(deal, hand=fold(hand)), seat
    if tournament and seat.away_since is not None:
        return _timed_out(deal, fold(hand)) if seat.misses else replace(deal, hand=fold(hand)), seat
    if seat.queued and _stands(seat, hand, hand.actor):
        hand = check_or_call(hand) if seat.queued.price else _check_or_fold(hand)
        made = Dequeued(seat.queued, made=hand.log[deal.turn])
        return replace(deal, hand=hand), replace(seat, dequeued=made)
    if seat.misses >= MISSES_TO_SIT_OUT:
        return _timed_out(deal, _check_or_fold(hand)), seat
    return None


def _stands(seat: Seat, hand: Hand, player: int) -> bool:
    """A queued action dies with its street, and a queued call when its price changes."""
    queued = seat.queued
    if queued is None or queued.street is not hand.street:
        return False
    return queued.price in (0, price_to_call(hand, player))


def _lapse_queue(seat: Seat, deal: Deal) -> Seat:
    if seat.queued is None:
        return seat
    hand, player = deal.hand, deal.seats.index(seat.number)
    if _stands(seat, hand, player):
        return seat
    price = price_to_call(hand, player) if seat.queued.street is hand.street else None
    return replace(seat, queued=None, dequeued=Dequeued(seat.queued, new_price=price))


def _ask_to_run_twice(table: Table, deal: Deal) -> Deal:
    """Computers always agree, and somebody who has gone cannot."""
    seats = {player: table.at(deal.seats[player]) for player in deal.hand.live}
    if gone := [p for p, seat in seats.items() if seat.leaving or seat.misses >= MISSES_TO_SIT_OUT]:
        return deal.run_once(Once.GONE, *gone)
    voters = tuple(player for player, seat in seats.items() if not seat.person.computer)
    return replace(deal, undecided=voters, hand=deal.hand if voters else run_twice(deal.hand))

"""A player's commands in a hand."""

from msgspec.structs import replace

from engine.hand.betting import bet_or_raise, check_or_call, fold
from engine.hand.dealing import run_twice
from engine.hand.legal import IllegalAction, legal
from engine.hand.refusals import AmountNeeded, CannotCheck, CannotRaise, NothingToFoldTo
from engine.hand.state import Hand
from engine.parsing.amounts import parse_wager
from engine.table import refusals
from engine.table.commands import Act, ComputerMove, Move, Queue, RunTwice, Show
from engine.table.events import Event, HandShown
from engine.table.play import carry_on, go_to, price_to_call, reading_time
from engine.table.state import Deal, Once, Queued, Seat, Table


def check_turn(table: Table, user: int, turn: tuple[int, int] | None) -> tuple[Seat, Deal]:
    """Refuse unless it is this user's turn, and the turn that their control was drawn for."""
    seat, deal, player = _in_hand(table, user, turn[0] if turn else None)
    if turn and turn[1] != deal.turn:
        raise refusals.HandMovedOn
    if deal.hand.actor != player:
        raise refusals.NotYourTurn
    return seat, deal


def act(table: Table, command: Act, now: float) -> tuple[Table, list[Event]]:
    seat, deal = check_turn(table, command.user, command.turn)
    hand = _moved(deal.hand, command)
    return carry_on(replace(_answered(table, seat, now), deal=replace(deal, hand=hand)), now)


def computer_act(table: Table, command: ComputerMove, now: float) -> tuple[Table, list[Event]]:
    deal = table.live_deal
    if deal is None or not deal.computer_to_act or command.turn != (deal.number, deal.turn):
        raise refusals.HandMovedOn
    return carry_on(replace(table, deal=replace(deal, hand=go_to(deal.hand, command.total))), now)


def _present(seat: Seat) -> Seat:
    """They have made a choice of their own."""
    return replace(seat, misses=0, yet_to_act=False, dequeued=None)


def _answered(table: Table, seat: Seat, now: float) -> Table:
    """The player to act has chosen: charge their time bank and forgive their misses."""
    after = _present(seat)
    if table.on_time_bank and table.deadline is not None:
        after = replace(after, time_bank=min(seat.time_bank, max(0, table.deadline - now)))
    return table if after == seat else table.with_seat(after)


def _moved(hand: Hand, command: Act) -> Hand:
    options = legal(hand)
    match command.move:
        case Move.FOLD if not options.call:
            raise IllegalAction(NothingToFoldTo(), options)
        case Move.FOLD:
            return fold(hand)
        case Move.CHECK if options.call:
            raise IllegalAction(CannotCheck(), options)
        case Move.ALL_IN if options.least:
            return bet_or_raise(hand, options.most)
        case Move.CHECK | Move.CALL | Move.ALL_IN:
            return check_or_call(hand)
    if options.barred is not None:
        raise IllegalAction(CannotRaise(options.barred), options)
    if command.amount.strip():
        return bet_or_raise(hand, parse_wager(command.amount, options, hand.rules.small_bet))
    if options.least < options.most:
        raise IllegalAction(AmountNeeded(), options)
    return bet_or_raise(hand, options.least)


def queue(table: Table, command: Queue, now: float) -> tuple[Table, list[Event]]:
    seat, deal, player = _in_hand(table, command.user, command.hand)
    hand, price = deal.hand, command.price
    if price is None:
        return table.with_seat(replace(seat, queued=None, dequeued=None)), []
    if command.street != hand.street:
        raise refusals.StreetHasPassed
    if price and price != price_to_call(hand, player):
        raise refusals.PriceHasChanged
    seat = replace(_present(seat), queued=Queued(hand.street, price))
    table = table.with_seat(seat)
    return carry_on(_answered(table, seat, now), now) if hand.actor == player else (table, [])


def show(table: Table, command: Show, now: float) -> tuple[Table, list[Event]]:
    deal = table.deal
    if deal is None or deal.number != command.hand:
        raise refusals.TooLateToShow
    deal = shown_by(deal, deal.player_of(command.user))
    deadline = None if table.deadline is None else max(table.deadline, now + reading_time(deal))
    return replace(table, deal=deal, deadline=deadline), [HandShown(deal)]


def shown_by(deal: Deal, player: int | None) -> Deal:
    if deal.hand.result is None or deal.hand.live != [player]:
        raise refusals.OnlyWinnerShows
    if deal.winner_shows:
        raise refusals.AlreadyShown
    return replace(deal, winner_shows=True)


def vote(table: Table, command: RunTwice, now: float) -> tuple[Table, list[Event]]:
    deal = table.live_deal
    if deal is None or deal.number != command.hand or not deal.undecided:
        raise refusals.VoteIsOver
    player = deal.player_of(command.user)
    if player is None or player not in deal.undecided:
        raise refusals.NotAVoter
    if not command.agree:
        return carry_on(replace(table, deal=deal.run_once(Once.DECLINED, player)), now)
    if rest := tuple(other for other in deal.undecided if other != player):
        return replace(table, deal=replace(deal, undecided=rest)), []
    deal = replace(deal, hand=run_twice(deal.hand), undecided=())
    return carry_on(replace(table, deal=deal), now)


def _in_hand(table: Table, user: int, number: int | None) -> tuple[Seat, Deal, int]:
    seat, deal = table.seat_of(user), table.live_deal
    if number is not None and (deal is None or deal.number != number):
        raise refusals.HandIsOver
    if deal is None:
        raise refusals.NoHand
    player = table.player_at(seat)
    if player is None:
        raise refusals.NotDealtIn(seat.chips, seat.away_since is not None)
    if deal.hand.players[player].folded:
        raise refusals.AlreadyFolded
    if not deal.hand.players[player].stack or deal.hand.actor is None:
        raise refusals.BettingIsOver
    return seat, deal, player

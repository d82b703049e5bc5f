"""A betting round: folds, calls and raises, and whose turn comes next."""

from msgspec.structs import replace

from engine.hand import refusals
from engine.hand.legal import IllegalAction, actor_of, bet_size, legal
from engine.hand.state import Action, Hand, Player, Verb
from engine.rules import Limit


def fold(hand: Hand) -> Hand:
    actor = actor_of(hand)
    player = replace(hand.players[actor], folded=True)
    return _record(hand, player, Action(hand.street, actor, Verb.FOLD), 0)


def check_or_call(hand: Hand) -> Hand:
    actor = actor_of(hand)
    was = hand.players[actor]
    chips = min(hand.bet - was.bet, was.stack)
    player = Player(was.hole, was.stack - chips, was.bet + chips, was.paid + chips, hand.bet)
    verb = Verb.CALL if chips else Verb.CHECK
    return _record(hand, player, Action(hand.street, actor, verb, chips, not player.stack), chips)


def bet_or_raise(hand: Hand, total: int) -> Hand:
    """Make the actor's total for the street `total`."""
    options = legal(hand)
    if options.barred is not None:
        raise IllegalAction(refusals.CannotRaise(options.barred), options)
    if total > options.all_in:
        raise IllegalAction(refusals.WagerOverStack(total, hand.bet > 0), options)
    if total > options.most:
        raise IllegalAction(refusals.WagerOverLimit(total, hand.bet > 0), options)
    if total < options.least:
        raise IllegalAction(refusals.WagerTooSmall(total, hand.bet > 0), options)

    actor = actor_of(hand)
    was = hand.players[actor]
    chips = total - was.bet
    player = Player(was.hole, was.stack - chips, total, was.paid + chips, total)
    verb = Verb.RAISE if hand.bet else Verb.BET
    if hand.rules.limit is not Limit.FIXED:
        hand = replace(hand, bet=total, raise_size=max(hand.raise_size, total - hand.bet))
    elif 2 * (total - hand.full_bet) >= bet_size(hand):
        hand = replace(hand, bet=total, full_bet=total, bets=hand.bets + 1)
    else:
        hand = replace(hand, bet=total)
    return _record(hand, player, Action(hand.street, actor, verb, total, not player.stack), chips)


def _record(hand: Hand, player: Player, action: Action, chips: int) -> Hand:
    seated = list(hand.players)
    seated[action.player] = player
    players = tuple(seated)
    actor = next_actor(players, action.player, hand.bet)
    hand = replace(
        hand, players=players, actor=actor, pot=hand.pot + chips, log=(*hand.log, action)
    )
    return hand if actor is not None else return_uncalled(hand)


def next_actor(players: tuple[Player, ...], after: int, bet: int) -> int | None:
    count = len(players)
    # Negative indexes walk round the table without a modulo.
    for index in range(after + 1 - count, after + 1):
        player = players[index]
        if player.folded or not player.stack:
            continue
        if player.acted_at is not None and player.bet >= bet:
            continue
        for other in players:
            if not other.folded and (other.stack or other.bet > player.bet) and other is not player:
                return index % count
        return None  # The only player with chips covers every live bet.
    return None


def return_uncalled(hand: Hand) -> Hand:
    bets = [player.bet for player in hand.players]
    second, highest = sorted(bets)[-2:]
    if highest == second:
        return hand
    chips, owner = highest - second, bets.index(highest)
    players = list(hand.players)
    was = players[owner]
    players[owner] = replace(was, stack=was.stack + chips, bet=second, paid=was.paid - chips)
    action = Action(hand.street, owner, Verb.RETURN, chips)
    return replace(hand, players=tuple(players), pot=hand.pot - chips, log=(*hand.log, action))

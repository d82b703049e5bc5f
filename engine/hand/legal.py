"""What the player to act may do. Buttons, commands, clocks, computers and replay all ask here."""

from engine.errors import Refusal
from engine.hand.refusals import Bar, NobodyToAct
from engine.hand.state import Hand, Street, Verb
from engine.rules import Limit, Value

_ANTES = (Verb.ANTE, Verb.DEAD_ANTE)


class Legal(Value, frozen=True, gc=False):
    call: int
    """The cost of calling; 0 is a check."""
    bet: int
    """The street's total to match; 0 makes the next wager a bet, not a raise."""
    all_in: int
    """The street's total that would take the player's last chip."""
    least: int = 0
    """The least total of a bet or raise; 0 when there can be none."""
    most: int = 0
    pot: int = 0
    """The total of a pot-sized raise, whether or not it is legal."""
    barred: Bar | None = None
    """Set when `least` is 0."""

    def fraction_of_pot(self, numerator: int, denominator: int) -> int:
        """The total of a raise by that part of the pot, moved into the legal range."""
        total = self.bet + (self.pot - self.bet) * numerator // denominator
        return max(self.least, min(self.most, total))


class IllegalAction(Refusal):
    """An action that was refused for `cause`, and what may be done instead."""

    cause: Refusal
    legal: Legal


def bet_size(hand: Hand) -> int:
    return hand.rules.big_bet if hand.street > Street.FLOP else hand.rules.small_bet


def actor_of(hand: Hand) -> int:
    if hand.actor is None:
        raise NobodyToAct
    return hand.actor


def legal(hand: Hand) -> Legal:
    player = hand.players[actor_of(hand)]
    bet = hand.bet
    owed = bet - player.bet
    all_in = player.bet + player.stack
    if player.stack <= owed:
        return Legal(player.stack, bet, all_in, barred=Bar.TOO_FEW_CHIPS)
    for other in hand.players:
        if not other.folded and other.bet + other.stack > bet and other is not player:
            break
    else:
        return Legal(owed, bet, all_in, barred=Bar.NOBODY_CAN_CALL)

    limit = hand.rules.limit
    if limit is Limit.FIXED:
        if 0 < hand.rules.cap <= hand.bets:
            return Legal(owed, bet, all_in, barred=Bar.CAPPED)
        size = bet_size(hand)
        least, reopens = hand.full_bet + size, (size + 1) // 2
    else:
        least, reopens = bet + hand.raise_size, hand.raise_size
    if player.acted_at is not None and bet - player.acted_at < reopens:
        return Legal(owed, bet, all_in, barred=Bar.NOT_REOPENED)

    pot = bet + hand.pot + owed
    if hand.street is Street.PREFLOP:
        pot += hand.dead_blind + _short_blinds(hand)
    most = all_in if limit is Limit.NO else least if limit is Limit.FIXED else max(least, pot)
    return Legal(owed, bet, all_in, min(least, all_in), min(most, all_in), pot)


def _short_blinds(hand: Hand) -> int:
    """What blinds posted short lack of their full size."""
    # One player may owe two posts: the small blind, and the rest of a missed big blind.
    short: dict[int, int] = {}
    for post in hand.posts:
        player = hand.players[post.player]
        if not player.stack and post.verb not in _ANTES:
            short[post.player] = short.get(post.player, -player.bet) + post.chips
    return sum([chips for chips in short.values() if chips > 0]) if short else 0

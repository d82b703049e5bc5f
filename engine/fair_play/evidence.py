"""What one finished hand says about each ordered pair of its players. It reads folded cards."""

from collections import defaultdict
from collections.abc import Iterator
from enum import StrEnum
from functools import cache
from hashlib import sha256
from itertools import islice

from msgspec import Struct

from engine.cards.deck import DECK, Cards
from engine.cards.ranking import high_values, low_values
from engine.fair_play.flows import flows
from engine.hand.state import BOARD_CARDS, Action, Hand, Street, Verb
from engine.odds.equity import equities
from engine.table.state import Deal

_SMALL = 4
"""Big blinds. Less than this from each player says little, and is not worth an equity."""
_BIG = 25
"""Big blinds. Hands run close before the flop, so they count as even for less than this."""


class Habit(StrEnum):
    """Something that costs chips, which a player may do to one opponent more than to the rest."""

    THROW = "throw"
    """Facing a bet with a strong hand that is ahead, and folding."""
    YIELD = "yield"
    """The same with a middling hand."""
    CHASE = "chase"
    """Facing a bet with a middling hand that is far behind, and paying."""
    PAY = "pay"
    """The same with a weak hand."""
    BACK_DOWN = "back down"
    """Betting or raising, being raised, and folding."""


class Evidence(Struct):
    """About one player, the giver, against another, the taker."""

    chips: int = 0
    """Lost to the taker; negative if won."""
    stake: int = 0
    """What each put in against the other."""
    blinds: float = 0
    """The stake in big blinds, or in hundredths of a wallet if those are smaller."""
    given: float = 0
    """What the giver would lose on average by playing so: `chips` without the luck of the board."""
    folded: bool = False
    """The loser of the two folded."""
    surrender: float = 0
    """1 for giving up a pot at a trivial price, and less for a price that is merely very good."""
    chances: tuple[tuple[Habit, bool], ...] = ()
    """Each chance to show a habit, and whether it was taken."""

    @property
    def leak(self) -> float:
        """The part of the stake that was given up: 2 for folding a certain winner."""
        return max(-1, min(2, self.given / self.stake)) if self.stake else 0


def evidence(deal: Deal, wallet: int) -> dict[tuple[int, int], Evidence]:
    """By the giver's and the taker's member numbers. `wallet` is the server's starting chips."""
    hand, moved = deal.hand, flows(deal)
    if deal.voided or hand.result is None:
        return {}
    members = [person.member for person in deal.people]
    reading = _Reading(hand)
    # At stakes that are high for the wallets, a few blinds are a lot.
    blind = min(hand.rules.small_bet, wallet / 100)
    found: defaultdict[tuple[int, int], Evidence] = defaultdict(Evidence)

    for (loser, winner), chips in moved.items():
        giver, taker = members.index(loser), members.index(winner)
        stake = min(hand.players[giver].paid, hand.players[taker].paid)
        given, folded = float(chips), hand.players[giver].folded
        if stake >= _SMALL * blind:
            given = reading.given(giver, taker, _BIG * blind)
            if len([pair for pair in moved if pair[0] == loser]) > 1:
                given, stake = given * chips / -hand.net(giver), stake * chips // -hand.net(giver)
        for pair, sign in (((loser, winner), 1), ((winner, loser), -1)):
            found[pair] = Evidence(sign * chips, stake, stake / blind, sign * given, folded)

    for action, bettor, raised, price, pot in answers(hand):
        giver, folded = members[action.player], action.verb is Verb.FOLD
        if folded and hand.players[action.player].paid >= 5 * blind:
            for pair in moved:
                if pair[0] == giver and 2 * moved[pair] >= -hand.net(action.player):
                    found[pair].surrender = _surrender(hand, action, price, pot)
        if bettor is None:
            continue
        if raised:
            found[giver, members[bettor]].chances += ((Habit.BACK_DOWN, folded),)
        if action.street and pot >= _SMALL * blind and (habit := reading.chance(action, bettor)):
            taken = folded == (habit in (Habit.THROW, Habit.YIELD))
            found[giver, members[bettor]].chances += ((habit, taken),)
    return dict(found)


def answers(hand: Hand) -> Iterator[tuple[Action, int | None, bool, int, int]]:
    """Each fold and answer to a bet: whose bet, whether it raised the player's own, the price,
    and the pot that could be won."""
    paid = [0] * len(hand.players)
    street = Street.PREFLOP
    bettors: list[int] = []
    for action, after in _running_totals(hand):
        if action.street is not street:
            street, bettors = action.street, []
        player = action.player
        if action.verb in (Verb.FOLD, Verb.CALL, Verb.RAISE):
            level = min(max(paid), hand.starting_stacks[player])
            pot = sum([min(chips, level) for chips in paid])
            bettor = bettors[-1] if bettors else None
            yield action, bettor, player in bettors, level - paid[player], pot
        if action.verb in (Verb.BET, Verb.RAISE):
            bettors.append(player)
        paid[player] = after


def _running_totals(hand: Hand) -> Iterator[tuple[Action, int]]:
    """Each action, with all that its player has put in after it."""
    paid, bets = [0] * len(hand.players), [0] * len(hand.players)
    street = Street.PREFLOP
    for action in hand.log:
        if action.street is not street:
            street, bets = action.street, [0] * len(bets)
        chips = -action.chips if action.verb is Verb.RETURN else action.chips
        if action.verb in (Verb.BET, Verb.RAISE):
            chips -= bets[action.player]
        if action.verb not in (Verb.ANTE, Verb.DEAD_ANTE):
            bets[action.player] += chips
        paid[action.player] += chips
        yield action, paid[action.player]


def _surrender(hand: Hand, fold: Action, price: int, pot: int) -> float:
    """From public facts alone, so that naming the hand gives no card away."""
    committed = hand.players[fold.player].paid / hand.starting_stacks[fold.player]
    if price <= pot / 50:
        # A missed draw is worth nothing on the river, whatever the price.
        return 0.5 if fold.street is Street.RIVER and committed < 0.9 else 1
    if price <= hand.players[fold.player].paid / 10:
        # Fixed-limit has no better price than this, and seldom takes most of a stack.
        return 0.5
    if committed < 0.6 or price > pot / (8 if fold.street is Street.RIVER else 5):
        return 0
    return 0.25 if fold.street is Street.RIVER else 0.5


class _Reading:
    """A hand with every card face up."""

    def __init__(self, hand: Hand) -> None:
        self.hand = hand
        self.shares: dict[tuple[int, int, Street], float] = {}
        self.paid = [[0] * len(hand.players) for _ in Street]
        """By the end of each street."""
        for action, total in _running_totals(hand):
            for paid in self.paid[action.street :]:
                paid[action.player] = total

    def boards(self, street: Street) -> set[Cards]:
        return {board[: BOARD_CARDS[street]] for board in self.hand.boards}

    def share(self, player: int, other: int, street: Street) -> float:
        """The player's equity against that one opponent."""
        if player > other:
            return 1 - self.share(other, player, street)
        key = player, other, street
        if key not in self.shares:
            holes = [self.hand.players[player].hole, self.hand.players[other].hole]
            hi_lo = self.hand.rules.variant.hi_lo
            each = [_share(holes, board, hi_lo) for board in self.boards(street)]
            self.shares[key] = sum(each) / len(each)
        return self.shares[key]

    def given(self, loser: int, winner: int, big: float) -> float:
        """Each street's chips at that street's odds, and the equity that a fold gave up."""
        given, before = 0.0, 0
        last = max((a.street for a in self.hand.log if a.player == loser), default=Street.PREFLOP)
        folded = self.hand.players[loser].folded
        for street in map(Street, range(last + 1)):
            matched = min(self.paid[street][loser], self.paid[street][winner])
            if folded and street is last:
                odds = self.share(loser, winner, street) if street else 0.5
                return given + matched - before + 2 * before * odds
            if matched > before and (street or matched >= big):
                given += (matched - before) * (1 - 2 * self.share(loser, winner, street))
            before = matched
        return given

    def chance(self, answer: Action, bettor: int) -> Habit | None:
        """The habit that this answer to a bet could show."""
        hole = self.hand.players[answer.player].hole
        each = [_strength(hole, board) for board in self.boards(answer.street)]
        strength = sum(each) / len(each)
        share = self.share(answer.player, bettor, answer.street)
        if share >= 0.6 and strength > 0.4:
            return Habit.THROW if strength >= 0.8 else Habit.YIELD
        if share <= 0.25 and strength < 0.8:
            return Habit.CHASE if strength > 0.4 else Habit.PAY
        return None


def _share(holes: list[Cards], board: Cards, hi_lo: bool) -> float:
    """The first of two hands' equity. Before the flop a sample will do, and is quicker."""
    if 0 < len(board) < 5:
        return equities(holes, board, hi_lo)[0].share
    boards = [board] if board else _sample({*holes[0], *holes[1]}, 5, 48)
    won = 0.0
    for full in boards:
        high = high_values(holes, full)
        low = low_values(holes, full) if hi_lo else [0, 0]
        for own, other in (high, low if any(low) else high):
            won += (own > other) + (own >= other)
    return won / 4 / len(boards)


def _strength(hole: Cards, board: Cards) -> float:
    """The part of a fixed sample of hands that this one beats for high, as its owner could tell."""
    own, *values = high_values([hole, *_sample({*hole, *board}, len(hole), 24)], board)
    return sum([own >= value for value in values]) / len(values)


def _sample(seen: set[int], size: int, count: int) -> list[Cards]:
    return list(islice(filter(seen.isdisjoint, _draws(size)), count))


@cache
def _draws(size: int) -> list[Cards]:
    """Scattered sets of cards, always the same, so that a hand is always read alike."""
    return [
        tuple(sorted(DECK, key=lambda card: sha256(f"{draw} {card}".encode()).digest())[:size])
        for draw in range(300)
    ]

"""What one finished hand adds to each player's statistics. No unshown card affects any of it."""

from collections import Counter
from fractions import Fraction

from engine.cards.ranking import Made, best_high, high_values
from engine.hand.state import BOARD_CARDS, Half, Hand, Pot, Street, Verb
from engine.odds.all_in import outlooks
from engine.rules import Value
from engine.table.state import Deal

_RAISES = (Verb.BET, Verb.RAISE)
_VOLUNTARY = (Verb.CALL, *_RAISES)
_DECISIONS = (Verb.FOLD, Verb.CHECK, *_VOLUNTARY)


class Totals(Value, frozen=True):
    """A player's record over one hand or many."""

    hands: int
    net: int
    blinds: int
    """The net in thousandths of a big blind."""
    chances: int
    """Hands with a decision before the flop, which a walk or a bomb pot does not give."""
    entered: int
    """Hands with a call or raise before the flop."""
    raised: int
    showdowns: int
    showdowns_won: int
    """Showdowns that paid any share of any pot."""
    quarters: int
    """Hi/Lo showdowns that paid a quarter of the main pot or less, but not nothing."""
    scoops: int
    """Hi/Lo showdowns that paid the whole main pot."""
    pot: int
    """The most that was collected in one hand."""


def totals(hand: Hand) -> list[Totals]:
    """By player."""
    assert hand.result is not None
    before_flop = [action for action in hand.log if action.street is Street.PREFLOP]
    chances, entered, raised = (
        {action.player for action in before_flop if action.verb in verbs}
        for verbs in (_DECISIONS, _VOLUNTARY, _RAISES)
    )
    showdown = hand.live if len(hand.live) > 1 else []
    collected = _collected(hand.result)
    split = bool(showdown) and hand.rules.variant.hi_lo
    shares = _shares(hand.result[0], len(hand.boards)) if split else {}
    return [
        Totals(
            hands=1,
            net=hand.net(player),
            blinds=round(1000 * hand.net(player) / hand.rules.small_bet),
            chances=player in chances,
            entered=player in entered,
            raised=player in raised,
            showdowns=player in showdown,
            showdowns_won=player in showdown and player in collected,
            quarters=player in shares and 4 * shares[player] <= 1,
            scoops=shares.get(player) == 1,
            pot=collected[player],
        )
        for player in range(len(hand.players))
    ]


def _collected(pots: tuple[Pot, ...]) -> Counter[int]:
    chips = Counter[int]()
    for pot in pots:
        for award in pot.awards:
            chips[award.player] += award.chips
    return chips


def _shares(pot: Pot, boards: int) -> dict[int, Fraction]:
    """Each winner's part of a pot, which odd chips do not blur."""
    winners = Counter((award.board, award.half) for award in pot.awards)
    shares: dict[int, Fraction] = {}
    for award in pot.awards:
        halves = 2 if (award.board, Half.LOW) in winners else 1
        share = Fraction(1, boards * halves * winners[award.board, award.half])
        shares[award.player] = shares.get(award.player, 0) + share
    return shares


def luck(hand: Hand) -> dict[int, float]:
    """By player, the chips collected beyond their equity, if betting ended with cards to come.

    Every pot is judged on the street where the last betting ended. Judging an earlier all-in on
    its own street would count boards on which the others, who played on, might have folded.
    """
    assert hand.result is not None
    street = hand.log[-1].street
    if len(hand.live) == 1 or street is Street.RIVER:
        return {}
    # Running it twice changes nobody's equity, so boards that were still alike count once.
    boards = list(dict.fromkeys(board[: BOARD_CARDS[street]] for board in hand.boards))
    holes = {player: hand.players[player].hole for player in hand.live}
    expected = outlooks(holes, boards, hand.result, hand.rules.variant.hi_lo)
    collected = _collected(hand.result)
    return {player: collected[player] - expected[player].chips for player in holes}


def shown_values(deal: Deal) -> dict[int, int]:
    """The value of the best high hand of each player who showed, if there was a flop."""
    hand, shown = deal.hand, deal.shown
    if not shown or not hand.boards[0]:
        return {}
    holes = [hand.players[player].hole for player in shown]
    by_player = zip(*(high_values(holes, board) for board in hand.boards), strict=True)
    return dict(zip(shown, map(max, by_player), strict=True))


def shown_hand(deal: Deal, member: int) -> Made:
    """The cards behind a member's entry in `shown_values`."""
    (player,) = (player for player in deal.shown if deal.people[player].member == member)
    hands = (best_high(deal.hand.players[player].hole, board) for board in deal.hand.boards)
    return max(hands, key=lambda made: made.value)

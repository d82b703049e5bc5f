"""Our games as pokerkit states."""

from pokerkit import (
    Automation,
    BettingStructure,
    Deck,
    Mode,
    OmahaEightOrBetterLowHand,
    OmahaHoldemHand,
    Opening,
    State,
    Street,
)

from engine.rules import Limit

DEALS_ITSELF = tuple(Automation)
TAKES_OUR_CARDS = tuple(
    set(Automation) - {Automation.HOLE_DEALING, Automation.BOARD_DEALING, Automation.CARD_BURNING}
)

_STRUCTURES = {
    Limit.FIXED: BettingStructure.FIXED_LIMIT,
    Limit.POT: BettingStructure.POT_LIMIT,
    Limit.NO: BettingStructure.NO_LIMIT,
}


def pokerkit_state(rules, stacks, small_blind, ante, automations):
    def street(hole, board, bet, cap):
        cap = cap if rules.limit is Limit.FIXED else None
        return Street(False, (False,) * hole, board, False, Opening.POSITION, bet, cap)

    return State(
        automations,
        Deck.STANDARD,
        (OmahaHoldemHand, OmahaEightOrBetterLowHand)[: 1 + rules.variant.hi_lo],
        (
            # pokerkit does not count the big blind toward the cap.
            street(rules.variant.hole_cards, 0, rules.small_bet, 3),
            street(0, 3, rules.small_bet, 4),
            street(0, 1, rules.big_bet, 4),
            street(0, 1, rules.big_bet, 4),
        ),
        _STRUCTURES[rules.limit],
        True,
        ante,
        (small_blind, rules.small_bet),
        0,
        stacks,
        len(stacks),
        mode=Mode.TOURNAMENT,
    )

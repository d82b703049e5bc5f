"""Cutting the chips into pots, and paying each one."""

from collections.abc import Sequence

from msgspec.structs import replace

from engine.cards.ranking import high_values, low_values
from engine.hand.refusals import AlreadyPaid
from engine.hand.state import Award, Half, Hand, Player, Pot


def cut_pots(hand: Hand, levels: Sequence[int] | None = None) -> list[Pot]:
    """Cut at each level that a live player put in, or at the given levels, lowest first."""
    live = hand.live
    paid = [player.paid for player in hand.players]
    levels = levels or sorted({paid[i] for i in live})
    pots, taken = [], 0
    for level in levels:
        # The last pot also takes what folded players put in above it.
        upto = hand.pot if level == levels[-1] else hand.dead + sum([min(p, level) for p in paid])
        if upto > taken:
            pots.append(Pot(upto - taken, tuple([i for i in live if paid[i] >= level])))
            taken = upto
    return pots


def settle(hand: Hand, mucked: Sequence[int] = ()) -> Hand:
    """Pay every pot. `mucked` lists, in order, recorded players who gave up at showdown."""
    if hand.result is not None:
        raise AlreadyPaid
    shown = [i for i in hand.live if i not in mucked]
    holes = [hand.players[i].hole for i in shown]
    highs, lows = [], []
    for board in hand.boards if len(shown) > 1 else ():
        highs.append(dict(zip(shown, high_values(holes, board), strict=True)))
        low = low_values(holes, board) if hand.rules.variant.hi_lo else [0] * len(shown)
        lows.append(dict(zip(shown, low, strict=True)))

    stacks = [player.stack for player in hand.players]
    pots = []
    for pot in cut_pots(hand):
        # When everyone in a pot mucks, the last to do so had already won it.
        claimants = [i for i in pot.players if i in shown] or [max(pot.players, key=mucked.index)]
        if len(claimants) == 1:
            awards = [Award(claimants[0], pot.chips)]
        else:
            awards = []
            for number, chips in enumerate(divide(pot.chips, len(hand.boards))):
                awards += _showdown(chips, number, claimants, highs[number], lows[number])
        for award in awards:
            stacks[award.player] += award.chips
        pots.append(Pot(pot.chips, pot.players, tuple(awards)))

    players = [
        Player(player.hole, stack, 0, player.paid, None, player.folded)
        for player, stack in zip(hand.players, stacks, strict=True)
    ]
    return replace(hand, players=tuple(players), result=tuple(pots))


def divide(chips: int, ways: int) -> list[int]:
    """Equal shares, with the odd chips going one each to the first."""
    share, odd = divmod(chips, ways)
    return [share + 1] * odd + [share] * (ways - odd)


def _showdown(
    chips: int, board: int, claimants: list[int], highs: dict[int, int], lows: dict[int, int]
) -> list[Award]:
    high, low = _best(claimants, highs), _best(claimants, lows)
    if not low:
        halves = [(Half.HIGH, high, chips)]
    elif low == high:
        halves = [(Half.BOTH, high, chips)]
    else:
        halves = [(Half.HIGH, high, chips - chips // 2), (Half.LOW, low, chips // 2)]
    return [
        Award(player, share, board, half)
        for half, winners, amount in halves
        for player, share in zip(winners, divide(amount, len(winners)), strict=True)
    ]


def _best(claimants: list[int], values: dict[int, int]) -> list[int]:
    best = max([values[i] for i in claimants])
    return [i for i in claimants if values[i] == best] if best else []

"""Who won whose chips."""

from engine.table.state import Deal


def flows(deal: Deal) -> dict[tuple[int, int], int]:
    """Chips by the loser's and the winner's member numbers. They add up to each player's net."""
    hand = deal.hand
    if deal.voided or hand.result is None:
        return {}
    nets = [hand.net(player) for player in range(len(hand.players))]
    due = {player: net for player, net in enumerate(nets) if net > 0}
    moved = {}
    # Each loss is shared among the winners by what they are still due, so no odd chip is lost.
    for loser in [player for player, net in enumerate(nets) if net < 0]:
        left, whole = -nets[loser], sum(due.values())
        for winner, owed in due.items():
            chips = left * owed // whole if whole else 0
            left, whole, due[winner] = left - chips, whole - owed, owed - chips
            if chips:
                moved[deal.people[loser].member, deal.people[winner].member] = chips
    return moved

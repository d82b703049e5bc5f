"""Whether a stored hand still hangs together. Damage can leave a record that is valid JSON."""

from itertools import chain

from engine.cards.deck import DECK
from engine.hand.state import BOARD_CARDS
from engine.table.state import Deal

_YEAR_9000 = 221_845_392_000


def is_sound(deal: Deal) -> bool:
    hand = deal.hand
    count, size = len(hand.players), hand.rules.variant.hole_cards
    pots = hand.result or ()
    awards = [award for pot in pots for award in pot.awards]
    named = {each.player for each in hand.log} | {each.player for each in hand.posts}
    named.update(chain(*(pot.players for pot in pots)), (award.player for award in awards))
    holes = [hand.deck[i : count * size : count] for i in range(count)]
    kept = sum(player.stack for player in hand.players) + (hand.pot if hand.result is None else 0)
    return (
        deal.over
        and 0 <= deal.started < _YEAR_9000
        and count == len(deal.people) == len(deal.seats) == len(hand.starting_stacks)
        and bool(hand.live and hand.log)
        and named.issubset(range(count))
        and tuple(sorted(hand.deck)) == DECK
        and size >= 4
        and holes == [player.hole for player in hand.players]
        and len(hand.boards) in (1, 2)
        and all(len(set(b)) == len(b) == BOARD_CARDS[hand.street] for b in hand.boards)
        and set(chain(*hand.boards)).issubset(hand.deck[count * size : hand.dealt])
        and kept == sum(hand.starting_stacks)
    )

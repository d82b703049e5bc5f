"""What each face-up hand can expect from the pots before the board is complete."""

from collections.abc import Mapping, Sequence

from engine.cards.deck import Cards
from engine.hand.state import Pot
from engine.odds.equity import Equity, pot_equities
from engine.rules import Value


class Outlook(Value, frozen=True):
    chips: float
    """Expected from all the pots that the player is in."""
    main_pot: tuple[Equity, ...]
    """One for each board."""


def outlooks(
    holes: Mapping[int, Cards], boards: Sequence[Cards], pots: Sequence[Pot], hi_lo: bool
) -> dict[int, Outlook]:
    """By player. Folded cards are unseen, so they count as still in the deck."""
    players = list(holes)
    claims = [[players.index(player) for player in pot.players] for pot in pots]
    chips = dict.fromkeys(players, 0.0)
    main_pot: dict[int, list[Equity]] = {player: [] for player in players}
    for board in boards:
        dead = tuple({card for other in boards for card in other}.difference(board))
        shares = pot_equities(list(holes.values()), board, hi_lo, claims, dead)
        for pot, equities in zip(pots, shares, strict=True):
            for player, equity in zip(pot.players, equities, strict=True):
                chips[player] += equity.share * pot.chips / len(boards)
                if pot is pots[0]:
                    main_pot[player].append(equity)
    return {player: Outlook(chips[player], tuple(main_pot[player])) for player in players}

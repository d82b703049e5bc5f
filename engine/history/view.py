"""A finished hand with its unseen cards removed. Retellings and exports are drawn from this."""

from collections.abc import Sequence

from engine.cards.deck import Cards, high_first
from engine.hand.state import BOARD_CARDS, Action, Post, Street
from engine.history import refusals
from engine.rules import Value
from engine.table.state import Deal, Stage
from engine.table.views import HandView, hand_view


class Round(Value, frozen=True):
    """One street of a hand."""

    street: Street
    boards: tuple[Cards, ...]
    """As they stood then. There is one until the runs of a hand that is run twice part."""
    actions: tuple[Action, ...]
    turned_over: bool
    """The cards that were shown were turned over after these actions."""

    def fresh(self, board: Cards) -> Cards:
        """The cards that this street added."""
        return board if self.street is Street.FLOP else board[-1:]


class Finish(Value, frozen=True):
    """How somebody's tournament ended."""

    member: int
    place: int
    prize: int
    won: bool
    """First, and not level with anybody."""


class History(Value, frozen=True):
    hand: HandView
    """What the whole table saw."""
    holes: tuple[Cards, ...]
    """What the viewer may see of each player's cards: all or none."""
    viewer: int | None
    """The viewer's place among the players, if they were dealt in."""
    posts: tuple[Post, ...]
    table_size: int
    game: int
    play: str
    """Ring, practice or tournament, in lower case."""
    stage: Stage | None
    finishes: tuple[Finish, ...] = ()
    """Of those for whom this was the last hand of a tournament that has since ended."""

    @property
    def run_twice(self) -> bool:
        boards = self.hand.boards
        return len(boards) == 2 and (not self.hand.bomb_pot or shared_cards(boards) > 0)

    def rounds(self) -> list[Round]:
        hand, shared = self.hand, shared_cards(self.hand.boards)
        shown = any(player.shown for player in hand.players)
        return [
            Round(
                street,
                tuple(board[:cards] for board in hand.boards[: 1 + (cards > shared)]),
                tuple(action for action in hand.log if action.street is street),
                shown and street is hand.log[-1].street,
            )
            for street, cards in BOARD_CARDS.items()
            if street <= hand.street
        ]


def shared_cards(boards: Sequence[Sequence[int]]) -> int:
    """How many cards were out before one board became two."""
    return sum(a == b for a, b in zip(*boards, strict=True)) if len(boards) == 2 else 0


def place_of(deal: Deal, member: int | None) -> int | None:
    return next((i for i, person in enumerate(deal.people) if person.member == member), None)


def seen_by(deal: Deal, member: int | None) -> list[int]:
    """The players whose cards that member has seen. None stands for an onlooker."""
    if not deal.over:
        raise refusals.StillBeingPlayed(deal.number)
    own, shown = place_of(deal, member), deal.shown
    return [i for i in range(len(deal.people)) if i == own or i in shown]


def history(
    deal: Deal, game: int, play: str, member: int | None, *, all_cards: bool = False
) -> History:
    """The hand as `member` saw it. `all_cards` opens every hand, but never the rest of the deck."""
    seen = seen_by(deal, member)
    holes = tuple(
        high_first(player.hole) if all_cards or index in seen else ()
        for index, player in enumerate(deal.hand.players)
    )
    viewer = place_of(deal, member)
    return History(
        hand_view(deal), holes, viewer, deal.hand.posts, deal.table_size, game, play, deal.stage
    )

"""What a player holds and is drawing to, from their own cards and the board alone.

A card is *unseen* if it is in neither. Exactly two hole cards play, for everybody.

The nuts: no two unseen cards make a better hand on this board. They may tie.

Standing: a hand's place among those of its kind, 1 being the best. For a straight, a full house
or a low, it is one more than the number of different better ones that somebody else could have.
For a flush or a flush draw, it is one more than the number of unseen cards of the suit above the
player's highest. A low draw has the best standing that more than half of its outs reach.

Out: an unseen card that completes the draw if it comes next. It need not win. After a *nut out*
the player has the nuts. Draws that need two cards are not counted, nor are draws to a kind of
hand that the player already has or beats.

Wrap: a straight draw that three or more ranks complete. An *open-ended* draw is four ranks in a
row that either end completes, and a *gutshot* has one rank to hit.

Counterfeited: the player had a low or a low draw, the turn or river paired one of their two
lowest ranks that were not yet on the board, and they now have a worse standing or no low.
"""

from enum import Enum, auto
from itertools import combinations
from operator import itemgetter
from statistics import median_high

from msgspec import Struct

from engine.cards.deck import Cards
from engine.cards.ranking import high_rows, high_values, low_mask
from engine.cards.ranking_tables import LOW_BIT, PAIR_COLUMN, RANK_KEY, Category, high_hands
from engine.odds.rivals import better_highs, low_standing, rank_key

_LOW_RANKS = tuple(rank for rank in range(13) if LOW_BIT[rank * 4])


class Shape(Enum):
    """How a hand below a straight fits the board, where players have a name for it."""

    ON_BOARD = auto()
    """The pair or three of a kind is the board's own."""
    TOP_PAIR = auto()
    OVERPAIR = auto()
    TOP_TWO = auto()
    BOTTOM_SET = auto()
    MIDDLE_SET = auto()
    TOP_SET = auto()


class StraightShape(Enum):
    GUTSHOT = auto()
    OPEN_ENDED = auto()
    TWO_WAY = auto()
    """Two ranks complete it, but not as the ends of one run."""
    WRAP = auto()


class StraightDraw(Struct, frozen=True):
    shape: StraightShape
    outs: int
    nut_outs: int


class High(Struct, frozen=True):
    value: int
    kind: Category
    shape: Shape | None
    standing: int | None
    """Of a straight, a flush or a full house."""
    beaten_by: frozenset[Category]
    """The kinds of the better hands that somebody else could hold now. Empty for the nuts."""
    flush_draws: tuple[int, ...]
    """The standing in each suit drawn to, best first."""
    straight_draw: StraightDraw | None
    full_house_outs: int
    """Outs to a full house or four of a kind."""


class Low(Struct, frozen=True):
    possible: bool
    """Whether the board has three low ranks."""
    standing: int | None
    draw: int | None
    """The standing of the draw, for a player who has no low yet."""
    counterfeited: bool


class Reading(Struct, frozen=True):
    suits: int
    """How many suits the player holds two or more cards of."""
    high: High | None = None
    """None before the flop."""
    low: Low | None = None
    """None before the flop, and where no low is played."""
    paired_board: bool = False


def read_hand(hole: Cards, board: Cards, hi_lo: bool) -> Reading:
    """Read four to six hole cards on one board, whose cards are in the order dealt."""
    held = [card & 3 for card in hole]
    suits = [suit for suit in range(4) if held.count(suit) >= 2]
    if not board:
        return Reading(len(suits))
    paired = len({card >> 2 for card in board}) < len(board)
    low = _read_low(hole, board) if hi_lo else None
    return Reading(len(suits), _read_high(hole, board, suits), low, paired)


def _read_high(hole: Cards, board: Cards, suits: list[int]) -> High:
    hands = high_hands()
    (value,) = high_values((hole,), board)
    kind = hands[value - 1][0]
    better = [hands[rival - 1][0] for rival in set(better_highs(value, hole, board))]
    on_board = [card & 3 for card in board]

    standing = None
    if kind is Category.FLUSH:
        standing = _flush_standing(hole, board, max(suits, key=on_board.count))
    elif kind in (Category.STRAIGHT, Category.FULL_HOUSE):
        standing = 1 + better.count(kind)

    flush_draws, straight_draw, full_house_outs = [], None, 0
    if len(board) < 5 and kind < Category.FULL_HOUSE:
        straights, full_houses = _completing_ranks(hole, board)
        full_house_outs = len(_unseen(full_houses, hole + board))
        if kind < Category.FLUSH:
            flush_draws = [_flush_standing(hole, board, s) for s in suits if on_board.count(s) == 2]
        if kind < Category.STRAIGHT:
            straight_draw = _straight_draw(hole, board, _unseen(straights, hole + board))
    return High(
        value,
        kind,
        _shape(value, board),
        standing,
        frozenset(better),
        tuple(sorted(flush_draws)),
        straight_draw,
        full_house_outs,
    )


def _shape(value: int, board: Cards) -> Shape | None:
    kind, (main, _, second, _, _) = high_hands()[value - 1]
    ranks = sorted([card >> 2 for card in board], reverse=True)
    match kind, ranks.count(main):
        case (Category.PAIR, 2) | (Category.THREE_OF_A_KIND, 3 | 4):
            return Shape.ON_BOARD
        case Category.PAIR, _ if main >= ranks[0]:
            return Shape.TOP_PAIR if main == ranks[0] else Shape.OVERPAIR
        case Category.TWO_PAIR, 1 if [main, second] == ranks[:2] and len(set(ranks)) == len(ranks):
            return Shape.TOP_TWO
        case Category.THREE_OF_A_KIND, 1:
            ends = {ranks[0]: Shape.TOP_SET, ranks[-1]: Shape.BOTTOM_SET}
            return ends.get(main, Shape.MIDDLE_SET)
    return None


def _unseen(ranks: list[int], seen: Cards) -> list[int]:
    return [card for rank in ranks for card in range(rank * 4, rank * 4 + 4) if card not in seen]


def _flush_standing(hole: Cards, board: Cards, suit: int) -> int:
    highest = max(card for card in hole if card & 3 == suit)
    return 1 + sum(card not in board for card in range(highest + 4, 52, 4))


def _completing_ranks(hole: Cards, board: Cards) -> tuple[list[int], list[int]]:
    """The ranks of next card that give a straight, and those that give a full house or quads."""
    hands = high_hands()
    own = itemgetter(*[PAIR_COLUMN[a][b] for a, b in combinations(hole, 2)])
    rows, key = high_rows(len(board) + 1, False), rank_key(board)
    straights, full_houses = [], []
    for rank in range(13):
        values = own(rows[key + RANK_KEY[rank * 4]])
        if hands[max(values) - 1][0] >= Category.STRAIGHT:
            kinds = [hands[value - 1][0] for value in values]
            if Category.STRAIGHT in kinds:
                straights.append(rank)
            if max(kinds) >= Category.FULL_HOUSE:
                full_houses.append(rank)
    return straights, full_houses


def _straight_draw(hole: Cards, board: Cards, outs: list[int]) -> StraightDraw | None:
    ranks = {card >> 2 for card in outs}
    match len(ranks):
        case 0:
            return None
        case 1:
            shape = StraightShape.GUTSHOT
        case 2:
            shape = _two_way_shape(hole, board, ranks)
        case _:
            shape = StraightShape.WRAP

    # Outs of one rank are alike, except in a suit of which the board already has two.
    suits = [card & 3 for card in board]
    alike: dict[tuple[int, int | None], list[int]] = {}
    for card in outs:
        suit = card & 3 if suits.count(card & 3) >= 2 else None
        alike.setdefault((card >> 2, suit), []).append(card)
    nut_outs = sum(len(cards) for cards in alike.values() if _is_nuts(hole, (*board, cards[0])))
    return StraightDraw(shape, len(outs), nut_outs)


def _two_way_shape(hole: Cards, board: Cards, ends: set[int]) -> StraightShape:
    held, shared = {card >> 2 for card in hole}, {card >> 2 for card in board}
    for top in ends:
        run = set(range(top - 4, top))
        # The remainder turns the rank below the deuce into the ace.
        if (top - 5) % 13 in ends and any(
            run.difference(pair) <= shared for pair in combinations(run & held, 2)
        ):
            return StraightShape.OPEN_ENDED
    return StraightShape.TWO_WAY


def _is_nuts(hole: Cards, board: Cards) -> bool:
    return not any(better_highs(high_values((hole,), board)[0], hole, board))


def _read_low(hole: Cards, board: Cards) -> Low:
    standing = low_standing(hole, board)
    draw = _low_draw(hole, board) if standing is None and len(board) < 5 else None
    possible = low_mask(board).bit_count() >= 3
    return Low(possible, standing, draw, _counterfeited(hole, board, standing))


def _low_draw(hole: Cards, board: Cards) -> int | None:
    held, shared = low_mask(hole), low_mask(board)
    if held.bit_count() < 2 or shared.bit_count() < 2:
        return None
    standings = []
    for rank in _LOW_RANKS:
        if not LOW_BIT[rank * 4] & shared and (outs := _unseen([rank], hole)):
            standing = low_standing(hole, (*board, outs[0]))
            standings += [standing] * len(outs) if standing else []
    return median_high(standings) if standings else None


def _counterfeited(hole: Cards, board: Cards, standing: int | None) -> bool:
    for dealt in range(3, len(board)):
        earlier, bit = board[:dealt], LOW_BIT[board[dealt]]
        live = low_mask(hole) & ~low_mask(earlier)
        if live & bit and (live & (bit - 1)).bit_count() < 2:
            before = low_standing(hole, earlier) or _low_draw(hole, earlier)
            if before and (standing is None or standing > before):
                return True
    return False

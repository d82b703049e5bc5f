"""A spot is the hands and board whose equities are wanted: reading one, and checking it."""

import re
from collections.abc import Sequence

from engine.cards import DECK, Cards, parse_cards, show
from engine.errors import Refusal
from engine.rules import MAX_SEATS

_HOLE_SIZES = (4, 5, 6)

_BETWEEN_HANDS = re.compile(r"[/|;\n]|\b(?:versus|vs|v)\b\.?", re.IGNORECASE)
_COMMA = re.compile(",")
# A space after a rank is inside a card, as in `A s`.
_SPACE = re.compile(r"(?<![\dtjqka\s])\s+", re.IGNORECASE)


def check_spot(holes: Sequence[Cards], board: Cards, dead: Cards = ()) -> None:
    """Refuse a spot that no deal could reach or finish."""
    if not 2 <= len(holes) <= MAX_SEATS:
        raise Refusal(f"Give 2 to {MAX_SEATS} hands, not {len(holes)}.")
    for number, hole in enumerate(holes, 1):
        if len(hole) not in _HOLE_SIZES:
            raise Refusal(f"A hand has 4, 5 or 6 cards, but hand {number} has {len(hole)}.")
        if len(hole) != len(holes[0]):
            raise Refusal(
                "Every hand needs the same number of cards, "
                f"but hand 1 has {len(holes[0])} and hand {number} has {len(hole)}."
            )
    if len(board) not in (0, 3, 4, 5):
        raise Refusal(f"A board has 3, 4 or 5 cards, or none before the flop, not {len(board)}.")
    cards = [card for part in (*holes, board, dead) for card in part]
    if min(cards) < 0 or max(cards) >= len(DECK):
        raise Refusal("Equity needs every card to be known.")
    if len(set(cards)) < len(cards):
        repeated = next(card for card in cards if cards.count(card) > 1)
        raise Refusal(f"{show((repeated,))} appears twice.")
    spare = len(DECK) - 5 - len(dead)
    if len(holes) * len(holes[0]) > spare:
        raise Refusal(
            "Too few cards are left to finish the board. "
            f"Give at most {spare // len(holes[0])} hands of {len(holes[0])} cards."
        )


def parse_spot(hands: Sequence[str], board: str) -> tuple[tuple[Cards, ...], Cards]:
    """The holes and board that someone typed. An empty board is before the flop."""
    holes, cards = tuple(parse_cards(hand) for hand in hands), parse_cards(board)
    check_spot(holes, cards)
    return holes, cards


def split_hands(text: str) -> list[str]:
    """The hands typed in one field, each as text for `parse_spot`."""
    return [hand for part in _pieces(_BETWEEN_HANDS, text) for hand in _hands_in(part)]


def _pieces(separator: re.Pattern[str], text: str) -> list[str]:
    return [piece.strip(" ,") for piece in separator.split(text) if parse_cards(piece)]


def _hands_in(text: str) -> list[str]:
    """Split text whose commas and spaces may lie between hands or between cards."""
    cards = parse_cards(text)
    if len(cards) <= max(_HOLE_SIZES):
        return [text]
    even = True
    for separator in (_COMMA, _SPACE):
        pieces = _pieces(separator, text)
        counts = {len(parse_cards(piece)) for piece in pieces}
        # Three cards together are a hand with one left out, which `check_spot` then names.
        if len(pieces) > 1 and min(counts) >= 3:
            return [hand for piece in pieces for hand in _hands_in(piece)]
        even = even and len(counts) == 1

    # Uneven groups were meant some way that counting cards could get wrong.
    sizes = [size for size in _HOLE_SIZES if len(cards) % size == 0]
    if len(sizes) != 1 or not even:
        raise Refusal(
            f"It is not clear how those {len(cards)} cards make hands. "
            "Put vs between hands, like As Kh 2d 3c vs Qs Qh Jd Tc."
        )
    return [show(cards[at : at + sizes[0]]) for at in range(0, len(cards), sizes[0])]

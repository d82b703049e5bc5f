"""A spot is the hands and board whose equities are wanted: reading one, and checking it."""

import re
from collections.abc import Sequence
from typing import TypeAlias

from engine.cards.deck import DECK, Card, Cards, notation, parse_cards, show, spaced_cards
from engine.errors import Refusal
from engine.rules import MAX_SEATS

_HOLE_SIZES = (4, 5, 6)

# Even with no space around it, but not the v of five or seven.
_VERSUS = re.compile(r"versus|against|(?<![a-z])x(?![a-z])|(?<![ei])vs?", re.IGNORECASE)
_STREETS = re.compile(r"\b(?:board|flop|turn|river|on)\b", re.IGNORECASE)
_SEPARATORS = ("/|;\n", "[](){}<>", ",", " \t", "-–—", "+&:.")
"""Marks that may lie between hands or between cards, the likeliest between hands first."""

_Spaced: TypeAlias = list[tuple[str, Card]]


def check_spot(holes: Sequence[Cards], board: Cards, dead: Cards = ()) -> None:
    """Refuse a spot that no deal could reach or finish."""
    if len(board) not in (0, 3, 4, 5):
        raise Refusal(f"A board has 3, 4 or 5 cards, or none before the flop, not {len(board)}.")
    if not 2 <= len(holes) <= MAX_SEATS:
        raise Refusal(f"Give 2 to {MAX_SEATS} hands, not {len(holes)}.")
    for number, hole in enumerate(holes, 1):
        odd_last = number == len(holes) and len(hole) != len(holes[0])
        if odd_last and not board and len(hole) in (3, 4, 5) and (number > 2 or len(hole) == 3):
            raise Refusal(
                f"Hand 1 has {len(holes[0])} cards, but hand {number} has {len(hole)}. "
                "If those are the board, give them in the board option."
            )
        if len(hole) > max(_HOLE_SIZES):
            raise Refusal(
                f"An Omaha hand has 4, 5 or 6 cards, but hand {number} has {len(hole)}. "
                "Put vs between hands, and give any board in the board option."
            )
        if len(hole) not in _HOLE_SIZES:
            raise Refusal(f"An Omaha hand has 4, 5 or 6 cards, but hand {number} has {len(hole)}.")
        if len(hole) != len(holes[0]):
            raise Refusal(
                "Every hand needs the same number of cards, "
                f"but hand 1 has {len(holes[0])} and hand {number} has {len(hole)}."
            )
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
    holes, cards = tuple(map(parse_cards, hands)), parse_cards(_STREETS.sub(" ", board))
    check_spot(holes, cards)
    return holes, cards


def split_hands(text: str) -> list[str]:
    """The hands typed in one field, each as text for `parse_spot`."""
    if _STREETS.search(text):
        raise Refusal("Give only the hands here, and the board in the board option.")
    parts = [cards for part in _VERSUS.split(text) if (cards := spaced_cards(part))]
    if len(parts) == 1:
        hands = _split(parts[0], alone=True)
        if len(hands) == 1 and len(hands[0]) > max(_HOLE_SIZES):
            hands = _counted_out(hands[0])
    else:
        hands = [hand for part in parts for hand in _split(part)]
    return [notation(card for _, card in hand) for hand in hands]


def _groups(cards: _Spaced, marks: str) -> list[_Spaced]:
    groups: list[_Spaced] = []
    for gap, card in cards:
        if not groups or set(gap) & set(marks):
            groups.append([])
        groups[-1].append((gap, card))
    return groups


def _split(cards: _Spaced, *, alone: bool = False) -> list[_Spaced]:
    """Cut where the marks make groups that were meant as hands, for `check_spot` to judge."""
    short = len(cards) <= max(_HOLE_SIZES)
    if short and not alone:
        return [cards]
    for marks in _SEPARATORS:
        groups = _groups(cards, marks)
        counts = {len(group) for group in groups}
        # Pairs are Hold'em hands, except that long hands get typed as AsKh 2d3c.
        pairs = counts == {2} and (short or " " not in marks)
        whole = (max if marks == _SEPARATORS[0] else min)(counts) >= 3
        if len(groups) > 1 and (pairs or whole):
            return [hand for group in groups for hand in _split(group)]
    return [cards]


def _counted_out(cards: _Spaced) -> list[_Spaced]:
    # Uneven groups were meant some way that counting cards could get wrong.
    even = all(len(set(map(len, _groups(cards, marks)))) == 1 for marks in _SEPARATORS)
    sizes = [size for size in _HOLE_SIZES if len(cards) % size == 0]
    if len(sizes) != 1 or not even:
        raise Refusal(
            f"It is not clear how those {len(cards)} cards make Omaha hands of 4, 5 or 6. "
            "Put vs between hands, like As Kh 2d 3c vs Qs Qh Jd Tc, "
            "and give any board in the board option."
        )
    return [cards[at : at + sizes[0]] for at in range(0, len(cards), sizes[0])]

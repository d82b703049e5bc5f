"""A spot is the hands and board whose equities are wanted: reading one, and checking it."""

import re
from collections.abc import Sequence
from typing import TypeAlias

from engine.cards.deck import (
    DECK,
    Card,
    Cards,
    RepeatedCard,
    notation,
    parse_cards,
    spaced_cards,
)
from engine.odds import refusals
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
        raise refusals.BoardSize(len(board))
    if not 2 <= len(holes) <= MAX_SEATS:
        raise refusals.HandCount(len(holes), MAX_SEATS)
    for number, hole in enumerate(holes, 1):
        odd_last = number == len(holes) and len(hole) != len(holes[0])
        if odd_last and not board and len(hole) in (3, 4, 5) and (number > 2 or len(hole) == 3):
            raise refusals.BoardAsLastHand(number, len(hole), len(holes[0]))
        if len(hole) > max(_HOLE_SIZES):
            raise refusals.LongHand(number, len(hole))
        if len(hole) not in _HOLE_SIZES:
            raise refusals.ShortHand(number, len(hole))
        if len(hole) != len(holes[0]):
            raise refusals.UnevenHands(number, len(hole), len(holes[0]))
    cards = [card for part in (*holes, board, dead) for card in part]
    if min(cards) < 0 or max(cards) >= len(DECK):
        raise refusals.UnknownCards()
    if len(set(cards)) < len(cards):
        repeated = next(card for card in cards if cards.count(card) > 1)
        raise RepeatedCard(repeated)
    spare = len(DECK) - 5 - len(dead)
    if len(holes) * len(holes[0]) > spare:
        raise refusals.DeckRunsOut(spare // len(holes[0]), len(holes[0]))


def parse_spot(hands: Sequence[str], board: str) -> tuple[tuple[Cards, ...], Cards]:
    """The holes and board that someone typed. An empty board is before the flop."""
    holes, cards = tuple(map(parse_cards, hands)), parse_cards(_STREETS.sub(" ", board))
    check_spot(holes, cards)
    return holes, cards


def split_hands(text: str) -> list[str]:
    """The hands typed in one field, each as text for `parse_spot`."""
    if _STREETS.search(text):
        raise refusals.BoardAmongHands()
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
        # Pairs are Hold'em hands, but spaced ones may be halves, as in AsKh 2d3c.
        pairs = counts == {2} and (short or " " not in marks)
        whole = (max if marks == _SEPARATORS[0] else min)(counts) >= 3
        if len(groups) > 1 and (pairs or whole):
            return [hand for group in groups for hand in _split(group)]
    return [cards]


def _counted_out(cards: _Spaced) -> list[_Spaced]:
    # Pairs and uneven groups were meant some way that counting cards could get wrong.
    even = all(len(set(map(len, _groups(cards, marks)))) == 1 for marks in _SEPARATORS)
    sizes = [size for size in _HOLE_SIZES if len(cards) % size == 0]
    pairs = {len(group) for group in _groups(cards, " \t")} == {2}
    if len(sizes) != 1 or not even or pairs:
        raise refusals.UnclearHands(len(cards))
    return [cards[at : at + sizes[0]] for at in range(0, len(cards), sizes[0])]
